"""The source of a trainer's deals, which keeps a few ready."""

from collections import deque
from pathlib import Path

import numpy as np

from pokertui.core.grading.pushfold import PushFoldDeal
from pokertui.core.inspector.links import Link
from pokertui.core.inspector.study import Study, open_study
from pokertui.core.pushfold.model import Model
from pokertui.core.reports.plan import is_report
from pokertui.core.reports.results import Results
from pokertui.core.training.drills import Drills
from pokertui.core.training.filters import Filters
from pokertui.core.training.postflop_deals import PostflopDeal, deal_from_report, deal_postflop
from pokertui.core.training.preflop_deals import PreflopDeal, PreflopDealer
from pokertui.core.training.pushfold_deals import deal_push_fold
from pokertui.core.training.review_deals import ReviewDeal

Deal = PushFoldDeal | PreflopDeal | PostflopDeal | ReviewDeal
AHEAD = 3  # deals that are kept ready


class Dealer:
    """For one set of filters. It has the solution open for itself, so that it may deal in a thread."""

    def __init__(self, filters: Filters, model: Model, open_path: Path) -> None:
        self.filters, self.model, self.ready = filters, model, deque[Deal]()
        self._file, self._random = filters.solution or str(open_path), np.random.default_rng()
        self.is_busy = self.has_dealt = False
        self._study: Study | None = None
        self._report: Results | None = None
        self.preflop: PreflopDealer | None = None  # the caller makes it, since its tables may need solving first
        self._drills = Drills(filters, model)

    def deal(self) -> Deal:
        self.has_dealt = True
        if self.filters.trainer == "leaks":
            return self._drills.deal(self._random)
        if self.preflop:
            return self.preflop.deal(self._random)
        if self.filters.trainer == "pushfold":
            return deal_push_fold(self.filters, self.model, self._random)
        if is_report(Path(self._file)):
            if not self._report or self._report.is_outdated:
                self._report = Results(Path(self._file))
            return deal_from_report(self._report, self.filters, self._random)
        self._study = self._study or open_study(Link(self._file, self.filters.line))
        return deal_postflop(self._study.solution, self._study.line, self.filters, self._random)

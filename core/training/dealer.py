"""The source of a trainer's deals, which keeps a few ready."""

from collections import deque
from collections.abc import Callable
from pathlib import Path

import numpy as np

from pokertui.core.errors import PokerError
from pokertui.core.inspector.catalogue import entries
from pokertui.core.inspector.links import Link
from pokertui.core.inspector.study import Study, open_study
from pokertui.core.pushfold.model import Model
from pokertui.core.reports.plan import is_report
from pokertui.core.reports.results import Results
from pokertui.core.training.drills import Drills
from pokertui.core.training.filters import LIBRARY, Filters
from pokertui.core.training.mistakes import Deal, Mistakes
from pokertui.core.training.postflop_deals import PostflopDeal, deal_from_report, deal_postflop
from pokertui.core.training.preflop_deals import PreflopDealer
from pokertui.core.training.pushfold_deals import deal_push_fold

_KEPT_OPEN = 4  # solutions and reports
_BOUND = ("locks", "profiles")  # keys of a spot in which a player makes mistakes on purpose


class Dealer:
    """For one set of filters. It has its solutions open for itself, so that it may deal in a thread."""

    def __init__(
        self, filters: Filters, model: Model, open_path: Path, reports: Callable[[], list[Path]] = list
    ) -> None:
        """`reports` lists the flop reports that count as part of the library."""
        self.filters, self.model, self.ready = filters, model, deque[Deal]()
        self._open_path, self._reports, self._random = open_path, reports, np.random.default_rng()
        self.is_busy = self.has_dealt = False
        self.ahead = 0 if filters.trainer == "mistakes" else 3  # deals to keep ready. An answer may fix a mistake
        self._sources: dict[Path, Study | Results] = {}
        self._unfit: set[Path] = set()  # that have no decision for these filters
        self.preflop: PreflopDealer | None = None  # the caller makes it, since its tables may need solving first
        self._drills, self._mistakes = Drills(filters, model), Mistakes(model)

    def deal(self) -> Deal:
        self.has_dealt = True
        if self.filters.trainer == "leaks":
            return self._drills.deal(self._random)
        if self.filters.trainer == "mistakes":
            return self._mistakes.deal(self._random)
        if self.preflop:
            return self.preflop.deal(self._random)
        if self.filters.trainer == "pushfold":
            return deal_push_fold(self.filters, self.model, self._random)
        if self.filters.solution == LIBRARY:
            return self._from_library()
        return self._from(Path(self.filters.solution) if self.filters.solution else self._open_path)

    def _from_library(self) -> PostflopDeal:
        """Each solution and each report is as likely as another. Those with locks or profiles are left out."""
        found = entries([self._open_path])
        paths = [each.path for each in found if each.header and not any(map(each.header.spot.get, _BOUND))]
        paths = [each for each in [*paths, *self._reports()] if each not in self._unfit]
        for at in self._random.permutation(len(paths)):
            try:
                return self._from(paths[at])
            except PokerError:
                self._unfit.add(paths[at])
        raise PokerError("No decision fits these filters, in any solution of your library.")

    def _from(self, path: Path) -> PostflopDeal:
        source = self._sources.pop(path, None)
        if source is None or (isinstance(source, Results) and source.is_outdated):
            source = Results(path) if is_report(path) else open_study(Link(str(path), self.filters.line))
        self._sources = dict(list(self._sources.items())[1 - _KEPT_OPEN :]) | {path: source}
        if isinstance(source, Results):
            return deal_from_report(source, self.filters, self._random)
        return deal_postflop(source.solution, source.line, self.filters, self._random)

"""Dealing again the decisions that were last answered wrongly, whichever trainer dealt them."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from pokertui.core.cards import parse_combo
from pokertui.core.errors import PokerError
from pokertui.core.grading.pushfold import PushFoldDeal
from pokertui.core.history.store.scope import Scope
from pokertui.core.postflop.game.lines import follow
from pokertui.core.postflop.solution.files import open_solution
from pokertui.core.preflop.solution.library import at_hand
from pokertui.core.preflop.spotfile.keys import spot_from
from pokertui.core.pushfold.charts import chart_for
from pokertui.core.pushfold.model import MODELS, Model
from pokertui.core.pushfold.setup import Setup
from pokertui.core.ranges.classes import cell_combos
from pokertui.core.training import answers, postflop_deals, preflop_deals
from pokertui.core.training.review_deals import ReviewDeal, deal_reviewed

Deal = PushFoldDeal | preflop_deals.PreflopDeal | postflop_deals.PostflopDeal | ReviewDeal


class Mistakes:
    """The worst first, and each in turn. A right answer takes one off the list."""

    def __init__(self, model: Model) -> None:
        self._model, self._dealt = model, set[str]()

    def deal(self, random: np.random.Generator) -> Deal:
        found = answers.unfixed()
        waiting = [each for each in found if each[2] not in self._dealt]
        for at, (trainer, model, place) in enumerate([*waiting, *found]):
            if at == len(waiting):
                self._dealt.clear()
            with suppress(PokerError):  # its solution has gone, or has changed
                deal = self._dealt_at(trainer, model, json.loads(place), random)
                answers.respell(place, deal.decision.place)
                self._dealt.add(json.dumps(deal.decision.place))
                return deal
        if found:
            raise PokerError("The mistakes that are left cannot be replayed, because their solutions have gone.")
        raise PokerError("There are no mistakes to replay. Any that you make in another trainer come back here.")

    def _dealt_at(self, trainer: str, model: str, place: dict[str, Any], random: np.random.Generator) -> Deal:
        if trainer == "review":
            scope = Scope(self._model, is_demo=place["is_demo"])
            return deal_reviewed(scope, place["hand"], place["move"], "", random, place["combo"])
        if trainer == "postflop":
            solution = open_solution(Path(place["file"]))
            line = follow(solution.spot, solution.tree, place["line"])
            return postflop_deals.deal_again(solution, line, parse_combo(place["combo"]), random)
        if trainer == "preflop":
            if not (table := at_hand(spot_from(place["values"]))):
                raise PokerError("that table is no longer solved.")
            return preflop_deals.deal_again(table, table.tree.find(place["line"]), place["hand"], random)
        setup = Setup.at_place(place)
        if setup.situation not in (chart := chart_for(setup.table, MODELS[model], ())).advice:
            raise PokerError("the model has no advice there.")
        return PushFoldDeal(chart, setup.situation, int(random.choice(np.flatnonzero(cell_combos(setup.hand)))))

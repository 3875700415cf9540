"""Dealing from the user's leaks, and bringing back what was missed."""

import json
import time
from contextlib import suppress

import numpy as np

from pokertui.core.arrays import Doubles
from pokertui.core.errors import PokerError
from pokertui.core.grading.pushfold import PushFoldDeal
from pokertui.core.grading.verdict import Verdict
from pokertui.core.history.importing.importer import update_hands
from pokertui.core.history.pushfold_spots import FOLDED, PLAYED, spot_of
from pokertui.core.history.store.hands import Listed, load_hand
from pokertui.core.history.store.scope import Scope
from pokertui.core.pushfold.chart import Advice, Chart
from pokertui.core.pushfold.charts import chart_for
from pokertui.core.pushfold.model import Model
from pokertui.core.pushfold.setup import Setup, place_of
from pokertui.core.pushfold.showdowns import DEALT
from pokertui.core.pushfold.table import Situation
from pokertui.core.ranges.classes import cell_combos
from pokertui.core.review.decision_store import DECISION
from pokertui.core.review.findings import Habit, review_of
from pokertui.core.review.grader import deal_of
from pokertui.core.review.leaks import Finding, Leak, hands_behind, report_of
from pokertui.core.review.selection import select
from pokertui.core.training.filters import Filters
from pokertui.core.training.pushfold_deals import deal_push_fold
from pokertui.core.training.review_deals import ReviewDeal, deal_reviewed

FROM_LEAKS = 0.7
_DAY = 86_400
INTERVALS = (60, 600, _DAY, 3 * _DAY, 7 * _DAY, 21 * _DAY)  # seconds until a missed spot returns, and returns again
_TABLES = 12  # of a finding's hands, the worst first. With few, they are soon all solved
_DECISIONS = 50  # of a reviewed finding's, the worst first
_MISSED = "You missed this one before."
_EDGE = 0.1  # of all hands: this far from the edge of the range, one is dealt half as often
_STALE = 30  # seconds after which the findings are read again


def scope_for(filters: Filters, model: Model) -> Scope:
    """The hands that drills are dealt from."""
    return Scope(model, is_demo=filters.is_demo)


class Drills:
    def __init__(self, filters: Filters, model: Model) -> None:
        self._scope, self._chosen = scope_for(filters, model), filters.habit or filters.leak
        self._costs, self._read = dict[Finding | Habit, float](), -np.inf
        self._behind: dict[Finding, list[Listed]] = {}
        self._mistakes = np.zeros(0, DECISION)
        self._may_repeat = True

    def deal(self, random: np.random.Generator) -> PushFoldDeal | ReviewDeal:
        """A spot that is due comes first, but never twice running."""
        repeat = self._due(random) if self._may_repeat else None
        self._may_repeat = not repeat
        if repeat:
            return repeat
        if time.monotonic() > self._read + _STALE:
            self._read_findings()
        chosen = [each for each in self._costs if (each.leak if isinstance(each, Finding) else each) == self._chosen]
        if chosen or (self._costs and random.random() < FROM_LEAKS):
            findings = chosen or list(self._costs)
            costs = np.array([self._costs[each] for each in findings])
            finding = findings[random.choice(len(costs), p=costs / costs.sum())]
            with suppress(PokerError):  # its hands have changed since the findings were read
                return self._from(finding, random) if isinstance(finding, Finding) else self._like(finding, random)
        return deal_push_fold(Filters(), self._scope.model, random)

    def _read_findings(self) -> None:
        """A finished review has the push/fold mistakes too, so those findings would count them twice."""
        update_hands(self._scope.store)
        review = review_of(selection := select(self._scope))
        self._costs = {each.habit: each.cost for each in review.findings}
        if isinstance(self._chosen, Leak) or not (self._costs and self._scope.model.has_evs) or review.waiting:
            self._costs |= {each: each.cost or each.mistakes for each in report_of(self._scope).findings}
        self._mistakes = selection.decisions.compress(selection.decisions["kind"] >= 0)
        self._read, self._behind = time.monotonic(), {}

    def _origin(self, name: str) -> str:
        return f"A demo leak: {name}." if self._scope.is_demo else f"From your leak: {name}."

    def _like(self, habit: Habit, random: np.random.Generator) -> ReviewDeal:
        """At one of the decisions where the mistake was made, with another hand."""
        rows = self._mistakes.compress(habit.mistakes_among(self._mistakes))
        row = random.choice(rows[np.argsort(-rows["loss"])[:_DECISIONS]])
        return deal_reviewed(self._scope, int(row["hand"]), int(row["move"]), self._origin(habit.name), random)

    def _from(self, finding: Finding, random: np.random.Generator) -> PushFoldDeal:
        """At a table where the mistake was made, with another hand."""
        if finding not in self._behind:
            self._behind[finding] = hands_behind(self._scope, finding, _TABLES)
        if not (entries := self._behind[finding]):
            raise PokerError("no hand is left in this finding.")
        hand, _ = load_hand(self._scope.store, entry := entries[random.integers(len(entries))])
        if not (spot := spot_of(hand)) or spot.choice not in (PLAYED, FOLDED):
            raise PokerError("the hand is no longer a push/fold spot.")
        played = deal_of(hand, spot, entry.terms, self._scope.model)
        chances = edge_chances(played.chart.advice[played.situation]) * ~played.chart.distorted(played.situation)
        chances /= chances.sum()
        origin = self._origin(finding.leak.name)
        return _dealt(played.chart, played.situation, int(random.choice(169, p=chances)), origin, random)

    def _due(self, random: np.random.Generator) -> PushFoldDeal | ReviewDeal | None:
        """It is put off by one interval, so that it is not dealt again before it is answered."""
        with self._scope.store.opened() as database:
            query = "SELECT place FROM repeats WHERE due <= ? ORDER BY due LIMIT 1"
            row = database.execute(query, (time.time(),)).fetchone()
        if not row:
            return None
        with self._scope.store.opened(writing=True) as database:
            database.execute("UPDATE repeats SET due = ? WHERE place = ?", (time.time() + INTERVALS[0], *row))
        with suppress(PokerError, ValueError):
            if "move" in (values := json.loads(row[0])):
                return deal_reviewed(self._scope, values["hand"], values["move"], _MISSED, random, values["combo"])
            place = Setup.at_place(values)
            chart = chart_for(place.table, self._scope.model, ())
            is_gradable = place.situation in chart.advice and not chart.distorted(place.situation)[place.hand]
            with self._scope.store.opened(writing=True) as database:  # its answer is filed under today's spelling
                spelled = json.dumps(place_of(place.table, place.situation, place.hand))
                database.execute("UPDATE OR REPLACE repeats SET place = ? WHERE place = ?", (spelled, *row))
            if is_gradable:
                return _dealt(chart, place.situation, place.hand, _MISSED, random)
        return None


def edge_chances(advice: Advice) -> Doubles:
    """[hand]: its chance of being dealt, which falls with the share of all hands between it and the edge."""
    order = np.argsort(-advice.strength, kind="stable")
    places = np.empty(169)
    places[order] = np.cumsum(DEALT[order]) - DEALT[order] / 2
    weights: Doubles = DEALT / (1 + ((places - DEALT[advice.strength >= 0].sum()) / _EDGE) ** 2)
    return np.asarray(weights / weights.sum())


def schedule(scope: Scope, verdict: Verdict) -> None:
    """A miss starts the intervals again. A right answer goes on to the next, and after the last the spot is dropped."""
    place = json.dumps(verdict.decision.place)
    with scope.store.opened(writing=True) as database:
        row = database.execute("SELECT step FROM repeats WHERE place = ?", (place,)).fetchall()
        database.execute("DELETE FROM repeats WHERE place = ?", (place,))
        step = 0 if not verdict.is_right else row[0][0] + 1 if row else len(INTERVALS)
        if step < len(INTERVALS):
            database.execute("INSERT INTO repeats VALUES (?, ?, ?)", (place, step, time.time() + INTERVALS[step]))


def _dealt(chart: Chart, situation: Situation, hand: int, origin: str, random: np.random.Generator) -> PushFoldDeal:
    return PushFoldDeal(chart, situation, int(random.choice(np.flatnonzero(cell_combos(hand)))), origin)

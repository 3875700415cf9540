"""Grading the hero's push/fold decisions with the trainer's own grader, and keeping the grades."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from pokertui.core.cards import COMBO_OF
from pokertui.core.errors import PokerError
from pokertui.core.grading.pushfold import PushFoldDeal
from pokertui.core.grading.verdict import Verdict, verdict_on
from pokertui.core.history.hand import Hand
from pokertui.core.history.pushfold_spots import BOUNTY, CROWDED, FOLDED, PLAYED, UNUSUAL, Spot, spot_of, table_of
from pokertui.core.history.sites.readers import parse_hand
from pokertui.core.history.store.hands import GRADED, TERMS, text_of
from pokertui.core.history.store.scope import Scope
from pokertui.core.history.terms import Terms, UnpricedBountyError, tournament_at
from pokertui.core.processes.pool import parallel_map
from pokertui.core.pushfold.charts import chart_for
from pokertui.core.pushfold.model import Model
from pokertui.core.pushfold.table import MAX_ALL_IN

WAITING = f"h.choice IN ('{PLAYED}', '{FOLDED}') AND g.hand IS NULL"
_SAVE = """REPLACE INTO grades (hand, model, revision, prizes, grade, loss, margin, converged, reason)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"""
_SAVE_EVERY = 0.5  # seconds


class _Job(NamedTuple):
    number: int
    model: Model
    terms: str
    site: str
    hero: str
    text: str


class CrowdedError(PokerError):
    """The model's cap on all-ins rules the decision out, or distorts it."""


def deal_of(hand: Hand, spot: Spot, terms: str, model: Model) -> PushFoldDeal:
    """`terms` are as the store gives them. Raises PokerError where the model has nothing to say."""
    assert hand.hero is not None
    if spot.all_in and not model.covers_calls:
        raise PokerError("the Chen chart covers only first-in shoves.")
    if (known := Terms.stored_as(terms)).has_bounties and not model.has_evs:
        raise UnpricedBountyError("the Chen chart cannot price bounties.")
    table, situation = table_of(hand, spot, tournament_at(hand, known))
    if not all(
        table.may_play(seat, tuple(each for each in situation[1] if each < seat)) for seat in (*situation[1], hand.hero)
    ):
        raise CrowdedError(f"more than {MAX_ALL_IN} players would be all-in.")
    if not table.has_stakes:
        raise PokerError("every place pays the same, so nothing is at stake.")
    if situation not in (chart := chart_for(table, model, ())).advice:
        raise PokerError("the model leaves this seat no choice here.")
    deal = PushFoldDeal(chart, situation, int(COMBO_OF[hand.players[hand.hero].cards]))
    if chart.distorted(situation)[deal.hand]:
        raise CrowdedError(f"the model lets only {MAX_ALL_IN} players go all-in, and one more would change the answer.")
    return deal


def verdict_of(deal: PushFoldDeal, spot: Spot) -> Verdict:
    """The grade of what the hero did."""
    return verdict_on(deal.decision, spot.choice == PLAYED)


def grade_hands(scope: Scope, tell: Callable[[int, int], None] = lambda done, total: None) -> None:
    """Those that have no grade yet, the newest first. `tell` hears how many are saved, of how many."""
    with scope.store.opened() as database:
        query = f"""SELECT h.id, {TERMS}, h.site, h.hero FROM {GRADED}
            WHERE {WAITING} AND {scope.condition} ORDER BY h.time DESC"""
        waiting = database.execute(query, scope.parameters).fetchall()

    def jobs() -> Iterator[_Job]:
        for start in range(0, len(waiting), 100):
            with scope.store.opened() as database:
                found = []
                for number, *rest in waiting[start : start + 100]:
                    text = ""
                    with suppress(PokerError):
                        text = text_of(database, number)
                    found.append(_Job._make((number, scope.model, *rest, text)))
            yield from found

    def save() -> None:
        with scope.store.opened(writing=True, is_derived=True) as database:
            database.executemany(_SAVE, rows)
        rows.clear()

    rows, saved = list[tuple[object, ...]](), time.monotonic()
    try:
        for done, row in enumerate(parallel_map(_graded, jobs()), 1):
            rows.append(row)
            if time.monotonic() > saved + _SAVE_EVERY or done == len(waiting):
                save()
                tell(done, len(waiting))
                saved = time.monotonic()
    finally:
        if rows:
            save()


def _graded(job: _Job) -> tuple[object, ...]:
    """A spot that the model cannot judge gets a row too, with the reason, so that it is not tried again."""
    key, reason = (job.number, job.model.name, job.model.revision, job.terms), UNUSUAL
    try:
        if job.text and (spot := spot_of(hand := parse_hand(job.site, job.text, job.hero))):
            verdict = verdict_of(deal := deal_of(hand, spot, job.terms, job.model), spot)
            return *key, verdict.grade, verdict.loss, abs(verdict.decision.margin), deal.chart.converged, None
    except PokerError as error:
        reason = {UnpricedBountyError: BOUNTY, CrowdedError: CROWDED}.get(type(error), UNUSUAL)
    return *key, None, None, None, None, reason

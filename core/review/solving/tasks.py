"""The units of a review's work. Planning sorts a hand's decisions into them, and any machine can carry one out."""

import traceback
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from pokertui.core.errors import PokerError, printable
from pokertui.core.history.hand import heads_up
from pokertui.core.history.pushfold_spots import FOLDED, PLAYED, spot_of
from pokertui.core.preflop.solving import solve_preflop, solved
from pokertui.core.review import grades as reasons
from pokertui.core.review.grades import Grade, Played
from pokertui.core.review.solving.after_flop import PostflopReview, StoppedError
from pokertui.core.review.solving.before_flop import Matched, own_grades, price_at, push_fold_grade, shared_grades
from pokertui.core.review.solving.own_table import own_table
from pokertui.core.review.solving.played_hand import PlayedHand, StoredHand
from pokertui.core.review.solving.shared_tables import SharedTable, match_decision, shared_spot, straddle_of


class TableTask(NamedTuple):
    """Decisions of many hands, at one shared table."""

    table: SharedTable
    matched: tuple[Matched, ...]

    @property
    def decisions(self) -> tuple[Played, ...]:
        return tuple(each.played for each in self.matched)


class HandTask(NamedTuple):
    """Decisions of one hand, that need solves of their own. They are all before the flop, or all after it."""

    hand: StoredHand
    decisions: tuple[Played, ...]
    is_exact: bool = False  # the table is solved in full, also where push/fold would do


Task = TableTask | HandTask


class Plan(NamedTuple):
    """Of one hand."""

    ungraded: list[Grade]
    matched: list[Matched]
    own: HandTask | None
    postflop: HandTask | None
    is_heads_up_flop: bool

    def without(self, done: Container[tuple[int, int]]) -> "Plan":
        """Less these decisions, each as its hand and its move. Later streets need the earlier ones, so those stay."""
        own = self.own and self.own._replace(
            decisions=tuple(each for each in self.own.decisions if each[:2] not in done)
        )
        return self._replace(
            ungraded=[each for each in self.ungraded if each.played[:2] not in done],
            matched=[each for each in self.matched if each.played[:2] not in done],
            own=own if own and own.decisions else None,
        )


def plan_hand(stored: StoredHand) -> Plan:
    """Raises PokerError if the hand cannot be read."""
    played = PlayedHand(stored)
    spot = spot_of(played.hand)
    ungraded, matched, own, postflop = list[Grade](), list[Matched](), list[Played](), list[Played]()
    for decision in played.decisions:
        is_push_fold = bool(spot and spot.move == decision.move and spot.choice in (PLAYED, FOLDED))
        try:
            if reason := _reason(played, decision, is_push_fold):
                ungraded.append(Grade(decision, reason))
            elif decision.street:
                postflop.append(decision)
            elif is_push_fold or played.tournament or not (match := match_decision(played, decision.move)):
                own.append(decision)
            else:
                price = price_at(played, decision.move, match.left_out)
                matched.append(Matched(decision, match, price, played.has_unpriced_bounties))
        except PokerError as error:
            ungraded.append(Grade(decision, reasons.UNUSUAL, str(error)))
    before, after = (HandTask(stored, tuple(each)) if each else None for each in (own, postflop))
    return Plan(ungraded, matched, before, after, bool(heads_up(played.hand)))


def _reason(played: PlayedHand, decision: Played, is_push_fold: bool) -> str | None:
    hand = played.hand
    if hand.is_bomb_pot:
        raise PokerError("a bomb pot has no ranges from before the flop.")
    if hand.added and not decision.street:
        raise PokerError("the site added money to the pot, which the preflop solver does not price.")
    if decision.street and not heads_up(hand):
        return reasons.MULTIWAY
    if decision.combo < 0:
        return reasons.UNKNOWN_CARDS
    if hand.moves[decision.move].is_away:
        return reasons.AWAY
    if hand.first_to_act[0] != bool(straddle_of(hand)):
        raise PokerError("only the first seat may straddle.")
    frame = played.frames[decision.move]
    is_free = not decision.street and frame.bets[played.hero] >= max(frame.bets)
    if not frame.behind[played.hero] or (is_free and decision.action == "fold"):
        return reasons.NO_CHOICE
    if played.is_for_unpriced_bounty(decision.move) or (is_push_fold and played.has_unpriced_bounties):
        return reasons.BOUNTY
    return None


def carry_out(task: Task, threads: int | None = None, should_stop: Callable[[], bool] = lambda: False) -> list[Grade]:
    """Whatever goes wrong becomes the reason of the decisions that are left. A stop gives no grades."""
    found: dict[tuple[int, int], Grade] = {}
    try:
        for grade in _grades(task, threads, should_stop):
            found[grade.played[:2]] = grade
        detail = "its decision was not found in the tree."
    except StoppedError:
        return []
    except PokerError as error:
        detail = str(error)
    except MemoryError:
        detail = "the machine ran out of memory."
    except Exception as error:
        traceback.print_exc()
        detail = f"a fault in pokertui: {error!r}"
    return [found.get(each[:2]) or Grade(each, reasons.FAILED, printable(detail)) for each in task.decisions]


def failed(decisions: Sequence[Played], detail: str) -> list[Grade]:
    return [Grade(each, reasons.FAILED, detail) for each in decisions]


def _grades(task: Task, threads: int | None, should_stop: Callable[[], bool]) -> Iterator[Grade]:
    if isinstance(task, TableTask):
        solution = solved(shared_spot(task.table), threads, should_stop=should_stop)
        if should_stop():
            raise StoppedError
        yield from shared_grades(solution, task.matched)
        return
    played, moves = PlayedHand(task.hand), {each.move for each in task.decisions}
    if task.decisions[0].street:
        for each in PostflopReview(played, threads, should_stop).decisions():
            yield each.grade
            del each  # so that its solve is freed before the next one starts
        return
    if not task.is_exact and (spot := spot_of(played.hand)) and spot.move in moves and spot.choice in (PLAYED, FOLDED):
        with suppress(PokerError):  # where push/fold has nothing to say, the preflop solver may
            yield push_fold_grade(played, spot)
            moves.remove(spot.move)
    if moves:
        own = own_table(played, is_quick=not task.is_exact)
        solution = solve_preflop(own.spot, threads, should_stop=should_stop)
        if should_stop():
            raise StoppedError
        yield from own_grades(played, own, solution, moves)

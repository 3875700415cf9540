"""One hand that the user asks about: grading it at its exact table, or saving a street's solve for the inspector."""

from dataclasses import replace
from pathlib import Path

from pokertui.core.errors import PokerError
from pokertui.core.history.store.scope import Scope
from pokertui.core.postflop.game.spot import FLOP, RIVER
from pokertui.core.postflop.solution.files import library_path
from pokertui.core.review.decision_store import grades_of, save_grades
from pokertui.core.review.grades import FAILED
from pokertui.core.review.solving.after_flop import PostflopReview
from pokertui.core.review.solving.played_hand import PlayedHand, StoredHand
from pokertui.core.review.solving.tasks import HandTask, carry_out, plan_hand
from pokertui.core.review.stored_hands import HandReader


def solve_hand(scope: Scope, hand: int, threads: int | None) -> None:
    """Its preflop grades are replaced by those of its own whole table. Later streets are graded if they are not yet."""
    plan, done = plan_hand(stored := _stored(scope, hand)), grades_of(scope, hand)
    before = sorted([*(each.played for each in plan.matched), *(plan.own.decisions if plan.own else ())])
    tasks = [HandTask(stored, tuple(before), is_exact=True)] if before else []
    if plan.postflop and not all(each.move in done and done[each.move].node for each in plan.postflop.decisions):
        tasks.append(plan.postflop)
    save_grades(scope.store, plan.ungraded)
    for grades in (carry_out(task, threads) for task in tasks):
        if failure := next((each for each in grades if each.reason == FAILED), None):
            raise PokerError(f"It cannot be solved: {failure.detail}")
        save_grades(scope.store, grades)


def save_street(scope: Scope, hand: int, move: int, threads: int | None) -> tuple[Path, str]:
    """The solution that graded this move, and the line to it. A flop's later streets are solved again when opened."""
    for each in PostflopReview(PlayedHand(_stored(scope, hand)), threads, lambda: False).decisions():
        if each.grade.played.move == move:
            spot = each.session.spot
            each.session.save(path := library_path(spot, spot.name), FLOP if len(spot.board) == FLOP else RIVER)
            return path, each.line
        del each  # so that its solve is freed before the next one starts
    raise PokerError("That decision was not found in the hand.")


def _stored(scope: Scope, hand: int) -> StoredHand:
    if not (found := HandReader(replace(scope, newest=0)).read([hand])) or not found[0].text:
        raise PokerError("the stored text of this hand is damaged.")
    return found[0]

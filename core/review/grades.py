"""The review's verdict on one decision of the hero's: a grade, or the reason why there is none."""

from typing import NamedTuple

from pokertui.core.grading.verdict import verdict_on
from pokertui.core.review.situations import class_of, kind_of
from pokertui.core.review.solved_node import SolvedNode

WAITING, MULTIWAY, AWAY, UNKNOWN_CARDS, BOUNTY = "waiting", "multiway", "away", "unknown_cards", "bounty"
NO_CHOICE, UNUSUAL, FAILED = "no_choice", "unusual", "failed"
REASONS = {
    WAITING: "not reviewed yet",
    MULTIWAY: "after a flop that three or more players saw",
    AWAY: "folds while away",
    UNKNOWN_CARDS: "with your cards not shown",
    BOUNTY: "for a bounty that cannot be priced",
    NO_CHOICE: "with no real choice",
    UNUSUAL: "in a game that the solvers do not cover",
    FAILED: "in a hand that failed to solve",
}


class Played(NamedTuple):
    """A decision as it was made."""

    hand: int  # its id in the store
    move: int  # among the hand's
    street: int
    situation: int  # in SITUATIONS
    action: str
    terms: str  # of its tournament, as `Terms` reads them
    combo: int  # -1 if it is not known
    hero: str


class Grade(NamedTuple):
    played: Played
    reason: str | None = None  # in REASONS, if there is no grade
    detail: str | None = None  # of the reason
    node: bytes | None = None  # a packed SolvedNode
    chosen: int | None = None  # among the node's actions
    best: str | None = None
    grade: str | None = None
    loss: float | None = None
    kind: int | None = None  # in KINDS, for a mistake
    folds: float | None = None  # how often the solution takes each class of action with this hand
    calls: float | None = None
    raises: float | None = None
    is_icm: bool | None = None
    is_unsure: bool | None = None


def graded(played: Played, node: SolvedNode, packed: bytes, chosen: int) -> Grade:
    decision = node.decision(played.combo)
    verdict, shares = verdict_on(decision, chosen), [0.0, 0.0, 0.0]
    for action, frequency in zip(node.actions, decision.frequencies, strict=True):
        shares[class_of(action)] += frequency
    best = played.action if decision.best == chosen else node.actions[decision.best]
    kind = None if verdict.is_right else kind_of(played.situation, node.actions[chosen], best)
    found = packed, chosen, best, verdict.grade, round(verdict.loss or 0, 4), kind, *shares
    return Grade._make((played, None, None, *found, node.is_icm, node.is_unsure))

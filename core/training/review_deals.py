"""Dealing from a reviewed decision: the hand as it was played up to there, with other cards from the hero's range."""

from dataclasses import dataclass, replace
from functools import cached_property

import msgspec
import numpy as np

from pokertui.core.arrays import Doubles
from pokertui.core.cards import COMBO_CARDS, card_names, unblocked
from pokertui.core.errors import PokerError
from pokertui.core.grading.verdict import Decision, Setting
from pokertui.core.history.frames import Frame, frames_before_moves
from pokertui.core.history.hand import STREETS, Hand
from pokertui.core.history.store.hands import hands_numbered, load_hand
from pokertui.core.history.store.scope import Scope
from pokertui.core.preflop.solution import wording
from pokertui.core.review.decision_store import grades_of
from pokertui.core.review.situations import SITUATIONS
from pokertui.core.review.solved_node import TRACE, SolvedNode

_EDGE = 0.1  # of the pot: a hand whose best action leads by this much is dealt half as often
# The review's names for situations before the flop, and the preflop trainer's, so that progress counts them together.
_NAMES = dict(zip(SITUATIONS, wording.SITUATIONS, strict=False))


@dataclass(frozen=True)
class ReviewDeal:
    hand: Hand  # with the dealt cards as the hero's, and nobody else's shown
    number: int  # in the store
    move: int
    situation: int
    node: SolvedNode
    combo: int
    is_demo: bool
    origin: str  # why a drill dealt it

    @cached_property
    def frame(self) -> Frame:
        return frames_before_moves(self.hand)[self.move]

    @property
    def title(self) -> str:
        position, street = self.hand.positions[self.hand.hero or 0], STREETS[self.frame.street]
        return f"{position} {SITUATIONS[self.situation]}" + (f" on the {street}" if self.frame.street else "")

    @cached_property
    def decision(self) -> Decision:
        place = {"hand": self.number, "move": self.move, "combo": self.combo, "is_demo": self.is_demo}
        spot = ", ".join(filter(None, [self.title, card_names(self.frame.board, ""), f"hand {self.hand.hand_id}"]))
        hand, frame = self.hand, self.frame
        position = hand.positions[hand.hero or 0]
        setting = Setting(
            position, self.depth, STREETS[frame.street], _NAMES.get(name := SITUATIONS[self.situation], name)
        )
        return replace(self.node.decision(self.combo, spot, place), setting=setting)

    @property
    def depth(self) -> float:
        """The effective stack before the hand, in big blinds, against the deepest player who is still in."""
        hand, hero = self.hand, self.hand.hero or 0
        others = (each.stack for at, each in enumerate(hand.players) if at != hero and at not in self.frame.folded)
        return min(hand.players[hero].stack, max(others)) / hand.big_blind


def deal_reviewed(
    scope: Scope, number: int, move: int, origin: str, random: np.random.Generator, combo: int | None = None
) -> ReviewDeal:
    """With no combo, close decisions are dealt most. Raises PokerError if that decision has no grade any more."""
    grade = grades_of(scope, number).get(move)
    if not (grade and (node := grade.node)) or (combo is not None and node.combos and combo not in node.combos):
        raise PokerError("that decision is no longer graded.")
    hand, _ = load_hand(scope.store, next(hands_numbered(scope, [number])))
    if combo is None:
        chances = _chances(node) * unblocked(frames_before_moves(hand)[move].board)
        combo = int(random.choice(len(chances), p=chances / chances.sum())) if chances.any() else grade.combo
    cards = tuple(COMBO_CARDS[combo].tolist())
    players = [msgspec.structs.replace(each, cards=cards * (at == hand.hero)) for at, each in enumerate(hand.players)]
    dealt = msgspec.structs.replace(hand, players=players)
    return ReviewDeal(dealt, number, move, grade.situation, node, combo, scope.is_demo, origin)


def _chances(node: SolvedNode) -> Doubles:
    """[combo]. The lead is that of the best action over the best of another class, since sizes are often level."""
    evs, weights = np.array(node.evs), np.array(node.weights)
    verbs = np.array([action if action in ("fold", "check", "call") else "raise" for action in node.actions])
    second, first = np.sort([evs[verbs == verb].max(axis=0) for verb in set(verbs)], axis=0)[-2:]
    return node.by_combo(weights * (weights > TRACE) / (1 + ((first - second) / (_EDGE * node.pot)) ** 2))

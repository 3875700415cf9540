"""A stored hand with all that its review needs, and the terms that it was played under."""

from functools import cached_property
from typing import NamedTuple

from pokertui.core.cards import COMBO_OF
from pokertui.core.history.frames import frames_before_moves
from pokertui.core.history.sites.readers import parse_hand
from pokertui.core.history.terms import Terms, UnpricedBountyError, tournament_at
from pokertui.core.review.grades import Played
from pokertui.core.review.situations import action_at, situation_at
from pokertui.core.tournament.tournament import Tournament

UNPRICED = "The bounties cannot be priced, so this is graded for chips."
_NEAR_ALL_IN = 4  # pots


class StoredHand(NamedTuple):
    id: int
    site: str
    hero: str
    text: str
    terms: str  # of its tournament, as `Terms` reads them
    rake: tuple[float, float]  # of its stake: the percentage, and the cap in big blinds


class PlayedHand:
    def __init__(self, stored: StoredHand) -> None:
        self.stored, self.hand = stored, parse_hand(stored.site, stored.text, stored.hero)
        self.hero = self.hand.hero or 0
        self.frames = frames_before_moves(self.hand)

    @cached_property
    def decisions(self) -> list[Played]:
        hand, frames, cards = self.hand, self.frames, self.hand.players[self.hero].cards
        rest = self.stored.terms, int(COMBO_OF[cards]) if cards else -1, self.stored.hero
        return [
            Played(self.stored.id, at, move.street, situation_at(hand, frames, at), action_at(hand, frames, at), *rest)
            for at, move in enumerate(hand.moves)
            if move.player == hand.hero
        ]

    @property
    def has_posted(self) -> bool:
        """The hero has put in one big blind out of turn, and so may check."""
        return self.hero < len(self.hand.players) - 1 and self.hand.players[self.hero].blind == self.hand.big_blind

    @property
    def tournament(self) -> Tournament | None:
        """In big blinds. None where chips are all that can be priced."""
        return self._priced[0]

    @property
    def has_unpriced_bounties(self) -> bool:
        return self._priced[1]

    @cached_property
    def _priced(self) -> tuple[Tournament | None, bool]:
        try:
            found = tournament_at(self.hand, Terms.stored_as(self.stored.terms)) if self.hand.tournament else None
        except UnpricedBountyError:
            return None, True
        if not found or (len(found.payouts) == 1 and not found.bounties):  # one prize is shared as the chips are
            return None, False
        return found.scaled(100 / self.hand.big_blind), False

    def is_for_unpriced_bounty(self, move: int) -> bool:
        """An all-in is so near that a bounty, whose worth is not known, may decide it."""
        frame = self.frames[move]
        others = (at for at in range(len(frame.behind)) if at != self.hero and at not in frame.folded)
        return self.has_unpriced_bounties and any(
            min(frame.behind[self.hero], frame.behind[at]) <= _NEAR_ALL_IN * frame.pot for at in others
        )

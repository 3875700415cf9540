"""A played hand, whichever site wrote it. Amounts are hundredths of a chip or of the currency."""

from typing import NamedTuple

import msgspec

from pokertui.core.cards import Cards
from pokertui.core.table.positions import position_names

FOLD, CHECK, CALL, BET, RAISE = "fold", "check", "call", "bet", "raise"
STREETS = ("preflop", "flop", "turn", "river")


class Player(msgspec.Struct, gc=False):
    name: str
    stack: int  # before posting
    seat: int = 0  # as the site numbers it
    cards: Cards = ()  # if both are known
    ante: int = 0  # that everyone pays
    dead: int = 0  # posted for the main pot alone: a big-blind ante, or a missed blind
    blind: int = 0  # posted, and counted towards a call
    won: int = 0  # from the pot, as the file says
    returned: int = 0  # an uncalled bet, if the file says
    outside: int = 0  # paid or charged beside the pot, for a cash-out
    is_away: bool = False  # it sat out, timed out or left
    bounty: int = 0  # on its head, as the site shows it
    place: int = 0  # in the tournament, if it finishes in this hand
    prize: int | None = None  # for that place. None if it is not known, as with a ticket
    bounties_won: int = 0  # in cash, in this hand


class Move(NamedTuple):
    street: int
    player: int
    verb: str
    amount: int  # added to the pot
    is_away: bool = False  # a fold that the site made for the player


class Hand(msgspec.Struct, kw_only=True):
    site: str
    hand_id: str
    time: str = ""  # as 2024-01-31 20:15:00, in the file's own zone. Empty if it does not say
    tournament: str = ""  # empty in a cash game
    title: str = ""  # of the tournament
    table: str = ""
    has_bounties: bool = False
    buy_in: tuple[int, ...] = ()  # without the fee: its part for the prizes and its bounty, or only their sum
    cost: int | None = None  # the whole buy-in with its fee, if the hand says
    currency: str = ""  # of the stakes or the buy-in, such as USD. Empty for play money
    has_session_result: bool = False  # the hero's place and prize are the whole session's, and not this hand's
    has_plain_knockout: bool = False  # somebody was paid a whole bounty in this hand
    big_blind: int = 0  # of the level, whatever was posted
    small_blind: int = 0  # the same, but 0 if that seat is empty
    players: list[Player] = []  # who were dealt in, clockwise, ending with the big blind
    hero: int | None = None
    first_to_act: tuple[int, int] = (0, 0)  # before the flop, and after it
    moves: list[Move] = []
    boards: list[Cards] = []  # more than one if it was run again
    cap: int = 0  # on what a player may put in
    added: int = 0  # to the pot, by the site
    stated_pot: int | None = None  # its meaning differs by site
    stated_fees: int | None = None  # only where they are known to be all that leaves the pot
    has_dead_antes: bool = False  # they all go to the main pot, whether or not each player has matched them
    is_bomb_pot: bool = False  # everybody antes, and the betting begins on the flop
    has_cash_out: bool = False
    wins_include_uncalled: bool = False  # the site's habit, for when the amounts do not show it

    def limit_of(self, player: int) -> int:
        """The most that it can put in."""
        return min(self.players[player].stack, self.cap or self.players[player].stack)

    @property
    def board(self) -> Cards:
        return self.boards[0] if self.boards else ()

    @property
    def positions(self) -> tuple[str, ...]:
        """By player. A small blind who posts nothing is known by acting first on the flop."""
        count = len(self.players)
        return position_names(count, has_small_blind=bool(self.small_blind) or self.first_to_act[1] == count - 2)

    @property
    def ante(self) -> int:
        """The largest that anyone paid, in hundredths."""
        return max(player.ante for player in self.players) or self.big_blind_ante

    @property
    def big_blind_ante(self) -> int:
        return self.players[-1].dead


def heads_up(hand: Hand) -> tuple[int, int] | None:
    """Who is out of position and who is in, if just those two played on to the flop with chips behind."""
    if not hand.moves or not hand.moves[-1].street or hand.is_bomb_pot:
        return None
    gone = {move.player for move in hand.moves if move.verb == FOLD and not move.street}
    left = [at for at in range(len(hand.players)) if at not in gone]
    if len(left) != 2:
        return None
    first, second = sorted(left, key=lambda at: (at - hand.first_to_act[1]) % len(hand.players))
    return first, second

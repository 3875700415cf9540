"""What each player had the chance to do in one hand, and what it did. The tracker adds these up."""

import hashlib
import struct
from functools import lru_cache

import numpy as np

from pokertui.core.history.hand import CALL, CHECK, FOLD, Hand
from pokertui.core.history.replay import Result

POSITIONS = ("UTG", "MP", "HJ", "CO", "BTN", "SB", "BB")  # MP is every seat between UTG and HJ
# A stored seat has one bit for each of these, so add new ones at the end.
FLAGS = (
    *("vpip", "pfr", "open_limp", "three_bet", "steal", "fold_to_steal", "showdown"),
    *("raise_first_in", "call_open", "squeeze", "fold_to_three_bet", "four_bet"),
    *("cbet_flop", "cbet_turn", "cbet_river", "fold_to_cbet_flop", "fold_to_cbet_turn", "fold_to_cbet_river"),
    *("check_raise_flop", "check_raise_turn", "check_raise_river", "wwsf", "wtsd", "wsd"),
)
BIT = {name: 1 << at for at, name in enumerate(FLAGS)}
VPIP, PFR, OPEN_LIMP, THREE_BET, STEAL, FOLD_TO_STEAL, SHOWDOWN = (BIT[name] for name in FLAGS[:7])
RAISE_FIRST_IN, CALL_OPEN, SQUEEZE, FOLD_TO_THREE_BET, FOUR_BET = (BIT[name] for name in FLAGS[7:12])
CBET, FOLD_TO_CBET, CHECK_RAISE = (BIT[f"{name}_flop"] for name in ("cbet", "fold_to_cbet", "check_raise"))
WWSF, WTSD, WSD = BIT["wwsf"], BIT["wtsd"], BIT["wsd"]

SEAT = np.dtype(
    [
        ("player", "<i8"),  # see `player_key`
        ("chances", "<u4"),  # bits of FLAGS
        ("taken", "<u4"),
        ("net", "<f4"),  # big blinds
        ("bets", "u1"),  # and raises. These three count actions after the flop
        ("calls", "u1"),
        ("folds", "u1"),
        ("position", "u1"),  # in POSITIONS
    ]
)
_SEAT = struct.Struct("<qIIfBBBB")
_POSITION_INDEX = {name: at for at, name in enumerate(POSITIONS)}
_STEALING = ("CO", "BTN", "SB")
_IF_RAISED = PFR | VPIP | THREE_BET | STEAL | RAISE_FIRST_IN | SQUEEZE | FOUR_BET
_IF_CALLED = VPIP | OPEN_LIMP | CALL_OPEN
_IF_FOLDED = FOLD_TO_STEAL | FOLD_TO_THREE_BET


@lru_cache(1 << 14)
def player_key(site: str, name: str) -> int:
    digest = hashlib.blake2b(f"{site} {name!a}".encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


def position_group(position: str) -> str:
    return position if position in _POSITION_INDEX else "MP"


class HandStats:
    """`chances` and `taken` have the bits of FLAGS, by player."""

    def __init__(self, hand: Hand, result: Result) -> None:
        count = len(hand.players)
        self._hand, self._result, self._positions = hand, result, hand.positions
        self.chances, self.taken = [SHOWDOWN if hand.is_bomb_pot else VPIP | PFR | SHOWDOWN] * count, [0] * count
        self._actions = [[0, 0, 0] for _ in range(count)]  # bets, calls and folds
        self._room = [each.stack - each.ante - each.dead for each in hand.players]  # at the start of the street
        self._live = set(range(count))
        self.raises = self._moves_done = 0  # before the flop
        aggressor = self._before_flop()
        if hand.boards:
            self._after_flop(aggressor)

    def flag(self, player: int, bit: int) -> bool | None:
        """None if it had no chance."""
        return bool(self.taken[player] & bit) if self.chances[player] & bit else None

    def packed(self) -> bytes:
        """A SEAT for each player, clockwise from the hero."""
        hand, net, pack = self._hand, self._result.net, _SEAT.pack
        seats = [
            pack(
                player_key(hand.site, player.name),
                self.chances[at],
                self.taken[at],
                net[at] / hand.big_blind,
                *self._actions[at],
                _POSITION_INDEX.get(self._positions[at], 1),
            )
            for at, player in enumerate(hand.players)
        ]
        return b"".join(seats[hand.hero or 0 :] + seats[: hand.hero or 0])

    def _can_raise(self, player: int, price: int) -> bool:
        """It has the chips, and somebody could answer."""
        room = self._room
        return room[player] > price and any(room[other] > price for other in self._live if other != player)

    def _before_flop(self) -> int | None:
        """Gives the last raiser."""
        hand, positions, taken = self._hand, self._positions, self.taken
        put, price, acted = [each.blind for each in hand.players], hand.big_blind, set[int]()
        entries = callers = 0  # calls and raises; and calls since the last raise
        raiser, is_steal = None, False
        for street, player, verb, amount, _ in hand.moves:
            if street:
                break
            is_raise, chances = verb not in (FOLD, CHECK, CALL), 0
            if not entries:
                if player not in acted and positions[player] != "BB":
                    chances = OPEN_LIMP | RAISE_FIRST_IN | (STEAL if positions[player] in _STEALING else 0)
            elif self.raises == 1:
                if is_steal and entries == 1 and player not in acted and positions[player] in ("SB", "BB"):
                    chances = FOLD_TO_STEAL
                if not taken[player] & VPIP:
                    chances |= CALL_OPEN
                if player != raiser and (is_raise or self._can_raise(player, price)):
                    chances |= THREE_BET | SQUEEZE if callers else THREE_BET
            elif self.raises == 2 and player != raiser:
                chances = FOLD_TO_THREE_BET if taken[player] & PFR else 0
                chances |= FOUR_BET if is_raise or self._can_raise(player, price) else 0
            self.chances[player] |= chances
            self._moves_done += 1
            acted.add(player)
            if verb == FOLD:
                taken[player] |= chances & _IF_FOLDED
                self._live.discard(player)
            elif verb != CHECK:
                taken[player] |= (chances | VPIP | PFR) & (_IF_RAISED if is_raise else _IF_CALLED)
                put[player] += amount
                price, callers = max(price, put[player]), callers + 1
                if is_raise:
                    is_steal = not entries and positions[player] in _STEALING
                    self.raises, raiser, callers = self.raises + 1, player, 0
                entries += 1
        self._room = [room - each for room, each in zip(self._room, put, strict=True)]
        return raiser

    def _after_flop(self, aggressor: int | None) -> None:
        hand, left = self._hand, self._result.left
        saw_flop, moves = tuple(self._live), hand.moves[self._moves_done :]
        for street in range(1, moves[-1].street + 1 if moves else 1):
            aggressor = self._street(street, aggressor)
        for player in saw_flop if len(saw_flop) > 1 else ():
            shows = player in left and len(left) > 1
            self.chances[player] |= WWSF | WTSD | (WSD if shows else 0)
            self.taken[player] |= WTSD | SHOWDOWN if shows else 0
            if self._result.net[player] + self._result.paid[player] > 0:
                self.taken[player] |= WWSF | WSD if shows else WWSF

    def _street(self, street: int, aggressor: int | None) -> int | None:
        """Gives the player who may continue on the next street: one whose continuation bet was not raised."""
        put, checked, bets, has_cbet, shift = [0] * len(self._room), set[int](), 0, False, street - 1
        for now, player, verb, amount, _ in self._hand.moves[self._moves_done :]:
            if now != street:
                break
            is_bet, chances = verb not in (FOLD, CHECK, CALL), 0
            if not bets and player == aggressor:
                chances, has_cbet = CBET, is_bet
            elif bets == 1 and has_cbet:
                chances = FOLD_TO_CBET
            if bets and player in checked and (is_bet or self._can_raise(player, max(put))):
                chances |= CHECK_RAISE
            self.chances[player] |= chances << shift
            self.taken[player] |= (chances & (CBET | CHECK_RAISE if is_bet else FOLD_TO_CBET * (verb == FOLD))) << shift
            self._moves_done += 1
            if verb == CHECK:
                checked.add(player)
                continue
            kind = 0 if is_bet else 1 if verb == CALL else 2
            self._actions[player][kind] = min(self._actions[player][kind] + 1, 255)
            checked.discard(player)
            put[player], bets = put[player] + amount, bets + is_bet
            if verb == FOLD:
                self._live.discard(player)
        self._room = [room - each for room, each in zip(self._room, put, strict=True)]
        return aggressor if has_cbet and bets == 1 else None

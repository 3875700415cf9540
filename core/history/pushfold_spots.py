"""The hero's first decision, where it is a matter of push or fold."""

from typing import NamedTuple

from pokertui.core.errors import PokerError
from pokertui.core.history.hand import CALL, CHECK, FOLD, Hand
from pokertui.core.pushfold.table import Situation, Table
from pokertui.core.tournament.tournament import Tournament

MAX_DEPTH_BB = 20  # big blinds
FIRST_IN, CALLING = "first in", "calling"
PLAYED, FOLDED = "all-in", "fold"  # the choices that are graded
LIMPED, RAISED_SMALL, AWAY, UNUSUAL = "limp", "small raise", "away", "unusual"
FLAT_CALL = "flat call"  # by the hero or by a player before it, with chips that could still be bet
BOUNTY = "bounty"  # that cannot be priced
CROWDED = "crowded"  # so many may go all-in that the model's cap on them changes the answer
TOO_DEEP = "too deep"  # the shove is short, but going all-in over it risks more than the model holds


class Spot(NamedTuple):
    kind: str
    depth: float  # what the hero risks by going all-in, or by a flat call, in big blinds
    choice: str
    move: int  # the hero's, among the hand's
    all_in: tuple[int, ...]  # the players who are in before the hero


def spot_of(hand: Hand) -> Spot | None:
    """The hero's first decision, or None if it is not one of push or fold."""
    hero, players = hand.hero, hand.players
    if min([player.stack for player in players]) > MAX_DEPTH_BB * hand.big_blind:
        return None
    number = next((at for at, move in enumerate(hand.moves) if move.player == hero), None)
    if hero is None or number is None or (move := hand.moves[number]).street:
        return None
    entered = [at for at in range(number) if hand.moves[at].verb != FOLD]
    all_in = tuple(hand.moves[at].player for at in entered)
    depth, most = _effective(hand, number), MAX_DEPTH_BB * hand.big_blind
    if not entered and hero != len(players) - 1:
        kind, price = FIRST_IN, depth
        choice = PLAYED if _is_shove(hand, number) else LIMPED if move.verb in (CALL, CHECK) else RAISED_SMALL
    elif entered and _is_shove(hand, entered[0]) and move.verb != CHECK:
        kind, price = CALLING, min(players[hero].stack, max(_risked(hand, at) for at in entered))
        choice = PLAYED if _is_shove(hand, number) else FLAT_CALL if move.verb == CALL else RAISED_SMALL
    else:
        return None
    if price > most:
        return None
    if move.verb == FOLD:
        choice = AWAY if move.is_away else FOLDED
    if choice in (PLAYED, FOLDED):
        if not _is_plain(hand) or not players[hero].cards:
            choice = UNUSUAL
        elif not all(_is_shove(hand, at) for at in entered):
            choice = FLAT_CALL
        elif depth > most:
            choice = TOO_DEEP
    return Spot(kind, (price if choice == FLAT_CALL else depth) / hand.big_blind, choice, number, all_in)


def table_of(hand: Hand, spot: Spot, tournament: Tournament | None) -> tuple[Table, Situation]:
    """The tournament's amounts are in chips."""
    assert hand.hero is not None
    if list(spot.all_in) != sorted(at for at in spot.all_in if at < hand.hero):
        raise PokerError("the players did not act in turn")
    blind, ante = hand.big_blind, max(player.ante for player in hand.players)
    table = Table(
        tuple(max(round(hand.limit_of(at) / blind, 4), 0.01) for at in range(len(hand.players))),
        round(ante / blind, 4),
        round(hand.big_blind_ante / blind, 4),
        small_blind=round(hand.small_blind / blind, 4),
    ).within(tournament and tournament.scaled(100 / blind))
    # A seat that posting put all-in never acts, and is in all the same.
    posted_all = (at for at in range(hand.hero) if not table.behind[at])
    return table, (hand.hero, tuple(sorted({*spot.all_in, *posted_all})))


def _effective(hand: Hand, number: int) -> int:
    """Of the player who makes this move: the smaller of its stack and the largest that has not folded."""
    actor = hand.moves[number].player
    gone = {actor, *(move.player for move in hand.moves[:number] if move.verb == FOLD)}
    others = (player.stack for at, player in enumerate(hand.players) if at not in gone)
    return min(hand.players[actor].stack, max(others, default=0))


def _is_shove(hand: Hand, number: int) -> bool:
    """A raise of half the effective stack, or a call after which nothing more can be bet."""
    move = hand.moves[number]
    total = hand.players[move.player].blind + move.amount
    if move.verb not in (CALL, CHECK, FOLD):
        return 2 * total >= _effective(hand, number)
    gone = {move.player, *(each.player for each in hand.moves[:number] if each.verb == FOLD)}
    can_bet = [hand.limit_of(at) - each.ante - each.dead for at, each in enumerate(hand.players)]
    return total >= min(
        can_bet[move.player], max((each for at, each in enumerate(can_bet) if at not in gone), default=0)
    )


def _risked(hand: Hand, number: int) -> int:
    """What it costs to match the player who makes this move: its stack if it has shoved, or else what it put in."""
    move = hand.moves[number]
    player = hand.players[move.player]
    return _effective(hand, number) if _is_shove(hand, number) else player.ante + player.blind + move.amount


def _is_plain(hand: Hand) -> bool:
    """Two blinds, and an ante from all or from the big blind. There is no straddle or other money."""
    *early, small, big = hand.players
    ante = max(player.ante for player in hand.players)
    return not (
        hand.added
        or (hand.has_dead_antes and ante)
        or any(player.blind or player.dead for player in early)
        or small.dead
        or small.blind > hand.small_blind
        or big.blind > hand.big_blind
        or (ante and big.dead)
        or any(player.ante != min(ante, player.stack) for player in hand.players)
    )

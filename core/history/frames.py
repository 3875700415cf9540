"""A hand as a run of pictures, one after each thing that happens."""

from itertools import pairwise
from typing import NamedTuple

from pokertui.core.cards import Cards
from pokertui.core.history.hand import FOLD, Hand, Move


class Frame(NamedTuple):
    street: int
    move: Move | None  # that led here. None for the posts, and for a street's cards
    board: Cards
    pot: int  # with this street's bets
    behind: tuple[int, ...]  # by player
    bets: tuple[int, ...]  # on this street
    folded: frozenset[int]


def frames_of(hand: Hand) -> list[Frame]:
    """One for the posts, one for each street's cards and one for each action. Amounts are hundredths."""
    behind = tuple(each.stack - each.ante - each.dead - each.blind for each in hand.players)
    pot = hand.added + sum(each.stack for each in hand.players) - sum(behind)
    frames = [Frame(0, None, (), pot, behind, tuple(each.blind for each in hand.players), frozenset())]
    for street in range(max(len(hand.board) - 1, 1)):
        if street:
            no_bets = (0,) * len(behind)
            frames.append(frames[-1]._replace(street=street, move=None, board=hand.board[: street + 2], bets=no_bets))
        for move in (move for move in hand.moves if move.street == street):
            last, (_, player, verb, amount, _) = frames[-1], move
            behind = tuple(each - amount if at == player else each for at, each in enumerate(last.behind))
            bets = tuple(each + amount if at == player else each for at, each in enumerate(last.bets))
            folded = last.folded | {player} if verb == FOLD else last.folded
            frames.append(Frame(street, move, last.board, last.pot + amount, behind, bets, folded))
    return frames


def frames_before_moves(hand: Hand) -> list[Frame]:
    """[move]: the table as that player saw it."""
    return [before for before, after in pairwise(frames_of(hand)) if after.move]

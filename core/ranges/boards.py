"""What a board and dead cards leave of a range."""

from pokertui.core.cards import Cards, card_names
from pokertui.core.errors import PokerError
from pokertui.core.ranges.weights import Range


def check_dead(board: Cards, dead: Cards, players: int = 1) -> None:
    if both := [card for card in dead if card in board]:
        raise PokerError(f"{card_names(both)} cannot be both on the board and dead. Take it out of one of them.")
    if len(dead) + 2 * players + 5 > 52:
        raise PokerError(f"{len(dead)} dead cards leave too few to deal. Give at most {47 - 2 * players}.")


def live_range(hands: Range, board: Cards, dead: Cards = ()) -> Range:
    """An error if nothing is left, which says what took it."""
    if not hands.weights.any():
        raise PokerError("the range is empty. Give it some hands, as in 22+,ATs+.")
    if not (live := hands.without(board + dead)).weights.any():
        causes = [
            f"{name} {card_names(cards)}" for name, cards in [("the board", board), ("the dead cards", dead)] if cards
        ]
        raise PokerError(f"the range is left empty: every hand in it is blocked by {' or '.join(causes)}. Add others.")
    return live

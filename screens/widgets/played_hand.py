"""A played hand's table and its log, in big blinds. No frame means the end of the hand."""

from rich.text import Text

from pokertui.core.history.frames import Frame
from pokertui.core.history.hand import CALL, CHECK, FOLD, RAISE, STREETS, Hand
from pokertui.core.history.replay import Result
from pokertui.screens.text.palette import Palette
from pokertui.screens.widgets.felt import SeatView, faces


def frame_text(palette: Palette, hand: Hand, frame: Frame | None, result: Result | None, *, names: bool) -> Text:
    """One line of the log: a move, a street's cards, or the result. `names` adds the player's screen name."""
    if not frame:
        assert result
        at = result.net.index(max(result.net)) if hand.hero is None else hand.hero
        net = result.net[at]
        if net > 0:
            words, colour = f"wins {blinds_text(hand, net)}", palette.good
        elif net < 0:
            words, colour = f"loses {blinds_text(hand, -net)}", palette.bad
        else:
            words, colour = "breaks even", ""
        return Text(f"{hand.positions[at]:6}{words}", f"bold {colour}")
    if not (move := frame.move):
        cards = frame.board[frame.street + 1 :] if frame.street > 1 else frame.board
        if not frame.street and hand.hero is not None:
            cards = hand.players[hand.hero].cards
        return Text.assemble(
            (f"{STREETS[frame.street].title() if frame.street else 'Deal':6}", "bold"), palette.cards(cards)
        )
    words = f"{move.verb}s to" if move.verb == RAISE else f"{move.verb}s"
    if move.verb not in (FOLD, CHECK):
        size = blinds_text(hand, move.amount if move.verb == CALL else frame.bets[move.player])
        words = f"{words if frame.behind[move.player] else 'all-in'} {size}"
    style = palette.faint if move.verb == FOLD else ""
    if move.player == hand.hero:
        style = f"bold {palette.accent}"
    name = f"{'':{max(18 - len(words), 1)}}{hand.players[move.player].name}" if names else ""
    return Text.assemble((f"{hand.positions[move.player]:6}{words}", style), (name, palette.faint))


def frame_seats(
    palette: Palette, hand: Hand, frame: Frame | None, last: Frame, result: Result | None, acting: int | None = None
) -> tuple[list[SeatView], list[Text]]:
    """The seats from the hero's on, and the lines for the middle. Others' cards show once the betting is over.

    The seat that is lit is the one that made the frame's move, or else the one that is `acting`.
    """
    now, count, chairs = frame or last, len(hand.players), list[SeatView]()
    is_over = not frame or (not frame.move and frame.street > (hand.moves[-1].street if hand.moves else 0))
    for at in (((hand.hero or 0) + step) % count for step in range(count)):
        player, is_out = hand.players[at], at in now.folded
        stack = now.behind[at] if frame or not result else player.stack + result.net[at]
        is_acting = bool(frame and frame.move and frame.move.player == at) if acting is None else at == acting
        style = palette.cursor if is_acting else palette.faint if is_out else "bold"
        bet = blinds_text(hand, now.bets[at]) if frame and now.bets[at] else ""
        if player.cards and (at == hand.hero or (not is_out and (is_over or hand.hero is None))):
            state = Text.assemble(palette.cards(player.cards, ""), f" {bet}" if bet and not is_out else "")
        elif is_out:
            state = Text("folds", palette.faint)
        else:
            state = Text(bet) if now.behind[at] else Text(f"ALL-IN {bet}".strip(), f"bold {palette.bad}")
        chairs.append([Text(f"{hand.positions[at]} {blinds_text(hand, stack)}", style), state])
    boards = [now.board] if frame else hand.boards
    pot = now.pot if frame or not result else sum(each.amount for each in result.pots)
    return chairs, [
        *(faces(palette, board) for board in boards if board),
        Text(f"pot {blinds_text(hand, pot)}", "bold"),
    ]


def blinds_text(hand: Hand, amount: int) -> str:
    """An amount in the hand's own units, written as a number of big blinds."""
    return f"{round(amount / hand.big_blind, 1 if amount >= hand.big_blind else 2):g}"

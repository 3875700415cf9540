"""A played hand's table and its log, in big blinds. No frame means the end of the hand."""

from rich.text import Text

from pokertui.core.history.frames import Frame, frames_of
from pokertui.core.history.hand import CALL, CHECK, FOLD, RAISE, STREETS, Hand
from pokertui.core.history.replay import Result
from pokertui.screens.text.palette import Palette
from pokertui.screens.text.words import blinds
from pokertui.screens.widgets.felt import Felt, Seat, button_of, pot_words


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


def frame_felt(hand: Hand, frame: Frame | None, result: Result | None, *, is_asking: bool = False) -> Felt:
    """Others' cards show once the betting is over. The lit seat has just moved, or is being asked."""
    frames = frames_of(hand)
    now, count, seats = frame or frames[-1], len(hand.players), list[Seat]()
    is_over = not frame or (not frame.move and frame.street > (hand.moves[-1].street if hand.moves else 0))
    latest = {
        each.move.player: each for each in frames[: frames.index(now) + 1] if each.move and each.street == now.street
    }
    for at in (((hand.hero or 0) + step) % count for step in range(count)):
        player, is_out = hand.players[at], at in now.folded
        stack = now.behind[at] if frame or not result else player.stack + result.net[at]
        bet = blinds_text(hand, now.bets[at]) if frame and now.bets[at] else ""
        verb = move.verb if frame and at in latest and (move := latest[at].move) else ""
        verb = "all-in" if frame and not now.behind[at] else verb
        seats.append(
            Seat(
                hand.positions[at],
                blinds_text(hand, stack),
                bet,
                FOLD if is_out else f"{verb} {bet}".strip() if verb not in ("", CHECK) else verb,
                player.cards if at == hand.hero or (not is_out and (is_over or hand.hero is None)) else (),
                is_out=is_out,
                is_acting=at == hand.hero if is_asking else bool(frame and frame.move and frame.move.player == at),
                has_button=at == button_of(hand.positions),
            )
        )
    pot, hero = now.pot if frame or not result else sum(each.amount for each in result.pots), hand.hero or 0
    owed = min(max(now.bets) - now.bets[hero], now.behind[hero]) if is_asking else 0
    boards = [board for board in ([now.board] if frame else hand.boards) if board]
    return Felt(seats, pot_words(pot / hand.big_blind, owed / hand.big_blind), boards)


def blinds_text(hand: Hand, amount: int) -> str:
    """An amount in the hand's own units, written as a number of big blinds."""
    return blinds(amount / hand.big_blind)

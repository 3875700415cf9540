"""The one check of every hand: whose turn it is, the stacks, the cards, and where the chips go."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pokertui.core.cards import Cards, card_name
from pokertui.core.errors import PokerError, quoted
from pokertui.core.evaluator.strengths import evaluate
from pokertui.core.history.hand import CALL, CHECK, FOLD, STREETS, Hand
from pokertui.core.table.pots import side_pots
from pokertui.core.units import chips_text

_MAX_RAKE = 0.2  # of the pot, beside one big blind


class Pot(NamedTuple):
    amount: int
    players: list[int]  # who can win it


class Result(NamedTuple):
    paid: list[int]  # by each player, less any uncalled bet
    net: list[int]
    pots: list[Pot]  # the main one first
    left: list[int]  # the players who did not fold


def replay(hand: Hand) -> Result:
    """Raises PokerError, with the reason, if the hand cannot have been played as it is written."""
    check_cards(hand)
    paid, left = betting(hand)
    if len(left) > 1 and not (hand.boards and all(len(board) == 5 for board in hand.boards)):
        raise PokerError("the hand breaks off")
    return _settled(hand, paid, left)


def betting(hand: Hand) -> tuple[list[int], list[int]]:
    """What each player has put in, in hundredths, and the players who have not folded."""
    players, count = hand.players, len(hand.players)
    paid = [player.ante + player.dead + player.blind for player in players]
    limits = [hand.limit_of(at) for at in range(count)] if hand.cap else [player.stack for player in players]
    room = [limit - each for limit, each in zip(limits, paid, strict=True)]
    if min(room) < 0:
        raise PokerError(f"{quoted(players[room.index(min(room))].name)} posts more than its stack")
    put, street, turn = [player.blind for player in players], 0, hand.first_to_act[0]
    able, left = {at for at in range(count) if room[at]}, set(range(count))
    waiting, highest = set() if hand.is_bomb_pot else set(able), max(put)  # those who are yet to answer that bet

    def due(before: int | None, moves_done: int) -> int | None:
        """The next player who has to act. One who has gone is folded, since some sites do not write that."""
        for at in range(turn, turn + count):
            at %= count
            if at == before or len(left) < 2:
                break
            if at in waiting and (len(able) > 1 or put[at] < highest):
                if players[at].won or not players[at].is_away or any(m.player == at for m in hand.moves[moves_done:]):
                    return at
                for each in (waiting, able, left):
                    each.discard(at)
        return None

    for number, (now, at, verb, amount, is_away) in enumerate(hand.moves):
        if now != street:
            if (skipped := due(None, number)) is not None:
                raise PokerError(f"the {STREETS[now]} is dealt before {quoted(players[skipped].name)} has acted")
            street, put, highest, turn, waiting = now, [0] * count, 0, hand.first_to_act[1], set(able)
        skipped = None if at == turn else due(at, number)
        # Sites write a fold at once for a player who leaves, and for one who is all-in and sitting out.
        may_jump = verb == FOLD and (is_away or not hand.tournament or at not in able)
        fault = ""
        if at not in left or len(left) < 2:
            fault = "acts after folding" if at not in left else "acts after winning"
        elif not may_jump and (skipped is not None or at not in waiting):
            fault = "acts out of turn"
        elif not 0 <= amount <= room[at]:
            fault = f"puts in {chips_text(amount)} with {chips_text(room[at])} behind"
        elif verb in (CHECK, CALL) and put[at] + amount < highest and amount < room[at]:
            fault = f"{verb}s, and leaves {chips_text(highest - put[at] - amount)} unpaid"
        elif verb == CALL and put[at] + amount > max(highest, hand.big_blind):
            fault = "calls more than was bet"
        if fault:
            raise PokerError(f"{quoted(players[at].name)} {fault} ({STREETS[street]})")
        put[at] += amount
        paid[at] += amount
        room[at] -= amount
        if skipped is None and at in waiting:
            turn = (at + 1) % count
        if put[at] > highest:
            highest, waiting = put[at], waiting | {each for each in able if put[each] < put[at]}
        waiting.discard(at)
        if verb == FOLD:
            left.discard(at)
        if verb == FOLD or not room[at]:
            able.discard(at)
    if due(None, len(hand.moves)) is not None or (len(able) > 1 and street < 3):
        raise PokerError("the hand breaks off")
    return paid, sorted(left)


def pot_includes_uncalled(hand: Hand) -> bool:
    """Whether the file's own figure for the pot has every chip that was put in, matched or not."""
    return hand.stated_pot == sum(betting(hand)[0]) + hand.added


def pots_of(hand: Hand, paid: Sequence[int], left: Sequence[int]) -> list[Pot]:
    """The main pot first. What those who folded put in above every player who is left goes to the last pot."""
    live = _live(hand, paid)
    pots = [Pot(*each) for each in side_pots(live, left, sum(paid) - sum(live) + hand.added)]
    unmatched = sum(paid) + hand.added - sum(pot.amount for pot in pots)
    return [*pots[:-1], pots[-1]._replace(amount=pots[-1].amount + unmatched)]


def uncalled(hand: Hand, paid: Sequence[int]) -> tuple[int, int]:
    """The player who put in the most, and the hundredths by which nobody matched it."""
    live = _live(hand, paid)
    second, first = sorted(live)[-2:]
    return live.index(first), first - second


def _live(hand: Hand, paid: Sequence[int]) -> list[int]:
    """By player: what it has put in, less the posts that nobody has to match."""
    antes = hand.has_dead_antes
    return [each - player.dead - player.ante * antes for each, player in zip(paid, hand.players, strict=True)]


def best_hands(hand: Hand, contenders: Sequence[int], board: Cards) -> list[int]:
    """Those who win or tie on this board, of the contenders whose cards are known. Nobody, if that cannot be told."""
    if len(contenders) == 1:
        return list(contenders)
    shown = [at for at in contenders if hand.players[at].cards]
    if not shown or len(board) != 5:
        return []
    strengths = evaluate(np.array([hand.players[at].cards + board for at in shown]))
    return [at for at, each in zip(shown, strengths, strict=True) if each == strengths.max()]


def check_cards(hand: Hand) -> None:
    holes = [card for player in hand.players for card in player.cards]
    for board in hand.boards or [()]:
        if len(board) not in (0, 3, 4, 5):
            raise PokerError(f"the board has {len(board)} cards")
        if len(set(cards := [*holes, *board])) < len(cards):
            raise PokerError(f"{card_name(max(cards, key=cards.count))} is dealt twice")
    if hand.moves and (street := hand.moves[-1].street) and len(hand.board) < street + 2:
        raise PokerError(f"there is betting on the {STREETS[street]}, but no such card")


def _settled(hand: Hand, paid: list[int], left: list[int]) -> Result:
    players, won = hand.players, [player.won for player in hand.players]
    # Some sites round fractional chips, and one writes its figures as 32-bit floats.
    slack = 100 * len(left) + sum(paid) // 10**6 if hand.tournament else 0
    top, extra = uncalled(hand, paid)
    if any(player.returned for player in players):
        for at, player in enumerate(players):
            # A blind may be given back when the player that it is matched against has folded.
            if player.returned > (extra if at == top else 0) + hand.big_blind:
                raise PokerError(f"{quoted(player.name)} is given back a bet that was called")
            paid[at] -= player.returned
    else:
        paid[top] -= extra
        over = sum(won) - sum(paid) - hand.added
        includes = over > extra / 2 if hand.tournament else over > 0 or hand.wins_include_uncalled
        if includes and won[top] + slack >= extra:
            won[top] -= extra
        elif includes and top not in left:
            paid[top] += extra
    pots = pots_of(hand, paid, left)
    total = sum(paid) + hand.added
    rake = total - sum(won)
    if total and not any(won) and not hand.has_cash_out:
        raise PokerError("the hand breaks off before the pot is won")
    most = slack if hand.tournament else total if hand.has_cash_out else _MAX_RAKE * total + hand.big_blind
    if not -slack <= rake <= most or (hand.stated_fees not in (None, rake) and not hand.has_cash_out):
        raise PokerError(f"the chips do not add up: the pot is {chips_text(total)}, and {chips_text(sum(won))} is won")
    for pot in reversed(pots):
        shut_out = [at for at in range(len(players)) if won[at] > 0 and at not in pot.players]
        total -= pot.amount
        if sum(won[at] for at in shut_out) > (total + slack if total > 0 else total):
            raise PokerError(f"{quoted(players[shut_out[0]].name)} wins from a pot that it has no part in")
    return Result(paid, [won[at] + players[at].outside - paid[at] for at in range(len(players))], pots, left)

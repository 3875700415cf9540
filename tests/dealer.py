"""Whole hands to import, on every street: a dealer that asks a player function, and writes PokerStars' format."""

import random
from datetime import datetime, timedelta
from typing import NamedTuple

from phevaluator import evaluate_cards

from tests.played import DECK

BLIND = 100  # cents in a cash game, and chips in a tournament


class Turn(NamedTuple):
    """Amounts are big blinds."""

    seat: int
    street: int
    hole: list[str]
    board: list[str]
    bet: float  # the largest on this street
    owed: float
    pot: float
    raises: int  # and bets, on this street
    callers: int  # since the last of those


def scripted(script):
    """Such as `f f f 2.5 f c / x 1.8 c`: fold, check, call, all-in, or a total for the street in big blinds."""
    words = iter(script.replace("/", " ").split())
    return lambda turn: word if (word := next(words, "f" if turn.owed else "x")) in "fxca" else float(word)


def dealt(number, stacks, hero, play, holes=None, board="", *, tournament=0, ante=0, rake=0, names=None, **more):
    """Stacks are big blinds, from the first to act. `play` is a script or a function of a Turn.

    `holes` has cards by seat. `rake` is a share of pots that see a flop, up to 3 big blinds. `more` may give the
    `minutes` since 2024 began, a `sign` for the currency, a `table`, and `ending` lines for before the summary.
    """
    count, chance, holes = len(stacks), random.Random(number), dict(holes or {})
    play, sign = scripted(play) if isinstance(play, str) else play, more.get("sign", "$")
    names = names or ["Hero" if seat == hero else f"Player {seat}" for seat in range(count)]
    given = {seat: [cards[:2], cards[2:]] for seat, cards in holes.items()}
    deck = [card for card in chance.sample(DECK, 52) if card not in board + " ".join(holes.values())]
    holes = [given.get(seat) or [deck.pop(), deck.pop()] for seat in range(count)]
    board = (board.split() + deck)[:5]

    def money(amount):
        return str(amount) if tournament else f"{sign}{amount / 100:.2f}"

    chips, time = (
        [round(each * BLIND) for each in stacks],
        datetime(2024, 1, 1) + timedelta(minutes=more.get("minutes", number)),
    )
    game = (
        f"Tournament #{tournament}, {sign}10+{sign}1 Hold'em No Limit - Level V" if tournament else " Hold'em No Limit"
    )
    lines = [
        f"PokerStars Hand #{10_000 + number}: {game} ({money(50)}/{money(BLIND)}) - {time:%Y/%m/%d %H:%M:%S} ET",
        f"Table '{tournament or 'Cash'} {more.get('table', 1)}' 9-max Seat #{max(count - 2, 1)} is the button",
        *(f"Seat {seat + 1}: {names[seat]} ({money(chips[seat])} in chips)" for seat in range(count)),
        *(f"{name}: posts the ante {money(ante)}" for name in names if ante),
        f"{names[-2]}: posts small blind {money(BLIND // 2)}",
        f"{names[-1]}: posts big blind {money(BLIND)}",
        "*** HOLE CARDS ***",
        f"Dealt to {names[hero]} [{' '.join(holes[hero])}]",
    ]
    paid, left, street = [ante] * count, list(range(count)), 0
    for street in range(4):
        put = [0] * (count - 2) + ([0, 0] if street else [BLIND // 2, BLIND])
        if street:
            cards = (
                f"[{' '.join(board[:3])}]"
                if street == 1
                else f"[{' '.join(board[: street + 1])}] [{board[street + 1]}]"
            )
            lines.append(f"*** {('FLOP', 'TURN', 'RIVER')[street - 1]} *** {cards}")
        room, first = [chips[seat] - paid[seat] for seat in range(count)], (max(count - 2, 1) if street else 0)
        waiting, raises, callers = [(first + step) % count for step in range(count)], 0, 0
        while waiting and len(left) > 1:
            seat, bet = waiting.pop(0), max(put)
            can_answer = any(room[other] > bet for other in left if other != seat)
            if seat not in left or put[seat] == room[seat] or (put[seat] == bet and not can_answer):
                continue
            amounts = (each / BLIND for each in (bet, bet - put[seat], sum(paid) + sum(put)))
            act = play(
                Turn(seat, street, holes[seat], board[: street + 2] if street else [], *amounts, raises, callers)
            )
            if act == "f":
                lines.append(f"{names[seat]}: folds")
                left.remove(seat)
                continue
            total = bet if act in ("x", "c") or not can_answer else room[seat] if act == "a" else round(act * BLIND)
            total, callers = min(max(total, bet), room[seat]), callers + bool(bet)
            words = "checks" if total == put[seat] else f"calls {money(total - put[seat])}"
            if total > bet:
                words = f"raises {money(total - bet)} to {money(total)}" if bet else f"bets {money(total)}"
                waiting, raises, callers = [(seat + step) % count for step in range(1, count)], raises + 1, 0
            lines.append(f"{names[seat]}: {words}" + " and is all-in" * (total == room[seat]))
            put[seat] = total
        if extra := max(put) - sorted(put)[-2]:
            lines.append(f"Uncalled bet ({money(extra)}) returned to {names[put.index(max(put))]}")
            put[put.index(max(put))] -= extra
        paid = [before + each for before, each in zip(paid, put, strict=True)]
        if len(left) == 1:
            break
    if len(left) > 1:
        lines += ["*** SHOW DOWN ***", *(f"{names[seat]}: shows [{' '.join(holes[seat])}] (a hand)" for seat in left)]
    total = sum(paid)
    pot = -(taken := min(int(rake * total), 3 * BLIND) if street else 0)
    while rivals := [seat for seat in left if paid[seat]]:
        layer = min(paid[seat] for seat in rivals)
        pot, paid = pot + sum(min(each, layer) for each in paid), [max(each - layer, 0) for each in paid]
        ranks = [evaluate_cards(*holes[seat], *board) if len(rivals) > 1 else 0 for seat in rivals]
        winners = [seat for seat, rank in zip(rivals, ranks, strict=True) if rank == min(ranks)]
        lines += [
            f"{names[seat]} collected {money((pot + at) // len(winners))} from pot" for at, seat in enumerate(winners)
        ]
        pot = 0
    lines += [*more.get("ending", ()), "*** SUMMARY ***", f"Total pot {money(total)} | Rake {money(taken)}"]
    lines += [f"Seat {seat + 1}: {names[seat]} folded" for seat in range(count) if seat not in left]
    return "\n".join(lines) + "\n\n\n"


def amateur(chance):
    """Plays as a soft table does: by the look of its cards, with limps, cold calls and sizes of every kind."""

    def play(turn):
        high, low = sorted(("23456789TJQKA".index(card[0]) for card in turn.hole), reverse=True)
        if turn.street:
            is_paired = high == low or any(card[0] == own[0] for card in turn.board for own in turn.hole)
            luck = chance.random() + 0.45 * is_paired
            if not turn.owed:
                return round(turn.pot * chance.choice((0.33, 0.5, 0.66, 0.75)), 2) if luck > 0.8 else "x"
            return 3 * turn.bet if luck > 1.33 else "c" if luck > 0.65 else "f"
        look = 2 * high + low + 3 * (turn.hole[0][1] == turn.hole[1][1]) + 14 * (high == low) + chance.gauss(0, 3)
        if not turn.raises:
            size = chance.choice((2, 2.2, 2.5, 2.5, 3, 3, 3.5)) + turn.callers
            return size if look > 30 else "c" if not turn.owed or look > 28.5 - 4 * turn.callers else "f"
        if look > 34 + 3.5 * turn.raises:
            return "a" if turn.raises > 2 else round(turn.bet * chance.uniform(2.3, 4) + turn.callers, 1)
        return "c" if look > 24 + 5 * turn.raises else "f"

    return play


def cash_hand(number):
    """Six seats of 30 to 250 big blinds, most of them near 100, from a pool of 500 players."""
    chance = random.Random(-number - 1)
    hero, stacks = chance.randrange(6), [chance.choice((100, 100, 100, chance.uniform(30, 250))) for _ in range(6)]
    names = ["Hero" if seat == hero else f"Player {name}" for seat, name in enumerate(chance.sample(range(500), 6))]
    minutes = number // 600 * 1440 + number % 600 / 4
    return dealt(number, stacks, hero, amateur(chance), rake=0.05, names=names, minutes=minutes)


def tournament_hand(number):
    """Nine seats of 5 to 60 big blinds, with antes."""
    chance = random.Random(-number - 1)
    stacks = [chance.uniform(5, 60) for _ in range(9)]
    return dealt(number, stacks, chance.randrange(9), amateur(chance), tournament=1 + number // 100, ante=12)

"""Hands to import: a small dealer that writes PokerStars' format, and settles pots in its own way."""

import random
from datetime import datetime, timedelta

from phevaluator import evaluate_cards

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
BLIND = 200


def played(
    number,
    stacks,
    hero,
    acts,
    hole=None,
    ante=0,
    tournament=7,
    table=1,
    names=None,
    days=0,
    buy_in="$10+$1",
    bounties=None,
):
    """Stacks are in big blinds, from the first to act. An act is `f`, `a` for all-in, `t` for timing out, or a total.

    Those who have acted once fold to anything more. Any flop is checked down.
    """
    count, chance = len(stacks), random.Random(number)
    names = names or ["Hero" if seat == hero else f"Player {seat}" for seat in range(count)]
    hole = [hole[:2], hole[2:]] if hole else chance.sample(DECK, 2)
    deck = chance.sample([card for card in DECK if card not in hole], 2 * count + 5)
    holes = [hole if seat == hero else deck[2 * seat : 2 * seat + 2] for seat in range(count)]
    chips, board = [round(stack * BLIND) for stack in stacks], deck[-5:]
    room, put = [each - ante for each in chips], [0] * (count - 2) + [BLIND // 2, BLIND]
    time = datetime(2024, 1, 1) + timedelta(days, number)
    heads = [f", ${each} bounty" for each in bounties] if bounties else [""] * count
    lines = [
        f"PokerStars Hand #{1000 + number}: Tournament #{tournament}, {buy_in} USD Hold'em No Limit - "
        f"Level V (100/200) - {time:%Y/%m/%d %H:%M:%S} ET",
        f"Table '{tournament} {table}' 9-max Seat #{max(count - 2, 1)} is the button",
        *(f"Seat {seat + 1}: {names[seat]} ({chips[seat]} in chips{heads[seat]})" for seat in range(count)),
        *(f"{name}: posts the ante {ante}" for name in names if ante),
        f"{names[-2]}: posts small blind {BLIND // 2}",
        f"{names[-1]}: posts big blind {BLIND}",
        "*** HOLE CARDS ***",
        f"Dealt to {names[hero]} [{' '.join(hole)}]",
    ]
    left, acts = list(range(count)), list(acts) + ["f"] * (count - len(acts))
    for turn, act in enumerate(acts + ["f"] * count):
        seat, price = turn % count, max(put)
        if len(left) == 1 or seat not in left or (turn >= count and put[seat] >= min(price, room[seat])):
            continue
        if act in ("f", "t") and put[seat] < price:
            lines += [f"{names[seat]} has timed out"] * (act == "t") + [f"{names[seat]}: folds"]
            left.remove(seat)
            continue
        total = room[seat] if act == "a" else price if act in ("f", "t") else min(round(act * BLIND), room[seat])
        words = f"raises {total - price} to {total}" if total > price else f"calls {total - put[seat]}"
        lines.append(
            f"{names[seat]}: {'checks' if total == put[seat] else words}" + " and is all-in" * (total == room[seat])
        )
        put[seat] = total
    if extra := max(put) - sorted(put)[-2]:
        lines.append(f"Uncalled bet ({extra}) returned to {names[put.index(max(put))]}")
        put[put.index(max(put))] -= extra
    if len(left) > 1:
        able = [
            seat for seat in sorted(left, key=lambda seat: (seat + min(count - 1, 2)) % count) if put[seat] < room[seat]
        ]
        for street, size in (("FLOP", 3), ("TURN", 4), ("RIVER", 5)):
            cards = f"[{' '.join(board[:3])}]" if size == 3 else f"[{' '.join(board[: size - 1])}] [{board[size - 1]}]"
            lines += [f"*** {street} *** {cards}", *(f"{names[seat]}: checks" for seat in able if len(able) > 1)]
        lines += ["*** SHOW DOWN ***", *(f"{names[seat]}: shows [{' '.join(holes[seat])}] (a hand)" for seat in left)]
    total, pot = sum(put) + ante * count, ante * count
    while any(put):
        rivals = [seat for seat in left if put[seat]]
        layer = min(put[seat] for seat in rivals)
        pot, put = pot + sum(min(each, layer) for each in put), [max(each - layer, 0) for each in put]
        ranks = [evaluate_cards(*holes[seat], *board) for seat in rivals]
        winners = [seat for seat, rank in zip(rivals, ranks, strict=True) if rank == min(ranks)]
        lines += [f"{names[seat]} collected {(pot + at) // len(winners)} from pot" for at, seat in enumerate(winners)]
        pot = 0
    lines += ["*** SUMMARY ***", f"Total pot {total} | Rake 0"]
    lines += [f"Seat {seat + 1}: {names[seat]} folded before Flop" for seat in range(count) if seat not in left]
    return "\n".join(lines) + "\n\n\n"


def any_hand(number, seats=9, depths=(3, 60), acts=("f",) * 12 + ("a", 1, 2.2, 2.2)):
    chance = random.Random(-number - 1)
    stacks = [chance.uniform(*depths) for _ in range(seats)]
    moves, price = [], 1
    for act in chance.choices(acts, k=seats):
        moves.append(act if isinstance(act, str) else max(act, price) if price < 3 else "f")
        price = 99 if act == "a" else max(price, 0 if act == "f" else act)
    return played(number, stacks, chance.randrange(seats), moves, ante=25, tournament=number // 150, days=number // 300)

"""Made-up hands that fill the leaks page for a newcomer. They have a store of their own.

Everyone plays by Chen scores. The hero is too timid on the button and in the small blind, and too keen to call in
the big blind, and gets a little better each month.
"""

import random
from collections.abc import Iterator

import tomlkit

from pokertui.core.cards import COMBO_OF, card_names
from pokertui.core.history.importing.importer import import_texts
from pokertui.core.history.store.scope import DEMO
from pokertui.core.pushfold.chen import SCORES, shove_percent, threshold_for
from pokertui.core.ranges.classes import CELL_OF

HERO = "Demo hero"
HANDS, MONTHS = 480, 4
_BLIND = 200


def make_demo() -> None:
    with DEMO.opened() as database:
        if database.execute("SELECT count(*) FROM hands").fetchone()[0]:
            return
    chance = random.Random(1)
    import_texts(DEMO, "phh", [_hand(chance, number) for number in range(HANDS)], HERO)


def _hand(chance: random.Random, number: int) -> str:
    """In PHH, where the first two seats are the blinds."""
    seats, month = chance.choice((4, 5, 6, 6)), number * MONTHS // HANDS
    hero, deck = chance.randrange(seats), chance.sample(range(52), 2 * seats + 5)
    is_deep = number % 12 == 0
    stacks = [chance.randrange(*(6000, 9000) if is_deep else (700, 4000), 25) for _ in range(seats)]
    holes = [tuple(deck[2 * seat : 2 * seat + 2]) for seat in range(seats)]
    deals = [f"d db {card_names(deck[start:][:size], '')}" for start, size in ((-5, 3), (-2, 1), (-1, 1))]
    scores = [float(SCORES[CELL_OF[COMBO_OF[hole]]]) for hole in holes]
    play = _flop(seats, hero, deals, chance) if is_deep else _shoves(stacks, scores, hero, 1 - month / MONTHS, deals)
    values = {
        "variant": "NT",
        "event": f"Demo {number // 40 + 1} (generated)",
        "year": 2025,
        "month": month + 1,
        "day": number % (HANDS // MONTHS) // 40 * 9 + 3,
        "time": f"20:{number % 40:02}:00",
        "antes": [25] * seats,
        "blinds_or_straddles": [_BLIND // 2, _BLIND, *[0] * (seats - 2)],
        "min_bet": _BLIND,
        "starting_stacks": stacks,
        "players": [HERO if seat == hero else f"Bot {seat + 1}" for seat in range(seats)],
        "actions": [*(f"d dh p{seat + 1} {card_names(hole, '')}" for seat, hole in enumerate(holes)), *play],
    }
    return tomlkit.dumps(values)


def _shoves(stacks: list[int], scores: list[float], hero: int, flaw: float, deals: list[str]) -> Iterator[str]:
    order, playing, most = [*range(2, len(stacks)), 0, 1], 0, 0
    for at, seat in enumerate(order):
        behind = order[at + 1 :]
        if playing:
            needed: float = 5 + 3 * playing
            if seat == 1:  # the big blind
                needed -= 2 + 5 * flaw if seat == hero else 2
            plays = playing < 3 and scores[seat] >= needed
            yield f"p{seat + 1} {'f' if not plays else 'cc' if stacks[seat] <= most else f'cbr {stacks[seat] - 25}'}"
        elif behind:
            depth = min(stacks[seat], max(stacks[each] for each in behind)) / _BLIND
            timid = 4 * flaw if seat == hero and len(behind) <= 2 else 0
            plays = scores[seat] >= threshold_for(shove_percent(len(behind), depth)) + timid
            yield f"p{seat + 1} {f'cbr {stacks[seat] - 25}' if plays else 'f'}"
        if plays:
            playing, most = playing + 1, max(most, stacks[seat])
    if playing > 1:
        yield from deals


def _flop(seats: int, hero: int, deals: list[str], chance: random.Random) -> Iterator[str]:
    """A raise that the big blind calls, a bet that it calls, and then checks or a bet that it folds to."""
    raiser, bet = hero if hero > 1 else seats - 1, chance.choice((350, 700))
    yield from (f"p{seat + 1} {'cbr 440' if seat == raiser else 'f'}" for seat in [*range(2, seats), 0])
    yield from ("p2 cc", deals[0], "p2 cc", f"p{raiser + 1} cbr {bet}", "p2 cc", deals[1], "p2 cc")
    if chance.random() < 0.5:
        yield from (f"p{raiser + 1} cbr {2 * bet}", "p2 f")
    else:
        yield from (f"p{raiser + 1} cc", deals[2], "p2 cc", f"p{raiser + 1} cc")

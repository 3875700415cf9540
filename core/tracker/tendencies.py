"""A player profile from played hands: how often some players did each thing, heads-up after the flop."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from pokertui.core.errors import PokerError, quoted
from pokertui.core.history.hand import CALL, CHECK, FOLD, Hand, heads_up
from pokertui.core.history.sites.readers import parse_hand
from pokertui.core.history.store.hands import text_of
from pokertui.core.postflop.game.profiles import Profile, fold_name, opening_name, raise_name
from pokertui.core.postflop.game.spot import FLOP
from pokertui.core.review.selection import Selection
from pokertui.core.tracker.opponents import Seats

LEAST_SAMPLE = 30  # chances, under which a tendency is left to the solver
MOST_HANDS = 20_000  # that saw a flop. The newest are read


class Chance(NamedTuple):
    player: int
    street: int  # its number of board cards
    name: str  # of the tendency
    is_taken: bool


def profile_from_hands(
    selection: Selection, name: str = "", tell: Callable[[float], None] = lambda share: None
) -> Profile:
    """Of the player with this name, or with none, of everybody but the hero. `tell` hears the share that is read."""
    hands = selection.hands.compress(selection.hands["board"] != b"")
    if name:
        if not len(own := Seats(selection).named(name).hands):
            raise PokerError(f"no hand has a player called {quoted(name)}. Letter case counts.")
        hands = hands.compress(np.isin(hands["id"], own))
    numbers = hands["id"][np.argsort(hands["time"], kind="stable")][-MOST_HANDS:].tolist()
    samples, taken = Counter[tuple[int, str]](), Counter[tuple[int, str]]()
    with selection.scope.store.opened() as database:
        for done, number in enumerate(numbers):
            if not done % 200:
                tell(done / len(numbers))
            site, hero = database.execute("SELECT site, hero FROM hands WHERE id = ?", (number,)).fetchone()
            with suppress(PokerError):  # a hand whose stored text is damaged
                hand = parse_hand(site, text_of(database, number), hero or "")
                for chance in chances_in(hand):
                    if hand.players[chance.player].name == name if name else chance.player != hand.hero:
                        samples[chance.street, chance.name] += 1
                        taken[chance.street, chance.name] += chance.is_taken
    if not (known := {key: round(taken[key] / count, 3) for key, count in samples.items() if count >= LEAST_SAMPLE}):
        most = max(samples.values(), default=0)
        raise PokerError(
            f"too few heads-up hands for a profile: a tendency needs {LEAST_SAMPLE} chances, and the most that any has "
            f"is {most}. Import more hands, or take off some filters."
        )
    return Profile(name or "the pool", known, None, dict(samples))


def chances_in(hand: Hand) -> Iterator[Chance]:
    """In a pot that only two saw the flop of. A fold that the site made for a player is not his choice."""
    if not (seats := heads_up(hand)):
        return
    put = [each.ante + each.dead + each.blind for each in hand.players]
    street, wagers, aggressor, last, pot = 0, 0, None, None, 0
    this_street = [0] * len(put)
    for move in hand.moves:
        if move.street != street:
            street, wagers, pot, this_street = move.street, 0, sum(put), [0] * len(put)
            aggressor, last = seats.index(last) if last in seats else None, None
        is_wager = move.verb not in (FOLD, CHECK, CALL)
        if street and not move.is_away:
            seat = seats.index(move.player)
            other, behind = seats[1 - seat], hand.limit_of(move.player) - put[move.player]
            owed, found = this_street[other] - this_street[move.player], dict[str, bool]()
            if not wagers:
                found[opening_name(seat, aggressor)] = is_wager
            elif wagers == 1:
                found = dict.fromkeys(("fold_to_bet", fold_name(min(owed, behind), pot)), move.verb == FOLD)
                if behind > owed and hand.limit_of(other) > put[other]:
                    found[raise_name(seat)] = is_wager
            else:
                found["fold_to_raise"] = move.verb == FOLD
            yield from (Chance(move.player, FLOP + street - 1, *each) for each in found.items())
        put[move.player] += move.amount
        this_street[move.player] += move.amount
        if is_wager:
            wagers, last = wagers + 1, move.player

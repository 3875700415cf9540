"""Matching a played hand to one of a few preflop tables, so that one solve serves many hands.

The table has equal stacks, at the depth that matters for the decision. Seats that folded before anybody entered make
no difference, so it may have more or fewer of them.
"""

import math
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from statistics import median_high
from typing import NamedTuple

from pokertui.core.history import hand as verbs
from pokertui.core.history.hand import Hand, Move
from pokertui.core.preflop.game.betting import CALL, FOLD, NOBODY, RAISE, SHOVE, Action, Betting, State
from pokertui.core.preflop.game.spot import PreflopSpot, Rake
from pokertui.core.preflop.game.templates import Template, usual_template
from pokertui.core.preflop.solution.library import as_shipped, shipped_name
from pokertui.core.pushfold.table import Table
from pokertui.core.review.solving.played_hand import PlayedHand

DEPTHS = (4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100, 150, 200)
_FULL_RING_DEPTHS = (4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 60, 100, 200)  # whose solves are ten times as slow
# Nobody who has entered is made to fold, since the others would learn to crowd that seat out.
TWO_PLAYERS = {"max_players": "2", "call_when_full": "all"}
_ANTES = (0, 0.5, 1, 2)  # of the whole table
_RAKE_PERCENT, _RAKE_CAPS = 5, (0.6, 2.5, 10)
_TARGET, _MOST_ITERATIONS = 0.008, 800  # a quarter of the least loss that is called a mistake, for each seat
_LEAST_DEPTH = 3.4
_LOOSE_SIZE, _UNLIKE_SIZE = 1.3, 2.1  # ratios of a real raise to the tree's, each as a multiple of the bet before it
_LOOSE_DEPTH = 1.3
_SHORT = 25  # big blinds, under which all-in is among the first raises


class SharedTable(NamedTuple):
    seats: int
    depth: float
    ante: float
    rake_cap: float  # 0 for no rake
    straddle: float = 0.0
    has_limps: bool = False  # from every seat


class Match(NamedTuple):
    table: SharedTable
    path: tuple[int, ...]  # each step's place among the actions there
    seats: tuple[int | None, ...]  # the player in each
    left_out: tuple[int, ...]  # players who called, and are taken to have folded
    chosen: int  # among the actions at the end of the path, or -1 at the end of the round
    looseness: tuple[str, ...]  # each way in which the table differs much from the hand


@lru_cache(512)
def shared_spot(shared: SharedTable) -> PreflopSpot:
    """Limps multiply a tree, so with them, or with a straddle at a full table, two players may match a bet."""
    table, changes = Table((shared.depth,) * shared.seats, 0, shared.ante), dict[str, str]()
    if shared.has_limps:
        changes["limp"] = "all"
    if shared.has_limps or (shared.straddle and shared.seats > 6):
        changes |= TWO_PLAYERS
    rake = Rake(_RAKE_PERCENT, shared.rake_cap) if shared.rake_cap else Rake()
    spot = PreflopSpot(table, Template(usual_template(table), changes), shared.straddle, rake)
    return as_shipped(spot) if shipped_name(spot) else quickly(spot, shared.depth)


def quickly(spot: PreflopSpot, depth: float) -> PreflopSpot:
    """With a looser target, and about the iterations that stacks of this depth need to reach it."""
    return replace(spot, target=_TARGET, max_iterations=min(round(120 + 3.5 * depth), _MOST_ITERATIONS))


def match_decision(played: PlayedHand, move: int) -> Match | None:
    """None if no shared table has the line up to this move of the hero's, and the move itself.

    Nor will equal stacks do where all-ins of very different sizes are at stake.
    """
    hand, frame, hero = played.hand, played.frames[move], played.hero
    others = [at for at in range(len(hand.players)) if at != hero and at not in frame.folded]
    entered = {each.player for each in hand.moves[:move] if each.amount}.intersection(others)
    stacks = [hand.limit_of(at) for at in entered or others]
    depth = min(hand.limit_of(hero), max(stacks) if entered else median_high(stacks))
    most = min(hand.limit_of(hero), max(map(hand.limit_of, others)))
    is_risking_more = min(frame.bets[hero] + hand.moves[move].amount, most) > _LOOSE_DEPTH * depth
    is_short_all_in = any(not frame.behind[at] and _LOOSE_DEPTH * hand.limit_of(at) < depth for at in others)
    is_short_with_deep = most > 2 * depth and depth < _SHORT * hand.big_blind
    if is_risking_more or is_short_all_in or is_short_with_deep or played.has_posted:
        return None
    found = _match(played, hand.moves[: move + 1], {hero}, depth / hand.big_blind)
    if found and most > 2 * depth:
        return found._replace(looseness=(*found.looseness, "a deeper player is still to act"))
    return found


def match_flop(played: PlayedHand, pair: tuple[int, int]) -> Match | None:
    """The whole round, which ends with these two players."""
    hand = played.hand
    moves = [move for move in hand.moves if not move.street]
    return _match(played, moves, pair, min(map(hand.limit_of, pair)) / hand.big_blind, to_flop=True)


def straddle_of(hand: Hand) -> float:
    """In big blinds, if the first seat straddled."""
    is_straddled = len(hand.players) > 2 and hand.first_to_act[0] == 1 and hand.players[0].blind >= 2 * hand.big_blind
    return round(hand.players[0].blind / hand.big_blind, 1) if is_straddled else 0.0


def _match(
    played: PlayedHand, moves: Sequence[Move], kept: Collection[int], depth: float, *, to_flop: bool = False
) -> Match | None:
    if depth < _LEAST_DEPTH * (straddle_of(played.hand) or 1):
        return None
    for left_out in _callers_to_leave_out(played.hand, moves, kept):
        told = [move for move in moves if move.player not in left_out]
        table, seats = _table_for(played, told, kept, depth)
        if seats and (found := _walk(played.hand, table, seats, told, None if to_flop else moves[-1])):
            path, chosen, looseness = found
            if max(depth / table.depth, table.depth / depth) > _LOOSE_DEPTH:
                looseness.append("the stacks differ much from the table's")
            if any(move.amount and move.player in left_out for move in moves):
                looseness.append("a caller is left out")
            return Match(table, path, seats, left_out, chosen, tuple(looseness))
    return None


def _callers_to_leave_out(hand: Hand, moves: Sequence[Move], kept: Collection[int]) -> Iterator[tuple[int, ...]]:
    """As few as can be, and the latest first. One who only checked a post out of turn has shown nothing."""
    passive = {move.player for move in moves}.difference(kept)
    passive -= {move.player for move in moves if move.verb in (verbs.BET, verbs.RAISE)}
    callers = [*dict.fromkeys(move.player for move in moves if move.verb == verbs.CALL and move.player in passive)]
    checked = {move.player for move in moves if move.verb == verbs.CHECK and move.player in passive}
    posters = sorted(checked - {*callers, len(hand.players) - 1, *([0] if straddle_of(hand) else [])})
    for count in range(len(callers) + 1):
        yield (*posters, *callers[len(callers) - count :])


def _table_for(
    played: PlayedHand, moves: Sequence[Move], kept: Collection[int], depth: float
) -> tuple[SharedTable, tuple[int | None, ...]]:
    """With no seats if they cannot be filled."""
    hand, (percent, cap) = played.hand, played.stored.rake
    ring: list[int | None] = list(range(len(hand.players)))
    if "SB" not in hand.positions:
        ring.insert(-1, None)
    antes = sum(each.ante for each in hand.players) + hand.big_blind_ante
    ante = min(_ANTES, key=lambda each: abs(each - antes / hand.big_blind))
    table = SharedTable(len(ring), _nearest(DEPTHS, depth), ante, _nearest(_RAKE_CAPS, cap) if percent > 1 else 0)
    entries = [move for move in moves if move.verb != verbs.FOLD]
    if (
        len(ring) > 3
        and entries
        and entries[0].verb in (verbs.CALL, verbs.CHECK)
        and entries[0].player not in ring[-2:]
    ):
        table = table._replace(has_limps=True)
    if straddle := straddle_of(hand):
        return table._replace(straddle=straddle), tuple(ring) if len(ring) <= 10 else ()
    if len(ring) <= 3:
        return table, tuple(ring)
    playing = {*kept, *(move.player for move in entries)}
    ring = ring[min(at for at, player in enumerate(ring) if player in playing or at == len(ring) - 2) :]
    while len(ring) > 9 and (idle := [player for player in ring[:-3] if player not in playing]):
        ring.remove(idle[0])
    table = _seating(table, len(ring), depth if len(ring) > 6 else table.depth)
    return table, (*[None] * (table.seats - len(ring)), *ring) if len(ring) <= table.seats else ()


@lru_cache(4096)
def _seating(table: SharedTable, needed: int, depth: float) -> SharedTable:
    """Six seats or nine, unless a table that ships will do."""
    table = table._replace(depth=_nearest(_FULL_RING_DEPTHS, depth)) if needed > 6 else table
    choices = [table._replace(seats=seats) for seats in (6, 8, 9) if seats >= min(needed, 9)]
    return next(filter(_ships, choices), next(each for each in choices if each.seats != 8))


@lru_cache(512)
def _ships(table: SharedTable) -> bool:
    return bool(shipped_name(shared_spot(table)))


def _nearest(sizes: Sequence[float], size: float) -> float:
    return min(sizes, key=lambda each: max(each / size, size / each))


@lru_cache(128)
def _betting(table: SharedTable) -> Betting:
    return Betting(shared_spot(table))


@lru_cache(1 << 16)
def _state_at(table: SharedTable, path: tuple[int, ...]) -> tuple[State, list[Action]]:
    betting = _betting(table)
    if path:
        before, actions = _state_at(table, path[:-1])
    state = betting.after(before, actions[path[-1]]) if path else betting.start()
    return state, [] if state.actor == NOBODY else betting.actions(state)


def _walk(
    hand: Hand, table: SharedTable, seats: Sequence[int | None], moves: Sequence[Move], last: Move | None
) -> tuple[tuple[int, ...], int, list[str]] | None:
    """A seat with no moves left folds. It ends at the last move, or else with the round."""
    left = {player: deque[tuple[Move, float, float]]() for player in seats}
    put, level = [each.blind for each in hand.players], hand.big_blind * (table.straddle or 1)
    for move in moves:  # each with its total in big blinds, and as a multiple of the bet before it
        put[move.player] += move.amount
        if move.player in left:
            left[move.player].append((move, put[move.player] / hand.big_blind, put[move.player] / level))
        level = max(level, put[move.player])
    path, looseness = tuple[int, ...](), list[str]()
    while (found := _state_at(table, path))[1]:
        (state, actions), queue = found, left[seats[found[0].actor]]
        own, total, multiple = queue.popleft() if queue else (None, 0.0, 0.0)
        if own and own.verb in (verbs.BET, verbs.RAISE):
            chosen, ratio = _raise_among(actions, state, total / table.depth, multiple)
            if ratio > _LOOSE_SIZE:
                looseness.append("a raise differs much from the tree's size")
        else:
            verb = FOLD if not own or own.verb == verbs.FOLD else CALL
            chosen = next((at for at, each in enumerate(actions) if each.verb == verb), None)
        if chosen is None:
            return None
        if last and own is last:
            # A cold call of a 3-bet is not in the tree, and is hardly ever right. Any other call has to be there.
            can_call = any(each.verb == CALL for each in actions) or state.raises != 1
            return (path, chosen, [*dict.fromkeys(looseness)]) if len(actions) > 1 and can_call else None
        path += (chosen,)
    state = found[0]
    is_flop = len(state.live) == 2 and all(state.put[seat] < _betting(table).limits[seat] for seat in state.live)
    is_whole = not any(move.verb != verbs.FOLD for queue in left.values() for move, _, _ in queue)
    return (path, -1, [*dict.fromkeys(looseness)]) if not last and is_flop and is_whole else None


def _raise_among(actions: list[Action], state: State, share: float, multiple: float) -> tuple[int | None, float]:
    """The nearest to a raise of this share of the stacks, and by what ratio it differs. Half of them is all-in."""
    if share >= 0.5:
        is_last_call = actions[-1].verb == CALL and state.raises  # of an all-in, which cannot be raised
        return len(actions) - 1 if actions[-1].verb == SHOVE or is_last_call else None, 1
    sizes = {at: each.put / state.level for at, each in enumerate(actions) if each.verb >= RAISE}
    ratios = {at: math.exp(abs(math.log(size / multiple))) for at, size in sizes.items()}
    nearest = min(ratios, key=ratios.__getitem__, default=None)
    return (nearest, ratios[nearest]) if nearest is not None and ratios[nearest] <= _UNLIKE_SIZE else (None, 1)

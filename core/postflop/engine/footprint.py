"""The memory that a solve will take, known before anything is built."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from pokertui.core.arrays import Ints
from pokertui.core.cards import HOLDS
from pokertui.core.compiler.vectors import WIDTH
from pokertui.core.errors import Message, Option, PokerError
from pokertui.core.postflop.game.census import Census, take_census
from pokertui.core.postflop.game.runouts import Runout, distinct_runouts
from pokertui.core.postflop.game.spot import FLOP, PLAYERS, RIVER, STREET_NAMES, TURN, Spot
from pokertui.core.postflop.storage import USE_I16, Storage
from pokertui.core.suits import lowest_twins
from pokertui.core.system.machine import available_memory
from pokertui.core.units import bytes_text

Count = TypeVar("Count", int, Ints)

# Tasks that a turn's rivers make, by the spot's street. They are fixed, so that sums do not depend on the threads.
_RIVER_GROUPS = {FLOP: 5, TURN: 24, RIVER: 1}
MAX_STREET_NODES = 5_000_000  # on one board
_MOST_PRICED_PAIRS = 200_000  # of combos
PROGRAM_BYTES = 120_000_000  # Python, numpy, LLVM and the compiled kernels
LOADED_BYTES = 70_000_000  # of those: what is in use by the time that a spot is sized, or is only cached from files


@dataclass(frozen=True)
class Footprint:
    census: Census
    storage: Storage
    values_by_street: dict[int, int]  # regrets, and the average strategy
    working_bytes: int  # an estimate of the rest: tables, scratch and the program
    is_halved: bool = False  # nobody named a storage, and only 16 bits fit

    @property
    def storage_by_street(self) -> dict[int, int]:
        return {street: count * (4 if self.storage == "f32" else 2) for street, count in self.values_by_street.items()}

    @property
    def storage_bytes(self) -> int:
        return sum(self.storage_by_street.values())

    @property
    def peak_bytes(self) -> int:
        """The estimate for the whole process."""
        return self.storage_bytes + self.working_bytes

    @property
    def halving_note(self) -> str | None:
        whole = bytes_text(replace(self, storage="f32").peak_bytes)
        return f"It uses 16-bit storage, since the {whole} for 32 bits would not fit." if self.is_halved else None


def padded(count: Count) -> Count:
    """Up to whole vectors."""
    return count + WIDTH - 1 & -WIDTH


def river_chunk(rounds: int, showdowns: int) -> int:
    """How many rounds run together: enough to fill their batches, and few enough to stay in the cache."""
    return padded(math.ceil(128 * rounds / showdowns))


def turns_and_groups(runouts: dict[int, list[Runout]]) -> tuple[int, int]:
    """A pass has a task for each turn and each group of its rivers."""
    turns = len(runouts[TURN]) if TURN in runouts else 1
    return turns, min(_RIVER_GROUPS[min(runouts)], len(runouts[RIVER]))


def rooms_for(turns: int, threads: int) -> int:
    """How many turns can be under way at once: enough that a slow thread seldom holds up the others."""
    return min(turns, 2 + threads // 2)


def prices_all_ins(spot: Spot) -> bool:
    """Whether all-ins before the river come from a table. Its time and memory grow with the product of the ranges."""
    pairs = len(spot.combos[0]) * len(spot.combos[1])
    return len(spot.board) < RIVER and spot.stack > 0 and pairs <= _MOST_PRICED_PAIRS


def stride_of(spot: Spot) -> int:
    """Slots in a row of scratch: more than either player has combos, and no power of two, which caches dislike."""
    return padded(max(map(len, spot.combos))) + WIDTH | WIDTH


def footprint_of(spot: Spot, threads: int, storage: Storage = "f32") -> Footprint:
    """The bytes that a solve will need, found without building its tree."""
    census, runouts = take_census(spot), distinct_runouts(spot.board, spot.symmetry)
    row, combos = 4 * stride_of(spot), sum(map(len, spot.combos))
    turns, groups = turns_and_groups(runouts)
    values, working, scratch, threads = {}, PROGRAM_BYTES, 0, min(threads, turns * groups)
    for street, count in census.streets.items():
        boards = len(runouts[street])
        values[street] = sum(
            (2 * count.actions[player] - count.choices[player]) * stored_hands(spot, player, runouts[street])
            for player in PLAYERS
        )
        # The largest chunks of the river are some twice the mean.
        share = 1 if street < RIVER else min(2 * river_chunk(count.rounds, count.ends) / count.rounds, 1)
        scratch = max(scratch, int(2 * share * count.nodes) * row)
        working += 23 * boards * combos + 600 * count.nodes  # hand tables; the tree and its plans
        working += 8 * values[street] // boards * min(threads, boards)  # boards on their way to the file
        if street < RIVER:  # what passes to the next street and back
            rooms = rooms_for(turns, threads) if boards > 1 else 2
            working += 3 * rooms * (1 + (groups if street == TURN else turns)) * padded(count.ends) * row
    if prices_all_ins(spot):
        working += 8 * turns * len(spot.combos[0]) * len(spot.combos[1])
    working += threads * scratch
    for lock in spot.locks:
        boards = sum(lock.applies_to(runout.dealt) for runout in runouts[len(spot.board + lock.cards)])
        working += 2 * boards * len(lock.mixes) * row
    for player, profile in enumerate(spot.profiles):
        for street in profile.streets & set(spot.streets) if profile else ():
            # At most a row of what the hands meet and two quotas, for each decision on each board.
            hands, boards = stored_hands(spot, player, runouts[street]), len(runouts[street])
            working += census.streets[street].choices[player] * (4 * hands + 150 * boards) + 3 * boards * row
    return Footprint(census, storage, values, working)


def memory_for_solving() -> int:
    """The bytes that a solve in this process may come to, in all."""
    return available_memory() + LOADED_BYTES


def footprint_within(memory: int, spot: Spot, threads: int, storage: Storage | None) -> Footprint:
    """With no storage named, it is in 16 bits if only those fit in these bytes of memory."""
    whole = footprint_of(spot, threads, storage or "f32")
    halved = replace(whole, storage="i16", is_halved=True)
    return halved if not storage and halved.peak_bytes <= memory < whole.peak_bytes else whole


def stored_hands(spot: Spot, player: int, runouts: list[Runout]) -> int:
    """Stored hands over these boards: live, twins counted once, padded on each board."""
    combos, total = spot.combos[player], 0
    for symmetry in Counter(runout.symmetry for runout in runouts):
        leaders = combos[lowest_twins(symmetry)[combos] == combos]
        dealt = np.array([runout.dealt for runout in runouts if runout.symmetry == symmetry], np.int64)
        total += int(padded((~HOLDS[:, leaders][dealt].any(axis=1)).sum(axis=1)).sum())
    return total


def check_fits(spot: Spot, footprint: Footprint, available: int) -> None:
    """Refuse a spot that needs more than `available` bytes, and say how to make it fit."""
    if footprint.peak_bytes > available:
        halved = replace(footprint, storage="i16").peak_bytes
        cure = Message("To trim it" if footprint.storage == "i16" else f"16 bits need {bytes_text(halved)}. To trim it")
        if halved <= available:
            cure = Message("With ", USE_I16, f" it would fit, in about {bytes_text(halved)}. Or trim it")
        raise PokerError(
            f"it needs about {bytes_text(footprint.peak_bytes)} of memory, and {bytes_text(available)} is available. ",
            cure,
            _trims(spot),
        )
    for street, count in footprint.census.streets.items():
        if count.nodes > MAX_STREET_NODES:
            raise PokerError(
                f"each {STREET_NAMES[street]} has {count.nodes:,} nodes, and {MAX_STREET_NODES:,} are allowed. ",
                "To trim it",
                _trims(spot),
            )


def _trims(spot: Spot) -> Message:
    trims = []
    for street in reversed(spot.streets):
        most = max((len(sizes) for key, sizes in spot.sizings.items() if key[1] == street), default=0)
        if most > 1:
            trims.append(f"use fewer {STREET_NAMES[street]} sizes (now up to {most} at a node)")
    if spot.raise_cap > 1 and any(wager in ("raise", "reraise") for _, _, wager in spot.sizings):
        trims.append(f"lower raise_cap (now {spot.raise_cap})")
    if spot.lines:
        trims.append("list fewer lines")
    if any(wager == "donk" for _, _, wager in spot.sizings):
        trims.append("remove the donk sizes")
    trims.append(f"narrow the ranges (now {len(spot.combos[0])} and {len(spot.combos[1])} combos)")
    return Message(f": {'; '.join(trims)}. ", Option("dry_run", "The editor"), " shows the size after each change.")

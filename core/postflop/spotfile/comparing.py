"""Whether two spots are the same game."""

from collections.abc import Mapping

from pokertui.core.postflop.spotfile.keys import RANGE_KEYS


def differing_keys(first: Mapping[str, object], second: Mapping[str, object]) -> list[str]:
    """Of two results of `spot_values`: where their games differ. Names and how far to solve are no part of a game."""
    game = ("board", *RANGE_KEYS, "starting_pot", "effective_stack", "sizings", "allin_threshold", "raise_cap", "rake")
    return [key for key in (*game, "locks", "tournament") if first.get(key) != second.get(key)]

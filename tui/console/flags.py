"""The flags that replace a key of a spot file."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pokertui.core.postflop.spotfile.keys import Override

# Without a file, all those of the game are needed.
GAME_FLAGS = {
    "board": "--board",
    "oop_range": "--oop-range",
    "ip_range": "--ip-range",
    "effective_stack": "--stack",
    "starting_pot": "--pot",
}
_SPOT_FLAGS = GAME_FLAGS | {"max_iterations": "--max-iterations", "target_exploitability": "--target-exploitability"}


def flag_overrides(flags: Mapping[str, object]) -> dict[str, "Override"]:
    from pokertui.core.postflop.spotfile.keys import Override

    return {key: Override(flags[key], _SPOT_FLAGS.__getitem__) for key in _SPOT_FLAGS if flags.get(key) is not None}

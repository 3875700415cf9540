"""Flags that several commands take: those that replace a key of a spot file, and the push/fold model."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import click

from pokertui.core.errors import PokerError
from pokertui.core.pushfold.model import MODELS, Model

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

model_option = click.option(
    "--model", type=click.Choice(list(MODELS), False), help="Default: the app's setting, at first nash."
)
player_option = click.option(
    "--player", type=click.Choice(["oop", "ip"], False), help="Whose figures. Default: the player to act."
)
profile_option = click.option(
    "--profile",
    multiple=True,
    metavar="SEAT=NAME",
    help="A seat plays as a profile, as in oop=nit: see `pokertui profiles`.",
)


def chosen_player(flag: str | None, actor: int | None) -> int:
    return int(flag == "ip") if flag else actor or 0


def chosen_model(name: str | None) -> Model:
    from pokertui.core.preferences import saved_model

    return MODELS[name] if name else saved_model()


def flag_overrides(flags: Mapping[str, object]) -> dict[str, "Override"]:
    from pokertui.core.postflop.spotfile.keys import Override

    found = {key: Override(flags[key], _SPOT_FLAGS.__getitem__) for key in _SPOT_FLAGS if flags.get(key) is not None}
    if isinstance(given := flags.get("profile"), tuple) and given:
        pairs = [each.partition("=")[::2] for each in given]
        if not all(name for _, name in pairs) or len({seat.lower() for seat, _ in pairs}) < len(pairs):
            raise PokerError("--profile takes a seat and a name, as in oop=nit, and each seat once.")
        found["profiles"] = Override(dict(pairs), lambda key: "--profile")
    return found

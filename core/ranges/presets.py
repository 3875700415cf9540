"""The preflop pots that ship with pokertui. Their ranges are study ranges, not solver output."""

from typing import Any

from pokertui.core.inputs.tomlfile import read_toml
from pokertui.core.system.samples import sample_folder

CAVEAT = "study ranges, not solver output"


def preset_pots() -> list[dict[str, Any]]:
    """Each is a dict with a spot file's keys."""
    pots = read_toml(sample_folder() / "ranges" / "pots.toml")[0]["pots"]
    assert isinstance(pots, list)
    return pots


def preset_ranges() -> dict[str, str]:
    """Each player's range of each pot, by a name that says whose it is."""
    return {
        f"{position} in {pot['name']}": pot[key]
        for pot in preset_pots()
        for position, key in zip(pot["table"]["positions"], ("oop_range", "ip_range"), strict=True)
    }

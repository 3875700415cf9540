"""Tree templates and rake presets, each in one line."""

from collections.abc import Mapping

from pokertui.core.postflop.game.spot import STREET_NAMES
from pokertui.core.postflop.spotfile.templates import Kind, Template


def template_text(kind: Kind, values: Template) -> str:
    """A saved one may hold anything, since its file can be edited by hand."""
    if kind == "rakes":
        percent, cap = _at(values, "rake", "percent"), _at(values, "rake", "cap")
        return f"{percent}%, " + (f"up to {cap}" if cap else "with no cap") if percent else "no rake"
    if values.get("lines"):
        return "a list of lines"
    bets = (
        _at(values, "sizings", "ip", street, "bet") or _at(values, "sizings", street, "bet") or "-"
        for street in STREET_NAMES.values()
    )
    return "bets " + " / ".join(str(each).replace("%", "") for each in bets)


def _at(values: object, *keys: str) -> object:
    for key in keys:
        values = values.get(key) if isinstance(values, Mapping) else None
    return values

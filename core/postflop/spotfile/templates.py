"""Tree templates and rake presets by name: those that ship with pokertui, and those that someone has saved.

Each is a table of a spot file's keys. The saved ones are one TOML file, which may be edited by hand.
"""

from collections.abc import Mapping
from copy import deepcopy
from pathlib import Path
from typing import Any, Literal

from pokertui.core.errors import PokerError, nearest, quoted
from pokertui.core.inputs.tomlfile import Table, file_version, plain_key, read_toml
from pokertui.core.inputs.values import label
from pokertui.core.postflop.game.spot import OOP, Spot
from pokertui.core.postflop.spotfile.keys import spot_values
from pokertui.core.postflop.spotfile.source import shared_sizes, with_every_street
from pokertui.core.system.paths import data_folder
from pokertui.core.system.samples import sample_folder

TEMPLATES_VERSION = 1
Kind = Literal["trees", "rakes"]
Template = dict[str, Any]
# The keys of a spot file that each kind stands for, and what holds where a template leaves one out.
TEMPLATE_KEYS: dict[Kind, Template] = {
    "trees": {key: getattr(Spot, key) for key in ("allin_threshold", "allin_rule", "raise_cap", "merge_within")}
    | {"sizings": {}, "lines": [], "edits": []},
    "rakes": {"rake": {}},
}
NOUNS: dict[Kind, str] = {"trees": "tree template", "rakes": "rake preset"}
_MAX_NAME_LENGTH = 60
_POTS = ("single-raised", "3-bet", "4-bet")


def saved_path() -> Path:
    return data_folder("templates.toml")


def saved_templates(kind: Kind) -> dict[str, Template]:
    """Unchecked, so that a mistake in one does not hide the others."""
    return _read(saved_path(), kind) if saved_path().exists() else {}


def shipped_templates(kind: Kind) -> dict[str, Template]:
    """Each tree comes again for pots in which OOP only called before the flop, and checks to the raiser."""
    found = _read(sample_folder() / "templates" / "templates.toml", kind)
    if kind == "rakes":
        return found
    return {
        name: each for pot, tree in found.items() for name, each in [(pot, tree), (f"{pot}-no-lead", _no_lead(tree))]
    }


def template_named(kind: Kind, name: str) -> Template:
    """A saved or a shipped one, in any letter case, and with spaces or hyphens."""
    known = {_plain(each): values for each, values in (shipped_templates(kind) | saved_templates(kind)).items()}
    if (wanted := _plain(name)) not in known:
        raise PokerError(f"there is no {NOUNS[kind]} called {quoted(name)}. {nearest(wanted, known)}")
    return checked_template(kind, name, known[wanted])


def checked_template(kind: Kind, name: str, values: Template) -> Template:
    """Its keys are checked here, and their values with the spot that takes them."""
    Table(values, TEMPLATE_KEYS[kind], lambda key: f"the {NOUNS[kind]} {quoted(name)}, {key}")
    return {plain_key(key): value for key, value in values.items()}


def suited_tree(raises: int, raiser: int | None) -> str:
    """The name of the template for a pot with this many raises before the flop. The last was this player's."""
    if not raises:
        return "single-raised-quick"  # the ranges are wide and the stacks deep, so a standard tree is very large
    pot = _POTS[min(raises, len(_POTS)) - 1]
    return f"{pot}-standard" if raiser == OOP else f"{pot}-standard-no-lead"


def template_of(kind: Kind, spot: Spot) -> Template:
    values: Template = spot_values(spot)
    values |= {"sizings": shared_sizes(with_every_street(values))} if not spot.lines else {}
    return {key: values[key] for key in TEMPLATE_KEYS[kind] if key in values}


def new_name(kind: Kind, typed: str) -> str:
    """A name to save under. It is spelled as it already is, if it is that of a saved one."""
    if not 0 < len(name := label(typed)) <= _MAX_NAME_LENGTH:
        raise PokerError(f"a name has from 1 to {_MAX_NAME_LENGTH} characters.")
    if _plain(name) in map(_plain, shipped_templates(kind)):
        raise PokerError(f"{quoted(name)} is the name of a {NOUNS[kind]} that ships with pokertui. Choose another.")
    return next((each for each in saved_templates(kind) if _plain(each) == _plain(name)), name)


def save_template(kind: Kind, name: str, values: Template | None) -> None:
    """None removes it."""
    from pokertui.core.inputs.tomledit import Verbatim, save_value  # slow to import, and seldom needed

    saved_templates(kind)  # a file that cannot be read is left alone
    save_value(saved_path(), TEMPLATES_VERSION, (kind, Verbatim(name)), values)


def _plain(name: str) -> str:
    return "-".join(name.casefold().replace("_", " ").split())


def _no_lead(tree: Template) -> Template:
    tree = deepcopy(tree)
    tree["sizings"].setdefault("oop", {}).setdefault("flop", {})["bet"] = ""
    return tree


def _read(path: Path, kind: Kind) -> dict[str, Template]:
    values, place = read_toml(path)
    found = Table(file_version(values, TEMPLATES_VERSION, place), TEMPLATE_KEYS, place).raw(kind) or {}
    if not isinstance(found, Mapping) or not all(isinstance(each, Mapping) for each in found.values()):
        raise PokerError(f'expected a table for each name, such as [{kind}."Mine"].', place=place(kind))
    return {name: dict(each) for name, each in found.items()}

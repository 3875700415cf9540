"""A preflop spot from its keys, whether a file, flags or a form gave them, and back again."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from pokertui.core.errors import PokerError, quoted
from pokertui.core.inputs.amounts import amount
from pokertui.core.inputs.tomlfile import Table, file_version
from pokertui.core.inputs.values import flag, label, number, percentage, whole
from pokertui.core.preflop.game.spot import MAX_ITERATIONS, TARGET, PreflopSpot, Rake
from pokertui.core.preflop.game.templates import RULE_KEYS, Template, rule_text, template_named, usual_template
from pokertui.core.preflop.spotfile.locks import locks_from, locks_values, nodes_from, nodes_values
from pokertui.core.pushfold.table_keys import table_from, table_values
from pokertui.core.tournament import keys as tournament

FILE_VERSION = 1
MAX_DEPTH = 1000  # big blinds, of the second largest stack
TREE_KEYS = ("tree", "nodes", "locks")
KEYS = ("name", *tournament.KEYS, "straddle", "rake", *TREE_KEYS, "target", "max_iterations")


def spot_from(values: Mapping[str, object], place: Callable[[str], str] = str) -> PreflopSpot:
    """`place` says where a dotted key was given."""
    top = Table(file_version(values, FILE_VERSION, place), KEYS, place)
    table = table_from(tournament.keys_of({key: top.raw(key) for key in tournament.KEYS}, place))
    if sorted(table.stacks)[-2] > MAX_DEPTH:
        raise PokerError(f"the limit is {MAX_DEPTH:,} big blinds for all but the largest.", place=place("stacks"))
    straddle = top.get("straddle", partial(_straddle, table.big_blind or 1), 0.0)
    if straddle and table.seats < 3:
        raise PokerError("it needs a third player.", place=place("straddle"))
    if (rake := _rake(top)).percent and table.tournament:
        raise PokerError("a tournament's pots are not raked. Leave it out.", place=place("rake.percent"))
    return PreflopSpot(
        *(table, _template(top, usual_template(table)), straddle, rake, nodes_from(top), locks_from(top)),
        target=top.get("target", number(0, 1), TARGET),
        max_iterations=top.get("max_iterations", whole(1, 1_000_000), MAX_ITERATIONS),
        name=top.get("name", label, ""),
    )


def spot_values(spot: PreflopSpot) -> dict[str, Any]:
    """The keys that read back as this spot. Those that are as usual are left out, except for the template."""
    rake = {key: value for key, value in spot.rake._asdict().items() if value}
    rake |= {"percent": f"{spot.rake.percent:.10g}%"} if 0 < spot.rake.percent < 0.2 else {}
    values = {"name": spot.name, **table_values(spot.table), "straddle": spot.straddle * (spot.table.big_blind or 1)}
    values |= {"target": spot.target} if spot.target != TARGET else {}
    values |= {"max_iterations": spot.max_iterations} if spot.max_iterations != MAX_ITERATIONS else {}
    values |= {"rake": rake, "tree": {"template": spot.template.name, **spot.template.changes}}
    values |= {"nodes": nodes_values(spot), "locks": locks_values(spot)}
    return {key: value for key, value in values.items() if value or key in ("target", "bounty_cash", "other_bounties")}


def spot_text(spot: PreflopSpot) -> str:
    """A preflop file."""
    import tomlkit

    return tomlkit.dumps({"version": FILE_VERSION, **spot_values(spot)})


def game_values(spot: PreflopSpot) -> dict[str, Any]:
    """The same, without what changes no result."""
    return spot_values(replace(spot, name="", table=replace(spot.table, big_blind=None)))


def _straddle(big: float, value: object) -> float:
    if isinstance(value, bool) or str(value).strip().lower() in ("true", "false"):
        return 2.0 * flag(value)
    in_blinds = isinstance(value, str) and value.strip().lower().endswith("bb")
    if 0 < (found := _big_blinds(value) if in_blinds else amount(value) / big) < 2 or found > 100:
        unit = f"chips, from {2 * big:,.10g}" if big != 1 else "big blinds, from 2"
        raise PokerError(f"{quoted(value)} is no straddle. Give it in {unit} to 100 big blinds.")
    return found


def _rake(top: Table) -> Rake:
    keys = top.table("rake", Rake._fields)
    percent, cap = keys.get("percent", percentage(0, 50), 0.0), keys.get("cap", _big_blinds, 0.0)
    if 0 < percent < 0.2 and "%" not in str(keys.raw("percent")):
        cause = f"{percent:g} has two readings. For {100 * percent:g}%, write {100 * percent:g}, or else {percent:g}%."
        raise PokerError(cause, place=keys.place("percent"))
    if cap and "percent" not in keys:
        raise PokerError("missing. A cap alone takes no rake.", place=keys.place("percent"))
    return Rake(percent, cap, keys.get("without_flop", flag, False)) if percent else Rake()


def _big_blinds(value: object) -> float:
    return number(0, 1000)(value.strip().lower().removesuffix("bb") if isinstance(value, str) else value)


def _template(top: Table, usual: str) -> Template:
    if not isinstance(top.raw("tree"), Mapping):
        return Template(top.get("tree", template_named, usual))
    keys = top.table("tree", ("template", *RULE_KEYS))
    changes = {key: keys.require(key, partial(rule_text, key), "") for key in RULE_KEYS if key in keys}
    return Template(keys.get("template", template_named, usual), changes)

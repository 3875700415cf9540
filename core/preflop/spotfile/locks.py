"""The [[locks]] and [[nodes]] of a preflop file."""

from collections.abc import Mapping
from functools import partial

import numpy as np

from pokertui.core.arrays import Doubles
from pokertui.core.errors import PokerError, errors_at, quoted
from pokertui.core.inputs.tomlfile import Table
from pokertui.core.inputs.values import flag, number, text
from pokertui.core.preflop.game.lines import is_raised, plain_word, words_of
from pokertui.core.preflop.game.sizes import format_sizes, parse_sizes
from pokertui.core.preflop.game.spot import REST, Mix, NodeActions, PreflopSpot
from pokertui.core.preflop.game.tree import MAX_DECISIONS
from pokertui.core.ranges import parse_range
from pokertui.core.ranges.classes import CELL_NAMES, cell_shares

MAX_LOCKS = 500
_LOCK_KINDS = ("ranges", "freqs", "strategy")


def nodes_from(top: Table) -> dict[str, NodeActions]:
    found = {}
    for node in top.tables("nodes", ("line", "sizes", "fold", "call"), MAX_DECISIONS):
        line = node.require("line", _line, '"fold,raise:2.5"')
        if line in found:
            raise PokerError("an earlier [[nodes]] has the same line. Join the two.", place=node.place("line"))
        sizes = node.get("sizes", partial(parse_sizes, bare_is_total=not is_raised(line)), None)
        found[line] = NodeActions(sizes, node.get("fold", flag, None), node.get("call", flag, None))
    return found


def nodes_values(spot: PreflopSpot) -> list[dict[str, object]]:
    return [
        {"line": line}
        | ({} if sizes is None else {"sizes": format_sizes(sizes)})
        | {key: value for key, value in (("fold", folds), ("call", calls)) if value is not None}
        for line, (sizes, folds, calls) in spot.nodes.items()
    ]


def locks_from(top: Table) -> dict[str, dict[str, Mix]]:
    """Where two locks cover a hand at one node, the later one wins."""
    found: dict[str, dict[str, Mix]] = {}
    for lock in top.tables("locks", ("line", "hands", *_LOCK_KINDS), MAX_LOCKS):
        line = lock.require("line", _line, '"fold,raise:2.5"')
        if len(kinds := [key for key in _LOCK_KINDS if key in lock]) != 1:
            cure = 'Give one of ranges, freqs and strategy, as in ranges = { call = "22+,AQs" }.'
            raise PokerError(cure, place=lock.place(kinds[-1] if kinds else "line"))
        mixes = lock.require(kinds[0], {"ranges": _by_ranges, "freqs": _for_all, "strategy": _by_hands}[kinds[0]], "")
        chosen = lock.get("hands", _shares, np.ones(169))
        covered = {name: mixes[name] for name, share in zip(CELL_NAMES, chosen, strict=True) if share and name in mixes}
        if not covered:
            raise PokerError("none of these is among the hands that the lock gives a mix.", place=lock.place("hands"))
        found[line] = found.get(line, {}) | covered
    return found


def locks_values(spot: PreflopSpot) -> list[dict[str, object]]:
    return [
        {"line": line, "strategy": {hand: dict(mix) for hand, mix in mixes.items()}}
        for line, mixes in spot.locks.items()
    ]


def mixes_of_ranges(ranges: Mapping[str, Doubles]) -> dict[str, Mix]:
    """Each action's [hand] weights, as every hand's mix. What is left of a hand folds, or else checks."""
    mixes: dict[str, Mix] = {}
    for cell, name in enumerate(CELL_NAMES):
        mix = {action: round(float(shares[cell]), 6) for action, shares in ranges.items() if shares[cell]}
        if (rest := round(1 - sum(mix.values()), 6)) < -0.001:
            raise PokerError(f"{name} is given {1 - rest:.0%} in all, by {' and '.join(mix)}. Lower its weights.")
        mixes[name] = _scaled(mix | ({REST: rest} if rest > 0 else {}))
    return mixes


def _line(value: object) -> str:
    return ",".join(words_of(text(value)))


def _entries(value: object, example: str) -> Mapping[str, object]:
    if not isinstance(value, Mapping) or not value:
        raise PokerError(f"expected a table such as {example}, not {quoted(value)}.")
    return value


def _shares(value: object) -> Doubles:
    return cell_shares(parse_range(text(value)).weights)


def _by_ranges(value: object) -> dict[str, Mix]:
    entries = _entries(value, '{ call = "22+,AQs" }')
    if len(ranges := {plain_word(action): _shares(hands) for action, hands in entries.items()}) < len(entries):
        raise PokerError("an action is given twice, in different spellings. Remove one.")
    return mixes_of_ranges(ranges)


def _mix(value: object) -> Mix:
    entries = _entries(value, "{ fold = 0.4, call = 0.6 }").items()
    mix = {action if action == REST else plain_word(action): number(0, 1)(share) for action, share in entries}
    if abs(sum(mix.values()) - 1) > 0.001:
        raise PokerError(f"the shares add up to {sum(mix.values()):g}, and must add up to 1.")
    return _scaled(mix)


def _scaled(mix: Mix) -> Mix:
    return {action: round(share / sum(mix.values()), 9) for action, share in mix.items()}


def _for_all(value: object) -> dict[str, Mix]:
    return dict.fromkeys(CELL_NAMES, _mix(value))


def _by_hands(value: object) -> dict[str, Mix]:
    """Where keys overlap, the one with fewer hands wins."""
    found = []
    for hands, mix in _entries(value, "{ AA = { call = 1 } }").items():
        with errors_at(quoted(hands)):
            names = [hands] if hands in CELL_NAMES else [CELL_NAMES[cell] for cell in np.flatnonzero(_shares(hands))]
            found.append(dict.fromkeys(names, _mix(mix)))
    return {name: mix for mixes in sorted(found, key=len, reverse=True) for name, mix in mixes.items()}

"""The spot file: its keys to a Spot, and back."""

import math
from collections.abc import Callable, Mapping
from dataclasses import asdict, fields
from itertools import product
from pathlib import Path

from pokertui.core.cards import card_names, disjoint, parse_board
from pokertui.core.errors import PokerError
from pokertui.core.postflop.sizes import Size, format_sizes, parse_sizes
from pokertui.core.postflop.spot import (
    IP,
    OOP,
    PLAYERS,
    STREET_NAMES,
    WAGERS,
    Rake,
    Schedule,
    Spot,
    TableContext,
)
from pokertui.core.ranges import Range, format_range, parse_range
from pokertui.core.tomlfile import Table, flag, label, listed, number, pair, plain_key, read_toml, text, whole
from pokertui.core.units import chips_text

SPOT_VERSION = 1
MAX_CHIPS = 1e9

SEATS = ("oop", "ip")
_RANGE_KEYS = ("oop_range", "ip_range")
_KEYS = (
    *("version", "name", "table", "board", *_RANGE_KEYS, "starting_pot", "effective_stack"),
    *("sizings", "allin_threshold", "raise_cap", "rake", "max_iterations", "target_exploitability"),
    *(field.name for field in fields(Schedule)),
    "turn_chance_sampling",
)

Override = tuple[str, object]  # a flag's name and its value


def read_spot(path: Path | None, overrides: Mapping[str, Override] | None = None) -> Spot:
    """The spot in a file, with some top-level keys replaced by flags. With no file, the flags give it all."""
    flags = overrides or {}
    values, in_file = read_toml(path) if path else ({}, str)
    values = {key: value for key, value in values.items() if plain_key(key) not in flags}

    def place(key: str) -> str:
        top = key.partition(".")[0]
        return flags[top][0] if top in flags else in_file(key)

    return spot_from(values | {key: value for key, (_, value) in flags.items()}, place)


def spot_from(values: Mapping[str, object], place: Callable[[str], str] = str) -> Spot:
    """Check a spot file's values. `place` says where a dotted key was given."""
    # The version comes first, since a newer file's keys are not mistakes.
    Table({"version": values.get("version", SPOT_VERSION)}, _KEYS, place).get("version", _version, None)
    top, notes = Table(values, _KEYS, place), list[str]()
    top.get("turn_chance_sampling", _no_sampling, None)
    board = top.require("board", _board, '"Qs Jh 2h"')
    rake = top.table("rake", ("percent", "cap"))
    spot = Spot(
        board=board,
        ranges=(_range(top, "oop_range", notes), _range(top, "ip_range", notes)),
        pot=_cents(top, "starting_pot", 0.01, notes),
        stack=_cents(top, "effective_stack", 0, notes),
        sizings=_sizings(top.table("sizings", (*SEATS, *STREET_NAMES.values())), len(board), notes),
        allin_threshold=top.get("allin_threshold", number(0, 100), Spot.allin_threshold),
        raise_cap=top.get("raise_cap", whole(0, 1_000_000), Spot.raise_cap),
        rake=Rake(rake.get("percent", number(0, 100), 0.0), rake.get("cap", number(0, MAX_CHIPS), 0.0)),
        max_iterations=top.get("max_iterations", whole(1, 1_000_000_000), Spot.max_iterations),
        target_exploitability=top.get("target_exploitability", number(0, 1e6), Spot.target_exploitability),
        schedule=Schedule(
            alpha=top.get("alpha", number(-20, 20), Schedule.alpha),
            beta=top.get("beta", number(-20, 20), Schedule.beta),
            gamma=top.get("gamma", number(0, 20), Schedule.gamma),
            blend=top.get("blend", number(0, 1), Schedule.blend),
            regret_floor=top.get("regret_floor", flag, Schedule.regret_floor),
        ),
        name=top.get("name", label, ""),
        table=_context(top.table("table", [field.name for field in fields(TableContext)])),
        notes=(*notes, *_fraction_notes(top)),
    )
    _check_ranges(spot, top)
    return spot


def spot_values(spot: Spot) -> dict[str, object]:
    """What `spot_from` reads back as the same spot. Defaults are written out, so that they may change."""
    sizings: dict[str, dict[str, dict[str, str]]] = {}
    for (player, street, wager), sizes in spot.sizings.items():
        sizings.setdefault(SEATS[player], {}).setdefault(STREET_NAMES[street], {})[wager] = format_sizes(sizes)
    return {
        "version": SPOT_VERSION,
        "name": spot.name,
        "board": card_names(spot.board),
        **{key: format_range(hands) for key, hands in zip(_RANGE_KEYS, spot.ranges, strict=True)},
        "starting_pot": spot.pot / 100,
        "effective_stack": spot.stack / 100,
        "sizings": sizings,
        "allin_threshold": spot.allin_threshold,
        "raise_cap": spot.raise_cap,
        "rake": asdict(spot.rake),
        "max_iterations": spot.max_iterations,
        "target_exploitability": spot.target_exploitability,
        **asdict(spot.schedule),
        "table": {key: value for key, value in asdict(spot.table).items() if value is not None},
    }


def _version(value: object) -> None:
    if (version := whole(1, 1_000_000)(value)) > SPOT_VERSION:
        raise PokerError(f"spot format {version} is newer than this program's {SPOT_VERSION}. Upgrade pokertui.")


def _no_sampling(value: object) -> None:
    if flag(value):
        raise PokerError("the solver never samples: it deals every card. Remove this key, or set it to false.")


def _board(value: object) -> tuple[int, ...]:
    return parse_board(" ".join(listed(text)(value)) if isinstance(value, list) else text(value))


def _range(top: Table, key: str, notes: list[str]) -> Range:
    hands = top.require(key, lambda value: parse_range(text(value)), '"22+,ATs+,KQo:0.5"')
    notes += [f"{top.place(key)}: {note}" for note in hands.notes]
    return hands


def _check_ranges(spot: Spot, top: Table) -> None:
    for player, key in enumerate(_RANGE_KEYS):
        with top.blaming(key):
            if not spot.ranges[player].weights.any():
                raise PokerError("the range is empty. Give it some hands, as in 22+,ATs+.")
            if not len(spot.combos[player]):
                raise PokerError(f"the board {card_names(spot.board)} blocks every hand in the range. Add others.")
    if not disjoint(*spot.combos).any():
        with top.blaming("ip_range"):
            raise PokerError("every hand shares a card with every hand of OOP's, so none can be dealt. Add others.")


def _cents(top: Table, key: str, least: float, notes: list[str]) -> int:
    chips = top.require(key, number(least, MAX_CHIPS), "20")
    cents = math.floor(100 * chips * (1 + 1e-14) + 0.5)
    if cents / 100 != round(chips, 9):
        notes.append(f"{top.place(key)}: rounded to {chips_text(cents)}, since amounts are hundredths of a chip.")
    return cents


def _fraction_notes(top: Table) -> list[str]:
    threshold = top.get("allin_threshold", number(0, 100), Spot.allin_threshold)
    if not 0 < threshold <= 1:
        return []
    return [f"{top.place('allin_threshold')}: this is {threshold:g}% of the stack. Did you mean {100 * threshold:g}?"]


def _sizings(sizings: Table, first_street: int, notes: list[str]) -> dict[tuple[int, int, str], tuple[Size, ...]]:
    found = {}
    for player, (street, name), wager in product(PLAYERS, STREET_NAMES.items(), WAGERS):
        own = sizings.table(SEATS[player], STREET_NAMES.values()).table(name, WAGERS)
        shared_sizes = _sizes(sizings.table(name, WAGERS), wager)
        sizes = _sizes(own, wager) if wager in own else shared_sizes
        if sizes and wager == "donk" and wager in own and (player == IP or street == first_street):
            reason = "only OOP donks" if player == IP else "OOP opens the first street with its bet sizes"
            notes.append(f"{own.place(wager)}: never used, since {reason}.")
        if sizes and (wager != "donk" or player == OOP):
            found[player, street, wager] = sizes
            if small := [size for size in sizes if size.unit == "%" and size.amount < 1]:
                where = (own if wager in own else sizings.table(name, WAGERS)).place(wager)
                note = f"{where}: this is {small[0]} of the pot. Did you mean {100 * small[0].amount:g}?"
                notes += [note] * (note not in notes)
    if not any(street >= first_street and wager == "bet" for _, street, wager in found):
        notes.append("No bet sizes apply, so the hand is checked down. Add some under [sizings.river], for example.")
    return found


def _sizes(street: Table, wager: str) -> tuple[Size, ...]:
    written = street.raw(wager)
    if isinstance(written, Mapping):
        table = street.table(wager, ("percents", "allin"))
        percents: tuple[float, ...] = table.get("percents", listed(number(1e-6, 1e6)), ())
        written = [*(Size("%", percent) for percent in percents), *["a"] * table.get("allin", flag, False)]
    words = ", ".join(map(str, written)) if isinstance(written, list) else str(written)
    return street.get(wager, lambda _: parse_sizes(words, raising=wager == "raise"), ())


def _context(table: Table) -> TableContext:
    return TableContext(
        positions=table.get("positions", pair(label), None),
        starting_stacks=table.get("starting_stacks", pair(number(0, MAX_CHIPS)), None),
        preflop_action=table.get("preflop_action", label, None),
        vpip=table.get("vpip", pair(number(0, 100)), None),
        pfr=table.get("pfr", pair(number(0, 100)), None),
    )

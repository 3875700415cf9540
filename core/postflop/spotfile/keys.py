"""The spot file: its keys to a Spot, and back."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, fields, replace
from itertools import product
from pathlib import Path
from typing import NamedTuple

from pokertui.core.cards import card_names, parse_board
from pokertui.core.errors import Message, PokerError
from pokertui.core.inputs.tomlfile import Table, file_version, plain_key
from pokertui.core.inputs.values import flag, label, listed, number, pair, percentage, text, whole
from pokertui.core.postflop.game.sizes import Size, format_sizes, parse_sizes
from pokertui.core.postflop.game.spot import (
    IP,
    MAX_CHIPS,
    PLAYERS,
    STREET_NAMES,
    WAGERS,
    Rake,
    Schedule,
    Spot,
    TableContext,
)
from pokertui.core.postflop.spotfile import locks as lockfile
from pokertui.core.postflop.spotfile import tournament as tournamentfile
from pokertui.core.postflop.spotfile.source import SPOT_VERSION, read_source
from pokertui.core.ranges import Range, format_range, parse_range
from pokertui.core.units import chips_text, to_cents

SEATS = ("oop", "ip")
_RANGE_KEYS = ("oop_range", "ip_range")
_KEYS = (
    *("version", "name", "table", "board", *_RANGE_KEYS, "starting_pot", "effective_stack"),
    *("sizings", "allin_threshold", "raise_cap", "rake", "max_iterations", "target_exploitability"),
    *(field.name for field in fields(Schedule)),
    *("turn_chance_sampling", "locks", "tournament"),
)


class Override(NamedTuple):
    """A top-level key's value from a flag, or from another file."""

    value: object
    place: Callable[[str], str]


def read_spot(path: Path | None, overrides: Mapping[str, Override] | None = None) -> Spot:
    """The spot in a file of ours, or of another solver's. With no file, the overrides give it all."""
    if not path:
        return spot_with({}, overrides or {}, str)
    source = read_source(path, overrides or ())
    spot = spot_with(source.values, overrides or {}, source.place)
    return replace(spot, notes=(*(Message(note, place=path) for note in source.notes), *spot.notes))


def spot_with(values: Mapping[str, object], overrides: Mapping[str, Override], place: Callable[[str], str]) -> Spot:
    def whichever(key: str) -> str:
        top = key.partition(".")[0]
        return overrides[top].place(key) if top in overrides else place(key)

    kept = {key: value for key, value in values.items() if plain_key(key) not in overrides}
    return spot_from(kept | {key: override.value for key, override in overrides.items()}, whichever)


def spot_from(values: Mapping[str, object], place: Callable[[str], str] = str) -> Spot:
    """Check a spot file's values. `place` says where a dotted key was given."""
    top, notes = Table(file_version(values, SPOT_VERSION, place), _KEYS, place), list[Message]()
    top.get("turn_chance_sampling", _no_sampling, None)
    board = top.require("board", _board, '"Qs Jh 2h"')
    rake = top.table("rake", ("percent", "cap"))
    spot = Spot(
        board=board,
        ranges=(_range(top, "oop_range", notes), _range(top, "ip_range", notes)),
        pot=_cents(top, "starting_pot", 0.01, notes),
        stack=_cents(top, "effective_stack", 0, notes),
        sizings=_sizings(top.table("sizings", (*SEATS, *STREET_NAMES.values())), len(board), notes),
        allin_threshold=top.get("allin_threshold", percentage(0, 100), Spot.allin_threshold),
        raise_cap=top.get("raise_cap", whole(0, 1_000_000), Spot.raise_cap),
        rake=Rake(rake.get("percent", percentage(0, 100), 0.0), rake.get("cap", number(0, MAX_CHIPS), 0.0)),
        max_iterations=top.get("max_iterations", whole(1, 1_000_000_000), Spot.max_iterations),
        target_exploitability=top.get("target_exploitability", percentage(0, 1e6), Spot.target_exploitability),
        schedule=Schedule(
            alpha=top.get("alpha", number(-20, 20), Schedule.alpha),
            beta=top.get("beta", number(-20, 20), Schedule.beta),
            gamma=top.get("gamma", number(0, 20), Schedule.gamma),
            blend=top.get("blend", number(0, 1), Schedule.blend),
            regret_floor=top.get("regret_floor", flag, Schedule.regret_floor),
        ),
        name=top.get("name", label, ""),
        table=_context(top.table("table", [field.name for field in fields(TableContext)])),
    )
    _check_ranges(spot, top)
    tournament = None
    if "tournament" in top:
        tournament = tournamentfile.tournament_from(top.table("tournament", tournamentfile.KEYS), spot)
        if spot.rake.percent:
            raise PokerError(
                "a tournament pot is not raked. Remove the rake or the tournament.", place=top.place("rake")
            )
    locks = tuple(lockfile.lock_from(table, spot) for table in top.tables("locks", lockfile.KEYS, lockfile.MAX_LOCKS))
    return replace(spot, tournament=tournament, locks=locks, notes=(*notes, *_doubts(spot, top)))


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
        "locks": [lockfile.lock_values(lock) for lock in spot.locks],
        **({"tournament": tournamentfile.tournament_values(spot.tournament)} if spot.tournament else {}),
    }


def _no_sampling(value: object) -> None:
    if flag(value):
        raise PokerError("the solver never samples: it deals every card. Remove this key, or set it to false.")


def _board(value: object) -> tuple[int, ...]:
    return parse_board(" ".join(listed(text)(value)) if isinstance(value, list) else text(value))


def _range(top: Table, key: str, notes: list[Message]) -> Range:
    hands = top.require(key, lambda value: parse_range(text(value)), '"22+,ATs+,KQo:0.5"')
    notes += [Message(note, place=top.place(key)) for note in hands.notes]
    return hands


def _check_ranges(spot: Spot, top: Table) -> None:
    for player, key in enumerate(_RANGE_KEYS):
        with top.errors_at(key):
            if not spot.ranges[player].weights.any():
                raise PokerError("the range is empty. Give it some hands, as in 22+,ATs+.")
            if not len(spot.combos[player]):
                raise PokerError(f"the board {card_names(spot.board)} blocks every hand in the range. Add others.")
    if not spot.can_be_dealt:
        with top.errors_at("ip_range"):
            raise PokerError("nearly every hand shares a card with OOP's, so too few deals are left. Add other hands.")


def _cents(top: Table, key: str, least: float, notes: list[Message]) -> int:
    chips = top.require(key, number(least, MAX_CHIPS), "20")
    cents = to_cents(chips)
    if cents / 100 != round(chips, 9):
        note = f"rounded to {chips_text(cents)}, since amounts are hundredths of a chip."
        notes.append(Message(note, place=top.place(key)))
    return cents


def _doubts(spot: Spot, top: Table) -> Iterator[Message]:
    """Values that are legal, but more likely slips."""
    if 0 < (threshold := spot.allin_threshold) <= 1:
        note = f"this is {threshold:g}% of the stack. Did you mean {100 * threshold:g}?"
        yield Message(note, place=top.place("allin_threshold"))
    if 0 < (rake := spot.rake.percent) <= 0.1:
        yield Message(f"this is {rake:g}% of the pot. Did you mean {100 * rake:g}?", place=top.place("rake.percent"))
    if spot.rake.cap and not spot.rake.percent:
        yield Message("with no rake.percent, there is no rake.", place=top.place("rake.cap"))
    if not any(street in spot.streets and wager == "bet" for _, street, wager in spot.sizings):
        yield Message("No bet sizes apply, so the hand is checked down. Add some under [sizings.river], for example.")


def _sizings(sizings: Table, first_street: int, notes: list[Message]) -> dict[tuple[int, int, str], tuple[Size, ...]]:
    found, doubts = {}, []
    for player, (street, name), wager in product(PLAYERS, STREET_NAMES.items(), WAGERS):
        own, shared = (
            sizings.table(SEATS[player], STREET_NAMES.values()).table(name, WAGERS),
            sizings.table(name, WAGERS),
        )
        sizes = _sizes(shared, wager)  # checked even if both players have their own
        table, sizes = (own, _sizes(own, wager)) if wager in own else (shared, sizes)
        if sizes and wager == "donk" and player == IP:
            if table is own:
                doubts.append((table, wager, "never used, since only OOP donks."))
        elif sizes:
            found[player, street, wager] = sizes
            doubts += [(table, wager, doubt) for doubt in _size_doubts(sizes, wager, first=street == first_street)]
    notes += dict.fromkeys(Message(doubt, place=table.place(wager)) for table, wager, doubt in doubts)
    return found


def _size_doubts(sizes: tuple[Size, ...], wager: str, *, first: bool) -> Iterator[str]:
    if wager == "donk" and first:
        yield "never used, since OOP opens the first street with its bet sizes."
    for unit, amount in sizes:
        if unit == "%" and (amount <= 1 or (wager == "raise" and amount <= 5)):
            meant = f"{100 * amount:g}" if amount <= 1 else f"{amount:g}x"
            yield f"this is {amount:g}% of the pot. Did you mean {meant}?"


def _sizes(street: Table, wager: str) -> tuple[Size, ...]:
    written = street.raw(wager)
    if isinstance(written, Mapping):
        table = street.table(wager, ("percents", "allin"))
        percents: tuple[float, ...] = table.get("percents", listed(number(1e-6, 1e6)), ())
        all_in = ["a"] if table.get("allin", flag, False) else []
        written = [*(Size("%", percent) for percent in percents), *all_in]
    words = ", ".join(map(str, written)) if isinstance(written, list) else str(written)
    return street.get(wager, lambda _: parse_sizes(words, raising=wager == "raise"), ())


def _context(table: Table) -> TableContext:
    return TableContext(
        positions=table.get("positions", pair(label), None),
        starting_stacks=table.get("starting_stacks", pair(number(0, MAX_CHIPS)), None),
        preflop_action=table.get("preflop_action", label, None),
        vpip=table.get("vpip", pair(number(0, 100)), None),
        pfr=table.get("pfr", pair(number(0, 100)), None),
        line=table.get("line", label, None),
        hand=table.get("hand", label, None),
    )

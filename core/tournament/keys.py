"""The keys that describe a tournament at one table. Flags, files and the app's form all have the same ones."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pokertui.core.errors import Option, PokerError, quoted
from pokertui.core.inputs.amounts import amount, amounts, list_on_one_line, refuse_dotted_thousands
from pokertui.core.inputs.tomlfile import Table, file_version, plain_key, read_toml
from pokertui.core.inputs.values import label
from pokertui.core.tournament.field import MAX_PLAYERS, Field
from pokertui.core.tournament.payouts import check_ladder, ladder_text
from pokertui.core.tournament.saved import Description, named
from pokertui.core.tournament.structure import STRUCTURE_KEYS, Structure, player_count, structure_from
from pokertui.core.tournament.tournament import PROGRESSIVE, Bounties, Tournament

FILE_VERSION = 1
FIELD_KEYS = ("other_stacks", "other_players", "other_chips", "other_bounties")
TABLE_KEYS = ("stacks", "blinds", "ante", "bb_ante", "bounties")
KEYS = (*STRUCTURE_KEYS, *FIELD_KEYS, *TABLE_KEYS)
_WILD = 100  # two usual stacks that differ by this factor are in different units


class Blinds(NamedTuple):
    small: float  # 0 if it is dead
    big: float


def keys_of(values: Mapping[str, object], place: Callable[[str], str]) -> Table:
    """An empty value counts as left out."""
    return Table({key: value for key, value in values.items() if str(value or "").strip() or value == 0}, KEYS, place)


def read_tournament(path: Path) -> tuple[object, Callable[[str], str]]:
    """The table's values, and where a key such as `tournament.stacks` stands. The [tournament] line is optional."""
    values, place = read_toml(path)
    values = file_version(values, FILE_VERSION, place)
    if "tournament" in (keys := list(map(plain_key, values))):
        return Table(values, keys if "board" in keys else ["tournament"], place).raw("tournament"), place  # or a spot's
    return values, lambda key: place(key.removeprefix("tournament."))


def find_description(name: str) -> tuple[Description, Callable[[str], str]]:
    """The keys of a file, or else of a saved tournament, and where each stands. A spot's `seats` is left out."""
    path = Path(name).expanduser()
    if path.suffix.lower() == ".toml" or len(path.parts) > 1:
        values, place = read_tournament(path)
    else:
        values, place = named(name), lambda key: f"{quoted(name)}, {key.removeprefix('tournament.')}"
    keys = Table(values, (*KEYS, "seats"), place, "tournament.")
    return {key: keys.raw(key) for key in KEYS if key in keys}, keys.place


def named_structure(name: str) -> Structure:
    """The structure of a file, or of a saved tournament."""
    structure = whole_structure(keys_of(*find_description(name)))
    return replace(structure, name=label(Path(name).stem if name.lower().endswith(".toml") else name))


def whole_structure(keys: Table) -> Structure:
    """One that says enough to price a played hand."""
    structure = structure_from(keys)
    if not (structure.payouts or structure.buy_in or structure.starting_stack):
        cause = "missing. A structure needs the payouts, or else the buy-in and the starting stack."
        raise PokerError(cause, place=keys.place("payouts"))
    return structure


def stacks_from(keys: Table) -> tuple[float, ...]:
    with keys.errors_at("stacks"):
        if "stacks" not in keys:
            raise PokerError("missing. Give every seat's stack, as in 4500, 3000, 12.5k.")
        if isinstance(stacks := keys.raw("stacks"), str) and "blinds" not in keys:
            stacks = re.sub(r"(?i)(?<=\d) ?bbs?\b", "", stacks)
        return amounts(stacks)


def blinds_from(keys: Table) -> Blinds | None:
    """With blinds, every stack and ante is in chips."""
    blinds = keys.get("blinds", _blinds, None)
    for key in ("stacks", "blinds", "ante", "bb_ante", "other_stacks", "other_chips", "starting_stack"):
        if blinds and (blinds.big > 2 or key == "blinds") and isinstance(text := keys.raw(key), str):
            with keys.errors_at(key):
                refuse_dotted_thousands(text)
    return blinds


def _blinds(value: object) -> Blinds:
    parts = value
    if isinstance(value, str):
        text = re.sub(r"(?i)dead|none|^-?\s*(?=/)", "0", re.sub(r"(?i)^\s*(?:level \w+:?)?\s*", "", value))
        parts = re.split("[/–-]", re.sub(r"(?<=\d)[ \xa0](?=\d{3}\b)", "", text))
        if len(parts) == 3 or re.search(r"(?i)ante|\(", text):
            ante, bb_ante = Option("ante", "the ante"), Option("bb-ante", "the big-blind ante")
            raise PokerError(
                f"{quoted(value)} does not say who pays the ante. Give it apart, as ", ante, " or ", bb_ante, "."
            )
    if len(found := amounts(parts)) != 2 or not 0 <= found[0] <= found[1] > 0:
        raise PokerError(f"expected the small and the big blind, as in 400/800 or 0/800, not {quoted(value)}.")
    return Blinds(*found)


def tournament_from(keys: Table, stacks: tuple[float, ...]) -> Tournament | None:
    """At a table with these stacks, in whose unit the field is given too. None means plain chips."""
    structure, players = structure_from(keys), sum(stack > 0 for stack in stacks)
    field = _field_from(keys, structure, stacks)
    bounties = _bounties_from(keys, structure, stacks, field)
    if not structure.payouts:
        if field:
            raise PokerError("missing. The other tables matter only under ICM.", place=keys.place("payouts"))
        return Tournament((), None, bounties) if bounties else None
    players += field.players if field else 0
    if 0 < structure.entrants < players:
        cause = f"that makes {players:,} players left, of {structure.entrants:,} entrants."
        raise PokerError(
            cause,
            place=keys.place("other_stacks" if "other_stacks" in keys else "other_players" if field else "stacks"),
        )
    with keys.errors_at("payouts"):
        if bounties and structure.money() is None:
            raise PokerError(
                "these are percentages, and bounties are money. Give the prizes in money, or add ",
                Option("prize-pool", "the prize pool"),
                ".",
            )
        payouts = structure.money() or structure.payouts
        # A structure with entrants has the whole event's ladder, of which the lower prizes have been paid.
        check_ladder(payouts := payouts[:players] if structure.entrants else payouts, players)
    return Tournament(payouts, field, bounties)


def _is_in_unit_of(starting_stack: float, stacks: tuple[float, ...]) -> bool:
    """It is not, if it is chips and they are big blinds: no table has lost so much."""
    return 0 < starting_stack < _WILD * sum(stacks) / len(stacks)


def _field_from(keys: Table, structure: Structure, stacks: tuple[float, ...]) -> Field | None:
    """The entrants and the starting stack say how many chips the other tables hold, unless that is given."""
    seats, all_chips = len(stacks), structure.entrants * structure.starting_stack
    rest = all_chips - sum(stacks) if structure.payouts and _is_in_unit_of(structure.starting_stack, stacks) else 0
    if "other_stacks" in keys:
        others = keys.require("other_stacks", amounts, "")
        with keys.errors_at("other_stacks"):
            if "other_players" in keys or "other_chips" in keys:
                raise PokerError("give the other stacks, or else the number of other players and their chips.")
            if not all(others):
                raise PokerError("a player has no chips. Leave them out.")
            _check_size(len(others) + seats)
        return Field.of_stacks(others) if others else None
    players = keys.get("other_players", player_count(0), 0)
    with keys.errors_at("other_players"):
        _check_size(players + seats)
        if not players and keys.get("other_chips", amount, 0.0):
            raise PokerError("missing. Say how many players hold the other chips.")
        if not players and rest > all_chips / 10 > 0:
            raise PokerError(f"missing. The table has only {sum(stacks):,.0f} of the event's {all_chips:,.0f} chips.")
    if not players:
        return None
    chips = keys.get("other_chips", amount, rest if rest > 0 else None)
    with keys.errors_at("other_chips"):
        if chips is None:
            raise PokerError("missing. Give the chips at all the other tables together.")
        if chips < players:
            raise PokerError(f"{chips:,.12g} is fewer chips than the {players:,} other players. Give their total.")
        usual, blinds = sum(stacks) / seats, blinds_from(keys)
        if not usual / _WILD < chips / players < usual * _WILD or (
            blinds and chips / players < min(blinds.big, usual / 10)
        ):
            raise PokerError(
                f"that gives the others {chips / players:,.6g} each, beside {usual:,.6g} at this table. "
                "Give their total, in the unit of the stacks."
            )
    return Field(players, chips)


def _check_size(players: int) -> None:
    if players > MAX_PLAYERS:
        raise PokerError(f"that makes {players:,} players with the table, and the limit is {MAX_PLAYERS:,}.")


def _bounties_from(
    keys: Table, structure: Structure, stacks: tuple[float, ...], field: Field | None
) -> Bounties | None:
    seats = len(stacks)
    heads: tuple[float, ...] = keys.get("bounties", amounts, ())
    elsewhere = keys.get("other_bounties", amount, None)
    if not heads and structure.buy_in and structure.buy_in[1] and structure.bounty_cash == 1:
        heads = (structure.buy_in[1],) * seats  # a plain bounty never grows
    with keys.errors_at("bounties"):
        if (heads or elsewhere or any(structure.buy_in[1:])) and len(heads) != seats:
            raise PokerError(f"{len(heads)} given for {seats} seats. Give the whole bounty on each seat's head.")
    if elsewhere and not field:
        raise PokerError("there are no other players to carry them.", place=keys.place("other_bounties"))
    if not any(heads) and not elsewhere:
        return None
    cash = PROGRESSIVE if structure.bounty_cash is None else structure.bounty_cash
    if structure.payouts:
        return Bounties(heads, cash, elsewhere)
    if not (structure.buy_in and structure.starting_stack):
        raise PokerError(
            "they cannot be weighed against chips. Add ",
            *(Option("payouts", "the payouts"), ", or else ", Option("buy-in", "the buy-in")),
            *(" and ", Option("starting-stack", "the starting stack"), "."),
            place=keys.place("bounties"),
        )
    if not _is_in_unit_of(structure.starting_stack, stacks):
        cause = f"{structure.starting_stack:,.12g} cannot be in the unit of the stacks. Give them in chips, with "
        raise PokerError(cause, Option("blinds", "the blinds"), ".", place=keys.place("starting_stack"))
    return Bounties(heads, cash, None, structure.buy_in[0] / structure.starting_stack)


def tournament_values(tournament: Tournament) -> Description:
    """The keys that read back as this tournament. Those that change nothing are left out."""
    values: Description = {"payouts": list(tournament.payouts)} if tournament.payouts else {}
    if (field := tournament.field) and field.stacks:
        values["other_stacks"] = list(field.stacks)
    elif field:
        values |= {"other_players": field.players, "other_chips": field.chips}
    if bounties := tournament.bounties:
        values |= {"bounties": list(bounties.heads), "bounty_cash": bounties.cash}
        if bounties.elsewhere is not None:
            values["other_bounties"] = bounties.elsewhere
        if not tournament.payouts:  # only the prize money for each chip matters, so any starting stack will do
            values |= {"buy_in": [bounties.prize_per_chip * 10, max(bounties.heads), 0], "starting_stack": 10}
    return values


def typed_values(values: Description) -> dict[str, str]:
    """Each value as text that reads back as it, for a form."""

    def text(key: str, value: object) -> str:
        if not isinstance(value, list) or not all(isinstance(each, int | float) for each in value):
            return f"{value:.12g}" if isinstance(value, float) else list_on_one_line(str(value))
        separator = {"blinds": "/", "buy_in": "+"}.get(key, ", ")
        return ladder_text(value) if key == "payouts" else separator.join(f"{each:.12g}" for each in value)

    return {key: text(key, value) for key, value in values.items()}

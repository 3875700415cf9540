"""Player profiles: the [profiles] tables of a spot file, those that ship with pokertui, and those that are saved."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from pokertui.core.errors import PokerError, nearest, quoted
from pokertui.core.inputs.tomlfile import Table, file_version, read_toml
from pokertui.core.inputs.values import label, one_of, share, whole
from pokertui.core.postflop.game.profiles import TENDENCIES, Profile
from pokertui.core.postflop.game.spot import FLOP, IP, OOP, STREET_NAMES, Spot
from pokertui.core.postflop.spotfile.sizings import SEATS
from pokertui.core.system.paths import data_folder
from pokertui.core.system.samples import sample_folder

T = TypeVar("T")

PROFILES_VERSION = 1
_STREETS = tuple(STREET_NAMES.values())
_NOBODY = "nobody"
_MAX_NAME_LENGTH = 60
_RAISING = r"(?:opens|raises|bets|\d-bets|squeezes|isolates)"


def profiles_from(top: Table, spot: Spot) -> tuple[Profile | None, Profile | None]:
    """Each seat's is a name, or a table. A table with a name and no street stands for the profile of that name."""
    seats = top.table("profiles", SEATS)
    oop, ip = (_seat_profile(seats, seat, spot) if seat in seats else None for seat in SEATS)
    return oop, ip


def profiles_values(spot: Spot) -> dict[str, object]:
    """What `profiles_from` reads back, whatever has been saved since. Empty if the spot has none."""
    seats = {seat: seated_values(profile) for seat, profile in zip(SEATS, spot.profiles, strict=True) if profile}
    return {"profiles": seats} if seats else {}


def seated_values(profile: Profile) -> dict[str, object]:
    """One seat's table."""
    aggressor = _NOBODY if profile.aggressor is None else SEATS[profile.aggressor]
    return {"name": profile.name, "aggressor": aggressor, **_by_street(profile.tendencies)}


def with_profile(spot: Spot, player: int, profile: Profile | None) -> Spot:
    """The aggressor is as the spot's profiles have it, or else as the spot suggests."""
    aggressor = next((each.aggressor for each in spot.profiles if each), likely_aggressor(spot))
    seated = profile and replace(profile, aggressor=aggressor)
    return replace(spot, profiles=(spot.profiles[OOP], seated) if player else (seated, spot.profiles[IP]))


def likely_aggressor(spot: Spot) -> int | None:
    """On the flop, the last of the two to raise in the spot's story. With no story, IP if OOP may only check."""
    names = [name.lower() for name in spot.player_names]
    raisers = re.findall(
        rf"(?<!\S)({'|'.join(map(re.escape, names))}) {_RAISING}", (spot.table.preflop_action or "").lower()
    )
    if len(spot.board) == FLOP and raisers:
        return names.index(raisers[-1])
    may_lead = spot.lines or spot.sizings.get((OOP, len(spot.board), "bet"))
    return None if may_lead or spot.table.preflop_action else IP


def saved_profiles() -> dict[str, Profile]:
    return _read(_saved_path()) if _saved_path().exists() else {}


def shipped_profiles() -> dict[str, Profile]:
    return _read(sample_folder() / "templates" / "profiles.toml")


def profile_named(name: str) -> Profile:
    """A saved or a shipped one, in any letter case, and with spaces or hyphens."""
    known = {_plain(each): profile for each, profile in (shipped_profiles() | saved_profiles()).items()}
    if (wanted := _plain(name)) not in known:
        raise PokerError(f"there is no profile called {quoted(name)}. {nearest(wanted, known)}")
    return known[wanted]


def new_profile_name(typed: str) -> str:
    """A name to save under. It is spelled as it already is, if it is that of a saved one."""
    if not 0 < len(name := label(typed)) <= _MAX_NAME_LENGTH:
        raise PokerError(f"a name has from 1 to {_MAX_NAME_LENGTH} characters.")
    if _plain(name) in map(_plain, shipped_profiles()):
        raise PokerError(f"{quoted(name)} is the name of a profile that ships with pokertui. Choose another.")
    return next((each for each in saved_profiles() if _plain(each) == _plain(name)), name)


def remove_profile(typed: str) -> str:
    """It gives the name as it was saved."""
    if (name := profile_named(typed).name) not in saved_profiles():
        raise PokerError(f"{quoted(name)} ships with pokertui, and stays.")
    save_profile(name, None)
    return name


def save_profile(name: str, profile: Profile | None) -> None:
    """None removes it."""
    from pokertui.core.inputs.tomledit import Verbatim, save_value  # slow to import, and seldom needed

    saved_profiles()  # a file that cannot be read is left alone
    if profile and not profile.tendencies:
        raise PokerError("a profile needs at least one tendency.")
    save_value(_saved_path(), PROFILES_VERSION, ("profiles", Verbatim(name)), profile and profile_values(profile))


def profile_values(profile: Profile) -> dict[str, object]:
    """As it is saved."""
    return {**_by_street(profile.tendencies), **({"samples": _by_street(profile.samples)} if profile.samples else {})}


def _saved_path() -> Path:
    return data_folder("profiles.toml")


def _plain(name: str) -> str:
    return "-".join(name.casefold().replace("_", " ").split())


def _seat_profile(seats: Table, seat: str, spot: Spot) -> Profile:
    if not isinstance(seats.raw(seat), Mapping):
        named = seats.require(seat, lambda value: profile_named(label(value)), '"nit"')
        return replace(named, aggressor=likely_aggressor(spot))
    table = seats.table(seat, ("name", "base", "aggressor", "samples", *_STREETS))
    if "base" in table:
        profile = table.require("base", lambda value: _changed(profile_named(label(value)), table), '"nit"')
    elif not any(street in table for street in _STREETS):
        profile = table.require("name", lambda value: profile_named(label(value)), '"nit"')
    else:
        profile = _profile(table.get("name", label, "custom"), table, seats.place(seat))
        if (
            "name" in table
            and "aggressor" not in table
            and _plain(profile.name) in map(_plain, shipped_profiles() | saved_profiles())
        ):
            advice = "To change some of its figures, write base in place of name. Or choose another name."
            raise PokerError(f"a profile has this name already. {advice}", place=table.place("name"))
    who = table.get("aggressor", one_of((*SEATS, _NOBODY)), None)
    return replace(
        profile, aggressor=likely_aggressor(spot) if who is None else SEATS.index(who) if who in SEATS else None
    )


def _changed(base: Profile, table: Table) -> Profile:
    for (street, name), value in _from_streets(table, share).items():
        base = base.with_tendency(street, name, value)
    return replace(base, name=table.get("name", label, base.name))


def _from_streets(table: Table, convert: Callable[[object], T]) -> dict[tuple[int, str], T]:
    streets = {number: table.table(name, TENDENCIES) for number, name in STREET_NAMES.items()}
    return {
        (number, name): street.require(name, convert, "0.5")
        for number, street in streets.items()
        for name in TENDENCIES
        if name in street
    }


def _by_street(values: Mapping[tuple[int, str], T]) -> dict[str, dict[str, T]]:
    streets = {
        title: {name: values[street, name] for name in TENDENCIES if (street, name) in values}
        for street, title in STREET_NAMES.items()
    }
    return {title: each for title, each in streets.items() if each}


def _read(path: Path) -> dict[str, Profile]:
    values, place = read_toml(path)
    found = Table(file_version(values, PROFILES_VERSION, place), ("profiles",), place).raw("profiles") or {}
    if not isinstance(found, Mapping):
        raise PokerError('expected a table for each name, such as [profiles."Mine"].', place=place("profiles"))
    tables = {name: Table(each, (*_STREETS, "samples"), place, f"profiles.{name}.") for name, each in found.items()}
    return {name: _profile(label(name), table, place(f"profiles.{name}")) for name, table in tables.items()}


def _profile(name: str, table: Table, place: str) -> Profile:
    if not (tendencies := _from_streets(table, share)):
        raise PokerError("it has no tendency. Add one, as in flop = { fold_to_bet = 0.6 }.", place=place)
    return Profile(name, tendencies, None, _from_streets(table.table("samples", _STREETS), whole(0, 10**9)))

"""The spot file: its keys to a Spot, and back."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import NamedTuple

from pokertui.core.cards import card_names, parse_board
from pokertui.core.errors import Message, PokerError
from pokertui.core.inputs.tomlfile import Table, file_version, plain_key
from pokertui.core.inputs.values import flag, label, listed, number, one_of, pair, percentage, text, whole
from pokertui.core.postflop.game.spot import (
    ALL_IN_RULES,
    MAX_CHIPS,
    SHORTCUT_KEYS,
    USUAL_SCHEDULE,
    Rake,
    Schedule,
    Spot,
    TableContext,
)
from pokertui.core.postflop.spotfile import locks as lockfile
from pokertui.core.postflop.spotfile import tournament as tournamentfile
from pokertui.core.postflop.spotfile.edits import edited_spot, edited_values
from pokertui.core.postflop.spotfile.profiles import profiles_from, profiles_values
from pokertui.core.postflop.spotfile.sizings import KEYS as SIZING_KEYS
from pokertui.core.postflop.spotfile.sizings import check_streets, sizings_from, sizings_values
from pokertui.core.postflop.spotfile.source import SPOT_VERSION, read_source
from pokertui.core.ranges import Range, format_range, parse_range
from pokertui.core.units import chips_text, to_cents

_RANGE_KEYS = ("oop_range", "ip_range")
_KEYS = (
    *("version", "name", "table", "board", *_RANGE_KEYS, "starting_pot", "effective_stack"),
    *("sizings", "allin_threshold", "allin_rule", "raise_cap", "bet_unit", "merge_within", "lines", "edits", "rake"),
    *("max_iterations", "target_exploitability"),
    *(field.name for field in fields(Schedule)),
    *("turn_chance_sampling", "locks", "profiles", "tournament"),
)


class Override(NamedTuple):
    """A top-level key's value from a flag, or from another file."""

    value: object
    place: Callable[[str], str]


def read_spot(path: Path | None, overrides: Mapping[str, Override] | None = None) -> Spot:
    """The spot in a file of ours, or of another solver's. With no file, the overrides give it all."""
    if not path:
        return spot_with({}, overrides or {}, str, is_typed=True)
    source = read_source(path, overrides or ())
    spot = spot_with(source.values, overrides or {}, source.place, is_typed=True)
    return replace(spot, notes=(*(Message(note, place=path) for note in source.notes), *spot.notes))


def spot_with(
    values: Mapping[str, object],
    overrides: Mapping[str, Override],
    place: Callable[[str], str],
    *,
    is_typed: bool = False,
) -> Spot:
    def whichever(key: str) -> str:
        top = key.partition(".")[0]
        return overrides[top].place(key) if top in overrides else place(key)

    kept = {key: value for key, value in values.items() if plain_key(key) not in overrides}
    given = {key: override.value for key, override in overrides.items()}
    own = next((value for key, value in values.items() if plain_key(key) == "profiles"), None)
    if isinstance(own, Mapping) and isinstance(seats := given.get("profiles"), Mapping):  # the other seat keeps its own
        given["profiles"] = {plain_key(seat): each for seat, each in (*own.items(), *seats.items())}
    return spot_from(kept | given, whichever, is_typed=is_typed)


def spot_from(values: Mapping[str, object], place: Callable[[str], str] = str, *, is_typed: bool = False) -> Spot:
    """Check a spot file's values. `place` says where a dotted key was given.

    What someone has just typed is refused where it has two readings. What was stored is read as it was solved.
    """
    top, notes = Table(file_version(values, SPOT_VERSION, place), _KEYS, place), list[Message]()
    top.get("turn_chance_sampling", _no_sampling, None)
    board = top.require("board", _board, '"Qs Jh 2h"')
    rake, sizings = top.table("rake", ("percent", "cap")), top.table("sizings", SIZING_KEYS)
    spot = Spot(
        board=board,
        ranges=(_range(top, "oop_range", notes), _range(top, "ip_range", notes)),
        pot=_cents(top, "starting_pot", 0.01, notes),
        stack=_cents(top, "effective_stack", 0, notes),
        sizings=sizings_from(sizings, len(board), notes),
        allin_threshold=top.get("allin_threshold", percentage(0, 100), Spot.allin_threshold),
        allin_rule=top.get("allin_rule", one_of(ALL_IN_RULES), Spot.allin_rule),
        raise_cap=top.get("raise_cap", whole(0, 1_000_000), Spot.raise_cap),
        bet_unit=to_cents(top.get("bet_unit", number(0.01, MAX_CHIPS), Spot.bet_unit / 100)),
        merge_within=top.get("merge_within", percentage(0, 1000), Spot.merge_within),
        rake=Rake(rake.get("percent", percentage(0, 100), 0.0), rake.get("cap", number(0, MAX_CHIPS), 0.0)),
        max_iterations=top.get("max_iterations", whole(1, 1_000_000_000), Spot.max_iterations),
        target_exploitability=top.get("target_exploitability", percentage(0, 1e6), Spot.target_exploitability),
        schedule=_schedule(top),
        name=top.get("name", label, ""),
        table=_context(top.table("table", [field.name for field in fields(TableContext)])),
    )
    _check_ranges(spot, top)
    if is_typed:
        _check_percentages(top, rake, spot)
        notes += check_streets(sizings, spot)
    spot = edited_spot(top, spot)
    has_bets = any(street in spot.streets and wager == "bet" for _, street, wager in spot.sizings)
    if not (has_bets or spot.lines or spot.edits or any(wager in ("probe", "delayed") for *_, wager in spot.sizings)):
        notes.append(Message("No bet sizes apply, so the hand is checked down. Add some under [sizings.river]."))
    tournament = None
    if "tournament" in top:
        tournament = tournamentfile.tournament_from(top.table("tournament", tournamentfile.KEYS), spot)
        if spot.rake.percent:
            raise PokerError(
                "a tournament pot is not raked. Remove the rake or the tournament.", place=top.place("rake")
            )
    locks = lockfile.locks_from(top.tables("locks", lockfile.KEYS, lockfile.MAX_LOCKS), spot)
    return replace(spot, tournament=tournament, locks=locks, profiles=profiles_from(top, spot), notes=tuple(notes))


def spot_values(spot: Spot) -> dict[str, object]:
    """What `spot_from` reads back as the same spot. Defaults are written out, so that they may change."""
    # Rules that the first release lacked are written only where they are used, so that its spots stay the same game.
    rules = {"allin_rule": spot.allin_rule, "bet_unit": spot.bet_unit / 100, "merge_within": spot.merge_within}
    unused = {"allin_rule": Spot.allin_rule, "bet_unit": Spot.bet_unit / 100, "merge_within": Spot.merge_within}
    return {
        "version": SPOT_VERSION,
        "name": spot.name,
        "board": card_names(spot.board),
        **{key: format_range(hands) for key, hands in zip(_RANGE_KEYS, spot.ranges, strict=True)},
        "starting_pot": spot.pot / 100,
        "effective_stack": spot.stack / 100,
        "sizings": sizings_values(spot),
        "allin_threshold": spot.allin_threshold,
        "raise_cap": spot.raise_cap,
        **{key: value for key, value in rules.items() if value != unused[key]},
        **edited_values(spot),
        "rake": asdict(spot.rake),
        "max_iterations": spot.max_iterations,
        "target_exploitability": spot.target_exploitability,
        **{key: value for key, value in asdict(spot.schedule).items() if value or key not in SHORTCUT_KEYS},
        "table": {key: value for key, value in asdict(spot.table).items() if value is not None},
        "locks": [lockfile.lock_values(lock) for lock in spot.locks],
        **profiles_values(spot),
        **({"tournament": tournamentfile.tournament_values(spot.tournament)} if spot.tournament else {}),
    }


def _schedule(top: Table) -> Schedule:
    if not any(field.name in top for field in fields(Schedule)):
        return USUAL_SCHEDULE
    return Schedule(
        alpha=top.get("alpha", number(-20, 20), Schedule.alpha),
        beta=top.get("beta", number(-20, 20), Schedule.beta),
        gamma=top.get("gamma", number(0, 20), Schedule.gamma),
        blend=top.get("blend", number(0, 1), Schedule.blend),
        regret_floor=top.get("regret_floor", flag, Schedule.regret_floor),
        optimism=top.get("optimism", number(0, 1), Schedule.optimism),
        warm_up=top.get("warm_up", whole(0, 1000), Schedule.warm_up),
    )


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


def _check_percentages(top: Table, rake: Table, spot: Spot) -> None:
    """A bare fraction where a percentage belongs is more likely a share."""
    given = [(top, "allin_threshold", spot.allin_threshold, 1), (rake, "percent", spot.rake.percent, 0.1)]
    for table, key, value, most in given:
        if 0 < value <= most and "%" not in str(table.raw(key)):
            raise PokerError(
                f"{value:g} has two readings. For {100 * value:g}%, write {100 * value:g}. "
                f'For {value:g}%, write "{value:g}%".',
                place=table.place(key),
            )
    if spot.rake.cap and "percent" not in rake:
        raise PokerError("a cap needs rake.percent beside it. For no rake, make that 0.", place=rake.place("cap"))


def _context(table: Table) -> TableContext:
    return TableContext(
        positions=table.get("positions", pair(label), None),
        starting_stacks=table.get("starting_stacks", pair(number(0, MAX_CHIPS)), None),
        preflop_action=table.get("preflop_action", label, None),
        vpip=table.get("vpip", pair(number(0, 100)), None),
        pfr=table.get("pfr", pair(number(0, 100)), None),
        line=table.get("line", label, None),
        hand=table.get("hand", label, None),
        tree_info=table.get("tree_info", listed(text), None),
        big_blind=table.get("big_blind", number(0.01, MAX_CHIPS), None),
    )

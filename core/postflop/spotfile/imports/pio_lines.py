"""The lines that a PioSOLVER file lists, adds or removes, as a spot's `lines` and edits."""

import re
from contextlib import suppress
from typing import Any

from pokertui.core.cards import parse_board
from pokertui.core.errors import PokerError, quoted
from pokertui.core.inputs.values import number
from pokertui.core.postflop.game.census import take_census
from pokertui.core.postflop.game.editing import Editing
from pokertui.core.postflop.game.edits import Edit, Totals
from pokertui.core.postflop.game.sizes import Size
from pokertui.core.postflop.game.spot import MAX_CHIPS, Spot
from pokertui.core.postflop.game.totals import (
    LineList,
    longest_lines,
    parse_totals,
    totals_text,
    tree_lines,
    wager_lines,
    words_of,
)
from pokertui.core.postflop.game.tree import build_tree
from pokertui.core.postflop.spotfile.edits import edit_values
from pokertui.core.postflop.spotfile.imports.conversion import Conversion, Setting
from pokertui.core.postflop.spotfile.imports.pio_script import adds_line
from pokertui.core.ranges import parse_range
from pokertui.core.units import to_cents


def take_lines(found: Conversion, script: list[Setting], extra: list[Setting], removed: list[Setting]) -> None:
    """A script that builds just what the header's sizes do leaves those sizes in place, since they can be edited."""
    if not (settings := [*script, *extra, *removed]):
        return
    spot, lines = _betting(found, settings[0]), tuple[Totals, ...]()
    listed, sources = LineList(), {}
    for command in script:
        line = found.read(command, lambda text: _legal(parse_totals(text), spot))
        listed.add(line) if adds_line(command) else listed.remove(line)
        sources[line] = command
    if listed.added and not _builds(spot, wager_lines(listed.added)):
        found.values.pop("sizings", None)
        spot, lines = _betting(found, settings[0], has_sizes=False), longest_lines(listed.added)
        found.put("lines", script[0], list(map(totals_text, lines)))
    with found.errors_at("lines"):
        editing = Editing(spot, lines)
    for setting in extra:
        found.read(setting, lambda text: add_line(editing, _typed_line(text, spot)))
    gone: set[Totals] = set()
    for setting in [*map(sources.__getitem__, listed.removed), *removed]:
        found.read(setting, lambda text: remove_line(editing, _typed_line(text, spot), gone))
    if editing.spot.edits:
        found.put("edits", settings[-1], list(map(edit_values, editing.spot.edits)))


def add_line(editing: Editing, line: Totals) -> None:
    """Each bet or raise of it that the tree lacks is added."""
    for wager in sorted(wager_lines([line])):
        walk = editing.walk(_words(wager, editing)[:-1])
        if wager[-1] not in map(walk.node.total_of, walk.actions):
            chips = (wager[-1] - int(walk.node.state.base[0])) / 100
            editing.apply(Edit(tuple(walk.words), add=(Size("c", chips),)))


def remove_line(editing: Editing, line: Totals, gone: set[Totals]) -> None:
    """Its last action goes. `gone` has the lines that went before, one of which may have taken this one with it."""
    if not line:
        raise PokerError("the line is empty. Give each player's total after each action, such as 0 12.")
    if not any(line[:length] in gone for length in range(1, len(line) + 1)):
        *words, last = _words(line, editing)
        editing.apply(Edit(tuple(words), remove=(last,)))
        gone.add(line)


def _words(line: Totals, editing: Editing) -> list[str]:
    return words_of(line, len(editing.base.board), editing.base.stack)


def _legal(line: Totals, spot: Spot) -> Totals:
    words_of(line, len(spot.board), spot.stack)
    return line


def _typed_line(text: str, spot: Spot) -> Totals:
    """Totals, or words such as `Check, Bet 12, Call`, whose amounts are for their own street."""
    if not re.search("[a-z]", text, re.IGNORECASE):
        return parse_totals(text.replace(", ", " "))
    line, base, depth = [0, 0], 0, 0  # it begins with each player's total at the root
    for action in filter(None, map(str.strip, text.lower().split(","))):
        if action in ("check", "call", "fold"):
            line.append(line[-2 if action == "fold" else -1])
        elif wager := re.fullmatch(r"(?:bet|raise)(?: to)?\s*([\d.]+)", action):
            line.append(base + to_cents(number(0, MAX_CHIPS)(wager[1])))
        elif re.fullmatch(r"all[ -]?in\s*[\d.]*", action):
            line.append(spot.stack)
        else:
            raise PokerError(f"{quoted(action)} is not an action. Write lines such as Check, Bet 12, Call.")
        base, depth = (line[-1], 0) if depth and line[-1] == line[-2] else (base, depth + 1)
    return tuple(line[2:])


def _builds(spot: Spot, wagers: set[Totals]) -> bool:
    """Whether the spot's sizes make exactly these bets and raises. Each of them has one fold after it."""
    with suppress(PokerError):
        if sum(street.folds for street in take_census(spot).streets.values()) == len(wagers):
            return wager_lines(tree_lines(build_tree(spot))) == wagers
    return False


def _betting(found: Conversion, first: Setting, *, has_sizes: bool = True) -> Spot:
    """A spot with the file's betting, and with any ranges."""
    values: dict[str, Any] = found.values
    if lacking := [name for key, name in found.missing() if not key.endswith("range")]:
        raise found.refusal(first, f"lines need the file to give its {lacking[0]} too. Add it.")
    anything = parse_range("random")
    with found.errors_at("board"):
        board = parse_board(values["board"])
    return Spot(
        board,
        (anything, anything),
        max(to_cents(values["starting_pot"]), 1),
        to_cents(values["effective_stack"]),
        found.sizings if has_sizes else {},
        allin_threshold=values["allin_threshold"],
        allin_rule=values.get("allin_rule", Spot.allin_rule),
        raise_cap=values["raise_cap"],
        bet_unit=to_cents(values["bet_unit"]),
        merge_within=values.get("merge_within", 0),
    )

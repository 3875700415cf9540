"""The `lines` and the [[edits]] tables of a spot file."""

from collections.abc import Mapping

from pokertui.core.errors import PokerError
from pokertui.core.inputs.tomlfile import Table
from pokertui.core.inputs.values import listed, text
from pokertui.core.postflop.game.editing import MAX_EDITS, Editing
from pokertui.core.postflop.game.edits import Edit, Totals
from pokertui.core.postflop.game.lines import line_words
from pokertui.core.postflop.game.sizes import Size, format_sizes, parse_sizes
from pokertui.core.postflop.game.spot import Spot
from pokertui.core.postflop.game.totals import MAX_LINES, longest_lines, parse_totals, totals_text, words_of

KEYS = ("line", "sizes", "remove", "add")


def edited_spot(top: Table, spot: Spot) -> Spot:
    """The spot, with the file's lines and edits."""
    if "lines" not in top and "edits" not in top:
        return spot
    with top.errors_at("lines"):
        editing = Editing(spot, _lines(top.raw("lines") or [], spot))
    for table in top.tables("edits", KEYS, MAX_EDITS):
        _apply(table, editing)
    return editing.spot


def edit_values(edit: Edit) -> dict[str, str]:
    values = {"line": ",".join(edit.words)} | ({} if edit.sizes is None else {"sizes": format_sizes(edit.sizes)})
    changes = {"remove": ", ".join(edit.remove), "add": format_sizes(edit.add)}
    return values | {key: value for key, value in changes.items() if value}


def edited_values(spot: Spot) -> Mapping[str, object]:
    """Only the keys that are used."""
    values = {"lines": list(map(totals_text, spot.lines)), "edits": list(map(edit_values, spot.edits))}
    return {key: value for key, value in values.items() if value}


def _lines(written: object, spot: Spot) -> tuple[Totals, ...]:
    rows = written.splitlines() if isinstance(written, str) else written
    if not isinstance(rows, list):
        raise PokerError('expected a list of lines, such as ["0 12 38", "12 12 12 31"].')
    if len(rows) > MAX_LINES:
        raise PokerError(f"{len(rows):,} is more than the {MAX_LINES:,} lines allowed.")
    lines = [parse_totals(_joined(row, " ")) for row in rows]
    for line in lines:
        words_of(line, len(spot.board), spot.stack)
    if any(lines) and any(spot.sizings.values()):
        raise PokerError("they give the whole tree, so no sizes can stand beside them. Remove one or the other.")
    return longest_lines(lines)


def _joined(value: object, between: str = ", ") -> str:
    return between.join(map(str, value)) if isinstance(value, list) else str(value)


def _apply(table: Table, editing: Editing) -> None:
    example = '"check,bet:50,call,*", or "" for the root'
    walk = table.require("line", lambda value: editing.walk(line_words(text(value))), example)

    def sizes(value: object) -> tuple[Size, ...]:
        return parse_sizes(_joined(value), raising=walk.actions[0].verb == "fold")

    def actions(value: object) -> tuple[str, ...]:
        return tuple(line_words(",".join(listed(text)(value)) if isinstance(value, list) else text(value)))

    replacing: tuple[Size, ...] | None = table.get("sizes", sizes, None)
    edit = Edit(tuple(walk.words), replacing, table.get("remove", actions, ()), table.get("add", sizes, ()))
    with table.errors_at(next((key for key in reversed(KEYS) if key in table and table.raw(key) != ""), "line")):
        if edit == Edit(edit.words):
            raise PokerError('this edit changes nothing. Give it add = "75", remove = "bet:33" or sizes = "50, a".')
        editing.apply(edit)

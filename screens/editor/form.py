"""The editor's form: a row for each field, with its error beneath it."""

from collections.abc import Callable, Iterator

from rich.text import Text
from textual.geometry import Region

from pokertui.core.editor.checking import Checked
from pokertui.core.editor.draft import Draft
from pokertui.core.editor.fields import GAME, SECTIONS, SIZES, Field, edit_fields, lock_fields
from pokertui.core.inputs.tomledit import Key
from pokertui.core.postflop.game.spot import AFTER_A_STREET, STREET_NAMES, WAGERS
from pokertui.screens.base.keys import shown_key
from pokertui.screens.base.shell import shell_of
from pokertui.screens.text.words import fitted, wrapped
from pokertui.screens.widgets.rows import Caption, Rows

Row = tuple[Field, ...]
_LABEL = 14
_ESSENTIAL = (("target_exploitability",),)
_LISTED_EDITS = 20  # the latest. A pruned tree has thousands, which are for the tree view


class Form(Rows[Row]):
    def __init__(self, draft: Draft, moved: Callable[[], None]) -> None:
        super().__init__(self._fields_line, moved, id="form", title="")
        self.draft, self.checked, self.column = draft, Checked(), 0
        self.shows_all = False  # or only the essentials, and whatever else is set
        self.typing: Field | None = None  # its row stays, and so does the cursor

    @property
    def is_typing(self) -> bool:
        return self.typing is not None

    def move(self, by: int, pages: bool = False) -> None:
        if not self.typing:
            super().move(by, pages)

    @property
    def field(self) -> Field:
        """The field under the cursor."""
        row = self.current or GAME[:1]
        return row[min(self.column, len(row) - 1)]

    @property
    def field_region(self) -> Region:
        """Where the value of the field under the cursor is, in screen coordinates."""
        row, (x, y, width, _) = self.current or GAME[:1], self.content_region
        wide = self._column_width(row, width - 2)
        return Region(x + 1 + _LABEL + wide * row.index(self.field), y + self.cursor_y, wide - 1, 1)

    def refill(self, wanted: Key | None = None) -> None:
        """The cursor goes to the field of this key, or stays on its own."""
        wanted, items = wanted or self.field.key, list(self._items())
        for item in items:
            if not isinstance(item, Caption) and wanted in (keys := [field.key for field in item]):
                self.column = keys.index(wanted) if len(keys) > 1 else self.column
        y = self.index - self.top
        self.fill(items, lambda row: any(field.key == wanted for field in row))
        if self.is_typing:
            self.top = self.index - y

    def first_wrong(self) -> Key | None:
        """The key of the first field that has an error, or None if no field has one."""
        rows = [row for row in self.items if not isinstance(row, Caption)]
        return next((field.key for row in rows for field in row if field.key in self._errors_by_field(rows)), None)

    def _errors_by_field(self, rows: list[Row]) -> dict[Key, str]:
        """Each error by the key of the field that shows it. A whole table's error goes to its first field."""
        keys = [field.key for row in rows for field in row]
        return {
            next((key for key in keys if error_key and key[: len(error_key)] == error_key), error_key): reason
            for error_key, reason in self.checked.errors.items()
        }

    def _sections(self) -> dict[str, list[Row]]:
        board, wrong = len(self.draft.board), [*self.checked.errors, *(self.typing or ())[:1]]
        past = [name for number, name in STREET_NAMES.items() if number < board <= 5]
        unused = {(street, wager) for street in past for wager in WAGERS}
        unused |= {(STREET_NAMES.get(board, "flop"), wager) for wager in AFTER_A_STREET}
        marked = {*wrong, *self.checked.notes}
        sizes = [row for row in SIZES if row[0].key[1:] not in unused or any(field.key in marked for field in row)]
        sections: dict[str, list[Row]] = {"Game": [(field,) for field in GAME], "Sizes": sizes}
        sections |= {title: [(field,) for field in fields] for title, fields in SECTIONS.items()}
        edits, locks = self.draft.count("edits"), self.draft.count("locks")
        listed = {*range(edits)[-_LISTED_EDITS:], *(key[1] for key in wrong if key[:1] == ("edits",) and key[1:])}
        for at in (each for each in range(edits) if each in listed):
            sections[f"Edit {at + 1} of {edits}"] = [(field,) for field in edit_fields(at)]
        sections |= {f"Lock {at + 1}": [(field,) for field in lock_fields(at)] for at in range(locks)}
        sections["A new lock"] = [lock_fields(locks)[:1]]
        every = sections
        if not self.shows_all:
            shown = ((title, [row for row in rows if self._is_shown(row, marked)]) for title, rows in every.items())
            sections = {title: rows for title, rows in shown if rows}
        known = {field.key for rows in every.values() for row in rows for field in row}
        errors = self._errors_by_field([row for rows in every.values() for row in rows])
        unknown = [key for key in dict.fromkeys([*errors, *(self.typing or ())[:1]]) if key and key not in known]
        if unknown:
            sections["Other keys"] = [(Field(key, ".".join(map(str, key)), "toml", "Remove it."),) for key in unknown]
        return sections

    def _is_shown(self, row: Row, marked: set[Key]) -> bool:
        """It is essential, it changes the game, it has a remark, or the cursor is on it."""
        key = row[0].key
        if row[0] in GAME or key in _ESSENTIAL or (key[0] == "sizings" and key[-1] in ("bet", "raise")):
            return True
        is_set = key[0] != "table" and any(self.draft.text_of(field) not in ("", field.default) for field in row)
        is_marked = any(each and field.key[: len(each)] == each for field in row for each in marked)
        return is_set or is_marked or row == self.current

    def _items(self) -> Iterator[Row | Caption]:
        sections, width = self._sections(), (self.size.width or 78) - _LABEL - 2
        errors = self._errors_by_field([row for rows in sections.values() for row in rows])
        remarks = [(errors, "! ", f"bold {self.colours.bad}"), (self.checked.notes, "", self.colours.accent)]
        for title, rows in sections.items():
            yield Caption(title)
            if title == "Sizes":
                titles = "".join(f"{name:{width // 3}}" for name in ("both", "OOP only", "IP only"))
                yield Caption(" " * _LABEL + titles, self.colours.faint)
            for row in rows:
                yield row
                for found, sign, style in remarks:
                    for text in (found[field.key] for field in row if field.key in found):
                        lines = wrapped(sign + text[0].upper() + text[1:], width)
                        yield from (Caption(" " * _LABEL + line.plain, style) for line in lines)
        if not self.shows_all:
            key = shown_key("view", shell_of(self).preferences.keys)
            yield Caption("", "")
            yield Caption(f"{key} shows the rest: rake, ICM, locks, more sizes", self.colours.faint)

    def _column_width(self, row: Row, width: int) -> int:
        return (width - _LABEL) // (3 if len(row) > 1 else 1)

    def _fields_line(self, row: Row, width: int) -> Text:
        colours, wide = self.colours, self._column_width(row, width)
        line = fitted(Text(row[0].label, "" if row is self.current else colours.faint), _LABEL)
        for field in row:
            text = self.draft.text_of(field)
            shown = Text(text[:wide]) if text else Text(field.default or "·", colours.faint)
            if field.kind == "board" and self.draft.board:
                shown = colours.cards(self.draft.board)
            if len(row) > 1 and row is self.current and field == self.field:
                shown = fitted(shown.plain, wide - 1, colours.cursor)
            line.append(fitted(shown, wide - 1)).append(" ")
        return line

"""A spot while it is being edited. It is the file's text throughout, so comments and order survive."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

from pokertui.core.cards import Cards, card_names, parse_board, parse_cards
from pokertui.core.editor.fields import GAME, OPTIONS, Field
from pokertui.core.editor.last_draft import LastDraft, drop_set_aside, one_app_at_a_time, unsaved_spots
from pokertui.core.errors import PokerError
from pokertui.core.inputs.textfile import read_text
from pokertui.core.inputs.tomledit import Document, Key
from pokertui.core.inputs.tomlfile import plain_key
from pokertui.core.postflop.game.edits import Edit
from pokertui.core.postflop.game.spot import RIVER, STREET_NAMES
from pokertui.core.postflop.solving.task import Settings
from pokertui.core.postflop.spotfile.edits import edit_values
from pokertui.core.postflop.spotfile.source import read_source, spot_text
from pokertui.core.postflop.spotfile.templates import TEMPLATE_KEYS, Kind
from pokertui.core.postflop.storage import STORAGES
from pokertui.core.system.files import atomic_write, file_stem
from pokertui.core.system.samples import sample_spots

_USUAL_SIZES = {"bet": "33%", "raise": "60%"}
_document = lru_cache(2)(Document)


class Draft:
    def __init__(self, text: str, name: str, path: Path | None = None) -> None:
        """With no path, it has never been saved."""
        self.document, self._name, self.path = Document(text), name, path
        self.original = self.document.text
        self.options: dict[str, str] = {}
        self.remarks: list[str] = []  # on its conversion from another solver's file
        self._history: list[str] = []
        self._kept: LastDraft | None = None  # as it was last kept or recalled
        self._recalled: LastDraft | None = None  # the file's contents that it began from
        self._owner, self._has_written = secrets.token_hex(3), False

    @classmethod
    def of_file(cls, path: Path) -> Self:
        """Neither a sample nor another solver's file is saved over."""
        source = read_source(path)
        if not source.program:
            return cls(source.text, path.stem, None if path in sample_spots().values() else path.absolute())
        draft = cls(spot_text(source.values, source.remarks), path.stem)
        draft.remarks = source.remarks
        return draft

    @classmethod
    def of_solution(cls, spot: Mapping[str, Any], name: str) -> Self:
        return cls(spot_text(spot), name)

    @classmethod
    def recalled(cls) -> Self | None:
        if not (last := LastDraft.load()).text:
            return None
        draft = cls(last.text, last.name, Path(last.path) if last.path else None)
        draft.original, draft.options, draft._recalled = last.original, dict(last.options), last
        return draft.as_if_kept()

    def as_if_kept(self) -> Self:
        self._kept = self._as_kept()
        return self

    def keep(self) -> None:
        """Store it for the next start. Another open app's unsaved spot is never lost to it, nor it to another's."""
        if (now := self._as_kept()) == self._kept and not (self._has_written and now.is_unsaved):
            return
        with one_app_at_a_time():
            stored = LastDraft.load()
            if now == self._kept:  # another app may have begun from it since, and changed it
                if stored.owner != self._owner and stored.text != now.text:
                    now.set_aside()
                return
            if stored.is_unsaved and stored.owner != self._owner and stored != self._recalled:
                stored.set_aside()
            now.keep()
            drop_set_aside(self._owner)
        self._kept, self._has_written = now, True

    def take_over(self, earlier: "Draft") -> None:
        """It replaces the spot that was in the editor, which the user has saved or chosen to lose."""
        self._owner, self._recalled = earlier._owner, earlier._recalled

    def _as_kept(self) -> LastDraft:
        path, options = str(self.path) if self.path else None, dict(self.options)
        return LastDraft(
            text=self.document.text,
            name=self._name,
            path=path,
            original=self.original,
            options=options,
            owner=self._owner,
        )

    @property
    def name(self) -> str:
        """Of its solves, and of the file that is offered. An unsaved copy that has become another spot is renamed."""
        before, keys = _document(self.original), [("board",), ("name",)]
        if self.path or all(self.document.get(key) == before.get(key) for key in keys):
            return self._name
        return file_stem(f"{card_names(self.board, '')} {self.text_of(GAME[0]).partition(',')[0]}") or self._name

    @property
    def is_changed(self) -> bool:
        return self.document.text != self.original

    @property
    def settings(self) -> Settings:
        streets = {name: number for number, name in STREET_NAMES.items()}
        keep = max(streets.get(self.options.get("keep", ""), RIVER), len(self.board))
        storage = next((each for each in STORAGES if each == self.options.get("storage")), None)
        return Settings(self.name, storage, min(keep, RIVER))

    @property
    def board(self) -> Cards:
        """No cards while its text cannot be read."""
        with suppress(PokerError):
            return parse_cards(self.text_of(GAME[1]))
        return ()

    def count(self, name: str) -> int:
        """Of the locks, or of the edits."""
        return len(tables) if isinstance(tables := self.document.get((name,)), list) else 0

    def text_of(self, field: Field) -> str:
        if field.key[0] == OPTIONS:
            return self.options.get(str(field.key[1]), "")
        return field.text(self.document.get(field.key))

    def set_text(self, field: Field, text: str) -> None:
        if field.key[0] == OPTIONS:
            self.options[str(field.key[1])] = text
        elif text.strip() != self.text_of(field):
            self.change({field.key: field.value(text)} | (self._sizes_for(text) if field == GAME[1] else {}))

    def _sizes_for(self, board: str) -> dict[Key, object]:
        """A shorter board adds streets. With no sizes they would be checked through, which is hardly ever meant."""
        sizes: dict[Key, object] = {}
        with suppress(PokerError):
            for street in (STREET_NAMES[each] for each in range(len(parse_board(board)), min(len(self.board), RIVER))):
                if not any(self.document.get(("sizings", *seat, street)) for seat in ((), ("oop",), ("ip",))):
                    sizes |= {("sizings", street, wager): usual for wager, usual in _USUAL_SIZES.items()}
        return sizes

    def trying(self, field: Field, text: str) -> Mapping[str, object]:
        """The values as they would be with this text in the field."""
        trial = Document(self.document.text)
        if text.strip() != self.text_of(field):
            trial.put(field.key, field.value(text))
        return trial.values

    def change(self, values: Mapping[Key, object]) -> None:
        """All of them or none, as one step to undo."""
        changed = Document(self.document.text)
        for key, value in values.items():
            changed.put(key, value)
        if changed.text != self.document.text:
            self._history.append(self.document.text)
            self.document = changed

    def take_pot(self, pot: Mapping[str, Any]) -> None:
        """A preset replaces what describes the earlier pot too. The rake, tournament or tree goes if it has its own."""
        values: dict[Key, object] = {("table", key): None for key in ("vpip", "pfr", "starting_stacks")}
        values |= {("rake",): None, ("tournament",): None} if pot.keys() & {"rake", "tournament"} else {}
        values |= {(key,): value for key, value in pot.items() if key != "table" and key not in TEMPLATE_KEYS["trees"]}
        values |= _taking("trees", pot) if "sizings" in pot else {}
        self.change(values | {("table", key): value for key, value in pot["table"].items()})

    def take_template(self, kind: Kind, template: Mapping[str, Any]) -> None:
        self.change(_taking(kind, template))

    def add_edit(self, edit: Edit) -> None:
        self.change({("edits", self.count("edits"), key): value for key, value in edit_values(edit).items()})

    def undo(self) -> None:
        if self._history:
            self.document = Document(self._history.pop())

    def would_overwrite(self, path: Path) -> bool:
        """The file there holds something that this draft has not seen."""
        with suppress(PokerError):
            if path == self.path and Document(read_text(path)).text == self.original:
                return False
        return path.exists()

    def save(self, path: Path) -> None:
        with atomic_write(path) as file:
            file.write_text(self.document.text, encoding="utf-8", newline="")
        if self.path and self.path != path and self.path in unsaved_spots():
            self.path.unlink(missing_ok=True)
        self.path, self._name, self.original = path, path.stem, self.document.text


def _taking(kind: Kind, template: Mapping[str, Any]) -> dict[Key, object]:
    """Every key that the template stands for goes, and then its own values are set."""
    removals: dict[Key, object] = {(key,): None for key in TEMPLATE_KEYS[kind]}
    return removals | dict(leaf for key in TEMPLATE_KEYS[kind] for leaf in _leaves((key,), template.get(key)))


def _leaves(key: Key, value: object) -> Iterator[tuple[Key, object]]:
    """One by one, so that the file gets [tables] as a person would write them."""
    if isinstance(value, Mapping):
        for name, each in value.items():
            yield from _leaves((*key, plain_key(name)), each)
    else:
        yield key, None if value == [] else value

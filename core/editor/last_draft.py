"""The spot that the editor last held, and unsaved spots that another open app's has taken the place of."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import ClassVar

from pokertui.core.system.files import atomic_write, file_stem, write_errors_at
from pokertui.core.system.paths import data_folder, make_data_folder
from pokertui.core.system.saved_state import SavedState

_UNSAVED = "unsaved"  # in the data folder: ordinary spot files


class LastDraft(SavedState):
    """The spot in the editor, saved or not."""

    FILE: ClassVar[str] = "draft.json"
    text: str = ""
    name: str = ""
    path: str | None = None
    original: str = ""  # the text when it was opened or last saved
    options: dict[str, str] = {}  # noqa: RUF012 (msgspec copies it)
    owner: str = ""  # a random word for the app that wrote it

    @property
    def is_unsaved(self) -> bool:
        return self.text != self.original

    def set_aside(self) -> None:
        """As a spot file, of which each app has one at most."""
        drop_set_aside(self.owner)
        name = f"{file_stem(self.name) or 'spot'}-{file_stem(self.owner) or 'earlier'}.toml"
        with atomic_write(make_data_folder(_UNSAVED) / name, private=True) as file:
            file.write_text(self.text, encoding="utf-8", errors="replace", newline="")


def drop_set_aside(owner: str) -> None:
    for path in unsaved_spots():
        if owner and path.stem.endswith(f"-{owner}"):
            path.unlink(missing_ok=True)


def unsaved_spots() -> list[Path]:
    """The newest first."""
    with suppress(OSError):
        return sorted(data_folder(_UNSAVED).glob("*.toml"), key=lambda path: -path.stat().st_mtime)
    return []


@contextmanager
def one_app_at_a_time() -> Iterator[None]:
    path = make_data_folder("app") / "draft.lock"
    with write_errors_at(path), path.open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield

"""The spot that the editor held when the app was last closed."""

from typing import ClassVar

from pokertui.core.system.saved_state import SavedState


class LastDraft(SavedState):
    """The spot in the editor, saved or not."""

    FILE: ClassVar[str] = "draft.json"

    text: str = ""
    name: str = ""
    path: str | None = None
    original: str = ""  # the text when it was opened or last saved
    options: dict[str, str] = {}  # noqa: RUF012 (msgspec copies it)

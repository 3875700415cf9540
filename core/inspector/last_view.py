"""Where the app was when it was last closed."""

from typing import ClassVar

from pokertui.core.system.saved_state import SavedState


class LastView(SavedState):
    FILE: ClassVar[str] = "view.json"

    section: str = "inspector"
    link: dict[str, str] = {}  # noqa: RUF012 (msgspec copies it)
    recent: list[str] = []  # noqa: RUF012
    tour_offered: bool = False
    jobs_seen: float = 0.0  # a time: jobs that ended later are news

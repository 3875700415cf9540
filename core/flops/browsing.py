"""Which report is open, and where in it. It is remembered between runs."""

from contextlib import suppress
from pathlib import Path
from typing import ClassVar

from pokertui.core.errors import PokerError
from pokertui.core.flops.plan import PLAN_FILE, is_report
from pokertui.core.flops.textures import TEXTURES
from pokertui.core.jobs.queue import all_jobs
from pokertui.core.places import data_folder
from pokertui.core.study.memory import Remembered

REPORTS = "reports"  # in the data folder: those that the app starts


class Browsing(Remembered):
    FILE: ClassVar[str] = "flops.json"

    folder: str = ""
    line: str = ""
    textures: tuple[str, ...] = ()  # that a flop must have
    grouping: str = ""
    recent: tuple[str, ...] = ()

    def check(self) -> None:
        if self.grouping not in ("", *TEXTURES):
            raise ValueError("unknown grouping")


def known_reports(recent: tuple[str, ...]) -> list[Path]:
    """The newest first."""
    folders = [*map(Path, recent), *data_folder(REPORTS).glob("*")]
    for job in all_jobs():
        with suppress(PokerError):
            folders += [Path(order.out)] if (order := job.order()).is_report and order.out else []
    found = filter(is_report, dict.fromkeys(folders))
    return sorted(found, key=lambda folder: (folder / PLAN_FILE).stat().st_mtime, reverse=True)

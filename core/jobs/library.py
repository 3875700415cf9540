"""What jobs have made: finding the flop reports, and deleting a solution that no job is working on."""

from contextlib import suppress
from pathlib import Path

from pokertui.core.errors import PokerError
from pokertui.core.jobs.queue import all_jobs, refuse_busy
from pokertui.core.postflop.solution.library import in_library
from pokertui.core.postflop.solving.checkpoint import state_path
from pokertui.core.reports.plan import PLAN_FILE, is_report
from pokertui.core.system.files import write_errors_at
from pokertui.core.system.paths import data_folder

REPORTS = "reports"  # in the data folder: those that the app starts


def known_reports(recent: tuple[str, ...]) -> list[Path]:
    """The newest first."""
    folders = [*map(Path, recent), *data_folder(REPORTS).glob("*")]
    for job in all_jobs():
        with suppress(PokerError):
            folders += [Path(order.out)] if (order := job.order()).is_report and order.out else []
    found = filter(is_report, dict.fromkeys(folders))
    return sorted(found, key=lambda folder: (folder / PLAN_FILE).stat().st_mtime, reverse=True)


def delete(path: Path) -> None:
    """A solution in the library, and the state beside it."""
    if not in_library(path):
        raise PokerError(f"{path} is not in the library, so it is left alone.")
    refuse_busy(path)
    with write_errors_at(path):
        state_path(path).unlink(missing_ok=True)
        path.unlink(missing_ok=True)


def free_state(path: Path) -> None:
    """Deletes the state beside a solution. Continuing that solve then starts it afresh."""
    refuse_busy(path)
    with write_errors_at(path):
        state_path(path).unlink(missing_ok=True)

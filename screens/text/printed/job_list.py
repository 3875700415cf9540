"""Background jobs, as a list to print."""

from pokertui.core.jobs.job import Status
from pokertui.core.units import duration_text

HEADING = f"{'id':>3}  {'state':8}{'spot':24}{'iter':>8}{'measured':>10}{'target':>8}  time"


def job_line(number: int, name: str, target: object, status: Status) -> str:
    """A job's row under `HEADING`. `target` is in percent of the pot, and anything but a float shows as a dash."""
    progress = status.progress
    iterations = f"{progress.iterations:,}" if progress else "-"
    measured = f"{status.measurements[-1].percent_of_pot:.3g}%" if status.measurements else "-"
    time = duration_text(progress.seconds) if progress else "-"
    if status.state == "running" and progress and progress.seconds_left is not None:
        time = f"~{duration_text(progress.seconds_left)} left"
    if count := status.count:
        left = count.seconds_left if status.state == "running" else None
        time = f"{count.solved:,} of {count.total:,} {count.noun}" + (f", ~{duration_text(left)} left" if left else "")
    goal = f"{target:g}%" if isinstance(target, float) else "-"
    return f"{number:3}  {status.state:8}{name[:23]:24}{iterations:>8}{measured:>10}{goal:>8}  {time}"


def trouble_text(number: int, status: Status) -> str:
    return f"job {number} is {status.state}: {status.error}\nTo carry on: pokertui jobs resume {number}"

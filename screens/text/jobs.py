"""A background job's progress in words."""

from pokertui.core.jobs.job import Status
from pokertui.core.jobs.queue_view import JobState
from pokertui.core.units import duration_text
from pokertui.screens.text.words import counted


def progress_text(state: JobState) -> str:
    """A sentence on how far the job has got, or why it failed."""
    status = state.status
    if status.error:
        return f"The solve is {status.state}: {status.error}"
    if status.count:
        return f"{'A review' if state.review else 'A flop report'}: {count_text(status)}."
    if status.state == "queued":
        return "Waiting for its turn."
    if not status.measurements:
        return status.notes[-1] if status.notes else "Starting the solver…" if not status.ended else "Stopped."
    last, left = status.measurements[-1], status.progress.seconds_left if status.progress and not status.ended else None
    reached = f"{last.percent_of_pot:.3g}% of the pot [measured] after {counted(last.iterations, 'iteration')}"
    return f"{reached}, with about {duration_text(left)} left." if left else f"{reached}."


def count_text(status: Status) -> str:
    """How much of a report or a review is done, such as `3 of 25 flops`, with failures and the time left."""
    if not (count := status.count):
        return "starting"
    left = f", about {duration_text(count.seconds_left)} left" if count.seconds_left and not status.ended else ""
    state = ", waiting for its turn" if status.state == "queued" else left
    state = ", watching for new hands" if status.is_idle and not status.ended else state
    failed = f", {count.failed:,} failed" if count.failed else ""
    return f"{count.solved:,} of {count.total:,} {count.noun}{failed}{state}"

"""A background job's progress in words."""

from pokertui.core.jobs.job import Status
from pokertui.core.jobs.queue_view import JobState
from pokertui.core.units import duration_text
from pokertui.screens.text.solve_report import stored_measure_name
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
    last, done = status.measurements[-1], "" if status.ended else f"It is {running_texts(state)[0]}. "
    name = stored_measure_name(state.order.spot) if state.order else "exploitability"
    iterations = counted(last.iterations, "iteration")
    return f"{done}Its {name} is {last.percent_of_pot:.3g}% of the pot [measured] after {iterations}."


def running_texts(state: JobState) -> list[str]:
    """How far a job that has not ended has got, in ever fewer words. A solve's share and time are forecasts."""
    status, progress, count = state.status, state.status.progress, state.status.count
    if state.review and status.is_idle:
        return ["watching for hands", "watching"]
    verb, share, left = "reviewing" if state.review else "solving", None, None
    if count and count.total:
        share, left = (count.solved + count.failed) / count.total, count.seconds_left
    elif progress and progress.expected_iterations:
        share, left = min(progress.iterations / progress.expected_iterations, 0.99), progress.seconds_left
    if share is None:
        return [verb]
    done = f"flop {count.solved:,} of {count.total:,}" if count and not state.review else f"{share:.0%} done"
    timed = [f"{verb}: {done}, about {duration_text(left)} left", f"{done}, {duration_text(left)} left"] if left else []
    return [*timed, f"{verb}: {done}", done.replace(" of ", "/").removeprefix("flop "), verb]


def count_text(status: Status) -> str:
    """How much of a report or a review is done, such as `3 of 25 flops`, with failures and the time left."""
    if not (count := status.count):
        return "starting"
    left = f", about {duration_text(count.seconds_left)} left" if count.seconds_left and not status.ended else ""
    state = ", waiting for its turn" if status.state == "queued" else left
    state = ", watching for new hands" if status.is_idle and not status.ended else state
    failed = f", {count.failed:,} failed" if count.failed else ""
    return f"{count.solved:,} of {count.total:,} {count.noun}{failed}{state}"

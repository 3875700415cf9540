"""Starting and continuing solves from the app. Each is a background job, so it outlives the app."""

from dataclasses import replace
from pathlib import Path

from pokertui.core.errors import PokerError
from pokertui.core.inputs.values import percentage
from pokertui.core.jobs import queue
from pokertui.core.jobs.job import Job
from pokertui.core.postflop.game.spot import Spot
from pokertui.core.postflop.solution.files import library_path
from pokertui.core.postflop.solution.header import Header
from pokertui.core.postflop.solving.checkpoint import find_resumable
from pokertui.core.postflop.solving.task import Settings, Task
from pokertui.core.postflop.spotfile.comparing import differing_keys
from pokertui.core.postflop.spotfile.keys import spot_from
from pokertui.core.postflop.storage import storage_like
from pokertui.core.system.samples import solved_samples


def start(spot: Spot, settings: Settings, threads: int) -> Job:
    """It saves to a new place in the library. No threads means every core."""
    return _submit(Task(spot, settings, library_path(spot, settings.name), threads or None))


def settings_like(header: Header, spot: Spot, name: str) -> Settings:
    """A small save is extended to the street of its last lock, which is what the solve is for."""
    keep = max([header.kept, *(len(spot.board + lock.cards) for lock in spot.locks)])
    return Settings(name, storage_like(header.storage), keep)


def tighter_target(text: str, reached: float) -> float:
    """A typed target in percent of the pot, which must be under the one reached."""
    if (target := percentage(0, 1e6)(text)) >= reached:
        raise PokerError(f"It is at {reached:.3g}% already. Give a lower target.")
    return target


def with_room(spot: Spot, target: float, iterations: int) -> Spot:
    """The limit on iterations is raised, so that the new target is what ends the solve."""
    return replace(spot, target_exploitability=target, max_iterations=max(spot.max_iterations, 4 * iterations))


def carry_on(path: Path, header: Header, target: float, threads: int) -> Job:
    """From the state beside the solution if there is one. A sample is solved afresh, into the library."""
    found = find_resumable(str(path))
    if differing_keys(found.spot, header.spot):
        raise PokerError(f"{found.state or path} now holds another spot's solve. Move or delete that file first.")
    spot = with_room(spot_from(found.spot), target, header.measurements[-1].iterations)
    if path in solved_samples().values():
        return start(spot, found.settings, threads)
    return _submit(Task(spot, found.settings, found.solution, threads or None, found.state))


def _submit(task: Task) -> Job:
    memory = queue.memory_for_a_job()
    return queue.submit(queue.checked(task, task.footprint(memory), memory, "This spot"))

"""How long a report will take and how much room it needs."""

from collections.abc import Callable

import msgspec

from pokertui.core.cards import Cards
from pokertui.core.postflop.engine.footprint import Footprint, footprint_of, footprint_within
from pokertui.core.postflop.game.spot import Spot
from pokertui.core.processes.subprocess_task import run_in_subprocess
from pokertui.core.reports.plan import Plan
from pokertui.core.reports.textures import texture_of
from pokertui.core.units import bytes_text, duration_text


class Estimate(msgspec.Struct):
    flops: int  # that are left to solve
    seconds: float | None  # None if there is not the memory for a trial now
    disk_bytes: int
    memory_bytes: int

    def __str__(self) -> str:
        time = "a time that is not known yet" if self.seconds is None else f"about {duration_text(self.seconds)}"
        return (
            f"{self.flops:,} to solve, in {time} on this machine. It needs about {bytes_text(self.disk_bytes)} of disk "
            f"and {bytes_text(self.memory_bytes)} of memory. [estimated]"
        )


def largest_flop(plan: Plan, threads: int) -> tuple[Spot, Footprint]:
    """The spot and footprint of the flop that needs most memory: a rainbow, unpaired one if the plan has any."""
    spot = spot_of(plan, ("rainbow", "unpaired"))
    return spot, footprint_of(spot, threads, plan.storage)


def fitted_to(plan: Plan, memory: int, threads: int) -> tuple[Plan, str | None]:
    """The plan in 16 bits if its largest flop fits only so, and then a note that says so."""
    footprint = footprint_within(memory, largest_flop(plan, threads)[0], threads, None)
    return msgspec.structs.replace(plan, storage=footprint.storage), footprint.halving_note


def spot_of(plan: Plan, kind: tuple[str, str]) -> Spot:
    """The plan's spot on a flop of this (suits, pairing) kind, or on any flop if none of that kind can be dealt."""
    return plan.any_spot(lambda flop: kind_of(flop) == kind)


def kind_of(flop: Cards) -> tuple[str, str]:
    """The flop's suits and pairing, such as ("two-tone", "paired"), which decide the size of its solve."""
    return texture_of(flop)["suits"], texture_of(flop)["pairing"]


async def estimate_in_subprocess(plan: Plan, threads: int, tell: Callable[[str | Estimate], None]) -> None:
    """Calls `tell` with each progress message, and at the end with the estimate."""
    await run_in_subprocess("pokertui.core.reports.trial", [], (plan, threads), str | Estimate, tell)

"""Choices between kernels that are made while compiling, by the types of their arguments."""

from collections.abc import Callable
from typing import Any

from numba.extending import overload

from pokertui.core.compiler.jit import OPTIONS
from pokertui.core.postflop.engine.kernels.tables import Measuring, Stage, Training

Job = Training | Measuring


def by_job(when_training: Callable[..., Any], when_measuring: Callable[..., Any]) -> Callable[..., Any]:
    """One of two kernels, chosen while compiling by the type of the first argument."""

    def either(job: Job, *rest: Any) -> None:
        raise TypeError("only compiled code can call this")

    def choose(job: Any, *rest: Any) -> Callable[..., Any]:
        chosen = when_training if job.instance_class is Training else when_measuring
        return lambda job, *rest: chosen(job, *rest)

    overload(either, jit_options=OPTIONS | {"forceinline": True}, strict=False)(choose)
    return either


def if_quotas(function: Callable[..., Any]) -> Callable[..., Any]:
    """A kernel of a job and a stage, which is left out while compiling for a spot that has no quotas."""

    def either(job: Job, stage: Stage, *rest: Any) -> None:
        raise TypeError("only compiled code can call this")

    def choose(job: Any, stage: Any, *rest: Any) -> Callable[..., Any]:
        if len(stage.types[Stage._fields.index("quotas")]):
            return lambda job, stage, *rest: function(job, stage, *rest)
        return lambda job, stage, *rest: None

    overload(either, jit_options=OPTIONS | {"forceinline": True}, strict=False)(choose)
    return either

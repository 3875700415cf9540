"""An action's weight at a decision: its positive regret, unless a lock fixes it."""

from pokertui.core.arrays import Ints
from pokertui.core.compiler.jit import unrolled
from pokertui.core.compiler.lanes import Lanes, fill, if_above, larger, load
from pokertui.core.postflop.engine.kernels.tables import ACTION, FREE, LOCK, TINY, Span


@unrolled
def is_locked(node: Ints, span: Span) -> bool:
    """Whether any hand is locked at this node on this board."""
    return bool(node[LOCK] >= 0 and span.lock_starts[node[LOCK]] >= 0)


@unrolled
def if_fixed(node: Ints, span: Span, at: int, then: Lanes, otherwise: Lanes) -> Lanes:
    """At a locked node, `then` for the hands whose share of an action is fixed. `at` indexes the regrets."""
    return if_above(_mix(node, span, at), fill(FREE), then, otherwise)


@unrolled
def weight(stored: Lanes, locked: bool, node: Ints, span: Span, at: int) -> Lanes:
    """Callers pass `locked` as a constant, so that the usual path has no trace of locks."""
    free = larger(stored, fill(TINY))
    return if_fixed(node, span, at, _mix(node, span, at), free) if locked else free


@unrolled
def _mix(node: Ints, span: Span, at: int) -> Lanes:
    return load(span.lock_mixes, span.lock_starts[node[LOCK]] + at - (span.regrets + node[ACTION] * span.width))

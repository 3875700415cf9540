"""The public Python interface, which docs/python.md describes. Nothing else in pokertui is public."""

from pokertui.core.system.supported import why_unsupported

if _reason := why_unsupported():
    raise ImportError(_reason)

from pokertui.core.api.postflop import open_solution, solve
from pokertui.core.api.preflop import solve_preflop
from pokertui.core.api.ranges import Range, equity
from pokertui.core.errors import PokerError

__all__ = ["PokerError", "Range", "equity", "open_solution", "solve", "solve_preflop"]

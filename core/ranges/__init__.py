"""Weighted ranges of the 1,326 combos, and their text."""

from pokertui.core.ranges.formatting import format_range
from pokertui.core.ranges.parsing import parse_range
from pokertui.core.ranges.weights import Range

__all__ = ["Range", "format_range", "parse_range"]

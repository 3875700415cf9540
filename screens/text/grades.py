"""How a grade is shown."""

from pokertui.core.grading.verdict import BEST, CORRECT, INACCURACY
from pokertui.screens.text.palette import Palette


def grade_style(palette: Palette, grade: str) -> str:
    return palette.good if grade in (BEST, CORRECT) else palette.accent if grade == INACCURACY else palette.bad

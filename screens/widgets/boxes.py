"""Containers that their children cover, and so need no drawing of their own."""

from textual.containers import Horizontal, Vertical


class Across(Horizontal):
    BLANK = True


class Down(Vertical):
    BLANK = True

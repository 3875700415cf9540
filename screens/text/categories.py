"""The names of the ladder's rungs and the draws, as they are shown."""

from collections.abc import Iterable

from pokertui.core.categories.ladder import CATEGORIES

_TITLES = {"open_ended": "open-ended", "backdoor_flush_draw": "backdoor flush"}
_SHORT = {"straight_flush": "str. flush", "backdoor_flush_draw": "backdoor FD", "plays_the_board": "plays board"}


def category_title(name: str, width: int = 99) -> str:
    """A category's name as it is shown, in a shorter form if it has one and would not fit the width."""
    title = _TITLES.get(name, name.replace("_", " "))
    return title if len(title) <= width else _SHORT.get(name, title)


def categories_text(names: Iterable[str]) -> str:
    return ", ".join(category_title(name) for name in sorted(names, key=CATEGORIES.index))

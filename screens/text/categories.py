"""The names of the ladder's rungs and the draws, as they are shown."""

from collections.abc import Iterable

from pokertui.core.categories.filters import HandFilter, is_category
from pokertui.core.categories.ladder import EVERY_CATEGORY, PARENT_OF

_TITLES = {
    "open_ended": "open-ended",
    "backdoor_flush_draw": "backdoor flush",
    "backdoor_straight_draw": "backdoor straight",
    "top_pair_top_kicker": "top pair, top kicker",
    "top_pair_good_kicker": "top pair, good kicker",
    "top_pair_weak_kicker": "top pair, weak kicker",
}
_SHORT = {
    "straight_flush": "str. flush",
    "backdoor_flush_draw": "backdoor FD",
    "backdoor_straight_draw": "backdoor SD",
    "plays_the_board": "plays board",
}
# In a list, under the category that they divide: in full, and in short.
_BENEATH = {
    "top_pair_top_kicker": ("top kicker", "top kicker"),
    "top_pair_good_kicker": ("good kicker", "good kick."),
    "top_pair_weak_kicker": ("weak kicker", "weak kick."),
    "small_pocket_pair": ("small pocket", "pocket"),
    "two_overcards": ("two overcards", "overcards"),
    "nut_combo_draw": ("to the nuts", "nut"),
    "other_combo_draw": ("other", "other"),
    "nut_flush_draw": ("to the nuts", "nut"),
    "other_flush_draw": ("other", "other"),
    "double_backdoor": ("with straight", "+ straight"),
    "backdoor_flush_only": ("flush only", "flush only"),
}


def category_title(name: str, width: int = 99) -> str:
    """A category's name as it is shown, in a shorter form if it has one and would not fit the width."""
    title = _TITLES.get(name, name.replace("_", " "))
    return title if len(title) <= width else _SHORT.get(name, title)


def listed_title(name: str, width: int = 99) -> str:
    """The same in a list, where a finer category is indented under the one that it divides."""
    if name not in PARENT_OF:
        return category_title(name, width)
    full, short = _BENEATH.get(name, (category_title(name),) * 2)
    return f"  {full}" if width >= 15 else f" {short}"


def categories_text(names: Iterable[str], suits: str = "") -> str:
    """Some categories, and the suit pattern that they are cut down to."""
    listed = ", ".join(category_title(name) for name in sorted(names, key=EVERY_CATEGORY.index))
    return "; ".join(filter(None, [listed, suits.replace("_", " ")]))


def filter_text(chosen: HandFilter) -> str:
    """A filter as it is shown. It reads back as the same one."""
    terms = (
        term._replace(traits=tuple(each.replace("_", " ") if is_category(each) else each for each in term.traits))
        for term in chosen.terms
    )
    return ", ".join(map(str, terms))

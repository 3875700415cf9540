"""The help for a page, made from its bindings and grouped by what they are for."""

from collections.abc import Iterator

from rich.text import Text

from pokertui.screens.base.dialogs.notice import Notice
from pokertui.screens.base.keys import Hint, hints
from pokertui.screens.base.page import Page
from pokertui.screens.base.top_bar import SECTIONS
from pokertui.screens.text.words import fitted, heading, wrapped

_KEYS, _COLUMN = 15, 72
_OTHER = "Choose and look"
# The ids of a page's own keys, by task. Any that is not here is under `_OTHER`.
_TASKS = {
    "Play the hand": "fold call bet pick_1 back line runouts previous next",
    "Move about": "up down left right page_up page_down first last find close",
    _OTHER: "",
    "Change and solve": "edit presets board dead more less mix lock locks every branch solve stop undo delete clear",
    "Practise and review": "train history import tag note",
    "Copy and save": "copy link export save save_as analyse",
}
_TASK_OF = {name: task for task, names in _TASKS.items() for name in names.split()}


def help_for(page: Page) -> Notice:
    colours, groups = page.colours, {title: list[Hint]() for title in (*_TASKS, "Go to a section", "Anywhere")}
    for hint in hints(page, page.shell.preferences.keys):
        groups[_task_of(hint, plays=bool(page.choices))].append(hint)

    def line(hint: Hint, width: int) -> Text:
        keys = hint.all_keys if len(hint.all_keys) < _KEYS else hint.brief_keys
        return fitted(Text.assemble((f"{keys:{_KEYS - 1}} ", f"bold {colours.accent}"), hint.meaning), width)

    def lines(width: int) -> Iterator[Text]:
        yield from wrapped(page.help_text, width)
        across = max(width // _COLUMN, 1)
        for title in filter(groups.get, groups):
            yield Text()
            yield heading(colours, title, width)
            keys = [line(hint, width // across) for hint in groups[title]]
            rows = -(-len(keys) // across)
            yield from (Text().join(keys[row::rows]) for row in range(rows))

    return Notice("Help", lines, width=2 * _COLUMN + 4 if page.size.width >= 2 * _COLUMN + 4 else _COLUMN + 8)


def _task_of(hint: Hint, *, plays: bool) -> str:
    """On a page that plays no hand, the keys for that have other uses."""
    if hint.is_global:
        return "Go to a section" if hint.name in (*SECTIONS, "section_before") else "Anywhere"
    task = _TASK_OF.get(hint.name, _OTHER)
    return _OTHER if task == "Play the hand" and not plays else task

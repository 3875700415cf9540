"""The help for a page, made from its bindings."""

from collections.abc import Iterator

from rich.text import Text

from pokertui.screens.base.dialogs.notice import Notice
from pokertui.screens.base.keys import Hint, hints
from pokertui.screens.base.page import Page
from pokertui.screens.text.words import fitted, heading, wrapped

_KEYS, _COLUMN = 15, 72


def help_for(page: Page) -> Notice:
    found, colours = list(hints(page, page.shell.preferences.keys)), page.colours

    def line(hint: Hint, width: int) -> Text:
        keys = hint.all_keys if len(hint.all_keys) < _KEYS else hint.brief_keys
        return fitted(Text.assemble((f"{keys:{_KEYS - 1}} ", f"bold {colours.accent}"), hint.meaning), width)

    def lines(width: int) -> Iterator[Text]:
        yield from wrapped(page.help_text, width)
        across = max(width // _COLUMN, 1)
        for title, is_global in [("On this page", False), ("Everywhere", True)]:
            yield Text()
            yield heading(colours, title, width)
            keys = [line(hint, width // across) for hint in found if hint.is_global == is_global]
            rows = -(-len(keys) // across)
            yield from (Text().join(keys[row::rows]) for row in range(rows))

    return Notice("Help", lines, width=2 * _COLUMN + 4 if page.size.width >= 2 * _COLUMN + 4 else _COLUMN + 8)

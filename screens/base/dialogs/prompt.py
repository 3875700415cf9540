"""A question with a typed answer. An answer that is refused stays, with the reason beneath it."""

from collections.abc import Awaitable, Callable
from itertools import takewhile
from operator import eq
from typing import Generic, TypeVar

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from pokertui.core.errors import PokerError, printable
from pokertui.screens.base.dialogs.dialog import Dialog
from pokertui.screens.widgets.field import Field

T = TypeVar("T")


class Prompt(Dialog, Generic[T]):
    def __init__(
        self,
        title: str,
        advice: str,
        read: Callable[[str], T],
        then: Callable[[T], Awaitable[object] | None],
        value: str = "",
        *,
        holds_amounts: bool = False,
    ) -> None:
        """`read` may refuse the text. `then` is given what it returns, once the box has closed."""
        super().__init__(title, "enter accept  esc cancel")
        self._read, self._then, self._offered = read, then, value
        self._advice, self._field = Static(Content(printable(advice)), classes="advice"), Field(value)
        self._field.holds_amounts = holds_amounts

    def body(self) -> ComposeResult:
        yield self._field
        yield self._advice

    async def begin(self) -> None:
        self.set_focus(self._field)
        self._field.select_all()

    async def action_select(self) -> None:
        # A path may have bytes that cannot be shown. As much of it as is left as it was offered keeps them.
        typed = self._field.value
        same = len(list(takewhile(bool, map(eq, typed, printable(self._offered)))))
        kept = (
            old if "\udc80" <= old <= "\udcff" else new for old, new in zip(self._offered[:same], typed, strict=False)
        )
        try:
            answer = self._read("".join(kept) + typed[same:])
        except PokerError as error:
            self._advice.update(Content(printable(str(error))))
            self._advice.add_class("-wrong")
            return
        await self.action_close()
        if (callback := self._then(answer)) is not None:
            await callback

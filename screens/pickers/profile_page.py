"""A player profile as a table: it is looked over, changed and saved here."""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from pokertui.core.errors import PokerError
from pokertui.core.inputs.values import percentage
from pokertui.core.postflop.game.profiles import TENDENCIES, Profile
from pokertui.core.postflop.game.spot import FLOP, STREET_NAMES
from pokertui.core.postflop.spotfile.profiles import new_profile_name, save_profile, saved_profiles, shipped_profiles
from pokertui.screens.base.dialogs.menu import Choice
from pokertui.screens.base.dialogs.notice import Confirm
from pokertui.screens.base.dialogs.prompt import Prompt
from pokertui.screens.base.keys import key, scrolling
from pokertui.screens.base.page import Page
from pokertui.screens.text.locks import TENDENCY_ADVICE, TENDENCY_TITLES, tendency_text
from pokertui.screens.text.words import wrapped
from pokertui.screens.widgets.pane import Lines, Pane
from pokertui.screens.widgets.rows import Rows

_CELL = 17


def profile_choices(take: Callable[[Profile], Awaitable[None]], prefix: str = "") -> list[Choice]:
    """The saved ones, and then those that ship."""
    known = [
        *((each, "saved") for each in saved_profiles().values()),
        *((each, "") for each in shipped_profiles().values()),
    ]
    return [
        Choice(prefix + each.name, partial(take, each), "from played hands" if each.samples else remark)
        for each, remark in known
    ]


class ProfilePage(Page):
    HELP = (
        "Each figure is how often the player does that, wherever in a tree it comes up. The solver chooses his hands, "
        "and all that is left as a dot. In a profile from played hands, the sample follows each figure, and a "
        "tendency with too small a sample is left as a dot."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *scrolling(""),
        key("left", "", "Move between the streets", "shift(-1)"),
        key("right", "", "Move between the streets", "shift(1)"),
        key("select", "type", "Type this frequency"),
        key("delete", "free", "Leave this to the solver"),
        key("solve", "use", "Use this profile in the next solve"),
        key("save", "save", "Save the profile by name"),
        key("close", "close"),
    ]

    def __init__(self, profile: Profile, use: Callable[[Profile], Awaitable[None]] | None = None) -> None:
        super().__init__()
        self._profile = self._safe = profile
        self._use, self._street = use, FLOP
        self.rows = self._list = Rows[str](self._row, self.redraw, header=self._header, id="list", title="")
        self._list.items = TENDENCIES
        self._advice = Pane(self._advice_lines, id="advice", title="")

    def body(self) -> ComposeResult:
        yield self._list
        yield self._advice

    def fit(self, width: int, height: int) -> None:
        self._list.styles.height = len(TENDENCIES) + 3

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "solve" or bool(self._use)

    @property
    def unsaved(self) -> str:
        return "the changes to this profile" if self._profile != self._safe else ""

    @property
    def _key(self) -> tuple[int, str]:
        return self._street, self._list.current or TENDENCIES[0]

    def update(self) -> None:
        self._list.caption(
            f"Profile · {self._profile.name}", "heads-up pots in your hands" if self._profile.samples else ""
        )
        self._advice.caption(f"{STREET_NAMES[self._street].capitalize()}: {TENDENCY_TITLES[self._key[1]].strip()}")

    def _header(self, width: int) -> Iterator[Text]:
        yield Text(" " * 19 + "".join(f"{name:>5}".ljust(_CELL) for name in STREET_NAMES.values()), self.colours.faint)

    def _row(self, name: str, width: int) -> Text:
        line = Text(f"{TENDENCY_TITLES[name]:19}")
        for street in STREET_NAMES:
            text = tendency_text(self._profile, street, name).ljust(_CELL)
            line.append(text[:6], self.colours.cursor if (street, name) == self._key else "").append(
                text[6:], self.colours.faint
            )
        return line

    def _advice_lines(self, width: int, height: int) -> Lines:
        yield from wrapped(TENDENCY_ADVICE[self._key[1]], width)
        if not self._use:
            yield Text()
            advice = (
                f"{self.key('save')} saves it. In the inspector, {self.key('presets')} then has a player play as it."
            )
            yield from wrapped(advice, width, self.colours.faint)

    def _set(self, share: float | None) -> None:
        self._profile = self._profile.with_tendency(*self._key, share)
        self.redraw()

    def action_shift(self, by: int) -> None:
        self._street = FLOP + (self._street - FLOP + by) % len(STREET_NAMES)
        self.redraw()

    def action_delete(self) -> None:
        self._set(None)

    async def action_select(self) -> None:
        def read(text: str) -> float | None:
            if not text.strip():
                return None
            if 0 < (percent := percentage(0, 100)(text)) < 1 and "%" not in text:
                raise PokerError(f"That has two readings. Write {100 * percent:g}, or {percent:g}%.")
            return percent / 100

        now = self._profile.tendencies.get(self._key)
        advice = "A percentage. Leave it empty, and the solver chooses."
        await self.app.push_screen(
            Prompt("How often", advice, read, self._set, "" if now is None else f"{100 * now:g}")
        )

    async def action_solve(self) -> None:
        if not self._profile.tendencies:
            raise PokerError(f"A profile needs at least one tendency. {self.key('select')} types one.")
        if self._use:
            await self.app.pop_screen()
            await self._use(self._profile)

    async def action_save(self) -> None:
        async def store(name: str) -> None:
            save_profile(name, self._profile)
            self._profile = self._safe = replace(self._profile, name=name)
            self.notify(f"Saved the profile {name}.")
            self.redraw()

        async def store_or_ask(name: str) -> None:
            question = Confirm("Replace", f"Replace the saved profile {name}?", partial(store, name))
            await (self.app.push_screen(question) if name in saved_profiles() else store(name))

        advice = "A name to find it by, in any spot or report."
        await self.app.push_screen(
            Prompt("Save the profile", advice, new_profile_name, store_or_ask, self._profile.name)
        )

"""The trainer's filters."""

from collections.abc import Callable
from pathlib import Path
from typing import ClassVar

from msgspec.structs import replace
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from pokertui.core.postflop.solution.library import spot_name
from pokertui.core.preflop.presets import MAX_DEPTH
from pokertui.core.preflop.solution.wording import table_name
from pokertui.core.preflop.spotfile.keys import spot_from
from pokertui.core.pushfold.sheet import depth_range
from pokertui.core.pushfold.table import MAX_SEATS
from pokertui.core.ranges.choosing import chosen_hands
from pokertui.core.tournament.payouts import check_ladder
from pokertui.core.tournament.structure import structure_of
from pokertui.core.training.filters import CHOICES, LIBRARY, OWN_TABLE, THIS_NODE, TRAINERS, Filters
from pokertui.core.training.formats import FORMATS
from pokertui.screens.base.dialogs.prompt import Prompt
from pokertui.screens.base.keys import key, scrolling
from pokertui.screens.base.page import Page
from pokertui.screens.text.icm import payouts_advice
from pokertui.screens.text.pushfold import stakes_text
from pokertui.screens.text.words import fitted
from pokertui.screens.widgets.rows import Caption, Rows

_DESCRIPTIONS = {
    "trainer": "",
    "as_dealt": "real decisions, or obvious ones too",
    "rolls": "to play mixed hands by",
    "game": "",
    "equal_stacks": "what the other seats have",
    "facing": "such as facing a barrel",
    "leak": "one finding, from the Review page",
    "is_demo": "whose leaks",
    "close_only": "where the best two actions are near",
    "table": "from the Push/fold or the ICM page",
    "players": "at the table",
    "stacks": "yours, in big blinds, such as 10 or 8-15",
    "antes": "",
    "payouts": "for ICM",
    "preflop_table": "from the Preflop page",
    "format": "",
    "depths": "big blinds, such as 40 or 20-60",
    "situation": "what you face",
    "position": "",
    "kind": "first in, or facing an all-in",
    "solution": "chosen from the trainer",
    "line": "where hands start, from the inspector",
    "textures": "of a report's flops, from its page",
    "seat": "",
    "street": "this node is where hands start",
    "hand": "one combo or hand, or any range",
    "plays_on": "after your answer",
}
_TITLES = {
    "preflop_table": "table",
    "is_demo": "hands",
    "close_only": "close",
    "plays_on": "play",
    "as_dealt": "hands",
    "rolls": "mixing",
    "game": "format",
    "equal_stacks": "others",
    "facing": "situation",
}  # where they differ from the filter's name
_LABELS: dict[str, dict[object, str]] = {
    "is_demo": {False: "yours", True: "demo"},
    "trainer": dict[object, str](TRAINERS.items()),
    "format": {name: each.title for name, each in FORMATS.items()},
    "game": {OWN_TABLE: "set below"} | {name: each.title for name, each in FORMATS.items()},
    "as_dealt": {False: "worth asking about", True: "as they are dealt"},
    "rolls": {False: "no random number", True: "a random number"},
    "equal_stacks": {False: "any stacks", True: "your stack"},
    "antes": {"big_blind": "big-blind ante", "each": "0.125 each"},
    "street": {THIS_NODE: "this node"},
    "close_only": {False: "any", True: "close only"},
    "plays_on": {False: "one decision", True: "the whole hand"},
}


def filters_text(filters: Filters, name: str) -> str:
    """The value of the named filter as it is shown. It may be empty if the filter is not set."""
    texts = {
        "table": stakes_text(filters.table) if filters.table else "",
        "preflop_table": table_name(spot_from(filters.preflop_table)) if filters.preflop_table else "",
        "depths": "-".join(map(str, dict.fromkeys(filters.depths or ()))),
        "stacks": "-".join(map(str, dict.fromkeys(filters.stacks))),
        "payouts": ", ".join(f"{prize:.12g}" for prize in filters.payouts),
        "textures": ", ".join(filters.textures),
        "solution": "the whole library" if filters.solution == LIBRARY else spot_name(Path(filters.solution)),
        "leak": filters.finding_name,
    }
    if name in texts:
        return texts[name]
    value = getattr(filters, name)
    return _LABELS.get(name, {}).get(value, str(value))


def _depths(text: str) -> tuple[int, int] | None:
    return depth_range(text, 2, MAX_DEPTH) if text.strip() else None


class Options(Page):
    HELP = "These apply from the next hand, and are remembered."
    BINDINGS: ClassVar[list[BindingType]] = [
        *scrolling(),
        key("left", "change", "The previous or the next choice", "shift(-1)"),
        key("right", "change", "The previous or the next choice", "shift(1)"),
        key("select", "type", "Type this filter, or take its next choice"),
        key("delete", "default", "Go back to the default"),
        key("close", "train", "Back to training"),
    ]

    def __init__(self, filters: Filters, take: Callable[[Filters], None]) -> None:
        super().__init__()
        self._filters, self._take = filters, take
        self.rows = self._list = Rows[str](self._row, id="list", title="Filters")

    def body(self) -> ComposeResult:
        yield self._list

    def update(self) -> None:
        filters = self._filters
        own = [
            "solution",
            "line",
            *["textures"] * bool(filters.textures),
            "seat",
            "street",
            "facing",
            "hand",
            "plays_on",
        ]
        if filters.trainer == "pushfold":
            game = ["game", *["players", "antes", "payouts"] * (filters.game == OWN_TABLE), "stacks", "equal_stacks"]
            own = [*(["table"] if filters.table else game), "position", "kind"]
        elif filters.trainer in ("preflop", "hand"):
            tables = ["preflop_table"] if filters.preflop_table else ["format", "depths", "equal_stacks"]
            own = [*tables, "position", "situation", "hand", *["plays_on"] * (filters.trainer == "preflop")]
        own = {"leaks": ["leak", "is_demo"], "mistakes": []}.get(filters.trainer, ["as_dealt", "close_only", *own])
        self._list.fill(["trainer", "rolls", *[Caption(TRAINERS[filters.trainer])] * bool(own), *own])

    def _row(self, name: str, width: int) -> Text:
        empty = {"payouts": "chips", "solution": "the open one", "line": "root", "depths": "all that are solved"}.get(
            name, "any"
        )
        value = fitted(filters_text(self._filters, name) or empty, 27, self.colours.accent)
        return Text.assemble(f"{_TITLES.get(name, name):10}", value, (_DESCRIPTIONS[name], self.colours.faint))

    def _set(self, name: str, value: object) -> None:
        cleared: dict[str, dict[str, object]] = {"solution": {"line": ""}, "leak": {"habit": None}}
        self._filters = replace(self._filters, **{name: value}, **cleared.get(name, {}))
        self._take(self._filters)
        self.redraw()

    def action_shift(self, by: int) -> None:
        if values := CHOICES.get(name := self._list.current or ""):
            self._set(name, values[(values.index(getattr(self._filters, name)) + by) % len(values)])

    def action_delete(self) -> None:
        if name := self._list.current:
            self._set(name, getattr(Filters(), name))

    async def action_select(self) -> None:
        def ladder(text: str) -> tuple[float, ...]:
            if found := structure_of(text).payouts if text.strip() else ():
                check_ladder(found, MAX_SEATS)
            return found

        def hand(text: str) -> str:
            chosen_hands(text.strip() or "random")
            return text.strip()

        readers: dict[str, tuple[Callable[[str], object], str]] = {
            "stacks": (depth_range, "Big blinds, such as 10 or 8-15."),
            "depths": (_depths, "Big blinds, such as 40 or 20-60. One that is not solved yet is solved first."),
            "payouts": (ladder, payouts_advice()),
            "hand": (hand, "AhKh, AKs or any range. Empty is every hand."),
        }
        if (name := self._list.current or "") in readers:
            (read, advice), now = readers[name], filters_text(self._filters, name)
            await self.app.push_screen(
                Prompt(
                    name.title(),
                    advice,
                    read,
                    lambda value: self._set(name, value),
                    now,
                    holds_amounts=name == "payouts",
                )
            )
        else:
            self.action_shift(1)

"""The keys of a spot file as the fields of a form: their names, their advice, and their text."""

import math
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Literal, NamedTuple

from pokertui.core.errors import PokerError
from pokertui.core.inputs.amounts import amounts
from pokertui.core.inputs.tomledit import Key, written
from pokertui.core.inputs.tomlfile import parse_toml
from pokertui.core.postflop.game.spot import (
    ALL_IN_RULES,
    ONE_SIDED,
    OOP,
    STREET_NAMES,
    USUAL_SCHEDULE,
    WAGERS,
    Schedule,
    Spot,
)
from pokertui.core.tournament.payouts import ladder_text, typed_ladder

Kind = Literal["text", "board", "range", "number", "numbers", "ladder", "names", "sizes", "line", "toml", "choice"]
OPTIONS = "Options"  # the first part of a key that is the solve's. A file's keys are taken in lower case


class Field(NamedTuple):
    key: Key
    label: str
    kind: Kind
    advice: str
    default: str = ""  # what holds while it is empty
    choices: tuple[str, ...] = ()

    @property
    def holds_amounts(self) -> bool:
        return self.kind in ("numbers", "ladder")

    def text(self, value: object) -> str:
        if value is None:
            return ""
        if self.kind == "sizes" and isinstance(value, Mapping) and isinstance(value.get("percents", []), list):
            all_in = ["a"] if value.get("allin") is True else []
            value = [*value.get("percents", []), *all_in]
        if self.kind == "ladder" and isinstance(value, list) and all(type(each) in (int, float) for each in value):
            return ladder_text(value)
        if isinstance(value, list) and self.kind != "toml":
            value = (" " if self.kind == "board" else ", ").join(map(self.text, value))
        if isinstance(value, str):
            return " ".join(value.split()) or {"sizes": "none", "line": "root"}.get(self.kind, "")
        return str(_number(str(value))) if isinstance(value, float) else written(value)

    def value(self, text: str) -> object:
        """Text that is not of the field's kind is kept as it is, for the spot's reader to refuse."""
        if not (text := text.strip()):
            return None
        if (self.kind, text.lower()) in (("sizes", "none"), ("line", "root")):
            return ""
        with suppress(PokerError):
            if self.kind == "ladder" and re.fullmatch(r"[\d\s,.\[\]]+", text):  # anything else says more as text
                return [_number(str(each)) for each in typed_ladder(text.strip("[]"))]
            if self.kind == "numbers":
                return [_number(str(each)) for each in amounts(text.strip("[]"))]
            if self.kind == "toml":
                return parse_toml(f"value = {text if text[0] in '[{' else f'[{text}]'}")["value"]
        if self.kind == "names":
            return [name.strip() for name in text.split(",")] if "," in text else text.split()
        if self.kind == "number":
            return _number(text)
        return {"true": True, "false": False}.get(text, text) if self.choices else text


def _number(text: str) -> float | str:
    if re.fullmatch(r"-?\d*\.?\d+(e[-+]?\d+)?", text) and math.isfinite(number := float(text)):
        return int(number) if number.is_integer() and abs(number) < 1e15 else number
    return text


def _field(key: str, label: str, kind: Kind, advice: str, default: object = "", *choices: str) -> Field:
    shown = f"{default:g}" if isinstance(default, float) else str(default)
    return Field(tuple(key.split(".")), label, kind, advice, shown, choices)


_RANGE = "Any notation: 22+,AJs+,KQo:0.5 or [50]TT[/50] or 22%. Pasting replaces it."
_SIZES = {
    "bet": "Percent of the pot, 20c for chips, e for geometric, a for all-in. As in: 33, 75, a.",
    "raise": "Percent of the pot after a call, 2.5x, 20c, e or a. As in: 3x, a.",
    "reraise": "Any raise after the first. Empty follows the raise sizes, and none allows no reraise.",
    "barrel": "A bet by whoever bet or raised last on the street before. Empty follows the bet sizes.",
    "probe": "OOP's bet after a street was checked through. Empty follows the bet sizes.",
    "delayed": "IP's bet after a street was checked through. Empty follows the bet sizes.",
    "donk": "OOP's lead into the last street's aggressor. With none, OOP must check.",
}
_SHORTCUT = "Left empty, it is {:g}, or 0 once another field here is set."
_OPTIMISM = "How far the solver looks ahead. " + _SHORTCUT.format(USUAL_SCHEDULE.optimism)
_WARM_UP = "Iterations on fewer rivers. " + _SHORTCUT.format(USUAL_SCHEDULE.warm_up)
_SCHEDULE = "How discounted CFR forgets. The defaults suit nearly every spot."
GAME = (
    _field("name", "Name", "text", "A title to display."),
    _field("board", "Board", "board", "Three to five cards, such as Qs Jh 2h."),
    _field("oop_range", "OOP range", "range", _RANGE),
    _field("ip_range", "IP range", "range", _RANGE),
    _field("starting_pot", "Pot", "number", "Chips in the middle."),
    _field("effective_stack", "Stack", "number", "The effective stack behind."),
)
# A row for each street and wager: both players' sizes, then OOP's own and IP's own.
SIZES = tuple(
    tuple(
        _field(f"sizings.{seat}{street}.{wager}", f"{street.title()} {wager}", "sizes", _SIZES[wager] + own)
        for seat, own in [("", ""), *((each, " Empty follows both; none takes them away.") for each in ("oop.", "ip."))]
        if seat != "ip." or ONE_SIDED.get(wager) != OOP
    )
    for street in STREET_NAMES.values()
    for wager in WAGERS
)
SECTIONS = {
    "Tree": (
        _field(
            "allin_threshold",
            "All-in from",
            "number",
            "A size of this percent of the chips behind, or more, is all-in.",
            Spot.allin_threshold,
        ),
        _field(
            "allin_rule",
            "Counted on",
            "choice",
            "That percent is of the chips behind, or invested of the starting stack, as in PioSOLVER.",
            Spot.allin_rule,
            *ALL_IN_RULES,
        ),
        _field("bet_unit", "Round to", "number", "Sizes are rounded to this many chips.", Spot.bet_unit / 100),
        _field(
            "merge_within",
            "Merge within",
            "number",
            "A size is dropped if a larger one is within this percent, counting the pot in both.",
            Spot.merge_within,
        ),
        _field("raise_cap", "Raise cap", "number", "Raises on one street, by both players together.", Spot.raise_cap),
        _field("lines", "Listed lines", "toml", 'In place of sizes, a whole tree as totals: "0 12 38", "12 12 31".'),
        _field("rake.percent", "Rake %", "number", "Percent of the matched pot.", 0),
        _field("rake.cap", "Rake cap", "number", "In chips. 0 is no cap.", 0),
    ),
    "Solve": (
        _field(
            "target_exploitability",
            "Target %",
            "number",
            "Both players' gains, in percent of the pot: twice PioSOLVER's figure.",
            Spot.target_exploitability,
        ),
        _field("max_iterations", "Iterations", "number", "Where to stop, even above the target.", Spot.max_iterations),
        _field(
            f"{OPTIONS}.storage",
            "Storage",
            "choice",
            "i16 halves the memory, and auto takes it if f32 would not fit. This is not saved in the file.",
            "auto",
            "auto",
            "f32",
            "i16",
        ),
        _field(
            f"{OPTIONS}.keep",
            "Save up to",
            "choice",
            "Later streets are solved again on request. This is not saved in the file.",
            "river",
            "river",
            "turn",
            "flop",
        ),
    ),
    "Tournament": (
        _field(
            "tournament.payouts",
            "Payouts",
            "ladder",
            "Prizes from first place down, such as 50, 30, 20 or 1: 900, 2-4: 300, or a structure's name.",
        ),
        _field("tournament.stacks", "Stacks", "numbers", "Every seat's chips behind, such as 20, 32, 45, 12."),
        _field("tournament.seats", "Seats", "numbers", "OOP's and IP's seats, counting from 0, such as 0, 1."),
        _field("tournament.prize_pool", "Prize pool", "number", "For payouts in percent, if there are bounties."),
        _field("tournament.bounties", "Bounties", "numbers", "The whole bounty on each seat's head, in money."),
        _field("tournament.bounty_cash", "Paid in cash", "number", "The part of a bounty. 1 is a plain one.", 0.5),
        _field("tournament.other_players", "Other players", "number", "How many play at the other tables."),
        _field("tournament.other_chips", "Their chips", "number", "All of them together."),
        _field("tournament.other_stacks", "Their stacks", "numbers", "Or else every stack at the other tables."),
        _field(
            "tournament.other_bounties", "Their heads", "number", "Their bounties together.", "the table's average each"
        ),
    ),
    "Player profiles": tuple(
        _field(f"profiles.{seat}", f"{seat.upper()} plays as", "toml", "A profile's name, such as nit.", "the solver")
        for seat in ("oop", "ip")
    ),
    "Table, for display only": (
        _field("table.positions", "Positions", "names", "OOP's and IP's, such as BB, BTN."),
        _field("table.preflop_action", "Preflop", "text", "How the hand got here."),
        _field("table.line", "Line played", "text", "The solution opens here, such as check,bet:33."),
        _field("table.hand", "Hand held", "text", "The solution opens on this combo, such as AhKh."),
        _field("table.starting_stacks", "Began with", "numbers", "OOP's and IP's stacks before the hand."),
        _field("table.big_blind", "Big blind", "number", "In chips. The trainer then shows big blinds."),
        _field("table.vpip", "VPIP", "numbers", "OOP's and IP's."),
        _field("table.pfr", "PFR", "numbers", "OOP's and IP's."),
        _field("table.tree_info", "Tree info", "toml", "Lines that a PioSOLVER client stored with the tree."),
    ),
    "Algorithm": (
        *(
            _field(name, name.title(), "number", _SCHEDULE, getattr(Schedule, name))
            for name in ("alpha", "beta", "gamma", "blend")
        ),
        _field("regret_floor", "Regret floor", "choice", _SCHEDULE, "false", "false", "true"),
        _field("optimism", "Optimism", "number", _OPTIMISM, "auto"),
        _field("warm_up", "Warm-up", "number", _WARM_UP, "auto"),
    ),
}


def edit_fields(index: int) -> tuple[Field, ...]:
    return (
        Field(("edits", index, "line"), "Line", "line", "The node to edit, such as check,bet:50,call,* or root."),
        Field(("edits", index, "sizes"), "Sizes", "sizes", "These replace the node's sizes, and none leaves it none."),
        Field(("edits", index, "remove"), "Remove", "text", "Actions to take away, such as bet:33, allin or check."),
        Field(("edits", index, "add"), "Add", "sizes", "Sizes to add, such as 125, a."),
    )


def lock_fields(index: int) -> tuple[Field, ...]:
    return (
        Field(
            ("locks", index, "line"),
            "Line",
            "line",
            "The node to lock, such as check,bet:50, or root. * is every card.",
        ),
        Field(("locks", index, "freqs"), "Frequencies", "toml", "One mix for all its hands: 1, 0 or { fold = 1 }."),
        Field(("locks", index, "strategy"), "By hand", "toml", 'Or a mix for each: { "AA" = [0, 1], "72o" = [1, 0] }.'),
        Field(("locks", index, "overall"), "Overall", "toml", "Or how often, by any hands: { fold = 0.6, raise = 0 }."),
        Field(("locks", index, "categories"), "Categories", "text", "Only these, such as top_pair, flush_draw.", "all"),
        Field(("locks", index, "hands"), "Only hands", "range", "The rest of the range stays free.", "all"),
        Field(("locks", index, "player"), "Player", "number", "A check on the line: 0 for OOP, 1 for IP."),
    )

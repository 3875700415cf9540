"""The drill-down: every combo of the range, with its strategy, its EV for each action and its blocker scores."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import ClassVar

import numpy as np
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from pokertui.core.arrays import Doubles
from pokertui.core.inspector.blockers import Blocking, blockings
from pokertui.core.inspector.links import Link
from pokertui.core.inspector.overlays import BLUFF_EQUITY, bluff_gains
from pokertui.core.ranges.classes import CELL_NAMES, CELL_OF
from pokertui.screens.base.dialogs.menu import Choice, Menu
from pokertui.screens.base.keys import acting, digits, key, scrolling
from pokertui.screens.inspector.panels import action_lines, ev_cells
from pokertui.screens.inspector.playing_page import PlayingPage
from pokertui.screens.inspector.study_page import LINKING, STEPPING
from pokertui.screens.text.bars import mix_bar
from pokertui.screens.text.categories import categories_text
from pokertui.screens.text.words import (
    action_name,
    chips,
    combo_text,
    fitted,
    percent,
    points,
    spread,
    weight_text,
    wrapped,
)
from pokertui.screens.widgets.boxes import Across
from pokertui.screens.widgets.pane import Lines, Pane
from pokertui.screens.widgets.rows import Caption, Rows

_BY_HAND, _BLUFFS = "hand", "gain from bluffing"
# Columns: the first four figures, one action's two, one blocker score, and the gain from bluffing.
_FIXED, _ACTION, _BLOCKER, _GAIN = 27, 13, 12, 8


class Combos(PlayingPage):
    VIEW = "combos"
    HELP = (
        "Under each action are its frequency and its EV, with the best in bold. A blocker score is how many points "
        "more often the opponent takes an action when you hold this combo, than over all of their range."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *scrolling("combo"),
        key("left", "next", "The next hand, or when ranked, the next ranking", "shift(-1)"),
        key("right", "next", "The next hand, or when ranked, the next ranking", "shift(1)"),
        key("view", "rank", "Rank the range by any figure, or find the best bluffs"),
        key("blockers", "blockers", "Rank by blocker effect, or by hand again"),
        *acting(shown=False),
        *digits("play", "Play an action"),
        key("close", "close"),
        key("back", "back"),
        key("runouts", "runout", "This combo on every runout"),
        key("player", "player"),
        key("find", "", "Find a hand by typing it"),
        key("select", "", "Back to the grid, with this combo", "keep"),
        *STEPPING,
        *LINKING,
    ]

    def __init__(self, *, by_blockers: bool = False) -> None:
        super().__init__()
        self.rows = self._list = Rows[int](
            self._row, self._moved, header=self._header, empty=self._empty, id="list", title=""
        )
        self._wants_blockers, self._order = by_blockers, _BY_HAND
        self._blockings: list[Blocking] = []
        self._gains: Doubles = np.zeros(0)  # from bluffing, while the list is ranked by that
        self._listed: object = None
        self._detail = Pane(self._detail_lines, id="detail", title="")

    def body(self) -> ComposeResult:
        yield self.heading()
        yield self._list
        with Across(id="below"):
            yield self._detail
            yield Pane(self._blocker_lines, id="blockers", title="Blockers")

    def link(self) -> Link:
        return self.study.link("blockers" if self._order in map(self._title, self._blockings) else self.VIEW)

    def update(self) -> None:
        study = self.study
        if self._listed != (listed := (study.view, study.player)):
            self._listed = listed
            before = study.locate(study.line.cut(-1)) if study.line.steps else None
            self._blockings = blockings(study.view, study.player, before)
            if self._wants_blockers and self._blockings:
                self._order = self._title(self._blockings[0])
            self._order = self._order if self._order in self._rankings() else _BY_HAND
            needed = max(len(study.view.actions), len(self._blockings), 3)
            self.query_one("#below").styles.height = 2 + min(needed + 1, max(self.app.size.height // 4 - 1, 5))
            self._sort()
        elif (at := self._list.current) is not None and not study.hand[self._combos[at]]:
            self._sort()
        whose = study.spot.player_names[study.player]
        bluffs = f"under {BLUFF_EQUITY:.0%} equity: the best bet's EV, less that of not betting"
        locked = "* locked" if len(study.view.locked_combos) else ""
        self._list.caption(
            f"{whose}'s {categories_text(study.only, study.suits) or 'combos'}, by {self._order}",
            bluffs if self._order == _BLUFFS else locked,
        )
        at = self._list.current
        self._detail.caption("" if at is None else combo_text(self.colours, self._combos[at]))

    @property
    def _combos(self) -> list[int]:
        """The player's combos, as numbers out of 1,326. The list's items are indexes into this."""
        combos: list[int] = self.study.view.spot.combos[self.study.player].tolist()
        return combos

    @property
    def _acts(self) -> bool:
        """Whether the player whose range is shown is the one to act."""
        return self.study.view.player == self.study.player

    def _title(self, blocking: Blocking) -> str:
        theirs = f"{self.study.spot.player_names[1 - self.study.player]} {action_name(blocking.action).lower()}"
        if blocking.after:
            return f"{theirs} v {action_name(blocking.after).lower()}"
        return f"{theirs} just now" if blocking.past else theirs

    def _rankings(self) -> dict[str, Doubles]:
        """Each order by name, with its figure for each of the player's combos. The highest comes first."""
        view = self.study.view
        hands = view.ranges[self.study.player]
        rankings: dict[str, Doubles] = {
            _BY_HAND: -CELL_OF[self._combos].astype(np.float64),
            "equity": hands.equity,
            "EV": hands.ev,
            "weight": hands.reach,
        }
        if self._acts:
            rankings |= {f"{action_name(a).lower()} frequency": view.strategy[at] for at, a in enumerate(view.actions)}
            if (gains := bluff_gains(view)) is not None and not np.isnan(gains).all():
                rankings[_BLUFFS] = gains
        return rankings | {self._title(each): each.scores for each in self._blockings}

    def _sort(self) -> None:
        combos, hand = self._combos, self.study.hand
        present = np.flatnonzero(self.study.shown.ranges[self.study.player].present)[::-1]
        if self._order == _BLUFFS:
            self._gains = self._rankings()[_BLUFFS]
            present = present[~np.isnan(self._gains[present])]
        ranked: list[int] = present[np.argsort(-self._rankings()[self._order][present], kind="stable")].tolist()
        items: list[int | Caption] = list(ranked)
        if self._order == _BY_HAND:
            items = []
            for cell, members in groupby(ranked, lambda at: CELL_OF[combos[at]]):
                items += [Caption(CELL_NAMES[cell]), *members]
            later = [at for at in ranked if CELL_OF[combos[at]] >= self.study.cell] or ranked[-1:]
            wanted = [at for at in later if hand[combos[at]]] or later
            self._list.fill(items, lambda at: at == wanted[0])
            self._list.top = self._list.index - 1
        else:
            self._list.index = 0
            self._list.fill(items, lambda at: self.study.combo == combos[at])
        if (at := self._list.current) is not None:
            self.study.point_at(int(CELL_OF[combos[at]]), combos[at])

    def _moved(self) -> None:
        if (at := self._list.current) is not None:
            self.study.point_at(int(CELL_OF[self._combos[at]]), self._combos[at])
            self.changed()

    def _layout(self, width: int) -> tuple[int, int, list[Blocking]]:
        """The width of the bar, how many actions fit, and the blocker scores that do."""
        ranked = [each for each in self._blockings if self._title(each) == self._order]
        room, count = width - _FIXED - _BLOCKER * len(ranked), len(self.study.view.actions) if self._acts else 0
        if self._order == _BLUFFS:
            room -= _GAIN
        actions = min(count, room // _ACTION)
        room -= _ACTION * actions
        spare = max(room - 12 if self._acts else room, 0)  # twelve columns are kept for the bar
        more = [each for each in self._blockings if self._title(each) != self._order][: spare // _BLOCKER]
        room -= _BLOCKER * len(more)
        shown = [each for each in self._blockings if any(each is other for other in (*ranked, *more))]
        return min(room - 2, 80) if self._acts and room > 5 else 0, actions, shown

    def _header(self, width: int) -> Iterator[Text]:
        bar, actions, shown = self._layout(width)
        faint, view = self.colours.faint, self.study.view
        above, below = Text(" " * _FIXED, faint), Text(f"{'':5}{'weight':>7}{'equity':>7}{'EV':>8}", faint)
        if bar:
            above.append(" " * (bar + 2))
            below.append(f"  {'strategy':{bar}.{bar}}")
        for action in view.actions[:actions]:
            above.append(f"{action_name(action):>{_ACTION}}", "bold")
            below.append(f"{'freq':>6}{'EV':>7}")
        for each in shown:
            first, _, second = self._title(each).replace(" just now", " v just now").partition(" v ")
            style = f"bold {self.colours.accent}" if self._title(each) == self._order else "bold"
            above.append(f" {first.partition(' ')[2][-11:]:>11}", style)
            subtitle = f"v {second}" if second and not each.past else second or "blocker"
            below.append(f" {subtitle[:11]:>11}")
        if self._order == _BLUFFS:
            below.append(f"{'gain':>{_GAIN}}", f"bold {self.colours.accent}")
        if above.plain.strip():
            yield above
        yield below

    def _row(self, at: int, width: int) -> Text:
        view, colours, combo = self.study.view, self.colours, self._combos[at]
        hands, (bar, actions, shown) = view.ranges[self.study.player], self._layout(width)
        line = Text.assemble(combo_text(colours, combo), "*" if self._acts and combo in view.locked_combos else " ")
        line.append(f"{weight_text(hands.reach[at]):>7}{percent(hands.equity[at]):>7}{chips(hands.ev[at], 7):>8}")
        if self._acts:
            shares = view.strategy[:, at].tolist()
            if bar:
                line.append("  ").append(mix_bar(colours, shares, colours.inks(view.actions), bar))
            for share, ev in zip(
                shares[:actions], ev_cells(colours, hands.action_evs[:, at].tolist(), 7), strict=False
            ):
                line.append(f"{percent(share, 0):>6}", colours.faint if share < 0.005 else "").append(ev)
        for each in shown:
            line.append(self._score(each.scores[at], _BLOCKER))
        if self._order == _BLUFFS:
            line.append(f"{chips(self._gains[at], _GAIN - 1, '+'):>{_GAIN}}", colours.accent)
        return line

    def _score(self, score: float, width: int) -> Text:
        style = self.colours.faint
        if abs(score) >= 0.005:
            style = self.colours.players[1 if score > 0 else 0]
        return Text(f"{points(score):>{width}}", style)

    def _empty(self, width: int) -> list[Text]:
        whose = self.study.spot.player_names[self.study.player]
        if self._order == _BLUFFS:
            return wrapped(f"None of these hands is a bluff. {self.key('view')} ranks them another way.", width)
        return wrapped(f"{whose} never takes this line. {self.key('back')} goes back a step.", width)

    def _detail_lines(self, width: int, height: int) -> Lines:
        view, player, at = self.study.view, self.study.player, self._list.current
        if at is None:
            return
        if not self._acts:
            advice = f"{view.spot.player_names[player]} is not to act here. {self.key('player')} shows the other range."
            yield from wrapped(advice, width, self.colours.faint)
            return
        evs = view.ranges[player].action_evs[:, at]
        losses = [f"{'best' if loss > -0.005 else chips(loss, 6):>7}" for loss in (evs - evs.max()).tolist()]
        cells = zip(ev_cells(self.colours, evs.tolist(), 7), losses, strict=True)
        after = [Text.assemble(ev, (loss, self.colours.faint)) for ev, loss in cells]
        room, best = height, int(np.nan_to_num(evs).argmax())
        if len(after) != height:  # the titles give way if the actions fit exactly
            yield Text(f"{'EV':>7}{'loss':>7}".rjust(width), self.colours.faint)
            room -= 1
        yield from action_lines(self.colours, view, view.strategy[:, at].tolist(), width, after, room, best)

    def _blocker_lines(self, width: int, height: int) -> Lines:
        if (at := self._list.current) is None or not self._blockings:
            yield from wrapped("The opponent has no choice to block, here or just before.", width, self.colours.faint)
            return
        ranked = sorted(self._blockings, key=lambda each: self._title(each) != self._order)
        if len(ranked) < height:
            yield Text(f"{'overall':>8}{'score':>7}".rjust(width), self.colours.faint)
        elif len(ranked) > height:
            ranked = ranked[: height - 1]
        for each in ranked:
            figures = Text.assemble(f"{percent(each.overall):>6}", self._score(each.scores[at], 7))
            yield spread(self._title(each), figures, width)
        if more := len(self._blockings) - len(ranked):
            yield fitted(f"{more} more: {self.key('blockers')}, then {self.key('right')}", width, self.colours.faint)

    async def _rank(self, order: str) -> None:
        self._order, self._wants_blockers = order, False
        if order != _BY_HAND:
            self.study.combo = None
        self._sort()
        self.changed()

    async def action_shift(self, by: int) -> None:
        if self._order != _BY_HAND:
            orders = list(self._rankings())[1:]
            await self._rank(orders[(orders.index(self._order) + by) % len(orders)])
        elif cells := sorted({int(CELL_OF[self._combos[at]]) for at in self._list.items if isinstance(at, int)}):
            self.study.point_at(cells[(cells.index(self.study.cell) + by) % len(cells)])
            await self._rank(_BY_HAND)

    async def action_view(self) -> None:
        blockers = set(map(self._title, self._blockings))
        choices = [
            Choice(name, partial(self._rank, name), "blocker" if name in blockers else "") for name in self._rankings()
        ]
        await self.app.push_screen(Menu("Rank by", choices))

    async def action_blockers(self) -> None:
        titles = [self._title(each) for each in self._blockings]
        await self._rank(titles[0] if titles and self._order not in titles else _BY_HAND)

    async def action_keep(self) -> None:
        await self.app.pop_screen()

    async def action_close(self) -> None:
        self.study.combo = None
        await super().action_close()

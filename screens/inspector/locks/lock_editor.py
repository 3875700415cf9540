"""The lock editor: a node's strategy, changed before it is locked."""

from functools import partial
from typing import ClassVar

import numpy as np
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from pokertui.core.arrays import Bools, Doubles
from pokertui.core.cards import COMBO_COUNT
from pokertui.core.categories.ladder import EVERY_CATEGORY
from pokertui.core.categories.report import hands_in
from pokertui.core.errors import PokerError
from pokertui.core.inspector.locking import LockEdit
from pokertui.core.inspector.overlays import category_figures, cell_means, cells_of
from pokertui.core.inspector.pending import Pending
from pokertui.core.inspector.study import Study
from pokertui.core.ranges.choosing import chosen_hands
from pokertui.core.ranges.classes import CELL_OF
from pokertui.screens.base.dialogs.menu import Choice, Menu
from pokertui.screens.base.dialogs.prompt import Prompt
from pokertui.screens.base.keys import acting, arrows, digits, key
from pokertui.screens.inspector.panels import action_lines
from pokertui.screens.inspector.study_page import StudyPage
from pokertui.screens.text.bars import mix_bar
from pokertui.screens.text.categories import categories_text, category_title
from pokertui.screens.text.words import action_name, combo_text, combos_text, heading, points, wrapped
from pokertui.screens.widgets.boxes import Across, Down
from pokertui.screens.widgets.grids.grid import Grid
from pokertui.screens.widgets.grids.overlay import lock_legend, strategy_tiles
from pokertui.screens.widgets.pane import Lines, Pane

_STEP = 0.1


class LockPage(StudyPage):
    HELP = (
        "Enter locks the node to what is shown. To change it first, choose hands (the one under the cursor, the whole "
        "range, a category or a typed range) and give them an action or a mix. In a range or a category, more and less "
        "move the hands that lose the least by it first. Free hands are left to the solver. Or lock only how "
        "often an action is taken, and the solver chooses the hands."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        key("select", "lock", "Lock the node to what is shown"),
        key("report", "frequency", "Lock how often an action is taken, and let the solver choose the hands", "overall"),
        *acting(shown=False),
        *digits("always", "These hands always take an action"),
        key("switch", "hand/range", "Change one hand, or the whole range"),
        key("more", "10%", "Ten points more, or less, of the chosen action", f"shift({_STEP})"),
        key("less", "10%", "Ten points more, or less, of the chosen action", f"shift({-_STEP})"),
        key("mix", "mix", "Type these hands' mix"),
        key("close", "cancel", "Leave without locking"),
        key("flip", "free", "Leave these hands to the solver, or lock them again"),
        key("find", "hands", "Choose hands by typing a range"),
        key("categories", "category", "Choose hands by category, such as top pair"),
        key("undo", "undo"),
        key("previous", "", "Choose the action that more and less change", "choose(-1)"),
        key("next", "", "Choose the action that more and less change", "choose(1)"),
        key("every", "", "Lock on every runout, or on this one only"),
        *arrows("", "Move over the hands"),
    ]

    def __init__(self, study: Study, pending: Pending) -> None:
        super().__init__()
        if len(study.view.actions) < 2:
            raise PokerError("Nobody has a choice here, so there is nothing to lock.")
        if reason := pending.conflict(study.solution):
            raise PokerError(f"{reason} They are listed under Pending locks.")
        self._edit = LockEdit(study.spot, study.line, study.view, pending.lock_at(study.line))
        self._scope: tuple[str, Bools] | None = None  # None is the hand under the cursor
        self._categories: frozenset[str] = frozenset()  # those that the scope is, if it is nothing else
        if study.is_filtered and study.player == study.view.player:
            self._choose(
                categories_text(study.only, study.suits), study.filtered(), frozenset() if study.suits else study.only
            )
        self._action = 0
        self._grid = Grid(id="grid")

    def _choose(self, name: str, hands: Bools, categories: frozenset[str] = frozenset()) -> None:
        self._scope, self._categories = (name, hands), categories

    @property
    def _is_by_category(self) -> bool:
        """On every runout, a category is locked as it is on each, and not as the combos that it has here."""
        return bool(self._scope and self._categories and self._edit.every_runout)

    def body(self) -> ComposeResult:
        yield self.heading()
        with Across():
            with Down(id="left"):
                yield self._grid
                yield Pane(self._summary_lines, id="summary", title="This lock")
            yield Pane(self._side_lines, id="side", title="Whole range")

    def fit(self, width: int, height: int) -> None:
        self.query_one("#left").styles.width, _ = self._grid.resize_for(round(0.675 * width), height - 7)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "every" or bool(self.study.line.end.dealt)

    @property
    def _hands(self) -> Bools:
        """[combo]: whether each is among the hands being changed."""
        return self._scope[1] if self._scope else self.study.hand

    def update(self) -> None:
        edit, view = self._edit, self._edit.view
        combos = view.spot.combos[edit.player]
        frequencies = cell_means(view.ranges[edit.player], CELL_OF[combos], edit.strategy)
        weights, locked = cells_of(view, edit.player).weight, np.flatnonzero(edit.locked)
        self._grid.tiles = strategy_tiles(frequencies, weights, self.colours.inks(view.actions), locked)
        self._grid.cursor = self.study.cell
        legend = lock_legend(self._grid.tiles) if len(locked) else ""
        self._grid.caption(f"Lock {view.spot.player_names[edit.player]}'s strategy", legend)

    def _side_lines(self, width: int, height: int) -> Lines:
        edit, view, colours = self._edit, self._edit.view, self.colours
        solved = view.ranges[edit.player].mean(view.strategy).tolist()
        changes = [f"{points(new - old):>6}" for new, old in zip(edit.frequencies(), solved, strict=True)]
        yield from action_lines(colours, view, edit.frequencies(), width, changes, (height - 6) // 2)
        yield Text()
        yield heading(colours, f"Changing {self._scope[0] if self._scope else self.study.hand_name}", width)
        if not (held := self._hands & edit.mixes.any(axis=0)).any():
            yield from wrapped("Not in the range here.", width, colours.faint)
            return
        marks = [Text(" ◂" if at == self._action else "  ", colours.accent) for at in range(len(view.actions))]
        yield from action_lines(
            colours, view, edit.frequencies(self._hands), width, marks, (height - 6) // 2, self._action
        )
        yield Text(f"{(held & edit.locked).sum()} of {held.sum()} combos locked", colours.faint)
        yield Text()
        more, name = f"{self.key('more')} and {self.key('less')}", action_name(view.actions[self._action]).lower()
        choosing = f"{self.key('find')} takes a range, and {self.key('categories')} a category"
        advice = f"{more} change {name}. {choosing}. {self.key('flip')} frees."
        yield from (lines := wrapped(advice, width, colours.faint))
        combos = np.flatnonzero(held & self.study.hand)[::-1].tolist()
        if len(combos) < height - len(lines) - 2 * len(view.actions) - 4:
            yield Text()
            for combo in combos:
                bar = mix_bar(colours, edit.mix_of(combo), colours.inks(view.actions), width - 12)
                state = " locked" if edit.locked[combo] else " free"
                yield Text.assemble(combo_text(colours, combo), " ", bar, (state, colours.faint))

    def _summary_lines(self, width: int, height: int) -> Lines:
        edit = self._edit
        held, where = edit.mixes.any(axis=0), ""
        if self.study.line.end.dealt:
            where = f", on {'every runout' if edit.every_runout else 'this runout only'} ({self.key('every')} switches)"
        summary = f"{(edit.locked & held).sum()} of {held.sum()} combos are locked{where}."
        if self._scope and self._is_by_category:
            summary = f"Only {self._scope[0]} is locked, with the hands that make it on each runout."
        yield from wrapped(summary, width)
        yield from wrapped(f"{self.key('select')} adds it to the pending locks.", width, self.colours.faint)

    def _set(self, mix: Doubles) -> None:
        self._edit.set_mix(self._hands, mix)
        self.redraw()

    async def action_pick(self, index: int) -> None:
        if index < len(actions := self._edit.view.actions):
            self._action = index
            self._set(np.eye(len(actions))[index])

    def action_shift(self, by: float) -> None:
        (self._edit.lean if self._scope else self._edit.shift)(self._hands, self._action, by)
        self.redraw()

    def action_choose(self, by: int) -> None:
        self._action = (self._action + by) % len(self._edit.view.actions)
        self.redraw()

    def action_move(self, right: int, down: int) -> None:
        self._scope = None
        super().action_move(right, down)

    async def action_point(self, cell: int, twice: bool) -> None:
        self._scope = None
        await super().action_point(cell, False)

    async def action_rewind(self, length: int) -> None:
        """The line stays as it is while its node is being edited."""

    def action_switch(self) -> None:
        self._scope, self._categories = None if self._scope else ("every hand", np.ones(COMBO_COUNT, bool)), frozenset()
        self.redraw()

    def action_flip(self) -> None:
        self._edit.toggle(self._hands)
        self.redraw()

    def action_undo(self) -> None:
        self._edit.undo()
        self.redraw()

    def action_every(self) -> None:
        self._edit.every_runout = not self._edit.every_runout
        self.redraw()

    async def action_find(self) -> None:
        def choose(text: str) -> None:
            self._choose(text.strip(), chosen_hands(text))

        await self.app.push_screen(
            Prompt("Hands to change", "Any range, such as 22-66,A5s,KhQh.", choose, lambda _: None)
        )

    async def action_categories(self) -> None:
        async def choose(name: str) -> None:
            self._choose(category_title(name), hands_in([name], view.board), frozenset([name]))
            self.redraw()

        view = self._edit.view
        choices = [
            Choice(category_title(name), partial(choose, name), f"{combos_text(each.hands.combos)} combos")
            for name, each in category_figures(view, self._edit.player, (), EVERY_CATEGORY).items()
        ]
        await self.app.push_screen(Menu("Hands to change", choices))

    async def action_mix(self) -> None:
        advice = f"A percentage for each of: {', '.join(map(action_name, self._edit.view.actions))}."
        now = ", ".join(f"{100 * share:.0f}" for share in np.nan_to_num(self._edit.frequencies(self._hands)))
        await self.app.push_screen(Prompt("Their mix", advice, self._edit.typed_mix, self._set, now))

    async def action_overall(self) -> None:
        edit, (whose, hands) = self._edit, self._scope or ("the whole range", None)
        names = self._categories if self._scope else ()
        read = partial(edit.overall_values, names=names, hands=None if names else hands)
        now = (
            f"{edit.view.actions[self._action].label} {100 * np.nan_to_num(edit.frequencies(hands))[self._action]:.0f}"
        )
        advice = (
            "Actions and percentages, as in: fold 60, raise 0. The solver chooses the hands. "
            "Bet or raise alone is all its sizes. "
            f"The actions here are {', '.join(action.label for action in edit.view.actions)}."
        )
        where = ", on every runout" if edit.every_runout else ""
        await self.app.push_screen(Prompt(f"How often, for {whose}{where}", advice, read, self._add, now))

    async def action_select(self) -> None:
        await self._add(self._edit.category_values(self._categories) if self._is_by_category else self._edit.values())

    async def _add(self, values: dict[str, object]) -> None:
        from pokertui.screens.inspector.locks.lock_list import LocksPage

        self.shell.pending.add(self.study.solution, values, self.study.line)
        await self.app.switch_screen(LocksPage())
        self.shell.pending.keep()

    @property
    def unsaved(self) -> str:
        return "the changes to the strategy that is not locked yet" if self._edit.is_changed else ""

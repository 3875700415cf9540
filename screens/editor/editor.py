"""The spot editor: a form over a spot file, checked and sized as it is typed."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType

from pokertui.core.editor.checking import Checked, check
from pokertui.core.editor.draft import Draft
from pokertui.core.editor.fields import GAME
from pokertui.core.editor.last_draft import unsaved_spots
from pokertui.core.errors import PokerError
from pokertui.core.inputs.amounts import list_on_one_line
from pokertui.core.jobs import starting
from pokertui.core.postflop.game.profiles import Profile
from pokertui.core.postflop.spotfile.templates import TEMPLATE_KEYS
from pokertui.core.system.paths import home_trouble
from pokertui.screens.base.dialogs.menu import Menu
from pokertui.screens.base.dialogs.wait import Wait
from pokertui.screens.base.keys import key, scrolling
from pokertui.screens.base.page import Page
from pokertui.screens.editor.form import Form
from pokertui.screens.editor.picking import PICKERS, choose_pot, pick, save_draft
from pokertui.screens.editor.sizing import size_lines
from pokertui.screens.editor.templates import choose_template
from pokertui.screens.pickers.profile_page import profile_choices
from pokertui.screens.text.words import counted, wrapped
from pokertui.screens.widgets.boxes import Across, Down
from pokertui.screens.widgets.field import Field
from pokertui.screens.widgets.grids.ranges import RangePair
from pokertui.screens.widgets.pane import Lines, Pane

_PAUSE = 0.12  # seconds without a key, before the spot is checked


class Editor(Page):
    HELP = (
        "The essentials are shown first, with anything else that is set. An empty field takes the default in grey. "
        "Saving keeps the file's comments, and unsaved work is still here after a restart."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *scrolling(""),
        key("select", "type", "Type in this field, or accept what is typed"),
        key("flip", "pick", "Paint a range, pick a board, or choose from a list"),
        key("solve", "solve", "Solve this spot in the background"),
        key("presets", "presets", "Take a preset pot. On a range, size, rake or profile, take one by name"),
        key("view", "all fields", "Show every field, or only the essentials"),
        key("tree", "tree", "Walk the tree, see its memory, and add or remove actions"),
        key("save", "save"),
        key("undo", "undo"),
        key("close", "cancel", "Give up what is being typed"),
        key("delete", "clear", "Empty this field"),
        key("clear", "", "Remove this whole lock or edit, or the tournament"),
        key("left", "", "Move between the columns of sizes", "shift(-1)"),
        key("right", "", "Move between the columns of sizes", "shift(1)"),
        key("switch", "", "Accept, and type in the next field"),
        key("save_as"),
        key("report", "report"),
    ]

    def __init__(self, draft: Draft, started: Callable[[int], Awaitable[None]] | None = None) -> None:
        """With `started`, it stands over another page, and goes back there with the job."""
        super().__init__()
        self._started = started
        self.rows = self.form = Form(draft, self.redraw)
        self._field = Field(changed=self._typed)
        self._field.display = False
        self._ranges = RangePair()
        self._sizes = [Pane(self._size_lines, id=f"size{side}", title="Size") for side in (0, 1)]  # one is shown

    @property
    def draft(self) -> Draft:
        return self.form.draft

    def body(self) -> ComposeResult:
        with Across():
            with Down():
                yield self.form
                yield self._sizes[0]
            with Down(id="right"):
                yield self._ranges
                yield self._sizes[1]
        yield self._field

    async def begin(self) -> None:
        self.take(self.draft)
        if not self._started and (others := unsaved_spots()):
            self.notify(f"{counted(len(others), 'unsaved spot')} from another window: {self.key('open')} lists them.")

    def take(self, draft: Draft) -> None:
        self._stop_typing()
        draft.take_over(self.draft)
        self.form.draft, self.form.checked = draft, Checked()
        self.form.refill(GAME[1].key)
        self._check(draft.document.values)
        self.redraw()

    def fit(self, width: int, height: int) -> None:
        right = self.query_one("#right")
        right.display = width >= 116 and height >= 30
        right.styles.width, tall = self._ranges.resize_for(round(0.45 * width), height)
        self._sizes[1].display = right.display and height - tall >= 8
        self._sizes[0].display, self._sizes[0].styles.height = not self._sizes[1].display, 6 if height < 30 else 8
        self.call_after_refresh(self._refill)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.form.is_typing:
            return action in ("select", "close", "switch", "scroll_by")
        field = self.form.field
        can = {
            "close": bool(self._started),
            "report": not self._started,
            "select": not field.choices,
            "flip": bool(field.choices) or field.kind in PICKERS or field.key[-1] == "payouts",
        }
        return (can | {"clear": field.key[0] in ("locks", "edits", "tournament")}).get(action, True)

    def update(self) -> None:
        draft = self.draft
        self.form.caption(draft.path.name if draft.path else draft.name, "not saved" if draft.is_changed else "")
        if self.query_one("#right").display:
            self._ranges.show([draft.text_of(field) for field in GAME[2:4]], draft.board)

    def _size_lines(self, width: int, height: int) -> Lines:
        lines = list(size_lines(self.colours, self.form.checked, width, full=height > 4))
        advice = wrapped(self.form.field.advice, width, self.colours.faint)
        return [*lines, *[Text()] * (height - len(lines) - len(advice)), *advice]

    def changed(self) -> None:
        self.form.refill()
        self._check(self.draft.document.values)
        self.redraw()
        self.shell.remember()

    def _check(self, values: Mapping[str, object] | None) -> None:
        """Without values, it is of what is being typed."""

        async def work() -> None:
            await asyncio.sleep(_PAUSE if values is None else 0)
            trial = partial(self.draft.trying, self.form.field, self._field.value)
            settings, threads = self.draft.settings, self.shell.preferences.threads
            try:
                self.form.checked = await asyncio.to_thread(lambda: check(values or trial(), settings, threads))
            except PokerError as error:
                self.form.checked = Checked(errors={self.form.field.key: str(error)})
            self._refill()

        self.in_background(work)

    def _refill(self) -> None:
        self.form.refill()
        self.redraw()
        if self.form.is_typing:
            region, styles = self.form.field_region, self._field.styles
            styles.offset, styles.width = (region.x, region.y - 1), region.width

    def _typed(self, text: str) -> None:
        if self.form.is_typing:
            self._check(None)

    def _stop_typing(self) -> None:
        self.form.typing, self._field.display = None, False
        self.set_focus(None)

    def _accept(self) -> None:
        if self.form.typing:
            self.draft.set_text(self.form.typing, self._field.value)
            self._stop_typing()
            self.changed()

    def paste(self, text: str) -> None:
        if not self.form.field.choices:
            field = self.form.field
            self.draft.set_text(field, list_on_one_line(text) if field.holds_amounts else " ".join(text.split()))
            self.changed()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.widget is not self._field:
            self.shell.soon(self._leave_field)

    async def _leave_field(self) -> None:
        self._accept()

    def action_scroll_by(self, by: int, pages: bool = False) -> None:
        self._accept()
        super().action_scroll_by(by, pages)

    def action_shift(self, by: int) -> None:
        if len(row := self.form.current or ()) > 1:
            self.form.column = (row.index(self.form.field) + by) % len(row)
            self.redraw()

    async def action_select(self) -> None:
        if self.form.is_typing:
            self._accept()
        elif not self.form.field.choices:
            self._field.holds_amounts = self.form.field.holds_amounts
            self._field.offer(self.draft.text_of(self.form.field))
            self.form.typing, self._field.display = self.form.field, True
            self._refill()
            self.set_focus(self._field)

    async def action_switch(self) -> None:
        was_typing = self.form.is_typing
        self.action_scroll_by(1)
        if was_typing and not self.form.field.choices:
            await self.action_select()

    @property
    def unsaved(self) -> str:
        is_kept = not self._started and not home_trouble()
        return "the spot that is being set up" if self.draft.is_changed and not is_kept else ""

    def keep(self) -> None:
        if not self._started:
            self.draft.keep()

    async def action_close(self) -> None:
        if not self.form.typing:
            await super().action_close()
            return
        self._stop_typing()
        self.changed()

    async def action_flip(self) -> None:
        await pick(self, self.draft, self.form.field, self.changed)

    async def action_presets(self) -> None:
        async def changed() -> None:
            self.changed()

        if kind := next((kind for kind, keys in TEMPLATE_KEYS.items() if self.form.field.key[0] in keys), None):
            await choose_template(self, self.draft, kind, changed)
        elif (field := self.form.field).key[0] == "profiles":

            async def take(profile: Profile) -> None:
                self.draft.change({field.key: profile.name})
                self.changed()

            await self.app.push_screen(Menu("Player profiles", profile_choices(take)))
        else:
            await choose_pot(self, self.draft, self.form.field, self.changed)

    async def action_tree(self) -> None:
        from pokertui.screens.editor.tree_view import TreeView, map_of

        mapping = asyncio.to_thread(map_of, self.draft, self.shell.preferences.threads)
        await Wait("Building the tree").run(
            self.app, mapping, lambda tree: self.app.push_screen(TreeView(self.draft, tree, self.changed))
        )

    def action_view(self) -> None:
        self.form.shows_all = not self.form.shows_all
        self._refill()

    def action_delete(self) -> None:
        self.draft.set_text(self.form.field, "")
        self.changed()

    def action_clear(self) -> None:
        self.draft.change({self.form.field.key[:-1]: None})
        self.changed()

    def action_undo(self) -> None:
        self.draft.undo()
        self.changed()

    async def action_save(self) -> None:
        await save_draft(self, self.draft, self.changed, ask=False)

    async def action_save_as(self) -> None:
        await save_draft(self, self.draft, self.changed, ask=True)

    async def action_report(self) -> None:
        from pokertui.screens.editor.start_report import start_report

        await start_report(self, self.draft)

    async def action_solve(self) -> None:
        draft, threads = self.draft, self.shell.preferences.threads

        async def queue(checked: Checked) -> None:
            self.form.checked = checked
            self.form.refill()
            if reason := checked.errors.get(()):
                raise PokerError(reason)
            if not checked.spot:
                self.form.refill(self.form.first_wrong())
                self.redraw()
                return
            job = await asyncio.to_thread(starting.start, checked.spot, draft.settings, threads)
            if self._started:
                await self.app.pop_screen()
            await (self._started or self.shell.watch_job)(job.id)

        checking = asyncio.to_thread(check, draft.document.values, draft.settings, threads)
        await Wait("Checking the spot").run(self.app, checking, queue)

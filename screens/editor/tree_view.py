"""The editor's tree view: walking the betting before it is solved, and editing single nodes."""

import asyncio
from collections.abc import Callable, Iterator
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from pokertui.core.editor.checking import check
from pokertui.core.editor.draft import Draft
from pokertui.core.editor.tree_map import Branch, TreeMap
from pokertui.core.errors import PokerError
from pokertui.core.postflop.game.editing import further_edited
from pokertui.core.postflop.game.edits import Edit, Totals
from pokertui.core.postflop.game.sizes import format_sizes, parse_sizes
from pokertui.core.postflop.game.spot import STREET_NAMES
from pokertui.core.units import bytes_text, chips_text
from pokertui.screens.base.dialogs.prompt import Prompt
from pokertui.screens.base.keys import key, scrolling
from pokertui.screens.base.page import Page
from pokertui.screens.editor.templates import choose_template
from pokertui.screens.text.bars import ink_bar
from pokertui.screens.text.words import SIZES_ADVICE, action_name, counted, fitted, joined, percent, wrapped
from pokertui.screens.widgets.pane import Lines, Pane
from pokertui.screens.widgets.rows import Rows


class Row(NamedTuple):
    branch: Branch
    guides: str  # the lines that join it to its parents


class TreeView(Page):
    HELP = (
        "Each row is an action, with the share of the solver's memory that lies below it. An edit holds on every "
        "runout, and is saved in the spot. A star marks a node whose actions have been edited."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *scrolling(),
        key("right", "open", "Open the branch", "fold(False)"),
        key("left", "shut", "Shut the branch, or go to its parent", "fold(True)"),
        key("more", "add size", "Add a size beside this action"),
        key("less", "remove", "Remove this action, and everything below it"),
        key("undo", "undo"),
        key("close", "editor", "Back to the editor, keeping the edits"),
        key("presets", "templates", "Take a tree template, or save this tree as one"),
        key("mix", "", "Type all the sizes that stand beside this action"),
        key("delete", "", "Remove this action, and everything below it", "less"),
    ]

    def __init__(self, draft: Draft, tree: TreeMap, changed: Callable[[], None]) -> None:
        """`changed` hears of each change to the draft."""
        super().__init__()
        self._draft, self._map, self._changed = draft, tree, changed
        self._first_bytes = tree.footprint.peak_bytes
        self._open: set[Totals] = {(), *(branch.totals for branch in tree.children(tree.root))}
        self.rows = self._list = Rows[Row](self._row, self.redraw, header=self._header, id="list", title="Tree")
        self._facts = Pane(self._fact_lines, id="facts", title="Size")

    def body(self) -> ComposeResult:
        yield self._list
        yield self._facts

    async def begin(self) -> None:
        self._list_around(next(iter(self._map.children(self._map.root)), self._map.root).totals)

    def fit(self, width: int, height: int) -> None:
        self._list.styles.height, self._facts.styles.height = "1fr", 5

    def update(self) -> None:
        self._list.caption(f"Tree of {self._draft.name}", "not saved" if self._draft.is_changed else "")

    @property
    def _branch(self) -> Branch:
        return self._list.current.branch if self._list.current else self._map.root

    def _rows_from(self, branch: Branch, own: str = "", inherited: str = "") -> Iterator[Row]:
        yield Row(branch, own)
        children = self._map.children(branch) if branch.totals in self._open else []
        for child in children:
            corner, below = ("└", "  ") if child is children[-1] else ("├", "│ ")
            yield from self._rows_from(child, inherited + corner, inherited + below)

    def _list_around(self, totals: Totals) -> None:
        self._list.fill(list(self._rows_from(self._map.root)), lambda row: row.branch.totals == totals)
        self.redraw()

    def _header(self, width: int) -> Iterator[Text]:
        titles = f"{'pot':>7}  {'then':13}{'memory':>9}{'share':>7}{'':{_bar_width(width) + 1}}"
        yield Text(titles.rjust(width), self.colours.faint)

    def _row(self, row: Row, width: int) -> Text:
        tree, branch, colours, bar = self._map, row.branch, self.colours, _bar_width(width)
        name, share, has_children = Text("Start", "bold"), tree.share(branch), bool(tree.actions(branch))
        drawn = Text(" " * bar)
        if branch.action and branch.parent:
            beside = tree.actions(branch.parent)
            amount = f" ({chips_text(branch.action.total)})" if branch.action.verb in ("bet", "raise") else ""
            actor = tree.spot.player_names[tree.player(branch.parent)][:8]
            name = Text.assemble((f"{actor} ", colours.faint), action_name(branch.action), (amount, colours.faint))
            drawn = ink_bar(colours, share, colours.inks(beside)[beside.index(branch.action)], bar)
        marks = " *" * tree.is_edited(branch), " +" * (has_children and branch.totals not in self._open)
        guides = f"{row.guides} " if row.guides else ""
        name = Text.assemble((guides, colours.rule), name, (marks[0], colours.accent), (marks[1], colours.faint))
        facts = f"{chips_text(tree.pot(branch)):>7}  {self._next_text(branch):13.13}"
        memory = f"{bytes_text(round(share * tree.footprint.storage_bytes)):>9}{percent(share):>7} " if share else ""
        return Text.assemble(fitted(name, width - bar - 39), (facts, colours.faint), memory, drawn if share else "")

    def _next_text(self, branch: Branch) -> str:
        if self._map.actions(branch):
            return f"{STREET_NAMES[branch.street]}, {self._map.spot.player_names[self._map.player(branch)]}"
        return "" if branch.action and branch.action.verb == "fold" else "showdown"

    def _fact_lines(self, width: int, height: int) -> Lines:
        tree, branch, peak = self._map, self._branch, self._map.footprint.peak_bytes
        facts: list[Text | str] = [Text(f"about {bytes_text(peak)} in all", "bold")]
        if bytes_text(peak) != bytes_text(self._first_bytes):
            facts.append(Text(f"was {bytes_text(self._first_bytes)}", self.colours.accent))
        facts.append(f"{bytes_text(tree.footprint.storage_bytes)} of it in branches")
        facts.append(f"{sum(tree.footprint.census.nodes.values()):,} nodes")
        yield joined([*facts, *[counted(len(tree.spot.edits), "edit")] * bool(tree.spot.edits)], width, " · ")
        line = f"{','.join(branch.words) or 'The root'} · {chips_text(tree.behind(branch))} behind"
        yield from wrapped(line, width, self.colours.faint)

    def action_fold(self, shut: bool) -> None:
        branch, children = self._branch, self._map.children(self._branch)
        if shut == (branch.totals in self._open) and children:
            self._open ^= {branch.totals}
        else:
            branch = (branch.parent if shut else next(iter(children), None)) or branch
        self._list_around(branch.totals)

    async def action_less(self) -> None:
        if not (action := self._branch.action) or not (node := self._branch.parent):
            raise PokerError("Move to an action first.")
        await self._apply(Edit(node.words, remove=(action.label,)))

    async def action_more(self) -> None:
        await self._ask_sizes("Add a size", is_replacing=False)

    async def action_mix(self) -> None:
        await self._ask_sizes("Sizes", is_replacing=True)

    async def _ask_sizes(self, title: str, *, is_replacing: bool) -> None:
        node = self._branch.parent or self._branch
        if not (actions := self._map.actions(node)):
            raise PokerError("Nobody acts in this spot, since no chips are behind.")

        def read(text: str) -> Edit:
            if not (sizes := parse_sizes(text, raising=actions[0].verb == "fold")) and not is_replacing:
                raise PokerError(SIZES_ADVICE)
            edit = Edit(node.words, sizes) if is_replacing else Edit(node.words, add=sizes)
            further_edited(self._map.spot, [edit])
            return edit

        there = format_sizes(tuple(size for action in actions for size in action.sizes)) if is_replacing else ""
        where = (
            f"{title} for {self._map.spot.player_names[self._map.player(node)]} at {','.join(node.words) or 'the root'}"
        )
        await self.app.push_screen(Prompt(where, SIZES_ADVICE, read, self._apply, there))

    async def _apply(self, edit: Edit) -> None:
        spot = self._map.spot
        edited = await asyncio.to_thread(further_edited, spot, [edit])
        if len(edited.locks) < len(spot.locks):
            raise PokerError("A lock lies below this action. Remove the lock in the editor first.")
        await asyncio.to_thread(self._draft.add_edit, edit)
        await self._follow_draft(undo_if_wrong=True)

    async def action_undo(self) -> None:
        self._draft.undo()
        await self._follow_draft()

    async def action_presets(self) -> None:
        await choose_template(self, self._draft, "trees", self._follow_draft)

    async def _follow_draft(self, *, undo_if_wrong: bool = False) -> None:
        """A draft that has no tree to show is left to the editor, which says what is wrong with it."""
        try:
            self._map = await asyncio.to_thread(map_of, self._draft, self.shell.preferences.threads)
        except PokerError:
            self._draft.undo() if undo_if_wrong else await self.action_close()
            raise
        finally:
            self._changed()
        self._list_around(self._branch.totals)


def map_of(draft: Draft, threads: int) -> TreeMap:
    checked = check(draft.document.values, draft.settings, threads)
    if not checked.spot or not checked.footprint:
        raise PokerError(f"The spot has to be put right first: {next(iter(checked.errors.values()))}")
    return TreeMap(checked.spot, checked.footprint)


def _bar_width(width: int) -> int:
    return 6 if width < 90 else width // 7

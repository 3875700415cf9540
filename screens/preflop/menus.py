"""The preflop page's menus: the tables, one table's keys, its tree, and a decision's locks."""

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from pokertui.core.preflop import editing
from pokertui.core.preflop.game.spot import PreflopSpot
from pokertui.core.preflop.game.templates import OPEN_KEYS, RULE_KEYS, Template, templates
from pokertui.core.preflop.presets import typed_tables
from pokertui.core.preflop.solution.files import SUFFIX
from pokertui.core.preflop.solution.library import is_at_hand, shipped_tables
from pokertui.core.preflop.solution.model import PreflopSolution
from pokertui.core.preflop.solution.wording import blinds_text, table_name
from pokertui.core.ranges import Range, parse_range
from pokertui.core.ranges.classes import CELL_NAMES, CELL_OF, cell_shares
from pokertui.screens.base.dialogs.files import file_choices
from pokertui.screens.base.dialogs.menu import Choice, Menu
from pokertui.screens.base.dialogs.prompt import Prompt
from pokertui.screens.base.page import Page
from pokertui.screens.pickers.painter import Painter
from pokertui.screens.pickers.table_menu import edit_table
from pokertui.screens.text.preflop import shown_actions, table_text, tree_text

Take = Callable[[PreflopSpot], Awaitable[None]]
_SIZES = "Such as 2.5bb (the total), 3x (the bet), 3x+1x (more for each caller), 75% (of the pot) or a (all-in)."
_POSITIONS = "Positions, such as BTN, SB, or else all or none."
# key: (its name, advice)
_RULES = {
    "open": ("Open", _SIZES),
    **{key: (f"Open from {position}", _SIZES) for position, key in OPEN_KEYS.items()},
    **{
        f"{key}_{side}": (f"{name}, {words}", _SIZES)
        for key, name in [
            ("isolate", "Raise over limpers"),
            ("three_bet", "3-bet"),
            ("squeeze", "Squeeze"),
            ("four_bet", "4-bet"),
        ]
        for side, words in [("ip", "in position"), ("oop", "out of position")]
    },
    "five_bet": ("5-bet and later", _SIZES),
    "allin_threshold": ("A size becomes all-in from", "Percent of the effective stack."),
    "allin_within": ("All-in is added within", "It is offered where it raises by at most this many pots."),
    "limp": ("Who may limp", _POSITIONS),
    "cold_call": ("Who may call an open", _POSITIONS),
    "cold_call_reraise": ("Who may call a reraise cold", _POSITIONS),
    "max_players": ("Most players in a pot", "How many may match one bet. Each one more makes the tree much larger."),
    "call_when_full": ("Who may call in a full pot", f"Of those who have entered it. {_POSITIONS}"),
}
assert _RULES.keys() == set(RULE_KEYS)


async def choose_table(page: Page, take: Take, open_file: Callable[[Path], Awaitable[None]]) -> None:
    def choice(spot: PreflopSpot) -> Choice:
        return Choice(
            table_name(spot), partial(take, spot), table_text(spot) + ("" if is_at_hand(spot) else ", to solve")
        )

    def typed(text: str) -> list[Choice]:
        return [
            *map(choice, typed_tables(text)),
            *file_choices((SUFFIX, ".toml", ".zip", "settings.json"), open_file, text),
        ]

    hint = "Type to search, a table such as 9-max 40bb, or a path"
    await page.app.push_screen(Menu("Tables", list(map(choice, shipped_tables().values())), hint=hint, typed=typed))


async def edit_spot(page: Page, spot: PreflopSpot, take: Take) -> None:
    async def ask(title: str, key: str, advice: str, now: str) -> None:
        await page.app.push_screen(Prompt(title, advice, partial(editing.with_key, spot, key), take, now))

    unit, straddle = "chips" if spot.table.big_blind else "big blinds", spot.straddle * (spot.table.big_blind or 1)
    fields = [
        ("Straddle", "straddle", f"From the first seat, in {unit}. Empty is none.", straddle),
        ("Rake", "rake.percent", "In percent of each pot that sees a flop. Empty is none.", spot.rake.percent),
        ("Rake cap", "rake.cap", "In big blinds. Empty is no cap.", spot.rake.cap),
    ]
    choices = [
        Choice(
            title, partial(ask, title, key, advice, f"{value:g}" if value else ""), f"{value:g}" if value else "none"
        )
        for title, key, advice, value in fields
    ]
    choices += [
        Choice("Tree template", partial(_choose_template, page, spot, take), spot.template.name),
        Choice("Sizes, limps and calls", partial(_edit_rules, page, spot, take), tree_text(spot)),
    ]
    await edit_table(page, spot.table, lambda table: take(editing.at_table(spot, table)), choices)


async def _choose_template(page: Page, spot: PreflopSpot, take: Take) -> None:
    async def use(name: str) -> None:
        await take(editing.changed(spot, template=Template(name), nodes={}))

    choices = [Choice(name, partial(use, name), about) for name, about in templates().items()]
    await page.app.push_screen(Menu("Tree templates", choices, start=list(templates()).index(spot.template.name)))


async def _edit_rules(page: Page, spot: PreflopSpot, take: Take) -> None:
    depth = sorted(spot.table.stacks)[-2]
    texts = {"call_when_full": "none"} | spot.template.texts_at(depth / (spot.straddle or 1))
    seated = {OPEN_KEYS.get(name) for name in spot.table.names}

    async def ask(key: str) -> None:
        title, advice = _RULES[key]
        advice += " Empty goes back to the template's."
        await page.app.push_screen(
            Prompt(title, advice, partial(editing.with_rule, spot, key), take, texts.get(key, ""))
        )

    choices = [
        Choice(title, partial(ask, key), texts.get(key, "as the others") + " (yours)" * (key in spot.template.changes))
        for key, (title, _) in _RULES.items()
        if key in seated or key not in OPEN_KEYS.values()
    ]
    await page.app.push_screen(Menu(f"The {spot.template.name} tree at {blinds_text(depth)} bb", choices))


async def edit_actions(page: Page, solution: PreflopSolution, node: int, take: Take) -> None:
    tree = solution.tree
    advice = f"The sizes here, with call if it may call. {_SIZES} Empty goes back to the template's."
    read = partial(editing.with_actions, solution.spot, tree.line(node))
    title = f"{tree.names[tree.actor[node]]}'s actions at this decision"
    await page.app.push_screen(Prompt(title, advice, read, take, editing.actions_text(solution, node)))


async def edit_locks(page: Page, solution: PreflopSolution, node: int, hand: int, take: Take) -> None:
    tree, spot, actions = solution.tree, solution.spot, shown_actions(solution.tree, node)
    line, name = tree.line(node), tree.names[tree.actor[node]]

    async def paint(action: int, title: str) -> None:
        async def lock(text: str) -> None:
            await take(
                editing.with_lock(
                    spot, line, editing.mixes_with(solution, action, cell_shares(parse_range(text).weights))
                )
            )

        hands = Range(solution.strategy[action].astype(float).round(3)[CELL_OF])
        await page.app.push_screen(Painter(title, hands, (), lock, even_unchanged=True))

    async def always(hands: tuple[str, ...], action: int) -> None:
        await take(editing.with_lock(spot, line, {each: {tree.label(action): 1.0} for each in hands}))

    async def free() -> None:
        await take(editing.with_lock(spot, line, None))

    choices = [Choice("Free this decision", free)] if line in spot.locks else []
    choices += [
        Choice(
            f"Paint the range for {each.name.lower()}",
            partial(paint, each.node, f"Lock {name}: {each.name.lower()}"),
            "locks every hand",
        )
        for each in actions[1:]
    ]
    for subject, hands in ((CELL_NAMES[hand], (CELL_NAMES[hand],)), ("Every hand", CELL_NAMES)):
        choices += [
            Choice(f"{subject}: always {each.name.lower()}", partial(always, hands, each.node)) for each in actions
        ]
    await page.app.push_screen(Menu(f"Lock {name}, and solve the rest again", choices))

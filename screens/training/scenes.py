"""How each trainer's deal is drawn: its table, its grid, and its context."""

from typing import NamedTuple

from rich.text import Text

from pokertui.core.cards import COMBO_CARDS, Cards
from pokertui.core.grading.pushfold import PushFoldDeal
from pokertui.core.history.frames import frames_of
from pokertui.core.inspector.overlays import hand_figures
from pokertui.core.postflop.game.lines import Action
from pokertui.core.postflop.game.spot import PLAYERS
from pokertui.core.preflop.solution.wording import action_name as preflop_action_name
from pokertui.core.preflop.solution.wording import blinds_text, line_story, situation_of, table_name
from pokertui.core.ranges.classes import CELL_OF
from pokertui.core.training.postflop_deals import PostflopDeal
from pokertui.core.training.preflop_deals import PreflopDeal
from pokertui.core.training.review_deals import ReviewDeal
from pokertui.core.units import chips_text
from pokertui.screens.text.palette import Ink, Palette
from pokertui.screens.text.preflop import accuracy_text as preflop_accuracy
from pokertui.screens.text.preflop import shown_actions, table_text
from pokertui.screens.text.pushfold import accuracy_text as chart_accuracy
from pokertui.screens.text.pushfold import caveats_text, stakes_text
from pokertui.screens.text.review import error_text
from pokertui.screens.text.solve_report import accuracy_text
from pokertui.screens.text.words import action_name, combos_text, percent
from pokertui.screens.widgets.felt import SeatView, faces, push_fold_seats
from pokertui.screens.widgets.grids.overlay import overlay
from pokertui.screens.widgets.grids.preflop import strategy_overlay
from pokertui.screens.widgets.grids.pushfold import choice_inks, frequency_tiles
from pokertui.screens.widgets.grids.reviewed import node_inks, node_tiles
from pokertui.screens.widgets.grids.tiles import Tile
from pokertui.screens.widgets.played_hand import blinds_text as played_blinds_text
from pokertui.screens.widgets.played_hand import frame_seats, frame_text

_OFF_LINE = "The solver hardly ever gets here like this, so these EVs are less sure."


class Scene(NamedTuple):
    title: str
    accuracy: str
    chairs: list[SeatView]
    middle: list[Text]
    actions: list[str]
    inks: list[Ink]
    tiles: list[Tile]
    cell: int
    context: list[str]  # before the answer
    lesson: list[str]  # after it


def push_fold_scene(palette: Palette, deal: PushFoldDeal) -> Scene:
    chart, advice, is_call = deal.chart, deal.chart.advice[deal.situation], bool(deal.situation[1])
    chairs, middle = push_fold_seats(palette, chart.table, deal.situation, tuple(COMBO_CARDS[deal.combo].tolist()))
    return Scene(
        chart.table.situation_name(deal.situation),
        chart_accuracy(chart),
        chairs,
        middle,
        deal.decision.actions,
        choice_inks(palette, is_call=is_call),
        frequency_tiles(palette, advice, is_call=is_call),
        deal.hand,
        [f"{stakes_text(chart.table)}. Stacks in bb, before posting.", caveats_text(chart)],
        [chart.reason(deal.situation, deal.hand), advice.place_text(deal.hand), *filter(None, [deal.origin])],
    )


def review_scene(palette: Palette, deal: ReviewDeal) -> Scene:
    """The played hand up to the decision."""
    hand, frame, node = deal.hand, deal.frame, deal.node
    chairs, middle = frame_seats(palette, hand, frame, frame, None, acting=hand.hero)
    owed = min(max(frame.bets) - frame.bets[hand.hero or 0], frame.behind[hand.hero or 0])
    steps = [each for each in frames_of(hand) if each.move or each.street]
    steps = steps[: [at for at, each in enumerate(steps) if each.move][deal.move]]
    told = (each for each in steps if not each.move or each.move.verb != "fold" or each.street)
    history = " › ".join(" ".join(frame_text(palette, hand, each, None, names=False).plain.split()) for each in told)
    return Scene(
        deal.title,
        error_text(node),
        chairs,
        [*middle, *([Text(f"{played_blinds_text(hand, owed)} to call")] if owed else [])],
        deal.decision.actions,
        node_inks(palette, node),
        node_tiles(palette, node, frame.board),
        int(CELL_OF[deal.combo]),
        [history or "It is folded to you.", "Amounts are big blinds."],
        [deal.origin],
    )


def preflop_scene(palette: Palette, deal: PreflopDeal, shown_board: Cards = ()) -> Scene:
    """With a board to show, the hand has gone to a showdown, and the cards that are in it are up."""
    solution, node, tree, hand = deal.solution, deal.node, deal.solution.tree, int(CELL_OF[deal.combos[deal.hero]])
    table, actions, chairs = solution.spot.table, shown_actions(tree, node), list[SeatView]()
    for seat in ((deal.hero + step) % table.seats for step in range(table.seats)):
        is_in, latest, blind = tree.live[node, seat], tree.latest[node, seat], tree.put[0, seat] - tree.ante
        name = Text(
            f"{tree.names[seat]} {blinds_text(round(table.stacks[seat], 1))}",
            palette.cursor if seat == deal.hero else "bold" if is_in else palette.faint,
        )
        words = (
            preflop_action_name(tree, latest).lower()
            if latest
            else f"posts {blinds_text(blind)}"
            if blind > 0
            else "to act"
        )
        state = Text(words, palette.faint if not is_in else f"bold {palette.accent}" if latest else "")
        bounty = [Text(f"KO {round(table.bounty_worths[seat], 1):g}")] if table.bounties and is_in else []
        is_up = seat == deal.hero or (shown_board and is_in)
        chairs.append([name, *bounty, faces(palette, deal.cards(seat)) if is_up else state])
    middle = [
        *([faces(palette, shown_board)] if shown_board else []),
        Text(f"pot {blinds_text(solution.pot(node))}", "bold"),
    ]
    title, tiles, lesson = table_name(solution.spot), list[Tile](), list[str]()
    if deal.is_heros_turn:
        owed = min(tree.put[node].max() - tree.put[node, deal.hero], solution.behind(node)[deal.hero])
        middle += [Text(f"{blinds_text(owed)} to call")] if owed > 0 else []
        title, tiles = (
            f"{tree.names[deal.hero]} {situation_of(tree, node)} · {title}",
            strategy_overlay(palette, solution, node).tiles,
        )
        mix = (f"{each.name.lower()} {percent(solution.frequencies[each.node], 0)}" for each in actions)
        lesson = [_OFF_LINE] * deal.is_off_line + [f"The range: {', '.join(mix)}."]
    context = [*filter(None, [line_story(tree, node)]), f"{table_text(solution.spot)}. {preflop_accuracy(solution)}."]
    return Scene(
        title,
        solution.label,
        chairs,
        middle,
        [each.name for each in actions],
        palette.inks(actions),
        tiles,
        hand,
        context,
        lesson,
    )


def postflop_scene(palette: Palette, deal: PostflopDeal, shown_board: Cards = ()) -> Scene:
    """What to draw for a postflop deal. With a board to show, the hand is over and both players' cards are up."""
    view, spot, chairs = deal.view, deal.solution.spot, list[SeatView]()
    names, table = spot.player_names, spot.table
    for player in (deal.hero, 1 - deal.hero):
        name = Text(
            f"{names[player][:10]} {chips_text(view.stacks[player])}", palette.cursor if player == deal.hero else "bold"
        )
        cards = (
            faces(palette, deal.cards(player))
            if player == deal.hero or shown_board
            else Text("▒▒▒▒ ▒▒▒▒", palette.faint)
        )
        chairs.append([name, cards])
    steps = [
        f"{names[deal.solution.street(place.dealt).player[place.node]]} {action_name(step, amount=True).lower()}"
        if isinstance(step, Action)
        else palette.cards([step]).plain
        for place, step in deal.line.steps
    ]
    owed = max(view.stacks) - min(view.stacks)
    last = [Text(steps[-1], f"bold {palette.accent}")] if steps and isinstance(deal.line.steps[-1][1], Action) else []
    to_call = f", {chips_text(owed)} to call" if owed and not shown_board else ""
    pot = Text(f"pot {chips_text(view.pot)}{to_call}", "bold")
    players = []
    for player in PLAYERS:
        facts = [f"{combos_text(view.reach[player].sum())} combos ({view.reach[player].sum() / 1326:.0%})"]
        facts += [f"began {table.starting_stacks[player]:g}"] if table.starting_stacks else []
        facts += [f"VPIP/PFR {table.vpip[player]:g}/{table.pfr[player]:g}"] if table.vpip and table.pfr else []
        players.append(f"{names[player]} {', '.join(facts)}")
    history = " › ".join(filter(None, [table.preflop_action, *steps]))
    mine = view.ranges[deal.hero]
    equity = float(mine.equity[deal.places[deal.hero]])
    ahead = float(mine.mean((mine.equity < equity).astype(float)))
    whole = hand_figures(view, deal.hero).frequencies
    lesson = [f"Its equity is {percent(equity)}, ahead of {percent(ahead, 0)} of your range."]
    mix = (f"{action_name(each).lower()} {percent(share, 0)}" for each, share in zip(view.actions, whole, strict=False))
    lesson += [f"The range: {', '.join(mix)}."]
    if deal.is_off_line:
        lesson.insert(0, _OFF_LINE)
    warning = "" if deal.solution.converged else " NOT converged"
    return Scene(
        f"{names[deal.hero]} v {names[1 - deal.hero]} on {palette.cards(view.board).plain}",
        accuracy_text(deal.solution) + warning,
        chairs,
        [*last, faces(palette, shown_board or view.board), pot],
        [action_name(action) for action in view.actions],
        palette.inks(view.actions),
        overlay(palette, view, deal.hero, "strategy").tiles,
        int(CELL_OF[deal.combo(deal.hero)]),
        [*players, *filter(None, [history])],
        lesson,
    )

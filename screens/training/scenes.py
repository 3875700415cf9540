"""How each trainer's deal is shown: its table, the action so far, its buttons and its grid."""

from itertools import groupby
from typing import NamedTuple

from pokertui.core.cards import COMBO_CARDS, Cards
from pokertui.core.grading.preflop import effective_stack
from pokertui.core.grading.pushfold import PushFoldDeal
from pokertui.core.history.frames import frames_of
from pokertui.core.history.hand import FOLD, STREETS
from pokertui.core.inspector.overlays import hand_figures
from pokertui.core.postflop.game.spot import PLAYERS, STREET_NAMES
from pokertui.core.preflop.solution.wording import action_name as preflop_action_name
from pokertui.core.preflop.solution.wording import line_story, situation_of, table_name
from pokertui.core.ranges.classes import CELL_OF
from pokertui.core.training.mistakes import Deal
from pokertui.core.training.postflop_deals import PostflopDeal
from pokertui.core.training.preflop_deals import PreflopDeal
from pokertui.core.training.review_deals import ReviewDeal
from pokertui.core.training.situations import Step, situation_at, steps_of
from pokertui.screens.text.palette import Ink, Palette
from pokertui.screens.text.preflop import accuracy_text as preflop_accuracy
from pokertui.screens.text.preflop import shown_actions, table_text
from pokertui.screens.text.pushfold import accuracy_text as chart_accuracy
from pokertui.screens.text.pushfold import caveats_text, stakes_text
from pokertui.screens.text.review import error_text
from pokertui.screens.text.solve_report import accuracy_text
from pokertui.screens.text.words import blinds, combos_text, percent
from pokertui.screens.widgets.felt import Felt, Seat, button_of, pot_words
from pokertui.screens.widgets.grids.overlay import overlay
from pokertui.screens.widgets.grids.preflop import strategy_overlay
from pokertui.screens.widgets.grids.pushfold import choice_inks, frequency_tiles
from pokertui.screens.widgets.grids.reviewed import node_inks, node_tiles
from pokertui.screens.widgets.grids.tiles import Tile
from pokertui.screens.widgets.played_hand import blinds_text, frame_felt, frame_text
from pokertui.screens.widgets.push_fold_felt import owed_at, push_fold_felt

_OFF_LINE = "The solver hardly ever gets here like this, so these EVs are less sure."
_FOLDED_TO_YOU, _FIRST = "It is folded to you.", "You are first to act."


class Told(NamedTuple):
    """One street of the action so far."""

    street: str
    cards: Cards  # that came on it
    action: str


class Scene(NamedTuple):
    title: str  # the seat and what it faces
    depth: str
    game: str
    accuracy: str
    felt: Felt
    story: list[Told]
    actions: list[str]  # each with its size
    shares: list[str]  # [action]: its size against the pot, where that is how players say it
    inks: list[Ink]
    tiles: list[Tile]
    cell: int
    context: list[str]  # before the answer
    lesson: list[str]  # after it


def scene_of(palette: Palette, deal: Deal, shown_board: Cards = ()) -> Scene:
    """With a board to show, the hand is over, and the cards that are still in it are up."""
    if isinstance(deal, PostflopDeal):
        return _postflop_scene(palette, deal, shown_board)
    if isinstance(deal, PreflopDeal):
        return _preflop_scene(palette, deal, shown_board)
    return _review_scene(palette, deal) if isinstance(deal, ReviewDeal) else _push_fold_scene(palette, deal)


def _push_fold_scene(palette: Palette, deal: PushFoldDeal) -> Scene:
    chart, advice, (hero, all_in) = deal.chart, deal.chart.advice[deal.situation], deal.situation
    table = chart.table
    shoves = (
        f"{table.names[seat]} {'goes all-in for' if at else 'shoves'} {blinds(table.stacks[seat] - table.ante)}"
        for at, seat in enumerate(all_in)
    )
    size = owed_at(table, deal.situation) if all_in else table.stacks[hero] - table.ante - table.dead[hero]
    return Scene(
        table.situation_name(deal.situation),
        f"{blinds(deal.depth)} bb",
        stakes_text(table),
        chart_accuracy(chart),
        push_fold_felt(table, deal.situation, tuple(COMBO_CARDS[deal.combo].tolist())),
        [Told("Preflop", (), ", ".join(shoves) or (_FOLDED_TO_YOU if hero else _FIRST))],
        ["Fold", f"{deal.decision.actions[1]} {blinds(size)}"],
        ["", ""],
        choice_inks(palette, is_call=bool(all_in)),
        frequency_tiles(palette, advice, is_call=bool(all_in)),
        deal.hand,
        [caveats_text(chart)],
        [chart.reason(deal.situation, deal.hand), advice.place_text(deal.hand), *filter(None, [deal.origin])],
    )


def _review_scene(palette: Palette, deal: ReviewDeal) -> Scene:
    """The played hand up to the decision."""
    hand, frame, node, hero = deal.hand, deal.frame, deal.node, deal.hand.hero or 0
    frames, story = frames_of(hand), []
    for street, group in groupby(frames[: frames.index(frame) + 1], lambda each: each.street):
        moves = [each for each in group if each.move and (street or each.move.verb != FOLD)]
        told = ", ".join(" ".join(frame_text(palette, hand, each, None, names=False).plain.split()) for each in moves)
        cards = frame.board[street + 1 if street > 1 else 0 : street + 2] if street else ()
        story.append(Told(STREETS[street].title(), cards, told or ("" if street else _FOLDED_TO_YOU)))
    owed = min(max(frame.bets) - frame.bets[hero], frame.behind[hero])
    all_in = f"All-in {blinds_text(hand, frame.bets[hero] + frame.behind[hero])}"
    return Scene(
        deal.title,
        f"{blinds(deal.depth)} bb",
        f"from hand {hand.hand_id}",
        error_text(node),
        frame_felt(hand, frame, None, is_asking=True),
        story,
        [
            {"All-in": all_in, "Call": f"Call {blinds_text(hand, owed)}"}.get(name, name)
            for name in deal.decision.actions
        ],
        [""] * len(node.actions),
        node_inks(palette, node),
        node_tiles(palette, node, frame.board),
        int(CELL_OF[deal.combo]),
        [],
        list(filter(None, [deal.origin])),
    )


def _preflop_scene(palette: Palette, deal: PreflopDeal, shown_board: Cards) -> Scene:
    solution, node, tree, hero = deal.solution, deal.node, deal.solution.tree, deal.hero
    table, actions, behind = solution.spot.table, shown_actions(tree, node), solution.behind(node)
    seats = []
    for seat in ((hero + step) % table.seats for step in range(table.seats)):
        is_in, latest, bet = bool(tree.live[node, seat]), tree.latest[node, seat], tree.put[node, seat] - tree.ante
        seats.append(
            Seat(
                tree.names[seat],
                blinds(behind[seat]),
                blinds(bet) if bet > 0 else "",
                preflop_action_name(tree, latest).lower() if latest else "",
                deal.cards(seat) if seat == hero or (shown_board and is_in) else (),
                f"KO {blinds(table.bounty_worths[seat])}" if table.bounties else "",
                not is_in,
                seat == hero,
                seat == button_of(tree.names),
            )
        )
    title, depth, tiles, lesson, owed = tree.names[hero], table.stacks[hero], list[Tile](), list[str](), 0.0
    if deal.is_heros_turn:
        title, depth = f"{title} {situation_of(tree, node)}", effective_stack(solution, node)
        tiles, owed = (
            strategy_overlay(palette, solution, node).tiles,
            min(tree.put[node].max() - tree.put[node, hero], behind[hero]),
        )
        mix = (f"{percent(solution.frequencies[each.node], 0)} {each.name.lower()}" for each in actions)
        lesson = [_OFF_LINE] * deal.is_off_line + [f"Your whole range: {', '.join(mix)}."]
    return Scene(
        title,
        f"{blinds(depth)} bb",
        table_name(solution.spot),
        solution.label,
        Felt(seats, pot_words(solution.pot(node), owed), [shown_board] if shown_board else []),
        [Told("Preflop", (), line_story(tree, node) or (_FOLDED_TO_YOU if node else _FIRST))],
        [each.name for each in actions],
        [""] * len(actions),
        palette.inks(actions),
        tiles,
        int(CELL_OF[deal.combos[hero]]),
        [f"{table_text(solution.spot)}. {preflop_accuracy(solution)}."],
        lesson,
    )


def _postflop_scene(palette: Palette, deal: PostflopDeal, shown_board: Cards) -> Scene:
    view, spot, steps, hero = deal.view, deal.solution.spot, list(steps_of(deal.solution, deal.line)), deal.hero
    names, seats = spot.player_names, list[Seat]()
    for player in (hero, 1 - hero):
        own = [each.action for each in steps if (each.street, each.player) == (len(view.board), player)]
        seats.append(
            Seat(
                names[player],
                deal.amount_text(view.stacks[player]),
                deal.amount_text(own[-1].total) if own and own[-1].total else "",
                deal.action_name(own[-1]).lower() if own else "",
                deal.cards(player) if player == hero or shown_board else (),
                is_acting=player == hero,
                has_button=names[player] == "BTN",
            )
        )
    mine = view.ranges[hero]
    equity = float(mine.equity[deal.places[hero]])
    ahead = float(mine.mean((mine.equity < equity).astype(float)))
    whole = zip(view.actions, hand_figures(view, hero).frequencies, strict=False)
    mix = ", ".join(f"{percent(share, 0)} {deal.action_name(each).lower()}" for each, share in whole)
    lesson = [
        f"Its equity is {percent(equity)}, ahead of {percent(ahead, 0)} of your range.",
        f"Your whole range: {mix}.",
    ]
    owed = max(view.stacks) - min(view.stacks) if deal.is_heros_turn else 0
    return Scene(
        f"{names[hero]} v {names[1 - hero]}"
        + (f", {situation_at(deal.solution, deal.line)}" if deal.is_heros_turn else ""),
        f"{blinds(deal.depth)} {deal.unit}",
        spot.name,
        accuracy_text(deal.solution) + ("" if deal.solution.converged else " NOT converged"),
        Felt(seats, pot_words(deal.amount(view.pot), deal.amount(owed), deal.unit), [shown_board or view.board]),
        _postflop_story(deal, steps),
        list(map(deal.action_name, view.actions)),
        [f"{each.percent:.0f}% pot" if each.percent and not each.all_in else "" for each in view.actions],
        palette.inks(view.actions),
        overlay(palette, view, hero, "strategy").tiles,
        int(CELL_OF[deal.combo(hero)]),
        [_range_text(deal, player) for player in PLAYERS],
        [_OFF_LINE] * deal.is_off_line + lesson,
    )


def _postflop_story(deal: PostflopDeal, steps: list[Step]) -> list[Told]:
    spot = deal.solution.spot

    def words(step: Step) -> str:
        verb = "shoves" if step.action.all_in and step.action.verb != "call" else f"{step.name}s"
        size = deal.amount_text(step.action.total) if step.action.verb in ("bet", "raise") else ""
        share = f" ({step.action.percent:.0f}%)" if step.action.verb == "bet" and not step.action.all_in else ""
        return f"{spot.player_names[step.player]} {verb}{' to' * verb.endswith('raises')} {size}{share}".rstrip()

    story = [Told("Preflop", (), spot.table.preflop_action)] if spot.table.preflop_action else []
    for street, name in STREET_NAMES.items():
        if street <= len(deal.board):
            told = ", ".join(words(each) for each in steps if each.street == street)
            story.append(Told(name.title(), deal.board[street - 1 if street > 3 else 0 : street], told))
    return story


def _range_text(deal: PostflopDeal, player: int) -> str:
    combos, table = deal.view.reach[player].sum(), deal.solution.spot.table
    style = f", VPIP/PFR {table.vpip[player]:g}/{table.pfr[player]:g}" if table.vpip and table.pfr else ""
    return f"{deal.solution.spot.player_names[player]} has {combos_text(combos)} combos here{style}."

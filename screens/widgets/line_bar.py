"""A line whose cards stand for any, beside the keys that play on from it."""

from collections.abc import Sequence

from rich.text import Text

from pokertui.core.postflop.game.lines import Action, Line
from pokertui.core.postflop.game.spot import STREET_NAMES, Spot
from pokertui.core.postflop.game.tree import Tree
from pokertui.screens.text.palette import Palette
from pokertui.screens.text.words import action_name, joined, spread


def line_bar(
    palette: Palette,
    spot: Spot,
    tree: Tree,
    line: Line,
    actions: Sequence[Action],
    width: int,
    varied: int | None = None,
) -> Text:
    """`varied` is the place of the only card that stands for any. Short of room, the line loses its first steps."""
    steps = []
    for place, step in line.steps:
        street = len(spot.board + place.dealt)
        if isinstance(step, Action):
            steps.append(Text(f"{spot.player_names[tree[street].player[place.node]]} {action_name(step).lower()}"))
        elif varied in (None, len(place.dealt)):
            steps.append(Text(f"any {STREET_NAMES[street + 1]}", palette.accent))
        else:
            steps.append(palette.cards([step]))
    actor = spot.player_names[tree[len(spot.board + line.end.dealt)].player[line.end.node]]
    end, separator = Text(f"{actor} to act" if actions else "nobody to act", "bold"), Text(" › ")
    keys = [
        Text.assemble(
            (f"{at} ", f"bold {palette.accent}"),
            ("█", ink.colour) if palette.coloured else ink.texture,
            f" {action_name(action)}",
        )
        for at, (action, ink) in enumerate(zip(actions, palette.inks(actions), strict=True), 1)
    ]
    offered = joined(keys, max(width - separator.join([*steps, end]).cell_len - 3, width // 2)).append(" ")
    path = separator.join([*steps, end])
    while steps and path.cell_len > width - offered.cell_len - 2:
        del steps[0]
        path = separator.join([Text("…"), *steps, end])
    return spread(Text.assemble(" ", path), offered, width)

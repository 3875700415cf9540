"""A poker table, drawn: the chairs round an oval, with the hero's at the bottom."""

import math
from collections.abc import Sequence

from rich.text import Text

from pokertui.core.cards import Cards
from pokertui.core.pushfold.table import Situation, Table
from pokertui.screens.text.palette import Palette, card_face
from pokertui.screens.text.words import fitted

SeatView = Sequence[Text]  # a few short lines


def faces(palette: Palette, cards: Cards) -> Text:
    """Each card as a small white tile, or in brackets with no colour."""
    if not palette.coloured:
        return Text(" ").join(Text(f"[{card_face(card)}]", "bold") for card in cards)
    inks = (
        ("color(28)", "color(26)", "color(160)", "color(16)")
        if palette.paper != "default"
        else ("green", "blue", "red", "black")
    )
    paper = "color(254)" if palette.paper != "default" else "bright_white"
    return Text(" ").join(Text(f" {card_face(card)} ", f"bold {inks[card & 3]} on {paper}") for card in cards)


def felt_lines(
    palette: Palette, chairs: Sequence[SeatView], middle: Sequence[Text], width: int, height: int
) -> list[Text]:
    """The table, as `height` lines. The first chair is the hero's, and the rest follow clockwise."""
    pieces: list[list[tuple[int, Text]]] = [[] for _ in range(height)]  # by row: where each text starts
    across = min(width - 13, 6 * height) / 2
    down = min(height / 2 - 0.75, across / 3.2)
    background = f"on {palette.empty}" if palette.coloured and palette.empty != "default" else ""

    def put(lines: Sequence[Text], x: float, y: float) -> None:
        top = min(max(round(y - len(lines) / 2), 0), height - len(lines))
        for row, line in zip(pieces[top:], lines, strict=False):
            row.append((min(max(round(x) - (line.cell_len + 1) // 2, 0), width - line.cell_len), line))

    places = []
    for at in range(len(chairs)):
        angle = 2 * math.pi * at / len(chairs)
        # A squarer oval leaves more room at its ends.
        side = math.copysign(abs(math.sin(angle)) ** 0.8, math.sin(angle))
        places.append((width / 2 - across * side, height / 2 + down * math.cos(angle)))
    # Chairs overlap at a crowded table, so all their backs are drawn before any of their words.
    for chair, place in zip(chairs, places, strict=True):
        wide = max(10, *(line.cell_len + 2 for line in chair))
        put([fitted(Text(), wide, background)] * len(chair), *place)
    for chair, place in zip(chairs, places, strict=True):
        put([fitted(line, line.cell_len, background) for line in chair], *place)
    put(middle, width / 2, height / 2)
    lines, has_cloth = [], palette.coloured and palette.cloth != "default"
    for y, row in enumerate(pieces):
        half = round(across * max(1 - abs((y + 0.5 - height / 2) / down) ** 2.5, 0) ** 0.4)
        outline = "." + " " * (2 * half - 2) + "." if half else ""
        cloth = (" " * 2 * half, f"on {palette.cloth}") if has_cloth else (outline, palette.rule)
        line = Text.assemble(" " * (width // 2 - half), cloth, " " * (width - width // 2 - half))
        for x, text in row:
            over = line[x : x + text.cell_len] if has_cloth else Text()
            over.plain = text.plain
            over.spans += Text.assemble(text).spans
            line = Text.assemble(line[:x], over, line[x + text.cell_len :])
        lines.append(line)
    return lines


def push_fold_seats(
    palette: Palette, table: Table, situation: Situation, cards: Cards
) -> tuple[list[SeatView], list[Text]]:
    """The seats from the hero's on, and the lines for the middle of the table. Amounts are in big blinds."""
    hero, all_in = situation
    chairs: list[SeatView] = []
    for seat in ((hero + step) % table.seats for step in range(table.seats)):
        is_out, blind = seat < hero and seat not in all_in, table.posted[seat] - min(table.ante, table.stacks[seat])
        name = Text(
            f"{table.names[seat]} {round(table.stacks[seat], 1 if table.stacks[seat] >= 1 else 2):g}",
            palette.cursor if seat == hero else palette.faint if is_out else "bold",
        )
        if seat == hero and cards:
            state = faces(palette, cards)
        elif seat in all_in or not table.behind[seat]:
            state = Text("ALL-IN", f"bold {palette.bad}")
        else:
            state = Text(
                "folds" if is_out else f"posts {blind:.3g}" if blind else "to act", palette.faint if is_out else ""
            )
        bounty = [Text(f"KO {round(table.bounty_worths[seat], 1):g}")] if table.bounties and not is_out else []
        chairs.append([name, *bounty, state])
    pot = (
        table.posted.sum()
        + table.dead.sum()
        + sum(
            min(table.behind[seat], max(table.posted[hero] + table.behind[hero] - table.posted[seat], 0))
            for seat in all_in
        )
    )  # of their chips, what the hero can win
    most = max((table.posted[seat] + table.behind[seat] for seat in all_in), default=0)
    owed = min(most - table.posted[hero], table.behind[hero])
    middle = [Text(f"pot {round(pot, 2):g}", "bold")]
    if owed > 0:
        middle.append(Text(f"{round(owed, 2):g} to call"))
    return chairs, middle

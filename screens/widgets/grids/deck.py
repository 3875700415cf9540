"""The 52 cards: a suit to a row, with aces on the left."""

from collections.abc import Callable

from rich.text import Text

from pokertui.screens.text.palette import Ink, card_face, writing_on
from pokertui.screens.text.words import fitted
from pokertui.screens.widgets.grids.grid import Grid
from pokertui.screens.widgets.grids.tiles import Tile
from pokertui.screens.widgets.pane import Lines

CARD_AT = tuple(4 * rank + suit for suit in (3, 2, 1, 0) for rank in range(12, -1, -1))  # by place in the deck


class Deck(Grid):
    """A tile's first band is its colour, and `bar` draws what goes beneath it, given the card and the width."""

    ROWS = 4

    def __init__(self, bar: Callable[[int, int], Text | None] = lambda card, width: None, *, id: str) -> None:
        super().__init__(id=id)
        self._bar = bar

    def lines(self, width: int, height: int) -> Lines:
        wide, tall = width // 13, max(height // self.ROWS, 1)
        for start in range(0, len(self.tiles), 13):
            row = [self._card(at, self.tiles[at], wide - 1, tall) for at in range(start, start + 13)]
            for parts in zip(*row, strict=True):
                yield Text.assemble(" " * ((width % 13 + 1) // 2), Text(" ").join(parts))

    def _card(self, at: int, tile: Tile, width: int, height: int) -> list[Text]:
        colours, card, inner = self.colours, CARD_AT[at], height - 1 if height > 3 else height
        name = f"{card_face(card)}{tile.mark}".center(width)
        if not tile.label:
            lines = [Text("·".center(width), colours.cursor if at == self.cursor else colours.rule)]
        else:
            ink = tile.bands[0][1] if tile.bands else Ink(colours.empty, "")
            face = f"bold {colours.suits[card & 3]}"
            if colours.coloured:
                face += f" on {colours.empty}"
                texture, fill = "", writing_on(ink.colour) if tile.bands else f"on {colours.empty}"
            else:
                texture, fill = ink.texture * width, ""
            body = [Text(texture, fill) for _ in range(inner - 1)]
            bar = self._bar(card, width)
            if bar and len(body) > 1:
                body[-1] = bar
            if body and tile.note:
                above_bar = len(body) - 1 if bar else len(body)
                body[(above_bar - 1) // 2] = Text(tile.note.center(width), fill)
            lines = [Text(name, colours.cursor if at == self.cursor else face), *body]
        return [fitted(line, width, str(line.style)) for line in [*lines, *[Text()] * height][:height]]

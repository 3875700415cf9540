"""A poker table, drawn: the seats with the hero's at the bottom, their bets, the button and the board."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby, product
from typing import NamedTuple

from rich.text import Span, Text

from pokertui.core.cards import Cards
from pokertui.screens.text.palette import Palette, card_face
from pokertui.screens.text.words import blinds
from pokertui.screens.widgets.card_faces import SMALL, CardSize, card_lines, sizes_for

_PLATE = 11  # columns of a seat
_WIDEST = 88
# By the number of other seats: how many sit on each side. The rest sit along the top.
_AT_A_SIDE = (0, 0, 0, 1, 1, 1, 2, 2, 2, 3)


class Seat(NamedTuple):
    """Amounts are already in words."""

    name: str
    stack: str  # behind
    bet: str = ""  # on this street
    action: str = ""  # its last one, such as "raise 2.5"
    cards: Cards = ()  # if they are face up
    remark: str = ""  # such as its bounty
    is_out: bool = False
    is_acting: bool = False
    has_button: bool = False


class Felt(NamedTuple):
    seats: Sequence[Seat]  # the hero's first, and then clockwise
    pot: str  # with anything to call
    boards: Sequence[Cards] = ()


def pot_words(pot: float, owed: float = 0, unit: str = "bb") -> str:
    return f"Pot {blinds(pot)} {unit}" + (f" · {blinds(owed)} to call" if owed > 0 else "")


def button_of(positions: Sequence[str]) -> int:
    """The seat that has it. Heads-up, that is the small blind."""
    return positions.index("BTN") if "BTN" in positions else 0


class _Canvas:
    """Cells of a letter and a style. It knows which are taken, so that chips can be put beside what is there."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.cells = [[(" ", "")] * width for _ in range(height)]
        self._taken: set[tuple[int, int]] = set()

    def put(self, x: int, y: int, text: str, style: str) -> None:
        """A style with no background keeps the felt's."""
        for at, letter in enumerate(text, x):
            if 0 <= at < self.width and 0 <= y < self.height:
                beneath = self.cells[y][at]
                self.cells[y][at] = letter, f"{beneath[1]} {style}" if beneath[0] == " " else style
                self._taken.add((at, y))

    def put_where_free(self, places: Sequence[tuple[int, int]], text: str, style: str) -> None:
        for x, y in places:
            is_inside = 0 <= x <= self.width - len(text) and 0 <= y < self.height
            if is_inside and self._taken.isdisjoint(product(range(x, x + len(text)), [y])):
                self.put(x, y, text, style)
                return

    def lines(self, indent: int) -> Iterator[Text]:
        for row in self.cells:
            spans, start = [], indent
            for style, run in groupby(row, lambda cell: cell[1]):
                spans.append(Span(start, start := start + len(list(run)), style))
            yield Text(" " * indent + "".join(letter for letter, _ in row), spans=spans)


def felt_lines(palette: Palette, felt: Felt, width: int, height: int) -> list[Text]:
    """The table in the middle of this room, with the largest cards that fit."""
    canvas = _Canvas(min(width, _WIDEST), min(height, tallest_for(width)))
    _draw_cloth(canvas, palette)
    places, centre = _places(felt, canvas.width, canvas.height), canvas.width // 2
    for seat, (x, y) in zip(felt.seats, places, strict=True):
        for row, (text, style) in enumerate(_plate(palette, seat, is_hero=seat is felt.seats[0])):
            canvas.put(x, y + row, text, style)
        if seat.cards and seat is not felt.seats[0]:
            for at, card in enumerate(seat.cards):
                canvas.put(
                    x + 1 + 5 * at, y + 1, f" {card_face(card)} ", str(card_lines(palette, card, SMALL)[0].style)
                )
    own, board = _card_sizes(palette, felt, canvas.width, canvas.height)
    cards_top = places[0][1] - (own.height if felt.seats[0].cards else 0)
    _draw_cards(canvas, palette, felt.seats[0].cards, own, cards_top)
    first, tall = _plate_height(felt) + 1, len(felt.boards) * board.height + 1
    top = max(first + (cards_top - 1 - first - tall + 1) // 2, first - 1)
    for at, cards in enumerate(felt.boards):
        _draw_cards(canvas, palette, cards, board, top + at * board.height)
    canvas.put(centre - len(felt.pot) // 2, top + tall - 1, felt.pot, "bold")
    for seat, (x, y) in zip(felt.seats, places, strict=True):
        _draw_chips(canvas, palette, seat, x, y, cards_top)
    return [*[Text()] * ((height - canvas.height) // 2), *canvas.lines((width - canvas.width) // 2)]


def tallest_for(width: int) -> int:
    """Lines. A taller table would be round."""
    return max(min(width, _WIDEST) * 3 // 10, 20)


def _plate_height(felt: Felt) -> int:
    return 2 + any(seat.remark for seat in felt.seats)


def _places(felt: Felt, width: int, height: int) -> list[tuple[int, int]]:
    """[seat]: the top left corner of its plate."""
    side, tall = _AT_A_SIDE[len(felt.seats) - 1], _plate_height(felt)
    across = len(felt.seats) - 1 - 2 * side
    step = min((height - tall) // max(side, 1), (height - tall) // (side + 1) + 1)
    rows = [max(round((height - tall) / 2 + step * (at - (side - 1) / 2)), tall + at * tall) for at in range(side)]
    gap = max(width // (across + 1), _PLATE + 2)
    columns = [round((width - _PLATE) / 2 + gap * (at - (across - 1) / 2)) for at in range(across)]
    return [
        ((width - _PLATE + 1) // 2, height - tall),
        *((0, y) for y in reversed(rows)),
        *((x, 0) for x in columns),
        *((width - _PLATE, y) for y in rows),
    ]


def _card_sizes(palette: Palette, felt: Felt, width: int, height: int) -> tuple[CardSize, CardSize]:
    """The hero's, and the board's."""
    across = width - (2 * _PLATE if len(felt.seats) > 3 else 4)
    room = height - 2 * _plate_height(felt) - 3  # less a line for the pot, and one for the bets on each side
    for own, board in product(sizes_for(palette), repeat=2):
        fits = own.height * bool(felt.seats[0].cards) + len(felt.boards) * board.height <= room
        if fits and (not felt.boards or (board.row_width(5) <= across and own.height - board.height in (0, 2))):
            return own, board
    return SMALL, SMALL


def _draw_cloth(canvas: _Canvas, palette: Palette) -> None:
    """An oval with square shoulders, in half lines. With no colour it is only an outline."""
    across, down = canvas.width / 2 - 4, canvas.height - 2

    def reach(half_line: int) -> int:
        return round(across * math.cbrt(max(1 - abs((half_line + 0.5 - canvas.height) / down) ** 3, 0)))

    has_cloth, centre = palette.coloured and palette.cloth != "default", canvas.width // 2
    for y, row in enumerate(canvas.cells):
        upper, lower = reach(2 * y), reach(2 * y + 1)
        if not has_cloth:
            for x in (centre - upper, centre + upper - 1) if upper else ():
                row[x] = "·", palette.rule
            continue
        if palette.blocks:
            edge = max(upper, lower)
            row[centre - edge : centre + edge] = [("▀" if upper > lower else "▄", palette.cloth)] * 2 * edge
        row[centre - min(upper, lower) : centre + min(upper, lower)] = (
            [(" ", f"on {palette.cloth}")] * 2 * min(upper, lower)
        )


def _plate(palette: Palette, seat: Seat, *, is_hero: bool) -> Iterator[tuple[str, str]]:
    """Each line's text and style."""
    back = f"on {palette.plate}" if palette.coloured else ""
    name = seat.name[: max(_PLATE - len(seat.stack) - 1, 3)]
    heading = f"{name} {seat.stack}"[:_PLATE].center(_PLATE)
    yield heading, palette.cursor if seat.is_acting else f"{palette.faint if seat.is_out else 'bold'} {back}"
    words = (seat.action or "you") if is_hero else "" if seat.cards else seat.action or "▒▒ ▒▒"  # its cards go there
    ink = palette.faint if seat.is_out or not seat.action else f"bold {palette.accent}"
    yield (words if len(words) <= _PLATE else words.split()[0])[:_PLATE].center(_PLATE), f"{ink} {back}"
    if seat.remark:
        yield seat.remark[:_PLATE].center(_PLATE), f"{palette.faint} {back}"


def _draw_cards(canvas: _Canvas, palette: Palette, cards: Cards, size: CardSize, top: int) -> None:
    left = (canvas.width - size.row_width(len(cards)) + 1) // 2
    for at, card in enumerate(cards):
        for row, line in enumerate(card_lines(palette, card, size)):
            canvas.put(left + at * (size.width + 1), top + row, line.plain, str(line.style))


def _draw_chips(canvas: _Canvas, palette: Palette, seat: Seat, x: int, y: int, cards_top: int) -> None:
    """The bet and the button, towards the middle of the table."""
    button = (" D ", "bold reverse") if seat.has_button else ("", "")
    for text, style in [(f"● {seat.bet}" if seat.bet else "", f"bold {palette.accent}"), button]:
        right, left, middle = x + _PLATE + 1, x - 1 - len(text), x + (_PLATE - len(text) + 1) // 2
        if y == 0:
            places = [(middle, 2), (middle, 3), (right, 1), (left, 1), (x - 1, 2), (x + _PLATE - 2, 2)]
        elif y >= canvas.height - 3 and 0 < x < canvas.width - _PLATE:
            beside = [(right + 3, y - 1), (right, y)]
            places = beside if text == button[0] else [(middle, cards_top - 1), *beside]
        else:
            inwards = right if x == 0 else left
            places = [(inwards, y + 1), (inwards, y), (middle, y + 2), (middle, y - 1)]
        if text:
            canvas.put_where_free(places, text, style)

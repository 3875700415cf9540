"""The statistics of the hero, of one opponent or of the pool, by position."""

from collections.abc import Iterator
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from pokertui.core.history.player_stats import POSITIONS
from pokertui.core.history.rates import ALL
from pokertui.core.review.selection import Selection
from pokertui.core.tracker.opponents import Seats
from pokertui.core.tracker.stats import Rates, hero_rates
from pokertui.screens.base.keys import key, scrolling
from pokertui.screens.leaks.tracker_page import STATS, TrackerPage, Tracking, tracker_keys
from pokertui.screens.text.leaks import short_count
from pokertui.screens.text.tracker import STAT_GROUPS, STAT_MEANINGS, stat_text
from pokertui.screens.text.words import clipped, counted
from pokertui.screens.widgets.pane import Lines, Pane
from pokertui.screens.widgets.rows import Rows, under_captions

_TITLES = {name: title for group in STAT_GROUPS.values() for name, title in group.items()}


class Stats(TrackerPage[dict[str, Rates]]):
    VIEW = STATS
    FOLLOWS_REVIEW = False
    HELP = "Each figure has its sample beside it where there is room. ? marks a sample under 20."
    BINDINGS: ClassVar[list[BindingType]] = [*scrolling(), *tracker_keys(), key("close", "close")]

    def __init__(self, tracking: Tracking, player: str | None = None) -> None:
        """No player means the hero, and an empty name the pool."""
        super().__init__(tracking)
        self._player = player
        self.rows = self._list = Rows[str](
            self._row, self.redraw, header=self._header, empty=self.empty_lines, id="rates", title=""
        )

    def content(self) -> ComposeResult:
        yield self._list
        yield Pane(self._meaning_lines, id="score")

    def work_out(self, selection: Selection) -> dict[str, Rates]:
        if self._player is None:
            return hero_rates(selection.own)
        return (Seats(selection).named(self._player) if self._player else Seats(selection).pool()).rates

    @property
    def _hands(self) -> int:
        return self.found[ALL]["net_bb_per_100"].sample if self.found else 0

    def take(self, found: dict[str, Rates]) -> None:
        groups = STAT_GROUPS if self._hands else {}
        self._list.fill(under_captions(groups))

    def summary(self) -> str:
        return counted(self._hands, "hand")

    def update(self) -> None:
        whose = "Your statistics" if self._player is None else self._player or "The pool: everybody but you"
        self._list.caption(whose, "? marks a sample under 20")

    def _header(self, width: int) -> Iterator[Text]:
        wide, gap = (7, 5) if width >= 116 else (6, 0)
        titles = "".join(f"{name:>{wide}}{'':{gap}}" for name in POSITIONS)
        yield Text(f"{ALL:>25}{'sample':>9}{titles}", self.colours.faint)

    def _row(self, name: str, width: int) -> Text:
        assert self.found
        faint, overall, wide = self.colours.faint, self.found[ALL][name], 7 if width >= 116 else 6
        line = Text.assemble(f"{_TITLES[name]:19}", (f"{stat_text(name, overall):>6}", "bold"))
        line.append(f"{overall.sample:9,}", faint)
        for rate in (self.found[position][name] for position in POSITIONS):
            line.append(f"{stat_text(name, rate):>{wide}}", faint if rate.is_tentative else "")
            if width >= 116:
                line.append(f" {short_count(rate.sample) if rate.sample else '':4}", faint)
        return line

    def _meaning_lines(self, width: int, height: int) -> Lines:
        name = self._list.current
        return clipped(f" {STAT_MEANINGS[name]}", width, 1, self.colours.faint) if name else ()

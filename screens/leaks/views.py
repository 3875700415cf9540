"""The ways from the review's first page to its others."""

from typing import Any

from pokertui.core.arrays import Ints
from pokertui.core.review.findings import Habit
from pokertui.core.tracker.listing import Listing
from pokertui.screens.leaks import tracker_page as views
from pokertui.screens.leaks.hand_list import HandList
from pokertui.screens.leaks.leaks import Leaks
from pokertui.screens.leaks.players import Players
from pokertui.screens.leaks.replayer import Replayer
from pokertui.screens.leaks.results import TournamentResults
from pokertui.screens.leaks.sessions import Sessions
from pokertui.screens.leaks.stats import Stats
from pokertui.screens.leaks.tracker_page import TrackerPage

_PAGES: dict[str, type[TrackerPage[Any]]] = {
    page.VIEW: page for page in (HandList, Stats, Sessions, Players, TournamentResults, Leaks)
}


async def open_view(first: TrackerPage[Any], view: str) -> None:
    """It takes the place of whatever is over the first page."""
    app = first.app
    while len(app.screen_stack) > (1 if view == views.OVERVIEW else 2):
        await app.pop_screen()
    if view != views.OVERVIEW:
        page = _PAGES[view](first.tracking)
        await (app.push_screen(page) if app.screen is first else app.switch_screen(page))
        await page.once_read()


async def list_hands(first: TrackerPage[Any], title: str, ids: Ints, sort: str, habit: Habit | None = None) -> None:
    await first.app.push_screen(page := HandList(first.tracking, title, ids, sort, habit))
    await page.once_read()


async def replay(first: TrackerPage[Any], listing: Listing, index: int) -> None:
    await first.app.push_screen(Replayer(listing, index))

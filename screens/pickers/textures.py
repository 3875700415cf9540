"""Choosing flops by their textures."""

from collections.abc import Callable
from functools import partial

from pokertui.core.errors import PokerError
from pokertui.core.reports.textures import TEXTURES, texture_names, textures_text
from pokertui.screens.base.dialogs.menu import Choice, Menu


def texture_menu(chosen: tuple[str, ...], take: Callable[[tuple[str, ...]], None]) -> Menu:
    """Choosing a texture adds it or takes it off. Several can be typed at once, in place of those that are on."""

    async def choose(textures: tuple[str, ...]) -> None:
        take(textures)

    def typed(text: str) -> list[Choice]:
        try:
            textures = texture_names(text)
        except PokerError:
            return []
        return [Choice(textures_text(textures), partial(choose, textures), "only these")] if len(textures) > 1 else []

    choices = [
        Choice(each, partial(choose, tuple(other for other in chosen if other != each)), "on: choose it to remove it")
        if each in chosen
        else Choice(each, partial(choose, (*chosen, each)), kind)
        for kind, textures in reversed(TEXTURES.items())
        for each in textures
    ]
    choices += [Choice("every flop", partial(choose, ()))] if chosen else []
    return Menu("Show only", choices, hint="Type one, or several: A-high K-high rainbow", typed=typed)

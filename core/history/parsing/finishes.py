"""What a tournament hand says of places, prizes and bounties that were won."""

import re

from pokertui.core.history.hand import Hand, Player
from pokertui.core.history.parsing.lines import lines_of
from pokertui.core.history.parsing.notation import MONEY, amount

_CUES = ("finished ", "the tournament", "ranking ", "eliminat", "prize ")
_PLACE = re.compile(r"(?:finished(?: (?:the tournament )?in)?|ranking) (\d{1,7})|wins the tournament")
_PRIZE = re.compile(rf"(?:and (?:receive[ds]|wins) |^prize cash \[){MONEY}")
_TICKET = re.compile(r"\b(?:ticket|entry|seat)\b")
_BOUNTY = re.compile(rf"wins (?:the )?{MONEY} (?:bounty )?for (?:eliminating|splitting)|bounty prize \[{MONEY}")


def read_finishes(hand: Hand, text: str) -> None:
    """Sets each player's `place`, `prize` and `bounties_won`. A line counts only if it begins with the name."""
    lower = text.lower()
    if not any(cue in lower for cue in _CUES):
        return
    players = sorted(hand.players, key=lambda player: -len(player.name))
    for line in lines_of(text):
        for own in (line, line[len("player ") :] if line.lower().startswith("player ") else ""):
            if player := next((each for each in players if own.startswith(f"{each.name} ")), None):
                _take(player, own[len(player.name) :].lstrip(" :").lower())
                break


def _take(player: Player, words: str) -> None:
    if bounty := _BOUNTY.match(words):
        player.bounties_won += amount(bounty[1] or bounty[2])
    elif (place := _PLACE.match(words)) or words.startswith("prize "):
        if place:
            player.place = int(place[1] or 1)
            player.prize = 0 if player.place > 1 else None
        if _TICKET.search(words):
            player.prize = None
        elif prize := _PRIZE.search(re.sub(r"(?<=\d) (?=\.\d)", "", words)):
            player.prize = amount(prize[1])

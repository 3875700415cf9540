"""Betclic. Its heading has one fact to a line, and each action begins with the time."""

import re

from pokertui.core.errors import PokerError
from pokertui.core.history.hand import Hand
from pokertui.core.history.parsing.builder import HandBuilder
from pokertui.core.history.parsing.lines import BOUNTY_TITLE, Lines, buy_in, lines_of, other_game, stakes
from pokertui.core.history.parsing.money import cost_in, currency_in
from pokertui.core.history.parsing.notation import amount, time_in
from pokertui.core.history.replay import pot_includes_uncalled

START = re.compile(r"\*\*\* {0,9}header {0,9}\*\*\*(?=\s{1,99}site {0,9}: {0,9}betclic)")
_SECTION = re.compile(r"\*+ ?([a-z -]+?) ?\*+", re.IGNORECASE)
_GAME = re.compile(r"(?:nl|no limit)(?: texas)? hold.?em", re.IGNORECASE)
_SEAT = re.compile(r"seat (\d{1,6}) ?:.*\) ?\[([a-z ]*)\]", re.IGNORECASE)
_CLOCK = re.compile(r"\d\d?:\d\d:\d\d [-–] ")


def read(text: str, hero: str) -> Hand:
    facts, tags, play, section, is_over = dict[str, str](), dict[int, list[str]](), list[str](), "", False
    for line in lines_of(text):
        if found := _SECTION.match(line):
            section = found[1].lower()
            is_over |= section == "summary"
            play += [line] if section in ("flop", "turn", "river") else []
        elif section == "header":
            key, _, value = line.partition(":")
            facts[key.strip().lower()] = value.strip()
        elif section == "hole cards":
            name, _, cards = line.rpartition(": ")
            play.append(f"{name}: shows {cards}")
        else:
            if section == "players" and (seat := _SEAT.fullmatch(line)):
                tags[int(seat[1])] = seat[2].lower().split()
            play.append(line[clock.end() :] if (clock := _CLOCK.match(line)) else line)
    builder = HandBuilder(hand := _heading(facts))
    if not is_over:
        raise PokerError("the hand breaks off")
    Lines(builder, ": ").read(play, needs_summary=False)
    for player in builder.players.values():
        builder.hero = player.name if "hero" in tags.get(player.seat, ()) else builder.hero
        builder.button = player.seat if "btn" in tags.get(player.seat, ()) else builder.button
    hand.wins_include_uncalled = pot_includes_uncalled(builder.finish(hero))
    return hand


def _heading(facts: dict[str, str]) -> Hand:
    if missing := [key for key in ("game mode", "game type", "hand id", "blinds") if not facts.get(key)]:
        raise PokerError(f"its header has no {missing[0]}")
    if not _GAME.fullmatch(facts["game type"]):
        raise other_game(facts["game type"])
    small, big = stakes(facts["blinds"])[:2]
    hand = Hand(
        site="betclic",
        hand_id=facts["hand id"],
        time=time_in(facts.get("date & time", "")),
        table=facts.get("table id", ""),
        currency=currency_in(facts["blinds"]),
        small_blind=small,
        big_blind=big,
        stated_pot=amount(facts["total pot"]) if facts.get("total pot") else None,
    )
    if "cash" not in facts["game mode"].lower():
        entry, hand.title = facts.get("buy in", ""), facts.get("game name", facts["game mode"])
        hand.tournament, hand.has_bounties = facts.get("game id") or hand.title, bool(BOUNTY_TITLE.search(hand.title))
        hand.buy_in, hand.cost, hand.currency = buy_in(entry), cost_in(entry), currency_in(entry)
    return hand

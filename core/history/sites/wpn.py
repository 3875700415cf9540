"""The Winning Poker Network (ACR), in its current format and its older one."""

import re

from pokertui.core.history.hand import Hand
from pokertui.core.history.parsing.builder import HandBuilder
from pokertui.core.history.parsing.lines import BOUNTY_TITLE, Lines, header, lines_of, other_game, stakes
from pokertui.core.history.parsing.notation import MONEY, amount, time_in

STARTS = [re.compile(r"game {1,9}(?:hand {1,9}#\d+ {1,9}-|started {1,9}at:)"), re.compile(r"hand {1,9}#\d+ {1,9}-")]
_HEADER = re.compile(r"#(\d+) - (?:(.*)tournament #(\d+) - )?(.*)", re.IGNORECASE)
_GAME = re.compile(r"hold.?em ?\(no limit\)", re.IGNORECASE)
_TABLE = re.compile(r"(?:table )?['‘]?(.*?)['’]? \d+-max", re.IGNORECASE)
_WON = re.compile(rf"seat (\d{{1,6}}): .* and won {MONEY}", re.IGNORECASE)
_OLD_HEADER = re.compile(r"game id: (\d+) (\S+) ?(.*?)(?:, (table \d+))? \(([^()]*)\)[^()]*$", re.IGNORECASE)
_OLD_WON = re.compile(rf".*collects: {MONEY}", re.IGNORECASE)
_OLD_CARDS = re.compile(r"\[([^\]]*)\]")


def read(text: str, hero: str) -> Hand:
    first, *lines = lines_of(text)
    if "started at" in first[:20].lower():
        return _read_old(time_in(first), lines, hero)
    hand_id, title, tournament, rest = header(_HEADER, first).groups("")
    if not _GAME.match(rest):
        raise other_game(rest)
    small, big = stakes(rest)[:2]
    hand = Hand(
        site="wpn",
        hand_id=hand_id,
        time=time_in(rest),
        tournament=tournament,
        title=title.strip(),
        table=table[1] if lines and (table := _TABLE.match(lines[0])) else "",
        has_bounties=bool(BOUNTY_TITLE.search(title)),
        currency="USD",
        small_blind=small,
        big_blind=big,
    )
    reader = Lines(builder := HandBuilder(hand))
    reader.summary(summary := reader.read(lines, needs_summary=True))
    # A pot that is not contested is given only in the summary.
    won = {int(found[1]): amount(found[2]) for line in summary if (found := _WON.match(line))}
    for player in builder.players.values():
        player.won = player.won or won.get(player.seat, 0)
    return builder.finish(hero)


def _read_old(time: str, lines: list[str], hero: str) -> Hand:
    """It names neither the limit nor the tournament's number, so a title and a day stand for that."""
    hand_id, blinds, title, table, game = header(_OLD_HEADER, "".join(lines[:1])).groups("")
    if not re.fullmatch("hold.?em", game, re.IGNORECASE):
        raise other_game(game)
    small, big = stakes(blinds)[:2]
    hand = Hand(
        site="wpn",
        hand_id=hand_id,
        time=time,
        tournament=f"{title} {time[:10]}" if table else "",
        title=title if table else "",
        table=table or title,
        has_bounties=bool(table and BOUNTY_TITLE.search(title)),
        currency="USD",
        small_blind=small,
        big_blind=big,
    )
    reader = Lines(builder := HandBuilder(hand), prefix="player ")
    reader.summary(summary := reader.read(lines[1:], needs_summary=True))
    for line in summary:
        for player, rest in reader.players_in(line.lstrip("*")[len("player ") :]):
            if rest[:1] == " " and (won := _OLD_WON.match(rest)):
                player.won = amount(won[1])
                if cards := _OLD_CARDS.search(rest):
                    reader.show(player, cards[1])
                break
    return builder.finish(hero)

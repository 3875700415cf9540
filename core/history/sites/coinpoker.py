"""CoinPoker. It gives the other players new names in every hand."""

import re

from pokertui.core.history.hand import Hand
from pokertui.core.history.parsing.builder import HandBuilder
from pokertui.core.history.parsing.lines import BOUNTY_TITLE, Lines, header, lines_of, other_game, stakes
from pokertui.core.history.parsing.money import cost_in, currency_in
from pokertui.core.history.parsing.notation import time_in
from pokertui.core.history.replay import best_hands, betting, check_cards, uncalled

START = re.compile(r"coinpoker {1,9}hand {1,9}#\d+ {0,9}:")
_HEADER = re.compile(r"#(\d+) ?:(?: ?tournament #(\d+),? ?)?(.*)", re.IGNORECASE)
_GAME = re.compile(r"(.*?)(?:\bnlh\b|(?<!6\+ )hold.?em no limit)", re.IGNORECASE)
_TABLE = re.compile(r"table ['‘](.*)['’]", re.IGNORECASE)
_TOURNAMENT = re.compile(r"tournament ['‘](.*)['’] ['‘](\w+)['’]", re.IGNORECASE)


def read(text: str, hero: str) -> Hand:
    first, *lines = lines_of(text)
    hand_id, tournament, rest = header(_HEADER, first).groups("")
    if not (game := _GAME.match(rest)):
        raise other_game(rest)
    second, title, rest = "".join(lines[:1]), game[1].strip() if tournament else "", rest[game.end() :]
    if event := _TOURNAMENT.match(second):
        title, tournament = event.groups()
    small, big = stakes(rest)[:2]
    hand = Hand(
        site="coinpoker",
        hand_id=hand_id,
        time=time_in(rest),
        tournament=tournament,
        title=title,
        table=table[1] if (table := _TABLE.match(second)) else "",
        has_bounties=bool(BOUNTY_TITLE.search(title)),
        cost=cost_in(title),
        currency=currency_in(title if tournament else rest.partition(")")[0]),
        small_blind=small,
        big_blind=big,
    )
    reader = Lines(builder := HandBuilder(hand), ": ")
    reader.summary(reader.read(lines, needs_summary=True))
    builder.finish(hero)
    if hand.added:
        _pay_splash(hand)
    return hand


def _pay_splash(hand: Hand) -> None:
    """The main pot's winners get it on top of what they are said to collect, as their next stacks show."""
    check_cards(hand)
    paid, left = betting(hand)
    if sum(player.won for player in hand.players) > sum(paid) - uncalled(hand, paid)[1]:  # it is counted already
        return
    collecting = [at for at in left if hand.players[at].won]
    shares = [best_hands(hand, collecting, board) or collecting for board in hand.boards or [()]]
    unpaid = hand.added
    for winners in shares:
        for at in winners:
            share = hand.added // len(shares) // len(winners)
            hand.players[at].won += share
            unpaid -= share
    if collecting:
        hand.players[shares[0][0]].won += unpaid

"""The Poker Hand History format: one hand in TOML, or in a .phhs file, a table for each."""

import hashlib
import re
from contextlib import suppress
from datetime import datetime
from typing import Annotated

import msgspec
import numpy as np

from pokertui.core.errors import PokerError, quoted
from pokertui.core.evaluator.strengths import evaluate
from pokertui.core.history.hand import FOLD, Hand
from pokertui.core.history.parsing.builder import ANTE, BIG, MATCH, POST, RAISE_TO, SMALL, STRADDLE, HandBuilder
from pokertui.core.history.replay import betting, check_cards, pots_of, uncalled
from pokertui.core.inputs.tomlfile import parse_toml
from pokertui.core.units import to_cents

START = re.compile(r"^[ \t]*\[[^\[\],\n]+\][ \t]*(?:#.*)?$", re.MULTILINE)
MARK = re.compile(r"^[ \t]*variant[ \t]*=", re.MULTILINE | re.IGNORECASE)
_ACTION = re.compile(r"d dh p(\d\d?) (\S+)|d db (\S+)|p(\d\d?) (f|cc|cbr|sm)(?: (\S+))?")
_Amounts = list[Annotated[float, msgspec.Meta(ge=-1e13, le=1e13)]]


class _Fields(msgspec.Struct):
    antes: _Amounts
    blinds_or_straddles: _Amounts
    starting_stacks: _Amounts
    actions: list[str]
    players: list[str] = []
    winnings: _Amounts = []
    finishing_stacks: _Amounts = []


def read(text: str, hero: str) -> Hand:
    values = _values(text)
    if str(values.get("variant")).upper() != "NT":
        raise PokerError(f"not no-limit hold'em: its variant is {quoted(values.get('variant'))}")
    try:
        fields = msgspec.convert(values, _Fields, strict=False)
    except msgspec.ValidationError as error:
        raise PokerError(f"its fields are wrong: {error}") from None
    count = len(fields.starting_stacks)
    names = fields.players or [f"p{at + 1}" for at in range(count)]
    optional = (fields.winnings or names, fields.finishing_stacks or names)
    if count < 2 or any(len(each) != count for each in (names, fields.antes, fields.blinds_or_straddles, *optional)):
        raise PokerError("its lists do not have one value for each of two or more players")
    event, is_cash = str(values.get("event", "")), "currency" in values or "currency_symbol" in values
    # Its own hand numbers start again at each event, so what was played names it.
    played = msgspec.json.encode([names, fields.starting_stacks, [each.lower() for each in fields.actions]])
    hand = Hand(
        site="phh",
        hand_id=hashlib.sha256(played).hexdigest()[:16],
        time=_time(values),
        tournament="" if is_cash else event,
        title="" if is_cash else event,
        table=str(values.get("table", "")),
    )
    builder = HandBuilder(hand)
    for at, (name, stack) in enumerate(zip(names, fields.starting_stacks, strict=True)):
        builder.sit(at, name or f"p{at + 1}", to_cents(stack))
    _post(builder, fields)
    for action in fields.actions:
        _take(builder, " ".join(action.partition("#")[0].lower().split()))
    _pay(builder.finish(hero), fields)
    return hand


def _values(text: str) -> dict[str, object]:
    return {key.lower(): value for key, value in parse_toml(START.sub("", text, 1)).items()}


def _time(values: dict[str, object]) -> str:
    with suppress(ValueError, KeyError):
        day = f"{values['year']:0>4}-{values.get('month', 1)!s:0>2}-{values.get('day', 1)!s:0>2}"
        return str(datetime.fromisoformat(f"{day} {values.get('time', '00:00')}"))[:19]
    return ""


def _post(builder: HandBuilder, fields: _Fields) -> None:
    """Heads-up, the lists are still small blind first, but p1 is the big blind."""
    players = list(builder.players.values())
    players = players[::-1] if len(players) == 2 else players
    builder.hand.small_blind, builder.hand.big_blind = (to_cents(abs(each)) for each in fields.blinds_or_straddles[:2])
    for at, (player, ante, blind) in enumerate(zip(players, fields.antes, fields.blinds_or_straddles, strict=True)):
        paid = min(to_cents(abs(ante)), player.stack)
        kind = (SMALL, BIG)[at] if at < 2 else STRADDLE if blind > 0 else POST
        posts = [(player, ANTE, paid), (player, kind, min(to_cents(abs(blind)), player.stack - paid))]
        builder.posts += [post for post in posts if post[2] or post[1] == BIG]


def _take(builder: HandBuilder, action: str) -> None:
    if not action:
        return
    found, players = _ACTION.fullmatch(action), list(builder.players.values())
    if not found or not 1 <= (number := int(found[1] or found[4] or 1)) <= len(players):
        raise PokerError(f"the action {quoted(action)} is not understood")
    player, verb, words = players[number - 1], found[5], found[2] or found[3] or found[6] or ""
    cards = " ".join(card for card in re.findall("..", words) if "?" not in card)
    if found[1]:
        builder.holes[player.name] = f"{builder.holes.get(player.name, '')} {cards}"
    elif found[3]:
        board = f"{builder.boards[0]} {cards}"
        builder.deal(min(max(len(board.split()) - 2, 1), 3), board)
    elif verb == "sm":
        builder.holes |= {player.name: cards} if len(cards) == 5 else {}
    elif verb != "cbr":
        builder.act(player, FOLD if verb == "f" else MATCH)
    elif re.fullmatch(r"\d{1,13}(?:\.\d+)?", words):
        builder.act(player, RAISE_TO, to_cents(float(words)))
    else:
        raise PokerError(f"the action {quoted(action)} has no amount")


def _pay(hand: Hand, fields: _Fields) -> None:
    """The format need not say who wins, so the cards may have to."""
    check_cards(hand)
    paid, left = betting(hand)
    top, extra = uncalled(hand, paid)
    paid[top] -= extra
    for at, player in enumerate(hand.players):
        if fields.finishing_stacks:
            player.won = to_cents(fields.finishing_stacks[player.seat]) - player.stack + paid[at]
        elif fields.winnings:
            player.won = to_cents(fields.winnings[player.seat])
    if fields.finishing_stacks or fields.winnings:
        return
    for pot in pots_of(hand, paid, left):
        winners = pot.players
        if len(winners) > 1:
            shown = [at for at in winners if hand.players[at].cards]
            if not shown or len(hand.board) != 5:
                raise PokerError("the hand breaks off before the pot is won")
            strengths = evaluate(np.array([hand.players[at].cards + hand.board for at in shown]))
            winners = [at for at, each in zip(shown, strengths, strict=True) if each == strengths.max()]
        for place, at in enumerate(winners):
            hand.players[at].won += (pot.amount + place) // len(winners)

"""The Poker Hand History format: one hand in TOML, or in a .phhs file, a table for each."""

import hashlib
import math
import re
from collections import Counter
from contextlib import suppress
from datetime import datetime
from typing import Annotated

import msgspec

from pokertui.core.errors import PokerError, quoted
from pokertui.core.history.hand import FOLD, Hand
from pokertui.core.history.parsing.builder import ANTE, BIG, MATCH, RAISE_TO, SMALL, STRADDLE, HandBuilder
from pokertui.core.history.parsing.money import currency_in
from pokertui.core.history.replay import best_hands, betting, check_cards, pots_of, uncalled
from pokertui.core.inputs.tomlfile import parse_toml
from pokertui.core.units import to_cents

START = re.compile(r"^[ \t]*\[[^\[\],\n]+\][ \t]*(?:#.*)?$", re.MULTILINE)
MARK = re.compile(r"^[ \t]*variant[ \t]*=", re.MULTILINE | re.IGNORECASE)
_ACTION = re.compile(r"d dh p(\d\d?) (\S+)|d db (\S+)|p(\d\d?) (f|cc|cbr|sm)(?: (\S+))?")
_MUCK = re.compile(r"p(\d\d?) sm")
_PLACE_KEYS = ("venue", "event", "table", "level", "hand")
_Amounts = list[Annotated[float, msgspec.Meta(ge=-1e13, le=1e13)]]


class _Fields(msgspec.Struct):
    antes: _Amounts
    blinds_or_straddles: _Amounts
    starting_stacks: _Amounts
    actions: list[str]
    players: list[str] = []
    winnings: _Amounts = []
    finishing_stacks: _Amounts = []
    ante_trimming_status: bool = False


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
    # Its own hand numbers start again at each event, so a hand is named by where and when it was, and all its play.
    actions = [" ".join(action.partition("#")[0].lower().split()) for action in fields.actions]
    place = [str(values.get(key, "")).strip().lower() for key in _PLACE_KEYS]
    play = [names, fields.starting_stacks, fields.antes, fields.blinds_or_straddles, [*filter(None, actions)]]
    played = msgspec.json.encode([_time(values), place, play])
    hand = Hand(
        site="phh",
        hand_id=hashlib.sha256(played).hexdigest()[:16],
        time=_time(values),
        tournament="" if is_cash else event,
        title="" if is_cash else event,
        table=str(values.get("table", "")),
        currency=_currency(values),
    )
    builder = HandBuilder(hand)
    for at, (name, stack) in enumerate(zip(names, fields.starting_stacks, strict=True)):
        builder.sit(at, name or f"p{at + 1}", to_cents(stack))
    _post(builder, fields)
    for action in actions:
        _take(builder, action)
    _set_order(builder.finish(hero), fields)
    _pay(hand, fields, mucks=[int(found[1]) - 1 for action in actions if (found := _MUCK.fullmatch(action))])
    return hand


def _values(text: str) -> dict[str, object]:
    return {key.lower(): value for key, value in parse_toml(START.sub("", text, 1)).items()}


def _currency(values: dict[str, object]) -> str:
    code = str(values.get("currency", "")).strip().upper()
    return code if re.fullmatch("[A-Z]{3}", code) else currency_in(code or str(values.get("currency_symbol", "")))


def _time(values: dict[str, object]) -> str:
    with suppress(ValueError, KeyError):
        day = f"{values['year']:0>4}-{values.get('month', 1)!s:0>2}-{values.get('day', 1)!s:0>2}"
        return str(datetime.fromisoformat(f"{day} {values.get('time', '00:00')}"))[:19]
    return ""


def _post(builder: HandBuilder, fields: _Fields) -> None:
    """Heads-up, the lists are still small blind first, but p1 is the big blind."""
    hand, players = builder.hand, list(builder.players.values())
    players = players[::-1] if len(players) == 2 else players
    blinds = [to_cents(abs(each)) for each in fields.blinds_or_straddles]
    if not any(each > 0 for each in fields.blinds_or_straddles):
        raise PokerError("nobody posts a blind")
    big = 1 if blinds[1] else next(at for at, each in enumerate(fields.blinds_or_straddles) if each > 0)
    hand.small_blind, hand.big_blind = blinds[0] if big == 1 else 0, blinds[big]
    antes = [min(to_cents(abs(ante)), player.stack) for player, ante in zip(players, fields.antes, strict=True)]
    # Trimmed antes are matched like bets, and what nobody matches goes back. Otherwise they are all dead money.
    most = sorted(antes)[-2] if fields.ante_trimming_status else max(antes)
    hand.has_dead_antes = not fields.ante_trimming_status and len(set(antes)) > 1
    for at, (player, ante, blind) in enumerate(zip(players, antes, blinds, strict=True)):
        kind = BIG if at == big else SMALL if at == 0 and big == 1 else STRADDLE  # any other blind is live too
        posts = [(player, ANTE, min(ante, most)), (player, kind, min(blind, player.stack - ante))]
        builder.posts += [post for post in posts if post[2] or post[1] == BIG]


def _set_order(hand: Hand, fields: _Fields) -> None:
    """The player after the largest blind opens, and after the flop p1 does. A negative blind is a post out of turn."""
    blinds = fields.blinds_or_straddles[::-1] if len(hand.players) == 2 else fields.blinds_or_straddles
    by_seat = sorted(range(len(hand.players)), key=lambda at: hand.players[at].seat)
    posted = [math.copysign(hand.players[at].blind, blind) for at, blind in zip(by_seat, blinds, strict=True)]
    last = max(range(len(posted)), key=lambda seat: (posted[seat], seat))
    hand.first_to_act = by_seat[(last + 1) % len(by_seat)], by_seat[0]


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


def _pay(hand: Hand, fields: _Fields, mucks: list[int]) -> None:
    """The format need not say who wins, so the cards may have to. `mucks` are the seats that gave up, in order."""
    check_cards(hand)
    paid, left = betting(hand)
    # A bet is matched by other bets alone, whatever antes each player has paid.
    top, extra = uncalled(msgspec.structs.replace(hand, has_dead_antes=True), paid)
    hand.players[top].returned, paid[top] = extra, paid[top] - extra
    for at, player in enumerate(hand.players):
        if fields.finishing_stacks:
            player.won = to_cents(fields.finishing_stacks[player.seat]) - player.stack + paid[at]
        elif fields.winnings:
            player.won = to_cents(fields.winnings[player.seat])
    if fields.finishing_stacks or fields.winnings:
        return
    amounts = [*paid, *(player.stack for player in hand.players)]
    chip = 1 if any(each % 100 for each in amounts) else 100
    pots = []
    for pot in pots_of(hand, paid, left):
        rivals = sorted(pot.players, key=lambda at: hand.players[at].seat)
        for seat in mucks:  # the last player in a pot has won it already
            rivals = [at for at in rivals if hand.players[at].seat != seat] or rivals
        if not (best := best_hands(hand, rivals, hand.board)):
            raise PokerError("the hand breaks off before the pot is won")
        pots.append((pot.amount, rivals, tuple(best)))
    # Once the losing hands are out, pots with the same players are shared as one.
    winning, prizes = (
        {at for _, _, winners in pots for at in winners},
        Counter[tuple[frozenset[int], tuple[int, ...]]](),
    )
    for amount, rivals, winners in pots:
        prizes[frozenset(winning.intersection(rivals)), winners] += amount
    for (_, winners), prize in prizes.items():
        share = prize // chip // len(winners) * chip
        for at in winners:
            hand.players[at].won += share
        hand.players[winners[0]].won += prize - share * len(winners)  # odd chips go to the first from the button

"""Reading an Open Hand History. A hand from a site that we know keeps that site and its number."""

import json
import re
from collections import Counter
from typing import Any

import msgspec

from pokertui.core.errors import PokerError, printable, quoted
from pokertui.core.history.hand import CALL, CHECK, FOLD, Hand, Player
from pokertui.core.history.parsing.builder import (
    ADD,
    ANTE,
    BIG,
    DEAD_POST,
    LIVE_POST,
    POST,
    RAISE_TO,
    SMALL,
    STRADDLE,
    HandBuilder,
)
from pokertui.core.history.parsing.lines import BOUNTY_TITLE
from pokertui.core.history.parsing.money import currency_in
from pokertui.core.history.parsing.notation import time_in
from pokertui.core.history.replay import betting, uncalled
from pokertui.core.history.sites.ohh.fields import SITES, Action, Cards, Extras, History
from pokertui.core.units import to_cents

START = re.compile(r'\{\s{0,999}"ohh"\s{0,99}:')
EXTRAS_VERSION = 1
_STREETS = {"flop": 1, "turn": 2, "river": 3}
_POSTS = {"postante": ANTE, "postsb": SMALL, "postbb": BIG, "postdead": DEAD_POST, "postextrablind": LIVE_POST}
# The standard gives what each action adds, but some writers give the street's total for these. The pot settles which.
_READINGS = ((), ("raise",), ("raise", "call"))
_VERBS = {"fold": FOLD, "check": CHECK, "call": CALL, "bet": ADD, "raise": ADD}


def read(text: str, hero: str) -> Hand:
    history = _history(text)
    if _word(history.game_type) not in ("holdem", "texasholdem") or _word(history.bet_limit.bet_type) != "nl":
        raise PokerError(f"not no-limit hold'em: it is {quoted(f'{history.bet_limit.bet_type} {history.game_type}')}")
    legal, errors = list[Hand](), list[PokerError]()
    for totals in _READINGS:
        try:
            paid = betting(hand := _played(history, hero, totals))[0]
        except PokerError as error:
            errors.append(error)
            continue
        legal.append(hand)
        if history.pokertui:
            break
        whole = sum(paid) + hand.added
        hand.wins_include_uncalled = hand.stated_pot == whole
        if hand.stated_pot in (None, whole, whole - uncalled(hand, paid)[1]):
            return hand
    if not legal:
        raise errors[0]
    return legal[0]


def _history(text: str) -> History:
    """Whatever follows the hand, such as a list's comma, is passed over."""

    def fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        return {key.strip().lower(): value for key, value in pairs if value is not None and value != ""}

    try:
        values, _ = json.JSONDecoder(object_pairs_hook=fields, strict=False).raw_decode(text)
        return msgspec.convert(values.get("ohh"), History, strict=False)
    except msgspec.ValidationError as error:
        raise PokerError(f"its fields are wrong: {error}") from None
    except json.JSONDecodeError as error:
        raise PokerError(f"its JSON is broken at its line {error.lineno}: {error.msg}") from None
    except (RecursionError, ValueError):
        raise PokerError("its JSON has too deep a list, or too long a number") from None


def _played(history: History, hero: str, totals: tuple[str, ...]) -> Hand:
    """`totals` are the actions whose amount is the street's total."""
    builder = HandBuilder(hand := _heading(history))
    builder.button, players, runs = history.dealer_seat, dict[int, Player](), Counter[int]()
    for seat in history.players:
        players[seat.id] = player = builder.sit(seat.seat, _text(seat.name), _cents(seat.starting_stack))
        player.bounty, player.is_away = _cents(seat.player_bounty), seat.is_sitting_out
        builder.hero = player.name if seat.id == history.hero_player_id else builder.hero

    def player_of(number: int | None) -> Player:
        if number is None or number not in players:
            raise PokerError(f"no player has the id {number}")
        return players[number]

    for each in history.rounds:
        if (street := _STREETS.get(_word(each.street))) and (cards := _cards(each.cards)):
            builder.deal(street, cards, min(runs[street], 2))  # a street that comes again is of another board
            runs[street] += 1
        for action in each.actions or ():
            if _word(action.action) == "addedtopot":
                hand.added += _cents(action.amount)
            elif action.player_id in players or _word(action.action) in (*_POSTS, *_VERBS):
                _take(builder, player_of(action.player_id), action, totals)
    for win in (win for pot in history.pots for win in pot.player_wins):
        if win.cashout_amount:  # it is paid that in place of its share of the pot
            player_of(win.player_id).outside += _cents(win.cashout_amount)
            hand.has_cash_out = True
        else:
            player_of(win.player_id).won += _cents(win.win_amount or 0)
    for bounty in history.tournament_bounties:
        player_of(bounty.player_id).bounties_won += _cents(bounty.bounty_won)
    hand.has_bounties |= any(player.bounty for player in players.values())
    builder.finish(hero)
    if history.pokertui:
        _take_extras(hand, history.pokertui)
    return hand


def _heading(history: History) -> Hand:
    names = [_word(history.site_name), _word(history.network_name)]
    known = (site for name in names for site, others in SITES.items() if name.startswith((site, *map(_word, others))))
    site = next(known, "ohh")
    # Two sites that we do not know may use the same numbers.
    name = (names[0] or names[1])[:20]
    prefix = f"{name}-" if site == "ohh" and name not in ("", "ohh") else ""
    if not (number := _text(history.game_number)):
        raise PokerError("it has no game number")
    hand = Hand(
        site=site,
        hand_id=prefix + number,
        time=time_in(history.start_date_utc),
        table=_text(history.table_name),
        currency=_currency(history.currency),
        small_blind=_cents(history.small_blind_amount),
        big_blind=_cents(history.big_blind_amount),
        cap=_cents(history.bet_limit.bet_cap),
        stated_pot=sum(_cents(pot.amount or 0) for pot in history.pots) or None,
    )
    event = history.tournament_info
    if history.tournament or (event and str(event.tournament_number) not in ("", "0")):
        if not event or not (event.tournament_number or event.name):
            raise PokerError("it is from a tournament, and does not say which")
        hand.tournament, hand.title = prefix + _text(event.tournament_number or event.name), _text(event.name)
        hand.currency, bounty = _currency(event.currency) or hand.currency, _cents(event.bounty_fee_amount)
        hand.has_bounties = bool(bounty or BOUNTY_TITLE.search(" ".join(event.flags)))
        if event.buyin_amount is not None:
            hand.buy_in = (_cents(event.buyin_amount), *[bounty] * bool(bounty))
            hand.cost = sum(hand.buy_in) + _cents(event.fee_amount)
    return hand


def _take(builder: HandBuilder, player: Player, action: Action, totals: tuple[str, ...]) -> None:
    word, chips, cards = _word(action.action), _cents(action.amount), _cards(action.cards)
    if word in _POSTS:
        both_blinds = (
            word in ("postdead", "postextrablind") and chips == builder.hand.small_blind + builder.hand.big_blind
        )
        builder.posts.append((player, POST if both_blinds else _POSTS[word], chips))
    elif word == "straddle":
        posted = sum(each for who, kind, each in builder.posts if who is player and kind not in (ANTE, DEAD_POST))
        builder.posts.append((player, STRADDLE, posted + chips))
    elif word in _VERBS:
        builder.act(player, RAISE_TO if word in totals else _VERBS[word], 0 if word in ("fold", "check") else chips)
    elif word in ("dealtcards", "showscards", "muckscards"):
        if len(cards.split()) == 2 or (word == "dealtcards" and not builder.holes.get(player.name)):
            builder.holes[player.name] = cards
    elif word == "standsup":
        player.is_away = True


def _take_extras(hand: Hand, extras: Extras) -> None:
    if extras.version != EXTRAS_VERSION:
        raise PokerError("a newer pokertui wrote it. Upgrade to read it")
    count = len(hand.players)
    amounts = [
        each for seat in extras.players for each in (seat.won, seat.returned, seat.outside, seat.place, seat.prize)
    ]
    amounts += [*extras.buy_in, extras.cost, extras.stated_pot]
    is_sound = len(extras.players) == count and all(0 <= at < count for at in extras.first_to_act)
    if not is_sound or any(abs(each or 0) > 10**15 for each in amounts):
        raise PokerError("its pokertui fields do not fit the hand")
    for name in set(Extras.__struct_fields__) - {"version", "players", "away_folds"}:
        setattr(hand, name, getattr(extras, name))
    for player, more in zip(hand.players, extras.players, strict=True):
        for name in more.__struct_fields__:
            setattr(player, name, getattr(more, name))
    away = set(extras.away_folds)
    hand.moves = [move._replace(is_away=at in away) for at, move in enumerate(hand.moves)]


def _word(text: str) -> str:
    return re.sub("[^a-z0-9]", "", text.lower())


def _text(value: str | int) -> str:
    """JSON can spell what no text file holds, such as a line end in a name."""
    return " ".join(printable(str(value)).split())


def _cents(amount: float) -> int:
    if amount < 0:
        raise PokerError(f"it has a negative amount, {amount:g}")
    return to_cents(amount)


def _cards(cards: Cards) -> str:
    words = " ".join(cards) if isinstance(cards, list) else cards or ""
    return " ".join(re.findall(r"10\S|\S\S", words.replace(",", " ")))


def _currency(code: str) -> str:
    """PPC, XXX and T$ are what trackers write for chips."""
    code = code.strip().upper()
    if code in ("PPC", "XXX", "T$"):
        return ""
    return code if re.fullmatch("[A-Z]{3,4}", code) else currency_in(code)

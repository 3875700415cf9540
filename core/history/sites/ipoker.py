"""iPoker's XML. A hand's text is its session's <general> element, and then one <game>."""

import html
import re
from xml.etree import ElementTree

from pokertui.core.errors import PokerError, quoted
from pokertui.core.history.hand import CALL, CHECK, FOLD, Hand
from pokertui.core.history.parsing.builder import ADD, ANTE, BIG, RAISE_TO, SMALL, HandBuilder
from pokertui.core.history.parsing.lines import BOUNTY_TITLE, other_game, stakes
from pokertui.core.history.parsing.money import cost_in, currency_in
from pokertui.core.history.parsing.notation import STAKES, amount, time_in

START = re.compile(r"<(?:game\s|session\b|root\b)")
_GAME = re.compile(r"<game\s.*</game>", re.IGNORECASE | re.DOTALL)
_FIELD = re.compile(r"<(\w+)>([^<]*)")
_BARE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)")
_POSTS = {"1": SMALL, "2": BIG, "15": ANTE}
_VERBS = {"0": FOLD, "3": CALL, "4": CHECK, "5": ADD, "6": RAISE_TO, "7": ADD, "23": RAISE_TO}
_SITS_OUT = ("8", "9")
_STREETS = {"flop": 1, "turn": 2, "river": 3}


def read(text: str, hero: str) -> Hand:
    start = text.lower().find("<game ")
    if not (found := _GAME.match(text, max(start, 0))):
        raise PokerError("the hand breaks off")
    try:
        game = ElementTree.fromstring(_BARE_AMPERSAND.sub("&amp;", found[0]))  # an element alone can declare no entity
    except ElementTree.ParseError as error:
        raise PokerError(f"its XML is broken ({str(error).partition(':')[0]})") from None
    for element in game.iter():
        element.tag, element.attrib = element.tag.lower(), {key.lower(): value for key, value in element.items()}
    session = {name.lower(): html.unescape(value).strip() for name, value in _FIELD.findall(text, 0, start)}
    builder = HandBuilder(_heading(session, game))
    builder.hero = session.get("nickname", "")
    for each in game.iter("player"):
        player = builder.sit(_whole(each, "seat"), each.get("name", ""), amount(each.get("chips", "")))
        player.won = amount(each.get("win") or "0")
        builder.button = player.seat if each.get("dealer") == "1" else builder.button
    for each in sorted(game.iter("round"), key=lambda each: _whole(each, "no")):
        _take_round(builder, each)
        if _whole(each, "no") == 0:  # the posts
            builder.deal_holes()
    hand = builder.finish(hero)
    if hand.tournament and session.get("place", "").isdecimal() and (own := builder.players.get(builder.hero)):
        hand.has_session_result, own.place = True, int(session["place"][:7])
        own.prize = amount(won) if re.search(r"\d", won := session.get("win", "")) else None
    return hand


def _heading(session: dict[str, str], game: ElementTree.Element) -> Hand:
    kind = session.get("gametype", "")
    if not re.match(r"hold.?em (?:nl|sl|бл|no limit)\b", kind, re.IGNORECASE):
        raise other_game(
            re.sub(r"(?i) (l|pl|lz)\b", lambda found: " pot limit" if found[1] == "PL" else " limit", kind)
        )
    table, title = session.get("tablename", ""), session.get("tournamentname", "")
    number = session.get("tournamentcode") or (found[1] if (found := re.match(r".*, (\d+)", table)) else table)
    is_tournament = bool(title or session.get("tournamentcode") or session.get("place"))
    stated = [game.findtext(f"general/{name}") for name in ("smallblind", "bigblind")]
    small, big = (amount(each) if each else 0 for each in stated)
    if not big and not is_tournament and STAKES.search(kind):
        small, big = stakes(kind)[:2]
    money = session.get("totalbuyin", "") if is_tournament else kind
    money = money if currency_in(money) else session.get("currency", "")
    if not game.get("gamecode"):
        raise PokerError("the hand has no number")
    return Hand(
        site="ipoker",
        hand_id=game.get("gamecode", ""),
        time=time_in(game.findtext("general/startdate", "")),
        tournament=number if is_tournament else "",
        title=title,
        table=table,
        has_bounties=bool(BOUNTY_TITLE.search(title)),
        cost=cost_in(session.get("totalbuyin") or session.get("buyin", "")) if is_tournament else None,
        currency=currency_in(session.get("tournamentcurrency" if is_tournament else "tablecurrency") or money),
        small_blind=small,
        big_blind=big,
        wins_include_uncalled="client_version" not in session and session.get("uncalled_bet_enabled") != "true",
    )


def _take_round(builder: HandBuilder, round_: ElementTree.Element) -> None:
    for each in round_.iter("cards"):
        cards = " ".join(word[1:] + word[0] for word in (each.text or "").split() if word.lower() != "x")
        if street := _STREETS.get(each.get("type", "").lower()):
            builder.deal(street, cards, min(max(_whole(each, "board") - 1, 0), 2) if each.get("board") else 0)
        elif each.get("player") in builder.players:
            builder.holes[each.get("player", "")] = cards
    for each in sorted(round_.iter("action"), key=lambda each: _whole(each, "no")):
        kind, chips = each.get("type", ""), amount(each.get("sum") or "0")
        if not (player := builder.players.get(each.get("player", ""))):
            raise PokerError(f"{quoted(each.get('player'))} acts, and has no seat")
        if kind in _POSTS:
            builder.posts.append((player, _POSTS[kind], chips))
        elif kind in _VERBS:
            builder.act(player, _VERBS[kind], chips)
        elif kind in _SITS_OUT:
            player.is_away = True
        else:
            raise PokerError(f"action type {quoted(kind)} is not known")


def _whole(element: ElementTree.Element, name: str) -> int:
    if not re.fullmatch(r"\d{1,9}", value := element.get(name, "").strip()):
        raise PokerError(f"<{element.tag}> has {quoted(value)} for its {name}")
    return int(value)

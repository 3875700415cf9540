"""What is kept in columns about each hand, for listing and counting. The rest is read again from its text."""

from typing import NamedTuple

from pokertui.core.cards import card_names
from pokertui.core.history.all_in_ev import expected_net
from pokertui.core.history.hand import CALL, CHECK, FOLD, RAISE, Hand, heads_up
from pokertui.core.history.pushfold_spots import spot_of
from pokertui.core.history.replay import Result

POSITIONS = ("UTG", "MP", "HJ", "CO", "BTN", "SB", "BB")  # MP is every seat between UTG and HJ
_STEALING = ("CO", "BTN", "SB")


class Facts(NamedTuple):
    """Amounts are in hundredths. A flag is None where the hero had no chance to do that."""

    site: str
    hand_id: str
    time: str
    tournament: str
    title: str
    table_name: str
    has_bounties: bool
    big_blind: int
    ante: int
    is_big_blind_ante: bool
    players: int
    stated_pot: int | None
    is_heads_up_flop: bool  # with the hero in it, if there is one
    starting_stack: int | None  # of its tournament, if the hand shows it
    least_bounty: int | None
    has_plain_knockout: bool
    hero: str | None = None
    cards: str | None = None
    stack: int | None = None
    net: int | None = None
    expected_net: float | None = None
    position: str | None = None
    showdown: bool | None = None
    vpip: bool | None = None
    pfr: bool | None = None
    open_limp: bool | None = None
    three_bet: bool | None = None
    steal: bool | None = None
    fold_to_steal: bool | None = None
    spot: str | None = None
    depth: float | None = None
    choice: str | None = None


def facts_of(hand: Hand, result: Result) -> Facts:
    """The row that the store keeps for a hand."""
    pair = heads_up(hand)
    common = (
        *(hand.site, hand.hand_id, hand.time, hand.tournament, hand.title, hand.table, hand.has_bounties),
        *(hand.big_blind, hand.ante, bool(hand.big_blind_ante), len(hand.players), hand.stated_pot),
        pair is not None and hand.hero in (None, *pair),
        _starting_stack(hand),
        min(player.bounty for player in hand.players) or None,
        hand.has_plain_knockout,
    )
    if (at := hand.hero) is None:
        return Facts._make((*common, *[None] * (len(Facts._fields) - len(common))))
    hero, position, spot = hand.players[at], hand.positions[at], spot_of(hand)
    own = (hero.name, card_names(hero.cards) or None, hero.stack, result.net[at], expected_net(hand, result, at))
    place = (position if position in POSITIONS else "MP", at in result.left and len(result.left) > 1)
    return Facts._make((*common, *own, *place, *_preflop(hand), *(spot[:3] if spot else [None] * 3)))


def _starting_stack(hand: Hand) -> int | None:
    """Three seats, or both of two, have the same round stack of ten big blinds or more only before they have played."""
    stacks = [player.stack for player in hand.players]
    usual = max(stacks, key=stacks.count)
    is_shared = stacks.count(usual) >= min(len(stacks), 3)
    is_round = usual % 10_000 == 0 and len(str(usual).rstrip("0")) <= 2
    return usual if hand.tournament and is_shared and is_round and usual >= 10 * hand.big_blind else None


def _preflop(hand: Hand) -> tuple[bool | None, ...]:
    """VPIP, PFR, open-limp, 3-bet, steal, and fold to steal."""
    positions, entered, verbs = hand.positions, list[tuple[str, str]](), set[str]()
    limp = three_bet = steal = fold_to_steal = None
    assert hand.hero is not None
    hero, owed = hand.players[hand.hero], hand.big_blind
    position, put = positions[hand.hero], [player.blind for player in hand.players]
    for street, player, verb, amount, _ in hand.moves:
        if street:
            break
        if player == hand.hero:
            if not verbs and not entered and position != "BB":
                limp, steal = verb == CALL, verb == RAISE if position in _STEALING else None
            elif not verbs and position in ("SB", "BB") and len(entered) == 1:
                fold_to_steal = verb == FOLD if entered[0][0] in _STEALING and entered[0][1] == RAISE else None
            can_raise = verb == RAISE or (hero.stack - hero.ante - hero.dead > owed and _is_contested(hand, owed))
            if [each for _, each in entered].count(RAISE) == 1 and RAISE not in verbs and can_raise:
                three_bet = verb == RAISE
            verbs.add(verb)
        put[player] += amount
        if verb not in (FOLD, CHECK):
            entered.append((positions[player], verb))
            owed = max(owed, put[player])
    return bool(verbs & {CALL, RAISE}), RAISE in verbs, limp, three_bet, steal, fold_to_steal


def _is_contested(hand: Hand, owed: int) -> bool:
    """Somebody who has not folded before the hero could answer a raise."""
    first = next(at for at, move in enumerate(hand.moves) if move.player == hand.hero)
    gone = {hand.hero, *(move.player for move in hand.moves[:first] if move.verb == FOLD)}
    return any(each.stack - each.ante - each.dead > owed for at, each in enumerate(hand.players) if at not in gone)

"""What is kept in columns about each hand, for listing and counting. The rest is read again from its text."""

from typing import NamedTuple

from pokertui.core.cards import COMBO_OF, card_names
from pokertui.core.history.all_in_ev import expected_net
from pokertui.core.history.hand import BET, CALL, CHECK, FOLD, RAISE, Hand, heads_up
from pokertui.core.history.player_stats import BIT, FLAGS, HandStats, player_key, position_group
from pokertui.core.history.pushfold_spots import spot_of
from pokertui.core.history.replay import Result

POT_TYPES = ("unopened", "limped", "single-raised", "3-bet", "4-bet")  # the last has any later raise too
STAGES = ("preflop", "flop", "turn", "river", "showdown")  # that the hero may reach
_LETTERS = {FOLD: "F", CHECK: "X", CALL: "C", BET: "B", RAISE: "R"}
_OWN_COLUMNS = [BIT[name] for name in FLAGS[:7]]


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
    game: int  # see `game_key`
    currency: str
    cost: int | None  # of entering its tournament
    board: str
    pot_type: int  # in POT_TYPES
    pot: int  # without any uncalled bet
    rake: int | None
    table_chips: int
    players_left: int | None  # in its tournament, if somebody's finish shows that
    hero: str | None = None
    cards: str | None = None
    combo: int | None = None
    stack: int | None = None
    net: int | None = None
    expected_net: float | None = None
    position: str | None = None
    stage: int = 0  # in STAGES
    line: str = ""  # the hero's actions, as in R/B/XC
    preflop_moves: int = 0
    postflop_moves: int = 0
    place: int | None = None  # in its tournament
    prize: int | None = None
    bounties_won: int = 0
    vpip: bool | None = None
    pfr: bool | None = None
    open_limp: bool | None = None
    three_bet: bool | None = None
    steal: bool | None = None
    fold_to_steal: bool | None = None
    showdown: bool | None = None
    spot: str | None = None
    depth: float | None = None
    choice: str | None = None


def game_key(site: str, tournament: str, currency: str = "", big_blind: int = 0) -> int:
    """One number for a tournament, or for a stake of cash games."""
    return player_key(site, f"#{tournament}" if tournament else f"{currency} {big_blind}")


def facts_of(hand: Hand, result: Result, stats: HandStats) -> Facts:
    """The row that the store keeps for a hand."""
    pair, players, pot = heads_up(hand), hand.players, sum(result.paid) + hand.added
    is_limped = not stats.raises and (hand.boards or any(move.verb == CALL for move in hand.moves))
    common = (
        *(hand.site, hand.hand_id, hand.time, hand.tournament, hand.title, hand.table, hand.has_bounties),
        *(hand.big_blind, hand.ante, bool(hand.big_blind_ante), len(players), hand.stated_pot),
        pair is not None and hand.hero in (None, *pair),
        _starting_stack(stacks := [player.stack for player in players], hand),
        min([player.bounty for player in players]) or None,
        hand.has_plain_knockout,
        game_key(hand.site, hand.tournament, hand.currency, hand.big_blind),
        *(hand.currency, hand.cost, card_names(hand.board) if hand.boards else ""),
        min(stats.raises + 1, len(POT_TYPES) - 1) if stats.raises else int(bool(is_limped)),
        *(pot, None if hand.has_cash_out or hand.tournament else hand.added - sum(result.net), sum(stacks)),
        None if hand.has_session_result else max([player.place for player in players]) or None,
    )
    if (at := hand.hero) is None:
        return Facts(*common)
    hero, spot, moves = players[at], spot_of(hand), [move for move in hand.moves if move.player == at]
    streets = ["", "", "", ""]
    for move in moves:
        streets[move.street] += _LETTERS[move.verb]
    if at not in result.left:
        stage = moves[-1].street if moves else 0
    else:
        stage = len(STAGES) - 1 if len(result.left) > 1 else hand.moves[-1].street if hand.moves else 0
    own = (
        *(hero.name, card_names(hero.cards) or None, int(COMBO_OF[hero.cards]) if hero.cards else None, hero.stack),
        *(result.net[at], expected_net(hand, result, at), position_group(hand.positions[at])),
        *(stage, "/".join(streets).rstrip("/"), len(streets[0]), len(moves) - len(streets[0])),
        *(hero.place or None, hero.prize, hero.bounties_won),
    )
    flags = [stats.flag(at, bit) for bit in _OWN_COLUMNS]
    return Facts._make((*common, *own, *flags, *(spot[:3] if spot else [None] * 3)))


def _starting_stack(stacks: list[int], hand: Hand) -> int | None:
    """Three seats, or both of two, have the same round stack of ten big blinds or more only before they have played."""
    if not hand.tournament or len(set(stacks)) == len(stacks):
        return None
    usual = max(stacks, key=stacks.count)
    is_shared = stacks.count(usual) >= min(len(stacks), 3)
    is_round = usual % 10_000 == 0 and len(str(usual).rstrip("0")) <= 2
    return usual if is_shared and is_round and usual >= 10 * hand.big_blind else None

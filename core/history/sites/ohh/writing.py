"""Writing a hand as an Open Hand History."""

from collections.abc import Iterator

import msgspec

from pokertui.core.cards import Cards, card_names
from pokertui.core.history.hand import STREETS, Hand
from pokertui.core.history.replay import Result, replay
from pokertui.core.history.sites.ohh.fields import (
    SITES,
    Action,
    BetLimit,
    BountyWon,
    Event,
    Extras,
    History,
    Pot,
    Round,
    Seat,
    SeatExtras,
    Win,
)
from pokertui.core.history.sites.ohh.reading import EXTRAS_VERSION

_SPEC_VERSION = "1.4.6"
_WRITER = f"pokertui {EXTRAS_VERSION}"
OPENING = f"{{ohh:{{spec_version:{_SPEC_VERSION},internal_version:pokertui"  # of our own files, less the quotes


def ohh_text(hand: Hand) -> str:
    """One line of JSON. A player's id is its place in the hand."""
    result, players, site = replay(hand), hand.players, SITES.get(hand.site, ("OHH",))[0]
    shift = max(1 - min(player.seat for player in players), 0)  # seats count from 1
    history = History(
        spec_version=_SPEC_VERSION,
        internal_version=_WRITER,
        site_name=site,
        network_name=site,
        game_number=hand.hand_id,
        start_date_utc=hand.time.replace(" ", "T"),
        game_type="Holdem",
        bet_limit=BetLimit(bet_type="NL", bet_cap=hand.cap / 100),
        tournament=bool(hand.tournament),
        tournament_info=_event(hand) if hand.tournament else None,
        table_name=hand.table,
        table_size=max(player.seat for player in players) + shift,
        currency=hand.currency or "PPC",
        dealer_seat=players[hand.first_to_act[1] - 1].seat + shift,
        small_blind_amount=(hand.small_blind or hand.big_blind // 2) / 100,
        big_blind_amount=hand.big_blind / 100,
        ante_amount=hand.ante / 100,
        hero_player_id=hand.hero,
        flags=["Run_It_Twice"] * (len(hand.boards) > 1) + ["Cap"] * bool(hand.cap),
        players=[
            Seat(
                id=at,
                seat=each.seat + shift,
                name=each.name,
                starting_stack=each.stack / 100,
                player_bounty=each.bounty / 100,
            )
            for at, each in enumerate(players)
        ],
        rounds=[msgspec.structs.replace(each, id=at) for at, each in enumerate(_rounds(hand, result))],
        pots=[_pot(hand, result)],
        tournament_bounties=[
            BountyWon(player_id=at, bounty_won=each.bounties_won / 100)
            for at, each in enumerate(players)
            if each.bounties_won
        ],
        pokertui=_extras(hand),
    )
    actions = (action for each in history.rounds for action in each.actions or ())
    for number, action in enumerate(actions, 1):
        action.action_number = number
    return msgspec.json.encode({"ohh": history}).decode()


def _event(hand: Hand) -> Event:
    prizes, bounty = [*(hand.buy_in or [hand.cost]), 0][:2]
    return Event(
        tournament_number=hand.tournament,
        name=hand.title,
        currency=hand.currency,
        buyin_amount=None if prizes is None else prizes / 100,
        bounty_fee_amount=(bounty or 0) / 100,
        fee_amount=max((hand.cost or 0) - sum(hand.buy_in), 0) / 100 if hand.buy_in else 0,
        flags=["Bounty"] * hand.has_bounties,
    )


def _rounds(hand: Hand, result: Result) -> Iterator[Round]:
    players = hand.players
    actions = [list(_posts(hand)), [], [], []]
    for at, player in enumerate(players):
        has_acted = any(move.player == at for move in hand.moves)
        if at == hand.hero or not has_acted or (player.cards and (at not in result.left or len(result.left) < 2)):
            actions[0].append(Action(player_id=at, action="Dealt Cards", cards=_names(player.cards)))
    behind = [each.stack - each.ante - each.dead - each.blind for each in players]
    for street, at, verb, amount, _ in hand.moves:
        behind[at] -= amount
        is_all_in = bool(amount) and not behind[at]
        actions[street].append(Action(player_id=at, action=verb.title(), amount=amount / 100, is_allin=is_all_in))
    yield Round(street="Preflop", actions=actions[0])
    for run, board in enumerate(hand.boards):
        for street in range(1, len(board) - 1):
            if not run or board[: street + 2] != hand.board[: street + 2] or street + 2 == len(board):
                cards = _names(board[:3] if street == 1 else board[street + 1 : street + 2])
                yield Round(street=STREETS[street].title(), cards=cards, actions=[] if run else actions[street])
    if len(result.left) > 1:
        shown = [at for at in result.left if players[at].cards]
        shows = [Action(player_id=at, action="Shows Cards", cards=_names(players[at].cards)) for at in shown]
        yield Round(street="Showdown", actions=shows)


def _posts(hand: Hand) -> Iterator[Action]:
    def post(at: int, name: str, amount: int) -> Action:
        return Action(player_id=at, action=name, amount=amount / 100, is_allin=amount == hand.players[at].stack)

    big, has_antes = len(hand.players) - 1, any(player.ante for player in hand.players)
    for at, player in enumerate(hand.players):
        if player.ante or (player.dead and at == big and not has_antes):
            yield post(at, "Post Ante", player.ante or player.dead)
    live = [player.blind for player in hand.players]
    for at, name, size in ((big - 1, "Post SB", hand.small_blind), (big, "Post BB", hand.big_blind)):
        if (live[at] and size) or at == big:
            yield post(at, name, min(live[at], size))
            live[at] = max(live[at] - size, 0)
    for at, player in enumerate(hand.players):
        if player.dead and (at != big or has_antes):
            yield post(at, "Post Dead", player.dead)
        if live[at]:
            yield post(at, "Straddle" if player.blind > hand.big_blind else "Post Extra Blind", live[at])
    if hand.added:
        yield Action(action="Added To Pot", amount=hand.added / 100)


def _pot(hand: Hand, result: Result) -> Pot:
    """All the pots as one, without any uncalled bet."""
    wins, total = list[Win](), sum(result.paid) + hand.added
    for at, player in enumerate(hand.players):
        received = result.net[at] + result.paid[at]
        cashed_out = max(received, 0) if player.outside else 0
        if (won := received - player.outside) or cashed_out:
            wins.append(Win(player_id=at, win_amount=won / 100, cashout_amount=cashed_out / 100))
    rake = None if hand.has_cash_out else max(hand.added - sum(result.net), 0) / 100
    return Pot(number=0, amount=total / 100, rake=rake, player_wins=wins)


def _extras(hand: Hand) -> Extras:
    shared = set(Extras.__struct_fields__) - {"version", "players", "away_folds"}
    return Extras(
        version=EXTRAS_VERSION,
        players=[msgspec.convert(player, SeatExtras, from_attributes=True) for player in hand.players],
        away_folds=[at for at, move in enumerate(hand.moves) if move.is_away],
        **{name: getattr(hand, name) for name in shared},
    )


def _names(cards: Cards) -> list[str] | None:
    return card_names(cards).split() or None

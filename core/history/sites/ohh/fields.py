"""The fields of an Open Hand History that bear on a hand. Amounts are in chips, or in the currency."""

from typing import Annotated

import msgspec

Amount = Annotated[float, msgspec.Meta(ge=-1e13, le=1e13)]
Cards = list[str] | str | None
# What each of our sites is called, and other names that it goes by, in lower case and without spaces.
SITES = {
    "pokerstars": ("PokerStars",),
    "ggpoker": ("GGPoker", "ggnetwork", "natural8"),
    "winamax": ("Winamax",),
    "wpn": ("Winning Poker Network", "americascardroom"),
    "888": ("888 Poker", "pacificpoker"),
    "partypoker": ("PartyPoker", "partygaming"),
    "ipoker": ("iPoker",),
    "ignition": ("Ignition", "bovada", "bodog"),
    "coinpoker": ("CoinPoker",),
    "betclic": ("Betclic",),
    "pokernow": ("PokerNow",),
    "phh": ("PHH",),
}


class _Part(msgspec.Struct, omit_defaults=True):
    """A field at its default is not written."""


class Seat(_Part, kw_only=True):
    id: int
    seat: int
    name: str | int
    starting_stack: Amount
    player_bounty: Amount = 0
    is_sitting_out: bool = False


class Action(_Part, kw_only=True):
    action_number: int = 0
    player_id: int | None = None
    action: str
    amount: Amount = 0
    is_allin: bool = False
    cards: Cards = None


class Round(_Part, kw_only=True):
    id: int | None = None
    street: str
    cards: Cards = None
    actions: list[Action] | None = None


class Win(_Part, kw_only=True):
    player_id: int
    win_amount: Amount | None = None
    cashout_amount: Amount = 0


class Pot(_Part, kw_only=True):
    number: int | None = None
    amount: Amount | None = None
    rake: Amount | None = None
    player_wins: list[Win] = []


class BetLimit(_Part, kw_only=True):
    bet_type: str
    bet_cap: Amount = 0


class Event(_Part, kw_only=True):
    tournament_number: str | int = ""
    name: str = ""
    currency: str = ""
    buyin_amount: Amount | None = None
    bounty_fee_amount: Amount = 0
    fee_amount: Amount = 0
    flags: list[str] = []


class BountyWon(_Part, kw_only=True):
    player_id: int
    bounty_won: Amount = 0


class SeatExtras(_Part, kw_only=True):
    """In hundredths, as `hand.Player` has them."""

    won: int = 0
    returned: int = 0
    outside: int = 0
    is_away: bool = False
    place: int = 0
    prize: int | None = None


class Extras(_Part, kw_only=True):
    """What the standard has no field for, under our own key. The names and units are those of `hand.Hand`."""

    version: int
    first_to_act: tuple[int, int]
    players: list[SeatExtras]
    away_folds: list[int] = []  # places in its moves
    buy_in: tuple[int, ...] = ()
    cost: int | None = None
    stated_pot: int | None = None
    has_dead_antes: bool = False
    has_cash_out: bool = False
    has_plain_knockout: bool = False
    has_session_result: bool = False
    wins_include_uncalled: bool = False


class History(_Part, kw_only=True):
    spec_version: str | float = ""
    internal_version: str | float = ""
    site_name: str = ""
    network_name: str = ""
    game_number: str | int
    start_date_utc: str = ""
    game_type: str
    bet_limit: BetLimit
    tournament: bool = False
    tournament_info: Event | None = None
    table_name: str | int = ""
    table_size: int = 0
    currency: str = ""
    dealer_seat: int = -1
    small_blind_amount: Amount = 0
    big_blind_amount: Amount = 0
    ante_amount: Amount | None = None
    hero_player_id: int | None = None
    flags: list[str] = []
    players: list[Seat]
    rounds: list[Round]
    pots: list[Pot]
    tournament_bounties: list[BountyWon] = []
    pokertui: Extras | None = None

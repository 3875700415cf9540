"""What every parser writes to. It takes a hand's events in order, and works out the seats and the amounts."""

from pokertui.core.errors import PokerError, quoted
from pokertui.core.history.hand import BET, CALL, CHECK, FOLD, RAISE, Hand, Move, Player
from pokertui.core.history.parsing.notation import cards_of

ANTE, SMALL, BIG, POST, STRADDLE = "ante", "small", "big", "post", "straddle"  # a POST is any other blind
LIVE_POST = "live post"  # out of turn, and counted towards a call even if it is less than a big blind
DEAD_POST = "dead post"  # none of it counts towards a call
ADD, RAISE_TO, MATCH = "add", "raise to", "match"  # chips with no verb; a total; a check or a call, of no stated amount
MAX_PLAYERS = 10


class HandBuilder:
    def __init__(self, hand: Hand) -> None:
        self.hand, self.street, self.button = hand, 0, -1  # the button is a seat's number
        self.players: dict[str, Player] = {}
        self.hero = ""
        self.holes: dict[str, str] = {}  # by name, as written. Empty for cards that were dealt and not shown
        self.boards = [""]
        self.posts: list[tuple[Player, str, int]] = []
        self.actions: list[tuple[int, Player, str, int, bool]] = []
        self.capped: Player | None = None
        self.all_in: set[tuple[int, str]] = set()  # actions that are said to be, by a site that rounds large amounts

    def sit(self, seat: int, name: str, stack: int) -> Player:
        if name in self.players:
            raise PokerError(f"{quoted(name)} has two seats")
        self.players[name] = player = Player(name, stack, seat)
        return player

    def act(self, player: Player, verb: str, amount: int = 0) -> None:
        self.actions.append((self.street, player, verb, amount, player.is_away))
        player.is_away &= verb in (FOLD, CHECK)

    def is_repeat(self, player: Player, verb: str, amount: int) -> bool:
        """Nobody acts twice in a row on one street, but some sites write one action several times."""
        last = self.actions[-1] if self.actions else None
        return bool(last and last[1] is player and (last[0], last[2], last[3]) == (self.street, verb, amount))

    def deal_holes(self) -> None:
        """A fold before the deal is a player declining to post, who is then not dealt in."""
        posted = {player.name for player, _, _ in self.posts}
        self.actions = [each for each in self.actions if each[2] != FOLD or each[1].name in posted]

    def deal(self, street: int, cards: str, run: int = 0) -> None:
        """The new cards of a street, or the whole board so far. A later run starts from the first one's."""
        while len(self.boards) <= run:
            self.boards.append(self.boards[0])
        new = cards.replace(",", " ").split()
        earlier = self.boards[run].split()[: max(street + 2 - len(new), 0)]
        self.boards[run], self.street = " ".join(earlier + new), max(street, self.street)

    def finish(self, hero: str = "") -> Hand:
        """`hero` is used if that player is dealt in, and otherwise the one that the file marks."""
        hand = self.hand
        active = {each[0].name for each in self.posts} | {each[1].name for each in self.actions} | self.holes.keys()
        ring = sorted((each for each in self.players.values() if each.name in active), key=lambda each: each.seat)
        if not 2 <= len(ring) <= MAX_PLAYERS:
            raise PokerError("the hand breaks off" if len(ring) < 2 else f"it has more than {MAX_PLAYERS} players")
        at = ring.index(self._big_blind(ring)) + 1
        hand.players = players = ring[at:] + ring[:at]
        places = {player.name: place for place, player in enumerate(players)}
        hand.hero = places.get(hero, places.get(self.hero))
        hand.is_bomb_pot = self._is_bomb_pot()
        self._take_posts(places)
        self._take_actions(places)
        cards = cards_of([*self.holes.values(), *self.boards])
        for name, hole in zip(self.holes, cards, strict=False):
            if len(hole) > 2:
                raise PokerError(f"not hold'em: a player holds {len(hole)} cards")
            self.players[name].cards = hole if len(hole) == 2 else ()
        hand.boards = [board for board in cards[len(self.holes) :] if board]
        return hand

    def _is_bomb_pot(self) -> bool:
        is_ante_only = all(kind == ANTE or not amount for _, kind, amount in self.posts)
        return is_ante_only and not self.hand.tournament and all(action[0] for action in self.actions)

    def _big_blind(self, ring: list[Player]) -> Player:
        """One that the ante put all-in has posted no blind."""
        smalls, bigs = ([player for player, kind, _ in self.posts if kind == wanted] for wanted in (SMALL, BIG))
        if len(bigs) > 1 and (len(smalls) == 1 or self.button >= 0):
            # A newcomer's post may be written as a big blind, and first. The real one is next after the small blind.
            after = smalls[0].seat if len(smalls) == 1 else self.button
            return min(bigs, key=lambda player: (player.seat <= after, player.seat))
        if bigs or smalls:
            return bigs[0] if bigs else ring[(ring.index(smalls[0]) + 1) % len(ring)]
        if self.button < 0 or not self.posts:
            raise PokerError("nobody posts a blind")
        return ring[(sum(player.seat <= self.button for player in ring) + (len(ring) > 2)) % len(ring)]

    def _take_posts(self, places: dict[str, int]) -> None:
        hand, players, opener = self.hand, self.hand.players, 0
        *_, small, big = players
        antes = [(player, amount) for player, kind, amount in self.posts if kind == ANTE]
        for player, amount in antes:
            player.ante += amount
        if len(antes) == 1 and antes[0][0] is big:
            big.ante, big.dead = 0, big.ante
        elif len(antes) == 1:  # such as the button's, for the whole table
            hand.has_dead_antes = True
        blinds = [each for each in self.posts if each[1] != ANTE]
        small_post = next((amount for player, kind, amount in blinds if kind == SMALL and player is small), 0)
        posted = next((amount for player, kind, amount in blinds if kind == BIG and player is big), 0)
        if posted and big.ante + big.dead + posted < big.stack:  # when the level changes, a header may be a hand off
            hand.big_blind = posted
        hand.big_blind = hand.big_blind or max(posted, 2 * small_post)
        if hand.big_blind <= 0:
            raise PokerError("the size of the big blind is not given")
        if hand.is_bomb_pot:
            hand.small_blind = hand.small_blind or hand.big_blind // 2
        elif not small_post and small.stack > small.ante:
            hand.small_blind = 0
        elif small.stack > small.ante + small_post:
            hand.small_blind = small_post
        else:
            hand.small_blind = hand.small_blind or max(hand.big_blind // 2, small_post)
        for player, kind, amount in blinds:
            if kind == STRADDLE:
                player.blind, opener = max(player.blind, amount), places[player.name] + 1
            elif (kind == SMALL and player is small) or (kind == BIG and player is big):
                player.blind += amount
            else:  # out of turn: a whole big blind plays, and the rest is dead
                is_live = kind == LIVE_POST or (kind != DEAD_POST and amount >= hand.big_blind)
                live = min(amount, hand.big_blind - player.blind) if is_live else 0
                player.blind, player.dead = player.blind + live, player.dead + amount - live
        small_is_first = hand.small_blind and (len(players) > 2 or big.seat == self.button)
        hand.first_to_act = opener % len(players), len(players) - 1 - bool(small_is_first)

    def _take_actions(self, places: dict[str, int]) -> None:
        hand, street = self.hand, 0
        put = [player.blind for player in hand.players]  # on this street
        left = [player.stack - player.ante - player.dead - player.blind for player in hand.players]
        price = max(hand.big_blind, *put)
        for number, (now, player, verb, amount, is_away) in enumerate(self.actions):
            at = places[player.name]
            if now != street:
                street, put, price = now, [0] * len(put), 0
            if verb == RAISE_TO or (verb == ADD and amount == put[at] + left[at]):  # an all-in may give its total
                amount -= put[at]
            elif verb == MATCH:
                amount = min(max(put) - put[at], left[at])
            if (number, player.name) in self.all_in and abs(left[at] - amount) <= player.stack // 10**6:
                amount = left[at]
            if verb not in (FOLD, CHECK, CALL):
                verb = (RAISE if price else BET) if put[at] + amount > price else CALL if amount else CHECK
            put[at] += amount
            left[at] -= amount
            price = max(price, put[at]) if verb != CALL else price
            hand.moves.append(Move(street, at, verb, amount, is_away and verb == FOLD))
        if self.capped:
            hand.cap = self.capped.stack - left[places[self.capped.name]]

"""What follows a player's name on a line. The text sites word these differently, but no wording has two meanings."""

import re
from functools import lru_cache

from pokertui.core.history.hand import CALL, CHECK, FOLD
from pokertui.core.history.parsing.builder import ADD, ANTE, BIG, LIVE_POST, POST, RAISE_TO, SMALL, STRADDLE
from pokertui.core.history.parsing.notation import MONEY, amount

WON, RETURNED, SHOWS, DEALT, ONE_CARD = "won", "returned", "shows", "dealt", "one card"
AWAY, BACK, FOLD_AWAY, PAID_OUTSIDE, CHARGED_OUTSIDE, BOUNTY = "away", "back", "fold away", "paid", "charged", "bounty"
WHOLE_BOUNTY = "whole bounty"
ALL_IN = "all-in"  # on a line of its own, after the action

_SUM = rf" ?[\[(]? ?{MONEY}"
_NOTE = r"(?: chip info)? ?(?:\([a-z][^)]*\))?"
_CARDS = r"[^\[]*\[(?P<cards>[^\]]*)\]"
_POSTS = r"(?:posts |has )?(?:the |a )?"
_PHRASES = [
    (kind, re.compile(pattern))
    for kind, pattern in [
        (FOLD_AWAY, r"folds? ?\((?:time|auth|[a-z ]*disconnect)"),
        (FOLD, r"folds?(?:$|[.]| ?[\[(&])"),
        (CHECK, r"checks?(?:$|[.]| ?\()"),
        (CALL, rf"calls?{_NOTE}{_SUM}"),
        (RAISE_TO, rf"(?:raises?|all-?in){_NOTE}(?:(?: rs\.?)? \S+(?: \d{{3}})*)? to{_SUM}"),
        (ADD, rf"(?:bets?|raises?|caps|(?:is )?all-?in){_NOTE}{_SUM}"),
        (ALL_IN, r"is all-?in"),
        (POST, rf"posts (?:small|big) blind{_SUM} out of position"),
        (POST, rf"posts dead (?:big )?blind{_SUM} ?\+{_SUM}"),
        (SMALL, rf"{_POSTS}(?:(?:ante/)?small blind|sb){_SUM}"),
        (BIG, rf"{_POSTS}(?:big blind(?:/bring in)?|bb){_SUM}"),
        (ANTE, rf"{_POSTS}(?:big blind |bb )?ante(?: chip| of)?{_SUM}"),
        (STRADDLE, rf"{_POSTS}straddles?{_SUM}"),
        (LIVE_POST, rf"(?:posts chip|posts auto big blind|autobb){_SUM}"),
        (POST, rf"posts(?: (?:small|big|blinds?|dead|missed|chip|and|&|\+))*{_SUM}"),
        (WHOLE_BOUNTY, r"wins the \S+ bounty for eliminating"),
        (BOUNTY, r"wins .*for (?:eliminating|splitting)|wins (?:the )?\S+ bounty|bounty prize"),
        (WON, rf"wins (?:\w+ )?(?:main |side )?pot(?: #?\d)? of{_SUM}"),
        (WON, rf"(?:collected|wins|hand result(?:-side pot)?){_SUM}(?! ?\w*(?: entry| ticket| seat))"),
        (RETURNED, rf"return(?: uncalled portion of bet)?{_SUM}"),
        (PAID_OUTSIDE, rf"(?:cashed out the hand for|receives cashout){_SUM}"),
        (CHARGED_OUTSIDE, rf"(?:pays cashout risk|pay premium of all-in insurance){_SUM}"),
        (DEALT, rf"card dealt to a spot{_CARDS}|received a card"),
        (ONE_CARD, rf"received card:{_CARDS}"),
        (SHOWS, rf"(?:shows|mucks|does(?: not|n.t) show){_CARDS}"),
        (AWAY, r"(?:has |is )?timed out|(?:is )?sitting out|sits? out|(?:did|could) not respond|leaves?\b|has left"),
        (AWAY, r"table leave user"),
        (BACK, r"has returned|re-join"),
    ]
]


@lru_cache(1 << 16)
def phrase(words: str) -> tuple[str, int, str] | None:
    """Its kind, its amount and its cards. None if it is nothing that bears on the hand."""
    words = words.lower().strip()
    for kind, pattern in _PHRASES:
        if found := pattern.match(words):
            if "cards" in pattern.groupindex:
                return kind, 0, found["cards"] or ""
            return kind, sum(map(amount, found.groups())), ""
    return None

"""PHH, against its specification and against pokerkit, the library of the format's authors."""

import random
import warnings

import pytest
from pokerkit import Automation, HandHistory, Mode, NoLimitTexasHoldem

from pokertui.core.history.replay import replay
from pokertui.core.history.sites.readers import parse_hand

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
AUTOMATIC = (
    *(Automation.ANTE_POSTING, Automation.BET_COLLECTION, Automation.BLIND_OR_STRADDLE_POSTING),
    *(Automation.HAND_KILLING, Automation.CHIPS_PUSHING, Automation.CHIPS_PULLING, Automation.RUNOUT_COUNT_SELECTION),
)
SHOWDOWN = """variant = 'NT'
antes = [0, 0, 0]
blinds_or_straddles = [1, 2, 0]
min_bet = 2
starting_stacks = [50, 50, 50]
actions = ['d dh p1 AhAd', 'd dh p2 7c2d', 'd dh p3 8s3h', 'p3 f', 'p1 cc', 'p2 cc', 'd db KsQd9c', 'p1 cc', 'p2 cc',
  'd db 4h', 'p1 cc', 'p2 cc', 'd db 5s', 'p1 cc', 'p2 cc', 'p1 sm AhAd', 'p2 sm 7c2d']
"""


def nets(text):
    """In chips, by PHH's own order of players."""
    hand = parse_hand("phh", text)
    return [net / 100 for _, net in sorted(zip((each.seat for each in hand.players), replay(hand).net, strict=True))]


def dealt_by_pokerkit(seed):
    """A random hand as PHH, and each player's result."""
    chance = random.Random(seed)
    count, deck = chance.randint(2, 6), chance.sample(DECK, 52)
    blinds = chance.choice([[2, 4], [2, 4], [0, 4], [4, 4], [2, 4, 8], [2, 4, 0, 0, -4], [2, 4, 0, 0, 0, 8]])
    antes = chance.choice(
        [[0], [2] * count, [0, 4], [0] * (count - 1) + [4], [chance.randint(0, 3) for _ in range(count)]]
    )
    blinds, antes = ([*each, *[0] * count][:count] for each in (blinds, antes))
    stacks = [chance.choice([chance.randint(1, 12), chance.randint(13, 90), 90]) for _ in range(count)]
    game = NoLimitTexasHoldem(AUTOMATIC, chance.random() < 0.3, antes, blinds, 4, mode=Mode.CASH_GAME)
    state = game(stacks, count)
    while state.status:
        if state.can_burn_card("??"):
            state.burn_card("??")
        elif state.can_deal_hole():
            state.deal_hole(deck.pop() + deck.pop())
        elif state.can_deal_board():
            state.deal_board("".join(deck.pop() for _ in range(state.board_dealing_count)))
        elif state.actor_index is None:
            state.show_or_muck_hole_cards(state.all_in_status or sum(state.statuses) == 1 or chance.random() < 0.7)
        elif (luck := chance.random()) < 0.2 and state.checking_or_calling_amount:
            state.fold()
        elif luck > 0.8 and state.can_complete_bet_or_raise_to():
            least, most = (
                state.min_completion_betting_or_raising_to_amount,
                state.max_completion_betting_or_raising_to_amount,
            )
            state.complete_bet_or_raise_to(chance.choice([least, most, chance.randint(least, most)]))
        else:
            state.check_or_call()
    history = HandHistory.from_game_state(game, state)
    history.ante_trimming_status, history.finishing_stacks, history.winnings = game.ante_trimming_status, None, None
    return history.dumps(), [after - before for after, before in zip(state.stacks, stacks, strict=True)]


@pytest.mark.parametrize("first", range(0, 600, 100))
def test_every_result_is_pokerkits(first):
    warnings.simplefilter("ignore")  # it warns of cards that are not from its own deck
    for seed in range(first, first + 100):
        text, expected = dealt_by_pokerkit(seed)
        # With uneven trimmed antes, pokerkit can lose a chip that a player who folded had put in above the rest.
        assert nets(text) == expected or (sum(expected) < 0 == sum(nets(text)) and "status = true" in text), text


def test_a_bare_sm_mucks_and_forfeits_the_pot():
    assert nets(SHOWDOWN) == nets(SHOWDOWN.replace("sm AhAd", "sm -")) == [2, -2, 0]
    assert nets(SHOWDOWN.replace("sm AhAd", "sm")) == [-2, 2, 0]


def test_a_lone_ante_is_dead_money_unless_antes_are_trimmed():
    text = SHOWDOWN.replace("antes = [0, 0, 0]", "antes = [0, 0, 10]")
    assert nets(text) == nets(f"{text}ante_trimming_status = false") == [12, -2, -10]
    assert nets(f"{text}ante_trimming_status = true") == [2, -2, 0]


def test_the_small_blinds_seat_may_post_nothing():
    text = SHOWDOWN.replace("[1, 2, 0]", "[0, 2, 0]")
    assert (nets(text), parse_hand("phh", text).positions) == ([2, -2, 0], ("BTN", "SB", "BB"))


def test_hands_that_differ_in_their_blinds_date_or_number_have_different_ids():
    others = [f"{SHOWDOWN}{more}" for more in ("hand = 1", "hand = 2", "year = 2024", "year = 2025", "table = 3")]
    others += [SHOWDOWN.replace("[1, 2, 0]", "[2, 4, 0]"), SHOWDOWN.replace("[0, 0, 0]", "[1, 1, 1]")]
    assert len({parse_hand("phh", text).hand_id for text in [SHOWDOWN, *others]}) == 8
    assert (
        parse_hand("phh", SHOWDOWN.replace("p3 f", "P3  F # a remark")).hand_id == parse_hand("phh", SHOWDOWN).hand_id
    )

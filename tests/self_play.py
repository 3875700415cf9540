"""Solved strategies that play each other, and write their hands for the review to grade."""

import numpy as np

from pokertui.core.cards import COMBO_CARDS, COMBO_OF, card_name, card_names, combo_name, parse_cards
from pokertui.core.postflop.game.lines import Line
from pokertui.core.postflop.solution.nodes import view_at
from pokertui.core.postflop.solving.session import Session
from pokertui.core.postflop.spotfile.keys import spot_from
from pokertui.core.preflop.solution.flop_spots import flop_values, usual_tree
from pokertui.core.preflop.solution.library import at_hand, shipped_tables
from pokertui.core.ranges.classes import CELL_OF
from tests.dealer import dealt, scripted

TABLE = "cash-6max-100bb"


def preflop_hands(count, leak=lambda solution, node, action: action):
    """And what the leak cost by the solution's own EVs. It may change each of the hero's actions. Flops are checked."""
    solution, random, cost = at_hand(shipped_tables()[TABLE]), np.random.default_rng(5), 0.0
    tree, texts = solution.tree, []
    for number in range(count):
        node, hero = 0, number % 6

        def play(turn, hero=hero):
            nonlocal node, cost
            if turn.street:
                return "x"
            hand, actions = CELL_OF[COMBO_OF[parse_cards("".join(turn.hole))]], tree.children(node)
            mix = solution.strategy[actions, hand].astype(float)
            right = int(random.choice(actions, p=mix / mix.sum()))
            node = leak(solution, node, right) if turn.seat == hero else right
            cost += solution.evs[right, hand] - solution.evs[node, hand]
            return tree.total(node) if tree.label(node).startswith("raise") else tree.label(node)[0]

        texts.append(dealt(number, [100] * 6, hero, play))
    return "".join(texts), cost


def postflop_hands(script, board, count, hero, leak=lambda view, action: action, start=0):
    """The same after the flop, which this preflop script leads to. The hero is 0 out of position, or 1 in it."""
    table, random, cost = at_hand(shipped_tables()[TABLE]), np.random.default_rng(start), 0.0
    node = table.tree.find(",".join(word if word in "fc" else f"raise:{word}" for word in script.split()))
    seats = sorted(np.flatnonzero(table.tree.live[node]).tolist(), key=table.spot.flop_order.__getitem__)
    spot = spot_from(flop_values(table, node) | usual_tree() | {"board": board, "target_exploitability": 0.3})
    solution, texts = Session(spot).start().run().solution(), []
    root = view_at(solution, Line())
    pairs = np.outer(*root.reach) * solution.matchups.apart
    for number in range(start, start + count):
        places = np.unravel_index(random.choice(pairs.size, p=pairs.ravel() / pairs.sum()), pairs.shape)
        combos = [int(spot.combos[side][place]) for side, place in enumerate(places)]
        deck = np.setdiff1d(np.arange(52), [*spot.board, *COMBO_CARDS[combos].ravel()])
        runout, view, before = random.choice(deck, 2, replace=False).tolist(), root, scripted(script)

        def play(turn, places=places, runout=runout, before=before):
            nonlocal view, cost
            if not turn.street:
                return before(turn)
            if view.player is None:
                view = view.dealing(runout[turn.street - 2])
            mix = view.strategy[:, places[view.player]]
            taken = right = int(random.choice(len(mix), p=mix / mix.sum()))
            if view.player == hero and (taken := leak(view, right)) != right:
                evs = view.ranges[hero].action_evs[:, places[hero]]
                cost += evs[right] - evs[taken]
            view = view.playing(action := view.actions[taken])
            return action.total / 100 if action.verb in ("bet", "raise") else action.verb[0]

        holes = {seat: combo_name(combo) for seat, combo in zip(seats, combos, strict=True)}
        cards = f"{card_names(spot.board)} {' '.join(map(card_name, runout))}"
        texts.append(dealt(number, [100] * 6, seats[hero], play, holes, cards))
    return "".join(texts), cost

"""A postflop spot from a hand that went heads-up to the flop."""

from typing import Any

import tomlkit

from pokertui.core.cards import COMBO_OF, card_names
from pokertui.core.errors import PokerError
from pokertui.core.history.hand import BET, CALL, FOLD, RAISE, STREETS, Hand, heads_up
from pokertui.core.preflop.game.spot import PreflopSpot
from pokertui.core.preflop.solution.model import RARE, PreflopSolution
from pokertui.core.preflop.solution.wording import table_name
from pokertui.core.ranges import format_range, parse_range
from pokertui.core.review.played_table import played_table

_USUAL_BETS = {1: "33", 2: "66", 3: "75"}  # where a player made none


def table_before_flop(hand: Hand) -> PreflopSpot:
    """The table whose solution `played_spot` takes its ranges from."""
    return played_table(hand, _pair(hand))[0]


def _pair(hand: Hand) -> tuple[int, int]:
    if not (pair := heads_up(hand)):
        raise PokerError("This hand did not go heads-up to the flop with chips behind.")
    return pair


def played_spot(hand: Hand, solution: PreflopSolution) -> str:
    """A spot file, in big blinds. Each size that was played replaces that player's usual one on that street."""
    node = solution.tree.find(played_table(hand, pair := _pair(hand))[1])
    paid = [player.ante + player.dead + player.blind for player in hand.players]
    for move in hand.moves:
        if not move.street:
            paid[move.player] += move.amount
    pot, stack = sum(paid) + hand.added, min(hand.limit_of(at) - paid[at] for at in pair)
    names, hole = [hand.positions[at] for at in pair], ""
    ranges = [format_range(solution.range_at(node, at)) for at in pair]
    if hand.hero in pair and hand.hero is not None and (cards := hand.players[hand.hero].cards):
        hole, side = card_names(cards, ""), pair.index(hand.hero)
        if not parse_range(ranges[side]).weights[COMBO_OF[cards]]:
            ranges[side] += f",{hole}"
    play, line = _play(hand, pair, pot, stack)
    values = {
        "name": f"{' v '.join(names)}, hand {hand.hand_id}"[:80],
        "board": card_names(hand.board[:3]),
        "oop_range": ranges[0],
        "ip_range": ranges[1],
        "starting_pot": round(pot / hand.big_blind, 2),
        "effective_stack": max(round(stack / hand.big_blind, 2), 0.01),
        **play,
        "table": {
            "positions": names,
            "starting_stacks": [round(hand.players[at].stack / hand.big_blind, 2) for at in pair],
            "preflop_action": _story(hand),
            "big_blind": 1,
            "line": ",".join(line),
            **({"hand": hole} if hole else {}),
        },
    }
    remarks = [
        "Amounts are big blinds. The ranges are those of the line that was played, with your hand in them:",
        f"{table_name(solution.spot)}, for chips, {solution.label}.",
        *([RARE] if solution.is_rare(node) else []),
    ]
    return "".join(f"# {each}\n" for each in remarks) + tomlkit.dumps(values)


def _play(hand: Hand, pair: tuple[int, int], pot: int, stack: int) -> tuple[dict[str, Any], list[str]]:
    """The keys that shape the tree, and the line up to the hero's last decision."""
    sizes: dict[tuple[str, str, str], list[str]] = {}
    line, end, street, put, raises, most_raises = list[str](), 0, 1, [0, 0], 0, 1
    may_donk = ip_bet = is_deep_bet = False
    for now, player, verb, amount, _ in (move for move in hand.moves if move.street and move.player in pair):
        side = pair.index(player)
        if now != street:
            line.append(card_names(hand.board[now + 1 : now + 2]))
            pot, stack, may_donk = pot + sum(put), stack - put[0], ip_bet
            street, put, raises, ip_bet = now, [0, 0], 0, False
        end = len(line) if player == hand.hero or hand.hero not in pair else end
        total, faced = min(put[side] + amount, stack), put[1 - side]
        if verb in (BET, RAISE) and total > faced:
            size = "a" if total == stack else f"{max(round(100 * (total - faced) / (pot + 2 * faced), 1), 0.1):g}"
            wager = "donk" if verb == BET and may_donk and not side else verb
            sizes.setdefault((("oop", "ip")[side], STREETS[street], wager), []).append(
                size if size == "a" else f"{size}%"
            )
            line.append("allin" if size == "a" else f"{verb}:{size}")
            raises, ip_bet = raises + (verb == RAISE), bool(side)
            most_raises = max(most_raises, raises)
            is_deep_bet |= size != "a" and total - put[side] >= 0.66 * (stack - put[side])
        else:
            line.append(CALL if verb == RAISE else verb)
        put[side] = total
    sizings: dict[str, Any] = {STREETS[at]: {"bet": bet, "raise": "60"} for at, bet in _USUAL_BETS.items()}
    for (seat, name, wager), played in sizes.items():
        table = sizings if wager == "donk" else sizings.setdefault(seat, {})
        table.setdefault(name, {})[wager] = ", ".join(dict.fromkeys(played))
    threshold = {"allin_threshold": 100} if is_deep_bet else {}
    return {"raise_cap": most_raises, **threshold, "sizings": sizings}, line[:end]


def _story(hand: Hand) -> str:
    put, steps, raises = [player.blind for player in hand.players], [], 0
    for street, player, verb, amount, _ in hand.moves:
        if not street and verb != FOLD:
            put[player], raises = put[player] + amount, raises + (verb == RAISE)
            size = f"{put[player] / hand.big_blind:.3g}"
            raised = f"opens {size}" if raises == 1 else f"{raises + 1}-bets to {size}"
            words = raised if verb == RAISE else "limps" if verb == CALL and not raises else f"{verb}s"
            steps.append(f"{hand.positions[player]} {words}")
    return ", ".join(steps[-5:])

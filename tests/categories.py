"""The ladder, the draws and the tags of one hand, straight from their definitions. It shares no code with the core."""

from collections import Counter
from itertools import combinations

NAMES = ["high", "pair", "two_pair", "trips", "straight", "flush", "full_house", "quads", "straight_flush"]
RUNS = [{12, 0, 1, 2, 3}, *(set(range(low, low + 5)) for low in range(9))]  # the wheel first
ACE, QUEEN = 12, 10


def straight(ranks):
    """Which run, counting from 1, or 0."""
    return max((at for at, run in enumerate(RUNS, 1) if run <= set(ranks)), default=0)


def five(cards):
    """(class, the ranks that make it, kickers). It takes fewer than five cards too."""
    groups = sorted(((count, rank) for rank, count in Counter(card // 4 for card in cards).items()), reverse=True)
    shape = tuple(count for count, _ in groups if count > 1)
    made, kickers = [rank for count, rank in groups if count > 1], [rank for count, rank in groups if count == 1]
    is_flush, run = len(cards) == 5 and len({card % 4 for card in cards}) == 1, straight(kickers)
    if run or is_flush:
        return (8 if run and is_flush else 4 if run else 5), ([run] if run else kickers), []
    return {(): 0, (2,): 1, (2, 2): 2, (3,): 3, (3, 2): 6, (4,): 7}[shape], made, kickers


def best(cards):
    return max(map(five, combinations(cards, min(len(cards), 5))))


def rung(hole, board):
    hand, alone = best(hole + board), best(board)
    mine, theirs = [card // 4 for card in hole], [card // 4 for card in board]
    order, pocket = sorted(set(theirs), reverse=True), mine[0] == mine[1]
    if alone[0] >= 4 and hand == alone:
        return "plays_the_board"
    if hand[0] >= 4 and hand[:2] > alone[:2]:
        return NAMES[hand[0]]
    rules = {
        "set": pocket and mine[0] in theirs,
        "trips": any(theirs.count(rank) == 2 for rank in mine),
        "two_pair": not pocket and hand[0] == 2 and set(hand[1]) == set(mine),
        "overpair": pocket and mine[0] > order[0],
        "top_pair": order[0] in mine,
        "underpair": pocket and len(order) > 1 and order[1] < mine[0] < order[0],
        "second_pair": len(order) > 1 and order[1] in mine,
        "weak_pair": pocket or any(rank in theirs for rank in mine),
        "ace_high": ACE in mine,
    }
    return next((name for name, fits in rules.items() if fits), "nothing")


def draw(hole, board):
    if len(board) == 5 or best(hole + board)[0] >= 4:
        return None
    both, theirs = [card // 4 for card in hole + board], [card // 4 for card in board]
    outs = sum(straight([*both, rank]) > straight([*theirs, rank]) for rank in range(13))
    suited = max(sum(card % 4 == own % 4 for card in hole + board) for own in hole)
    if suited == 4:
        return "combo_draw" if outs else "flush_draw"
    if outs:
        return "gutshot" if outs == 1 else "open_ended"
    return "backdoor_flush_draw" if suited == len(board) == 3 else None


def draw_tags(cards):
    ranks = {card // 4 for card in cards}
    outs = sum(bool(straight(ranks | {rank})) for rank in range(13))
    found = {"flush_draw"} if 4 in Counter(card % 4 for card in cards).values() else set()
    if any(set(range(low, low + 4)) <= ranks for low in range(9)):
        return found | {"oesd"}
    return found | ({"doublegut"} if outs > 1 else {"gutshot"} if outs else set())


def tags(hole, board):
    kind, made, _ = best(hole + board)
    mine, top = [card // 4 for card in hole], max(board) // 4
    if kind >= 4:
        return {NAMES[kind]} | ({"full_house_plus"} if kind >= 6 else set())
    rules = {NAMES[kind]: kind > 0, "pair_on_board": kind == 1 and best(board)[0] == 1}
    if kind == 1 and not rules["pair_on_board"]:
        pocket, rank = mine[0] == mine[1], made[0]
        rules |= {"pocket_pair": pocket, "premium_pocket": pocket and rank >= QUEEN}
        rules |= {"over_pair": pocket and rank > top, "top_pair": rank == top}
        rules |= {"low_pair": rank + 2 <= 6, "mid_pair": 7 <= rank + 2 <= 9, "high_pair": rank + 2 >= 10}
    if kind == 0:
        overs = sum(rank > top for rank in mine)
        rules |= {"ace_high": ACE in mine, "over_cards": overs == 2, "one_over_card": overs == 1}
        rules |= {"premium_overs": min(mine) >= QUEEN, "overcards": overs > 0}
    rules["premium"] = rules.get("premium_pocket") or rules.get("premium_overs")
    if len(board) < 5:
        draws = draw_tags(hole + board)
        rules |= dict.fromkeys([*draws, *(f"{each}_on_board" for each in draw_tags(board))], True)
        rules |= {f"pair_plus_{each}": kind == 1 for each in draws}
        rules |= {"draws": bool(draws), "pair_plus_draw": kind == 1 and bool(draws), "combo_draw": len(draws) == 2}
    return {name for name, fits in rules.items() if fits}


def fine_rung(hole, board):
    name, mine, order = (
        rung(hole, board),
        sorted(card // 4 for card in hole),
        sorted({card // 4 for card in board})[::-1],
    )
    if name == "top_pair":
        better = [rank for rank in range(sum(mine) - order[0] + 1, 13) if rank not in order]
        return f"top_pair_{'top' if not better else 'good' if len(better) <= 3 else 'weak'}_kicker"
    if name == "weak_pair":
        return "small_pocket_pair" if mine[0] == mine[1] else "third_pair" if order[2] in mine else "lower_pair"
    if name == "nothing":
        return "two_overcards" if mine[0] > order[0] else "king_high" if ACE - 1 in mine else "air"
    return name


def fine_draw(hole, board):
    name, both, theirs = draw(hole, board), {card // 4 for card in hole + board}, {card // 4 for card in board}
    if name in ("combo_draw", "flush_draw"):
        suit = Counter(card % 4 for card in hole + board).most_common(1)[0][0]
        return ("nut_" if max(card for card in range(suit, 52, 4) if card not in board) in hole else "other_") + name
    can_run = len(board) == 3 and best(hole + board)[0] < 4
    runs = can_run and any(len(run & both) == 3 > len(run & theirs) for run in RUNS)
    if name == "backdoor_flush_draw":
        return "double_backdoor" if runs else "backdoor_flush_only"
    return name or ("backdoor_straight_draw" if runs else "no_draw")

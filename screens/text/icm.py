"""A tournament, its equities and its bubble factors in words."""

import math
from collections.abc import Callable, Iterator, Sequence
from textwrap import shorten

from pokertui.core.tournament.keys import typed_values
from pokertui.core.tournament.payouts import ladder_text
from pokertui.core.tournament.saved import Description
from pokertui.core.tournament.standing import Standing
from pokertui.core.tournament.tournament import Tournament, required_equity, risk_premium

_COLUMNS = 10  # of a matrix, in 80 characters


def factor_text(factor: float, digits: int = 2) -> str:
    """A bubble factor, or a dash for NaN."""
    return "-" if math.isnan(factor) else f"{factor:z.{digits}f}" if factor < 1000 else f"{factor:.0e}"


def required_text(factor: float, digits: int = 1) -> str:
    """The equity that an even-money all-in needs at this bubble factor, as a percentage, or a dash for NaN."""
    return "-" if math.isnan(factor) else f"{required_equity(factor):z.{digits}%}"


def premium_text(factor: float, digits: int = 1) -> str:
    """The risk premium at this bubble factor, in signed percentage points, or a dash for NaN."""
    return "-" if math.isnan(factor) else f"{100 * risk_premium(factor):+z.{digits}f}"


def prizes_text(tournament: Tournament, seats: int) -> str:
    """What is played for, such as `ICM 50/30/20` or `ICM, 150 of 1,000 paid, bounties`."""
    paid, field = sum(prize > 0 for prize in tournament.payouts), tournament.field
    prizes = "ICM " + "/".join(f"{prize:g}" for prize in tournament.payouts[:10]) if paid else "chips"
    if field or len(prizes) > 40:
        prizes = f"ICM, {paid:,} of {seats + (field.players if field else 0):,} paid"
    return f"{prizes}, bounties" if tournament.bounties else prizes


def approximations_text(approximations: Sequence[str]) -> str:
    """A sentence, or nothing if there are none."""
    return f"Approximate: {'; '.join(approximations)}." if approximations else ""


def standing_text(standing: Standing) -> str:
    """What was read, so that a slip in typing it shows."""
    tournament, field, seats = standing.tournament, standing.tournament.field, len(standing.stacks)
    others = (
        f"{field.players:,} others with {field.chips / field.players:,.6g} on average" if field else "no other tables"
    )
    lines = [f"{seats} seats, and {others}."]
    if tournament.payouts:
        ladder = shorten(ladder_text(tournament.payouts), 56, placeholder=" ...")
        lines.append(f"Prizes: {ladder} ({sum(tournament.payouts):,.10g} in all).")
    if tournament.bounties:
        lines.append(f"Bounties in play: {tournament.bounty_pool(standing.stacks):,.2f}.")
    return "\n".join(lines) + "\n"


def icm_lines(standing: Standing) -> Iterator[str]:
    """Each seat's stack and equity, and then matrices of the factors, which are [seat, opponent]."""
    tournament, factors, big_blind = standing.tournament, standing.bubble_factors.tolist(), standing.big_blind
    chips, bounties = tournament.all_chips(standing.stacks), tournament.bounties
    yield standing_text(standing)
    titles = f"{'seat':>4}{'stack':>14}" + (f"{'bb':>8}" if big_blind else "")
    titles += f"{'of chips':>10}{'equity':>16}{'of prizes':>11}"
    yield titles + (f"{'bounty':>9}{'in bb' if big_blind else 'in chips':>9}" if bounties else "")
    for seat, (stack, worth) in enumerate(zip(standing.stacks, standing.equities, strict=True)):
        line = f"{seat:4}{stack:14,.12g}" + (f"{stack / big_blind:8.1f}" if big_blind else "")
        line += f"{stack / chips:10.2%}{worth:16,.4f}{worth / standing.prize_pool:11.2%}"
        yield line + (f"{bounties.heads[seat]:9,.6g}{standing.bounty_worths[seat]:9,.1f}" if bounties else "")
    yield from _matrix("Bubble factor of each row's seat, against each column's", factors, factor_text)
    yield from _matrix("Equity that it needs for an even-money all-in", factors, required_text)
    yield from _matrix("Its risk premium: the points by which that is over 50%", factors, premium_text)
    if any(math.isnan(factor) for row in factors for factor in row):
        yield "A dash means that winning would gain nothing."
    if tournament.approximations:
        yield "\n" + approximations_text(tournament.approximations)


def _matrix(title: str, factors: Sequence[Sequence[float]], text: Callable[[float], str]) -> Iterator[str]:
    yield f"\n{title}"
    for first in range(0, len(factors), _COLUMNS):
        columns = range(len(factors))[first : first + _COLUMNS]
        yield "    " + "".join(f"{column:7}" for column in columns)
        for seat, row in enumerate(factors):
            yield f"{seat:4}" + "".join(f"{'·' if seat == column else text(row[column]):>7}" for column in columns)


def payouts_advice() -> str:
    return "Prizes from the top, as 50, 30, 20 or 1: 900, 2-4: 300, or a name like sng-9max. Empty is chips."


def description_text(values: Description) -> str:
    """A saved table or structure in a line."""
    texts = typed_values(values)
    labels = {"entrants": "{} entrants", "stacks": "stacks {}", "buy_in": "buy-in {}", "payouts": "{}"}
    return "; ".join(label.format(texts[key]) for key, label in labels.items() if key in texts)

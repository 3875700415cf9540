"""What `pokertui report` prints: the averages, by texture."""

import shlex
from collections.abc import Iterator

from pokertui.core.reports.results import ROOT, Results, average, realisation
from pokertui.core.reports.textures import TEXTURES, fits
from pokertui.screens.text.reports import accuracy_text, coverage_text
from pokertui.screens.text.words import chips, percent


def report_lines(results: Results) -> Iterator[str]:
    plan = results.plan
    yield f"{plan.name}: {coverage_text(results)}   {accuracy_text(results)}"
    if not (mean := average(results.flops)):
        return
    oop, ip = (name[:6] for name in plan.any_spot().player_names)
    # The first two decisions that have a choice: to lead, and to bet when checked to.
    lines = [line for line in (ROOT, "check") if line in mean.nodes and len(mean.nodes[line].frequencies) > 1]
    columns = [
        f"{oop} EV",
        f"{ip} EV",
        f"{oop} eq",
        f"{oop} EQR",
        *(f"{oop if each == ROOT else ip} bets" for each in lines),
    ]
    yield f"\n{'':15}{'flops':>6}" + "".join(f"{name:>10}" for name in columns)
    overall = "average so far" if results.missing else "average"
    for values in [("",), *TEXTURES.values()]:
        for value in values:
            flops = [each for each in results.flops if not value or fits(each.cards, (value,))]
            if group := average(flops, lines):
                bets = (1 - group.nodes[line].frequencies.get("check", float("nan")) for line in lines)
                shares = [group.equity[0], realisation(group, plan)[0], *bets]
                cells = [*(chips(each, 9) for each in group.ev), *map(percent, shares)]
                yield f"{value or overall:15}{len(flops):6,}" + "".join(f"{each:>10}" for each in cells)
        yield ""
    if "tournament" in plan.spot:
        yield "EVs are what each player's seat is worth, in cste chips."
    yield f"Next: pokertui open {shlex.quote(str(results.folder))}"

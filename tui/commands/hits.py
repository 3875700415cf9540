"""`pokertui hits`."""

from pathlib import Path

import click

from pokertui.core.errors import errors_at
from pokertui.tui.console.output import check_table, csv_option, json_option, print_json, print_lines
from pokertui.tui.console.ranges import dead_cards, dead_option, keep_option, typed_range

_HEADING = "category,kind,part_of,share"


@click.command()
@click.argument("words", metavar="RANGE", nargs=-1, required=True)
@click.option("--texture", multiple=True, metavar="NAMES", help="Only some flops, such as two-tone,A-high.")
@keep_option
@click.option("--against", default="100%", metavar="RANGE", help="For the equity before the flop. Default: any hand.")
@dead_option
@csv_option
@json_option
def hits(
    words: tuple[str, ...],
    texture: tuple[str, ...],
    keep: str,
    against: str,
    dead: str,
    table: Path | None,
    as_json: bool,
) -> None:
    """How often a range hits, over all flops.

    \b
    Examples:
      pokertui hits "22+,AJs+,KQs"
      pokertui hits AKo --texture two-tone,K-high --keep "top_pair,gutshot:50%" --json
    """
    from pokertui.core.categories.filters import parse_filter
    from pokertui.core.categories.ladder import CATEGORIES, DRAWS, EVERY_CATEGORY, EVERY_DRAW, PARENT_OF, RUNGS
    from pokertui.core.lab.hits import EVERY_CLASS, FlopHits, preflop_equity
    from pokertui.core.reports.textures import texture_names, textures_text

    check_table(table, _HEADING)
    hands, other, gone = typed_range(" ".join(words), "the range"), typed_range(against, "--against"), dead_cards(dead)
    with errors_at("--texture"):
        textures = texture_names(",".join(texture))
    with errors_at("--keep"):
        chosen = parse_filter(keep)
    found, equity = FlopHits(hands, textures, gone), preflop_equity(hands, other, gone)
    shares, kept = found.shares(EVERY_CATEGORY), found.share(chosen.weights(EVERY_CLASS)) if chosen else None
    if table:
        from pokertui.core.postflop.solution.summaries import save_table

        kinds = {name: "draw" if name in EVERY_DRAW else "made" for name in shares}
        save_table(
            table,
            (
                {"category": name, "kind": kinds[name], "part_of": PARENT_OF.get(name, ""), "share": share}
                for name, share in shares.items()
            ),
        )
    if as_json:
        parts = {"made": RUNGS, "draws": DRAWS, "finer": [name for name in shares if name not in CATEGORIES]}
        by_part = {part: {name: shares[name] for name in names} for part, names in parts.items()}
        print_json({**by_part, "flops": found.flops, "kept": kept, "equity": equity})
        return
    from pokertui.screens.text.printed.range_page import hit_share_lines

    lines = [f"Over {found.flops:,} flops{f': {textures_text(textures)}' if textures else ''}   [exact]"]
    lines += (
        []
        if equity is None
        else [f"Equity before the flop: {equity:.2%} against {'any hand' if against == '100%' else against[:60]}"]
    )
    lines += [] if kept is None else [f"The filter keeps {kept:.2%}"]
    print_lines([*lines, *hit_share_lines(shares)])

"""How large a spot's solve would be, in words."""

from collections.abc import Iterator
from dataclasses import replace

from rich.text import Text

from pokertui.core.editor.checking import Checked
from pokertui.core.units import bytes_text
from pokertui.screens.text.palette import Palette
from pokertui.screens.text.solve_report import storage_line
from pokertui.screens.text.words import counted, joined, wrapped


def size_lines(palette: Palette, checked: Checked, width: int, *, full: bool) -> Iterator[Text]:
    """The spot's errors, or else its nodes and memory. `full` adds the storage for each street."""
    if checked.errors:
        wrong = f"{counted(len(checked.errors), 'field')} to put right, marked with !"
        yield from wrapped(checked.errors.get((), wrong), width, f"bold {palette.bad}")
    if not (footprint := checked.footprint) or not checked.spot:
        return
    census, peak = footprint.census, footprint.peak_bytes
    total, fits = sum(census.nodes.values()), peak <= checked.memory
    nodes = f"{total:,} nodes" if census.exact else f"{total:.0e} nodes [rough estimate]"
    memory = Text(
        f"about {bytes_text(peak)} of {bytes_text(checked.memory)}", f"bold {palette.good if fits else palette.bad}"
    )
    oop, ip = (f"{weights.sum():.0f}" for weights in checked.spot.weights)
    target = f"target {checked.spot.target_exploitability:g}%"
    yield joined([Text(nodes, "bold"), memory, f"{oop} v {ip} combos", target], width, " · ")
    if not fits:
        halved = replace(footprint, storage="i16").peak_bytes <= checked.memory
        yield Text(
            "It will not fit here. " + ("With i16 storage it would." if halved else "Use fewer sizes."), palette.bad
        )
    elif note := footprint.halving_note:
        yield from wrapped(note, width, palette.accent)
    elif note := checked.notes.get(()):
        yield Text(note.partition(". ")[0] + ".", palette.accent)
    if full:
        yield from wrapped(storage_line(footprint), width, palette.faint)

"""PioSOLVER's tree config: one `#Key#Value` on each line, alone or at the head of a script."""

import re
from itertools import product

from pokertui.core.errors import PokerError, quoted
from pokertui.core.inputs.values import flag, percentage
from pokertui.core.postflop.game.betting import MAX_DEPTH
from pokertui.core.postflop.game.spot import STREET_NAMES
from pokertui.core.postflop.spotfile.imports.conversion import Conversion, Setting
from pokertui.core.tournament.payouts import amounts
from pokertui.core.units import to_cents

MARK = re.compile(
    r"^[ \t]*(?:#[ \t]*(?:type|range[01]|board|pot|effectivestacks|\w++\.\w++)[ \t]*#|(?:set_eff_stack|add_line)\b)",
    re.IGNORECASE | re.MULTILINE,
)

_GAME = {
    "board": "Board",
    "oop_range": "Range0",
    "ip_range": "Range1",
    "starting_pot": "Pot",
    "effective_stack": "EffectiveStacks",
}
_WAGERS = {"bet": "betsize", "raise": "raisesize", "donk": "donkbetsize"}
_ICM_KEYS = ("icm.stacks", "icm.payouts", "icm.icmformat")
# Each feature's switch, the keys that tune it, and what happens here.
_WITHOUT_EQUIVALENT = [
    ("mergesimilarbets", ["mergesimilarbetsthreshold"], "Only equal sizes merge here."),
    ("capenabled", ["capmode"], "Raises go on until all-in here, unless you lower raise_cap."),
    ("", ["addallinonlyiflessthanthistimesthepot"], "AddAllin applies here however deep the stacks are."),
    ("", ["removedlines_2"], "Those lines stay in the tree."),
]


def convert(text: str, file: str) -> Conversion:
    found = Conversion("PioSOLVER", file, _GAME)
    _read_header(found, text, file)
    if kind := found.take("type"):
        found.read(kind, _check_type)
    found.take_game()
    _take_sizes(found)
    _take_threshold(found)
    found.values["raise_cap"] = MAX_DEPTH  # no cap: a tree that reached it would be refused
    _take_tournament(found)
    for switch, keys, instead in _WITHOUT_EQUIVALENT:
        _report_feature(found, found.take(switch), [*filter(None, map(found.take, keys))], instead)
    found.note_the_rest()
    return found


def _read_header(found: Conversion, text: str, file: str) -> None:
    command, has_header = None, False
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if match := re.fullmatch(r"#\s*([\w.]+)\s*#(.*)", line):
            found.add(match[1].lower(), Setting(number, match[1], match[2]))
            has_header = True
        elif line and not line.startswith("#"):
            command = command or Setting(number, line.split()[0], "")
    if not has_header:
        raise PokerError(f"{file}: a PioSOLVER script with no #Key#Value lines. Save the tree's configuration instead.")
    if command:
        found.note(command, "only #Key#Value lines are read, so this line and any like it are left out.")


def _check_type(kind: str) -> None:
    if re.sub(r"[ _-]", "", kind.lower()) != "nolimit":
        raise PokerError(f"only NoLimit trees can be solved here, not {quoted(kind)}.")


def _take_sizes(found: Conversion) -> None:
    for seat, street in product(("oop", "ip"), STREET_NAMES.values()):
        prefix = f"{street}configip" if seat == "ip" else f"{street}config"
        for wager, key in _WAGERS.items():
            if setting := found.take(f"{prefix}.{key}"):
                found.put_sizes(seat, street, wager, setting)
        if (setting := found.take(f"{prefix}.addallin")) and found.read(setting, flag):
            found.add_all_in(seat, street, setting)


def _take_threshold(found: Conversion) -> None:
    found.values["allin_threshold"] = 100
    if (setting := found.take("allinthreshold")) and 0 < (percent := found.read(setting, percentage(0, 1e6))) < 100:
        found.put("allin_threshold", setting, percent)
        found.note(
            setting,
            f"no exact equivalent. There, a size is all-in once the total invested reaches {percent:g}% of the "
            f"starting stack; here, once it adds {percent:g}% of the chips behind, which is less often.",
        )


def _take_tournament(found: Conversion) -> None:
    switch, (stacks, payouts, form) = found.take("icm.enabled"), map(found.take, _ICM_KEYS)
    if not (switch and found.read(switch, flag)):
        if given := stacks or payouts or form:
            found.note(switch or given, "ICM is not enabled, so its other settings are left out.")
        return
    for key, setting in (("stacks", stacks), ("payouts", payouts)):
        if not setting:
            raise PokerError("missing, though ICM.Enabled is True. Add it.", place=found.place("ICM." + key.title()))
        values = found.read(setting, lambda text: amounts([*filter(str.strip, re.split(r"\\[nNrR]", text))]))
        found.put(f"tournament.{key}", setting, list(values))
    found.put("tournament.seats", stacks or switch, [0, 1])
    _leave_out_the_pot(found, stacks)
    if form:
        found.note(form, f"{quoted(form.value)} is not read. ICM here is always Malmuth-Harville, exactly.")


def _leave_out_the_pot(found: Conversion, setting: Setting | None) -> None:
    """Stacks here are the chips behind. These may be from before the pot was put in."""
    stacks, half = found.values["tournament"]["stacks"], found.values.get("starting_pot", 0) / 2
    if half and stacks and to_cents(min(stacks[:2]) - half) == to_cents(found.values.get("effective_stack", 0)):
        stacks[:2] = (round(stack - half, 2) for stack in stacks[:2])
        found.note(setting, f"these include the pot, so {half:g} is taken from OOP's stack and from IP's.")


def _report_feature(found: Conversion, switch: Setting | None, tuning: list[Setting], instead: str) -> None:
    """A feature that is switched off asks for nothing."""
    settings = [switch, *tuning] if switch else tuning
    if settings and (not switch or found.read(switch, flag)):
        names = " and ".join(each.name for each in settings)
        found.note(settings[0]._replace(name=names), f"no equivalent. {instead}")

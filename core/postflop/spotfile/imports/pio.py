"""PioSOLVER's tree files: a header with one `#Key#Value` on each line, a script, or both."""

import re
from contextlib import suppress
from itertools import product

from pokertui.core.cards import parse_board
from pokertui.core.errors import PokerError, quoted
from pokertui.core.inputs.amounts import amounts
from pokertui.core.inputs.values import flag, number, percentage
from pokertui.core.postflop.game.betting import MAX_DEPTH
from pokertui.core.postflop.game.sizes import Size
from pokertui.core.postflop.game.spot import MAX_CHIPS, STREET_NAMES
from pokertui.core.postflop.spotfile.imports.conversion import Conversion, Setting
from pokertui.core.postflop.spotfile.imports.pio_lines import take_lines
from pokertui.core.postflop.spotfile.imports.pio_script import adds_line, take_script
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


def convert(text: str, file: str) -> Conversion:
    found = Conversion("PioSOLVER", file, _GAME)
    script = _read_header(found, text)
    if kind := found.take("type"):
        found.read(kind, _check_type)
    found.take_game()
    _take_rules(found)
    _take_rake(found)
    _take_tournament(found)
    lines = take_script(found, script)
    if any(map(adds_line, lines)):  # they are the exact tree, whatever else the header says of it
        with suppress(PokerError):
            _take_sizes(found)
        take_lines(found, lines, [], [])
        return found
    _take_sizes(found)
    if switch := _switch(found, "capenabled"):
        raise found.refusal(switch, "a cap carries over only in the script under the header. Save the tree with it.")
    extra, removed = _listed(found, "extralines"), _listed(found, "removedlines") + _take_forced_bets(found)
    for key in ("capmode", "capperstreet"):
        found.take(key)
    found.refuse_the_rest()
    take_lines(found, lines, extra, removed)
    return found


def _read_header(found: Conversion, text: str) -> list[Setting]:
    """Returns the commands of the script that follows it, if any."""
    script = []
    for at, line in enumerate(map(str.strip, text.split("\n")), 1):
        if match := re.fullmatch(r"#\s*([\w.]+)\s*#(.*)", line):
            found.add(match[1].lower(), Setting(at, match[1], match[2]))
        elif line and not line.startswith("#"):
            command, *arguments = line.split(maxsplit=1)
            script.append(Setting(at, command, "".join(arguments)))
    return script


def _switch(found: Conversion, key: str) -> Setting | None:
    """The setting, if it is True."""
    return setting if (setting := found.take(key)) and found.read(setting, flag) else None


def _check_type(kind: str) -> None:
    if re.sub(r"[ _-]", "", kind.lower()) != "nolimit":
        raise PokerError(f"only NoLimit trees can be solved here, not {quoted(kind)}.")


def _take_sizes(found: Conversion) -> None:
    limit = found.take("addallinonlyiflessthanthistimesthepot")
    all_in = Size("a", found.read(limit, percentage(0, 1e9)) if limit else 0)
    for seat, street in product(("oop", "ip"), STREET_NAMES.values()):
        prefix = f"{street}configip" if seat == "ip" else f"{street}config"
        for wager, key in _WAGERS.items():
            if setting := found.take(f"{prefix}.{key}"):
                found.put_sizes(seat, street, wager, setting)
        if setting := _switch(found, f"{prefix}.addallin"):
            found.add_all_in(seat, street, setting, all_in, leads=False)
        if setting := _switch(found, f"{prefix}.dont3bet"):
            found.forbid_reraises(seat, street, setting)
    found.finish_sizes()


def _take_rules(found: Conversion) -> None:
    # Its amounts are whole chips. It has no cap on raises, and a tree that reached this one would be refused.
    found.values |= {"allin_threshold": 100, "bet_unit": 1, "raise_cap": MAX_DEPTH}
    if (setting := found.take("allinthreshold")) and 0 < (percent := found.read(setting, percentage(0, 1e6))) < 100:
        found.put("allin_threshold", setting, percent)
        found.put("allin_rule", setting, "invested")
    within = found.take("mergesimilarbetsthreshold")
    if switch := _switch(found, "mergesimilarbets"):
        if not within:
            raise found.refusal(switch, "it needs MergeSimilarBetsThreshold. Add that.")
        found.put("merge_within", within, found.read(within, percentage(0, 1000)))


def _listed(found: Conversion, key: str) -> list[Setting]:
    """A setting's lines, one by one."""
    setting = found.take(key)
    return [setting._replace(value=line) for line in _rows(setting.value)] if setting else []


def _rows(text: str) -> list[str]:
    return [*filter(str.strip, re.split(r"\\[nNrR]|;", text))]


def _take_forced_bets(found: Conversion) -> list[Setting]:
    """The checks that these switches remove. To make IP bet, OOP has to check."""
    oop, ip = _switch(found, "forceoopbet"), _switch(found, "forceipbet") or _switch(found, "forceoopcheckipbet")
    if oop and ip:
        raise found.refusal(ip, "OOP cannot be forced both to bet and to check. Switch one off.")
    if ip and "board" in found.values:
        with found.errors_at("board"):
            street = STREET_NAMES[len(parse_board(found.values["board"]))]
        found.put_sizes("oop", street, "bet", ip._replace(value=""))
    return [oop._replace(value="0")] if oop else [ip._replace(value="0 0")] if ip else []


def _take_rake(found: Conversion) -> None:
    switch, fraction, cap = _switch(found, "rake.enabled"), found.take("rake.fraction"), found.take("rake.cap")
    if not switch or (fraction and not found.read(fraction, number(0, 1))):
        return
    if not fraction or not cap or not (most := found.read(cap, number(0, MAX_CHIPS))):
        raise found.refusal(switch, "it needs a Rake.Fraction and a Rake.Cap above 0. For no rake, make this False.")
    found.put("rake.percent", fraction, round(100 * found.read(fraction, number(0, 1)), 9))
    found.put("rake.cap", cap, most)


def _take_tournament(found: Conversion) -> None:
    # The format is only how its own form was filled in.
    switch, (stacks, payouts, _) = _switch(found, "icm.enabled"), map(found.take, _ICM_KEYS)
    if not switch:
        return
    for key, setting in (("stacks", stacks), ("payouts", payouts)):
        if not setting:
            raise PokerError("missing, though ICM.Enabled is True. Add it.", place=found.place("ICM." + key.title()))
        values = found.read(setting, lambda text: amounts([*filter(str.strip, re.split(r"\\[nNrR]", text))]))
        found.put(f"tournament.{key}", setting, list(values))
    found.put("tournament.seats", stacks or switch, [0, 1])
    _leave_out_the_pot(found, stacks)


def _leave_out_the_pot(found: Conversion, setting: Setting | None) -> None:
    """Stacks here are the chips behind. These may be from before the pot was put in."""
    stacks, half = found.values["tournament"]["stacks"], found.values.get("starting_pot", 0) / 2
    if half and stacks and to_cents(min(stacks[:2]) - half) == to_cents(found.values.get("effective_stack", 0)):
        stacks[:2] = (round(stack - half, 2) for stack in stacks[:2])
        found.note(setting, f"these include the pot, so {half:g} is taken from OOP's stack and from IP's.")

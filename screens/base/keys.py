"""Every key of the app. An id has the same keys, and the same meaning, on every page; settings may change the keys."""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any, NamedTuple

from textual.binding import Binding, BindingType
from textual.keys import Keys
from textual.screen import Screen

from pokertui.core.errors import PokerError, quoted

# id: (keys, description)
KEYS = {
    "up": ("up k", "Move up"),
    "down": ("down j", "Move down"),
    "left": ("left h", "Move left"),
    "right": ("right l", "Move right"),
    "page_up": ("pageup ctrl+b", "Move a page up"),
    "page_down": ("pagedown ctrl+f", "Move a page down"),
    "first": ("home", "Go to the start"),
    "last": ("end", "Go to the end"),
    "select": ("enter", "Open or accept"),
    "flip": ("space", "Switch, pick or paint"),
    "switch": ("tab", "Change the scope"),
    "close": ("escape", "Leave the page"),
    "back": ("backspace", "Take back the last step of the line"),
    "fold": ("f", "Fold"),
    "call": ("c", "Check or call"),
    "bet": ("b", "Bet or raise, with the smallest size"),
    **{f"pick_{number}": (str(number), f"Choose action {number}") for number in range(1, 10)},
    "previous": ("[", "Previous runout or action"),
    "next": ("]", "Next runout or action"),
    "more": ("+ =", "More"),
    "less": ("-", "Less"),
    "find": ("/", "Type a hand, a card or a range"),
    "view": ("v", "Next view"),
    "views": ("V", "Choose a view"),
    "player": ("p", "The other player's range"),
    "runouts": ("r", "Runouts"),
    "tree": ("g", "The tree"),
    "line": ("G", "Type a line"),
    "distribution": ("d", "Equity distribution"),
    "blockers": ("ctrl+k", "Rank by blocker effect"),
    "lock": ("L", "Lock this node"),
    "locks": ("#", "Pending locks"),
    "mix": ("m", "Type a mix"),
    "every": ("*", "Every runout"),
    "compare": ("|", "Compare"),
    "bubble": ("U", "Bubble factors"),
    "about": ("i", "About this solution"),
    "copy": ("y", "Copy a range"),
    "link": ("Y", "Copy a link"),
    "export": ("x", "Export"),
    "edit": ("e", "Edit this spot"),
    "branch": ("N", "Make a new spot from this node"),
    "presets": ("a", "Preset pots, templates, and saved ranges"),
    "categories": ("C", "Strategy by category"),
    "analyse": ("ctrl+r", "Send both ranges to the lab"),
    "board": ("B", "Pick the board"),
    "dead": ("K", "Dead cards"),
    "train": ("t", "Train on this"),
    "filters": ("O", "Choose what is dealt"),
    "history": ("!", "Your mistakes and progress"),
    "model": ("M", "Switch the push/fold model: nash or chen"),
    "import": ("J", "Import hand histories"),
    "tag": (".", "Tag this hand"),
    "note": (";", "Write a note on this hand"),
    "payouts": ("$", "Payouts, ICM and bounties"),
    "report": ("%", "Solve this spot over many flops"),
    "fill": ("f", "Paint this hand and better"),
    "undo": ("u ctrl+z", "Undo"),
    "delete": ("delete D", "Remove"),
    "clear": ("X", "Remove everything"),
    "save": ("w ctrl+s", "Save"),
    "save_as": ("W", "Save as"),
    "solve": ("s", "Solve, resume or continue"),
    "stop": ("z", "Stop a solve"),
    "open": ("o", "Open a file"),
    "newest": ("n", "Inspect the newest finished solve"),
    "inspector": ("I", "The inspector"),
    "editor": ("E", "The spot editor"),
    "solves": ("S", "Solves"),
    "lab": ("R", "The range lab"),
    "preflop": ("P", "Preflop tables"),
    "pushfold": ("A", "Push/fold charts"),
    "trainer": ("T", "The trainer"),
    "leaks": ("H", "The review of your hands, and the tracker"),
    "flops": ("F", "The flop report"),
    "section_before": ("<", "The section to the left"),
    "section_after": (">", "The section to the right"),
    "settings": (",", "Settings"),
    "tour": ("ctrl+t", "The tour"),
    "repaint": ("ctrl+l", "Draw the screen again"),
    "help": ("? f1", "Help"),
    "palette": (": ctrl+p", "The command palette"),
    "quit": ("q ctrl+c", "Quit"),
}
ACTING = ("fold", "call", "bet")  # in the order of the kinds of action
_APART = {"fold", "fill"}  # no page has both, so they may share a key
# Ids whose usual key was free, or was another id's, in 0.1.0. Settings may have a use of their own for that key.
_YIELDING = (
    *("preflop", "tag", "note", "branch", *ACTING, "section_before", "section_after", "blockers", "locks", "compare"),
    *("bubble", "analyse", "board", "history", "pushfold", "trainer", "leaks", "flops", "tour"),
)
_SPARE = [*"^&@~0Z_(){}", *(f"f{number}" for number in range(2, 24))]  # keys that no id has
_SHOWN = {"up": "↑", "down": "↓", "left": "←", "right": "→", "backspace": "bksp", "escape": "esc", "delete": "del"}
_NAMED = {each.value for each in Keys if "<" not in each.value} - {"ctrl+q", "ctrl+i", "ctrl+m", "ctrl+h", "return"}


class Hint(NamedTuple):
    """Bindings that go together, such as the four arrows."""

    brief_keys: str
    all_keys: str
    label: str  # for the footer. Empty if it is not a main key
    meaning: str
    action: str | None  # None for a group
    is_global: bool
    name: str  # the id of its first binding


def key(name: str, label: str = "", meaning: str = "", action: str = "") -> Binding:
    """A binding for this id, shown in the footer if it has a label. By default it runs `action_<name>`."""
    keys, description = KEYS[name]
    return Binding(
        ",".join(map(bindable, keys.split())), action or name, label, tooltip=meaning or description, id=name
    )


def arrows(label: str, meaning: str) -> list[BindingType]:
    """Bindings for the four arrows, which run `action_move(right, down)`."""
    steps = {"left": (-1, 0), "up": (0, -1), "down": (0, 1), "right": (1, 0)}
    return [key(name, label, meaning, f"move{step}") for name, step in steps.items()]


def scrolling(label: str = "move") -> list[BindingType]:
    """Bindings that move through a list by a row, by a page or to either end, with `action_scroll_by`."""
    steps = [("up", -1), ("down", 1)]
    return [
        *(key(name, label, "Move up or down", f"scroll_by({by})") for name, by in steps),
        *(key(f"page_{name}", "", "Move by a page", f"scroll_by({by}, True)") for name, by in steps),
        key("first", "", "Go to the top or the bottom", "scroll_by(-1000000)"),
        key("last", "", "Go to the top or the bottom", "scroll_by(1000000)"),
    ]


def acting(*, shown: bool = True) -> list[BindingType]:
    """Bindings for folding, calling and betting, which run `action_act` with the kind of action."""
    labels = zip(ACTING, ("fold", "check/call", "bet"), strict=True)
    return [key(name, label * shown, "", f"act({kind})") for kind, (name, label) in enumerate(labels)]


def digits(label: str, meaning: str) -> list[BindingType]:
    """Bindings for the keys 1 to 9, which run `action_pick` with an index from 0."""
    return [key(f"pick_{number + 1}", label, meaning, f"pick({number})") for number in range(9)]


def key_names(text: str) -> str:
    """Keys as someone typed them -> their standard spelling, with spaces between."""
    aliases = {shown: name for name, shown in _SHOWN.items()} | {"return": "enter", "comma": ","}
    words = []
    for word in text.split() if len(text.strip()) == 1 else re.findall(r"[^\s,]+|(?<!\S),(?!\S)", text):
        word = aliases.get(word.lower(), word if len(word) == 1 else word.lower())
        if not (word in _NAMED or (len(word) == 1 and word.isprintable())):
            raise PokerError(f"{quoted(word)} is not a key. Write a character, or a name such as ctrl+n, f5 or space.")
        words.append(word)
    if not words:
        raise PokerError("no key was given. Write a character, or a name such as ctrl+n, f5 or space.")
    return " ".join(dict.fromkeys(words))


def keymap(changed: Mapping[str, str]) -> dict[str, str]:
    """The changed keys by id, as `App.set_keymap` takes them. A key that two ids would share is refused."""
    owners: dict[str, str] = {}
    changed = _with_stand_ins(changed)
    for name, (usual, _) in KEYS.items():
        for each in changed.get(name, usual).split():
            if owners.setdefault(each, name) != name and {owners[each], name} != _APART:
                raise PokerError(f"{quoted(each)} would be the key of both {owners[each]} and {name}. Change one.")
    return {name: ",".join(map(bindable, keys.split())) for name, keys in changed.items()}


def _with_stand_ins(changed: Mapping[str, str]) -> Mapping[str, str]:
    """The user's own keys come first. An id that loses its usual key to one of them gets a spare key."""
    taken = " ".join(changed.values()).split()
    spare = (each for each in _SPARE if each not in taken)
    losers = (name for name in _YIELDING if name not in changed and KEYS[name][0] in taken)
    return {name: next(spare, "f24") for name in losers} | dict(changed)


def shown_key(name: str, changed: Mapping[str, str]) -> str:
    """The first key of this id, as it is written on screen. `changed` holds the user's own keys by id."""
    first = _with_stand_ins(changed).get(name, KEYS[name][0]).split()[0]
    return _SHOWN.get(first, first)


def hints(screen: Screen[Any], changed: Mapping[str, str]) -> Iterator[Hint]:
    """What the keys do now, in the order that the page declares them."""
    changed = _with_stand_ins(changed)
    active = {each.binding.id: each for each in screen.active_bindings.values() if each.binding.id}
    declared = [each.id for each in (*screen.BINDINGS, *screen.app.BINDINGS) if isinstance(each, Binding) and each.id]
    bound = [active[name] for name in dict.fromkeys(declared) if name in active]
    for meaning, members in groupby(bound, lambda each: each.binding.tooltip):
        group = list(members)
        names = [each.binding.id or "" for each in group]
        keys = [[_SHOWN.get(word, word) for word in changed.get(name, KEYS[name][0]).split()] for name in names]
        alternatives = [_keys_text([each[at] for each in keys if at < len(each)]) for at in range(max(map(len, keys)))]
        first, is_global = group[0].binding, group[0].node is screen.app
        action = None if len(group) > 1 else f"{'app' if is_global else 'screen'}.{first.action}"
        yield Hint(alternatives[0], "  ".join(alternatives), first.description, meaning, action, is_global, names[0])


def _keys_text(keys: list[str]) -> str:
    """A group's keys in short, such as `1-9`, `←↑↓→` or `home/end`."""
    together = "".join(keys)
    if len(keys) > 1 and "123456789".startswith(together):
        return f"1-{len(keys)}"
    return together if len(together) == len(keys) and (len(keys) > 3 or not together.isalnum()) else "/".join(keys)


def bindable(word: str) -> str:
    """Textual's name for a key. It separates keys with commas, and knows punctuation by name."""
    if word in (",", " "):
        return "comma" if word == "," else "space"
    (binding,) = Binding.make_bindings([Binding(word, "")])
    return binding.key

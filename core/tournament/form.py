"""A tournament while it is being filled in on a form: the text of each key, and what that comes to."""

from typing import ClassVar, NamedTuple

import msgspec

from pokertui.core.errors import PokerError
from pokertui.core.inputs.amounts import list_on_one_line
from pokertui.core.inputs.tomlfile import Table
from pokertui.core.system.saved_state import SavedState
from pokertui.core.tournament.keys import KEYS, keys_of, typed_values
from pokertui.core.tournament.saved import Description
from pokertui.core.tournament.structure import STRUCTURE_KEYS


class Entry(NamedTuple):
    key: str
    label: str
    advice: str


# By section, and then by row.
SECTIONS = {
    "The structure": (
        (Entry("payouts", "Payouts", "Paste them, or type 1: $5,000, 2: 3,200, 3-6: 900, or name a structure."),),
        (
            Entry("entrants", "Entrants", "For a whole event's payouts. Prizes already won are then left out."),
            Entry("prize_pool", "Prize pool", "For payouts in percent: the money they share, without the bounties."),
            Entry("starting_stack", "Start stack", "The chips that the buy-in bought."),
        ),
        (
            Entry("buy_in", "Buy-in", "For the prizes, the bounty and the fee, as 45+45+10."),
            Entry(
                "bounty_cash",
                "Bounty cash",
                "The part paid in cash: progressive (half, the default), plain, or 0.6.",
            ),
        ),
    ),
    "The table": (
        (Entry("stacks", "Stacks", "From the first to act to the big blind, as 12,500, 8.2k, 30,100."),),
        (
            Entry("blinds", "Blinds", "As 400/800. Without them, stacks and antes are in big blinds."),
            Entry("ante", "Ante", "From every seat."),
            Entry("bb_ante", "BB ante", "From the big blind alone."),
        ),
        (Entry("bounties", "Bounties", "Each head's whole bounty. Double it if your site shows the cash half."),),
    ),
    "The other tables": (
        (
            Entry("other_players", "Others left", "How many play at the other tables."),
            Entry("other_chips", "Their chips", "All of them together."),
            Entry("other_bounties", "Their heads", "Their bounties together. If empty, each has this table's average."),
        ),
        (Entry("other_stacks", "Or stacks", "Every stack at the other tables, in place of a number and chips."),),
    ),
}
LABELS = {entry.key: entry.label for rows in SECTIONS.values() for row in rows for entry in row}
_EXAMPLE = {
    "payouts": "1: $1,182, 2: $896, 3: $679, 4: $514, 5: $390",
    "stacks": "160k, 245k, 272k, 66.5k, 348k, 87.5k",
    "blinds": "6k/12k",
    "bb_ante": "12k",
    "bounties": "50, 250, 400, 250, 440, 500",
}


class TournamentForm(SavedState):
    FILE: ClassVar[str] = "tournament.json"

    texts: dict[str, str] = msgspec.field(default_factory=_EXAMPLE.copy)
    name: str = ""  # that it was last opened or saved under

    def check(self) -> None:
        if not self.texts.keys() <= set(KEYS):
            raise ValueError("unknown key")

    @property
    def keys(self) -> Table:
        return keys_of(self.texts, LABELS.__getitem__)

    @property
    def structure_texts(self) -> dict[str, str]:
        return {key: text for key, text in self.texts.items() if key in STRUCTURE_KEYS}

    def with_text(self, key: str, text: str) -> "TournamentForm":
        texts = self.texts | {key: list_on_one_line(text)}
        return TournamentForm(texts={key: texts[key] for key in KEYS if texts.get(key)}, name=self.name)

    def taking(self, name: str, values: Description) -> "TournamentForm":
        """A saved table replaces everything. A structure leaves the table and the field as they are."""
        table = (
            {} if "stacks" in values else {key: text for key, text in self.texts.items() if key not in STRUCTURE_KEYS}
        )
        return TournamentForm(texts=table | typed_values(values), name=name)


def key_at_fault(error: PokerError) -> str | None:
    """Of an error in reading `TournamentForm.keys`."""
    return next((key for key, label in LABELS.items() if label == error.message.place), None)

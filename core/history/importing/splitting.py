"""From a file's bytes to its hands' texts, a block at a time, so that its size costs no memory."""

import re
from collections.abc import Iterator
from typing import IO, NamedTuple

from pokertui.core.errors import PokerError
from pokertui.core.history.sites import ipoker, phh, summaries
from pokertui.core.history.sites.readers import TEXT_STARTS
from pokertui.core.inputs.textfile import decode_kept, text_blocks

BLOCK = 1 << 20  # and so the most characters that may pass without a hand beginning
MAX_HAND_LENGTH = 100_000
MAX_LINE_LENGTH = 2000  # of a site that writes lines
_MAX_SESSION_LENGTH = 8000  # of iPoker's heading, which every hand repeats
_SUMMARY = re.compile(r"tournament\s+summary|^\s*(?:pokerstars\S*\s+)?tournament\s+#\d+", re.IGNORECASE | re.MULTILINE)
_DECLARATION = re.compile("<!(?:doctype|entity)", re.IGNORECASE)
_STARTS = {"text": TEXT_STARTS, "xml": {"ipoker": [ipoker.START]}, "toml": {"phh": [phh.START]}}
_STARTS["summary"] = summaries.STARTS


class Piece(NamedTuple):
    site: str
    line: int
    text: str
    is_summary: bool = False  # of a tournament, and not a hand


class BrokenFileError(PokerError):
    def __init__(self, reason: str, line: int | None = None) -> None:
        super().__init__(reason)
        self.line = line


def pieces(file: IO[bytes]) -> Iterator[Piece]:
    """Raises BrokenFileError where the rest of the file cannot be read."""
    family, session, opening, is_empty = "", "", "", True
    text, line = "", 1  # that is not yet given out, and where it starts
    for block, is_last in text_blocks(file, BLOCK):
        text += block.replace("\0", "")  # some sites end a line or a file with these
        if "\0" in block[:100].replace("\n\0", "").strip("\0") or (block and not text):
            raise BrokenFileError("not a text file")
        if not family:
            opening = text[:2000]
            family = "xml" if opening.lstrip().startswith("<") else "toml" if phh.MARK.search(text[:65536]) else "text"
            if family == "text" and _SUMMARY.search(opening) and not _starts(text, family):
                family = "summary"
        if family == "xml" and _DECLARATION.search(text):
            raise BrokenFileError("its XML declares a document type or entities, which no hand history does")
        starts = _starts(text, family)
        if lead := starts[0][0] if starts else BLOCK:
            starts.insert(0, (0, "phh" if family == "toml" and phh.MARK.search(text, 0, lead) else ""))
        ends = [start for start, _ in starts[1:]]
        if is_last:
            ends.append(len(text))
        for (start, site), end in zip(starts, ends, strict=False):
            part = text[start:end]
            if site == "ipoker" and part[:5].lower() != "<game":
                session = part[:_MAX_SESSION_LENGTH]
            elif site:
                is_empty = False
                yield Piece(site, line, decode_kept(session + part).strip(), family == "summary")
            line += part.count("\n")
        text = text[starts[-1][0] :]
        if len(text) >= BLOCK and not is_last:
            if is_empty and not starts[-1][1]:
                break
            raise BrokenFileError("a million characters pass with no new hand, so the rest was not read", line)
    if is_empty:
        raise BrokenFileError(_absence(opening))


def check_size(piece: Piece) -> None:
    if piece.is_summary:  # it lists every entrant, so only the size of a block limits it
        return
    if len(piece.text) > MAX_HAND_LENGTH:
        raise PokerError(f"it is longer than the {MAX_HAND_LENGTH:,} characters allowed for a hand")
    is_long = piece.site in TEXT_STARTS and len(piece.text) > MAX_LINE_LENGTH
    if is_long and max(map(len, piece.text.split("\n"))) > MAX_LINE_LENGTH:
        raise PokerError(f"it has a line of more than {MAX_LINE_LENGTH:,} characters")


def _starts(text: str, family: str) -> list[tuple[int, str]]:
    lower, found = text.replace("İ", "I").lower(), []  # that one letter would change its length
    lower = lower.replace("\xa0", " ").replace("–", "-").replace("—", "-")
    for site, patterns in _STARTS[family].items():
        for match in (match for pattern in patterns for match in pattern.finditer(lower)):
            before = lower[max(match.start() - 20, 0) : match.start()].rstrip(" \t")
            if site in ("pokerstars", "ipoker") or before[-1:] in ("", "\n"):
                found.append((match.start(), site))
    return sorted(found)


def _absence(opening: str) -> str:
    if not opening.strip():
        return "it is empty"
    if _SUMMARY.search(opening):
        return "a tournament summary. Only those of PokerStars, Winamax and GGPoker are read"
    return "no hand history of a known site. If it is one, set the poker client to write histories in English"

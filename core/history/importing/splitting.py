"""From a file's bytes to its hands' texts, a block at a time, so that its size costs no memory."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO, NamedTuple

from pokertui.core.errors import PokerError
from pokertui.core.history.sites import ipoker, phh, pokernow, summaries
from pokertui.core.history.sites.ohh import reading as ohh
from pokertui.core.history.sites.readers import FORMATS, TEXT_STARTS
from pokertui.core.inputs.textfile import decode_kept, encoding_of, is_utf8, text_blocks

BLOCK = 1 << 20  # and so the most characters that may pass without a hand beginning
MAX_HAND_LENGTH = 100_000
MAX_LINE_LENGTH = 2000  # of a site that writes lines
MAX_LOG_LENGTH = 32 << 20  # of a PokerNow log, which is read whole because it runs backwards
_MAX_SESSION_LENGTH = 8000  # of iPoker's heading, which every hand repeats
_SUMMARY = re.compile(r"tournament\s+summary|^\s*(?:pokerstars\S*\s+)?tournament\s+#\d+", re.IGNORECASE | re.MULTILINE)
_DECLARATION = re.compile("<!(?:doctype|entity)", re.IGNORECASE)
_STARTS = {"text": TEXT_STARTS, "xml": {"ipoker": [ipoker.START]}, "toml": {"phh": [phh.START]}}
_STARTS |= {"summary": summaries.STARTS, "json": {"ohh": [ohh.START]}}


class Piece(NamedTuple):
    site: str
    line: int
    text: str
    is_summary: bool = False  # of a tournament, and not a hand
    encoding: str = ""  # that it was read in, if that is not UTF-8


class BrokenFileError(PokerError):
    def __init__(self, reason: str, line: int | None = None) -> None:
        super().__init__(reason)
        self.line = line


def pieces(file: IO[bytes]) -> Iterator[Piece]:
    """Raises BrokenFileError where the rest of the file cannot be read."""
    wide = "" if (utf := encoding_of(file)).startswith("utf-8") else utf[:6].upper()
    first = next(blocks := text_blocks(file, BLOCK))
    family, all_blocks = _family(first[0].replace("\0", "")), chain([first], blocks)
    yield from _log_pieces(all_blocks, wide) if family == "log" else _pieces(all_blocks, family, wide)


def encoding_note(encoding: str) -> str:
    """To follow the reason for a skip."""
    return f". It is not UTF-8, and was read as {encoding}" if encoding else ""


def _family(text: str) -> str:
    """Which key of `_STARTS` fits a file that begins so, or "log"."""
    opening = text[:65536]
    if opening.lstrip().startswith("<"):
        return "xml"
    if phh.MARK.search(opening):
        return "toml"
    if starts := _starts(opening, "text") + _starts(opening, "json"):
        return "json" if min(starts)[1] == "ohh" else "text"
    if pokernow.MARK.search(opening.replace("\xa0", " ")):
        return "log"
    return "summary" if _SUMMARY.search(text[:2000]) and not _starts(text, "text") else "text"


def _encoding(part: str, wide: str) -> str:
    return wide or ("" if is_utf8(part) else "Windows-1252")


def _log_pieces(blocks: Iterator[tuple[str, bool]], wide: str) -> Iterator[Piece]:
    log = "".join(block for block, _ in islice(blocks, MAX_LOG_LENGTH // BLOCK + 1)).replace("\0", "")
    if len(log) > MAX_LOG_LENGTH:
        raise BrokenFileError(f"longer than the {MAX_LOG_LENGTH >> 20} million characters allowed for a PokerNow log")
    try:
        hands = list(pokernow.hands_in(log))
    except PokerError as error:
        raise BrokenFileError(str(error)) from None
    if not hands:
        raise BrokenFileError("a PokerNow log in which no hand starts")
    for line, text in hands:
        yield Piece("pokernow", line, decode_kept(text), encoding=_encoding(text, wide))


def _pieces(blocks: Iterator[tuple[str, bool]], family: str, wide: str) -> Iterator[Piece]:
    session, opening, is_empty = "", "", True
    text, line = "", 1  # that is not yet given out, and where it starts
    for block, is_last in blocks:
        text += block.replace("\0", "")  # some sites end a line or a file with these
        if "\0" in block[:100].replace("\n\0", "").strip("\0") or (block and not text):
            raise BrokenFileError("not a text file")
        opening = opening or text[:2000]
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
                whole = session + part
                yield Piece(site, line, decode_kept(whole).strip(), family == "summary", _encoding(whole, wide))
            line += part.count("\n")
        text = text[starts[-1][0] :]
        if len(text) >= BLOCK and not is_last:
            if is_empty and not starts[-1][1]:
                break
            raise BrokenFileError("a million characters pass with no new hand, so the rest was not read", line)
    if is_empty:
        raise BrokenFileError(_absence(opening) + encoding_note(_encoding(opening, wide)))


def check_size(piece: Piece) -> None:
    if piece.is_summary:  # it lists every entrant, so only the size of a block limits it
        return
    if len(piece.text) > MAX_HAND_LENGTH:
        raise PokerError(f"it is longer than the {MAX_HAND_LENGTH:,} characters allowed for a hand")
    is_long = (
        piece.site in (*TEXT_STARTS, "pokernow")
        and not piece.text.startswith("{")
        and len(piece.text) > MAX_LINE_LENGTH
    )
    if is_long and max(map(len, piece.text.split("\n"))) > MAX_LINE_LENGTH:
        raise PokerError(f"it has a line of more than {MAX_LINE_LENGTH:,} characters")


def _starts(text: str, family: str) -> list[tuple[int, str]]:
    lower, found = text.replace("İ", "I").lower(), []  # that one letter would change its length
    lower = lower.replace("\xa0", " ").replace("\udca0", " ").replace("\u202f", " ").replace("–", "-").replace("—", "-")
    for site, patterns in _STARTS[family].items():
        for match in (match for pattern in patterns for match in pattern.finditer(lower)):
            before = lower[max(match.start() - 20, 0) : match.start()].rstrip(" \t")
            if site in ("pokerstars", "ipoker", "ohh") or before[-1:] in ("", "\n"):
                found.append((match.start(), site))
    return sorted(found)


def _absence(opening: str) -> str:
    if not opening.strip():
        return "it is empty"
    if _SUMMARY.search(opening):
        return "a tournament summary. Only those of PokerStars, Winamax and GGPoker are read"
    return (
        f"its format is not known. The known ones are {FORMATS}. "
        "They are read in English, and PokerStars also in Portuguese or with a French header"
    )

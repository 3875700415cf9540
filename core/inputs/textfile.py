"""The one reader of text files: any common encoding and any line ends give the same text."""

import io
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from pokertui.core.errors import PokerError

MAX_TEXT_BYTES = 4 << 20  # of a file that is read whole
MAX_LINE = 250_000  # characters: room for the longest range
_KEPT_BYTE = re.compile("[\udc80-\udcff]")
STRAIGHT_QUOTES = str.maketrans("“”„‘’", '"""\'\'')


def decode(data: bytes) -> str:
    """From UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, or from Windows-1252."""
    from bs4.dammit import UnicodeDammit  # slow to import

    # Latin-1 has the five bytes that Windows-1252 lacks. With it, one of these always fits, and nothing is guessed.
    encodings = [json.detect_encoding(data), "windows-1252", "iso-8859-1"]
    return UnicodeDammit(data, user_encodings=encodings).unicode_markup or ""


def read_text(path: Path) -> str:
    """A whole file, with plain line ends and spaces."""
    data = first_bytes(path, MAX_TEXT_BYTES + 1)
    if len(data) > MAX_TEXT_BYTES:
        raise PokerError(f"larger than the {MAX_TEXT_BYTES >> 20} MB allowed for a text file. Is it the right file?")
    text = io.StringIO(decode(data), newline=None).read()
    if "\0" in text:
        raise PokerError("not a text file. Is it the right file?")
    for number, line in enumerate(io.StringIO(text), 1):
        if len(line.rstrip("\n")) > MAX_LINE:
            raise PokerError(f"line {number} is longer than the {MAX_LINE:,} characters allowed. Is it the right file?")
    return text.replace("\ufeff", "").replace("\xa0", " ").rstrip("\x1a")


def text_blocks(file: IO[bytes], size: int) -> Iterator[tuple[str, bool]]:
    """A file of any length, as blocks of `size` characters with plain line ends, each with whether it is the last.

    In an 8-bit file, bytes that are not UTF-8 are kept as they are, so that `decode_kept` can read each part by itself.
    """
    encoding = encoding_of(file)
    text = io.TextIOWrapper(file, encoding, "surrogateescape" if encoding.startswith("utf-8") else "replace")
    block = text.read(size)
    while following := text.read(size):
        yield block.replace("\ufeff", ""), False
        block = following
    yield block.replace("\ufeff", ""), True


def encoding_of(file: IO[bytes]) -> str:
    """Which UTF its first bytes show, as Python names it. Any 8-bit file counts as UTF-8."""
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    return encoding


def is_utf8(part: str) -> bool:
    """Whether a part of what `text_blocks` gave has no byte that was kept as it is."""
    return part.isascii() or not _KEPT_BYTE.search(part)


def decode_kept(part: str) -> str:
    """A part of what `text_blocks` gave, in whichever 8-bit encoding it has."""
    return part if part.isascii() else decode(part.encode(errors="surrogateescape"))


def first_bytes(path: Path, count: int) -> bytes:
    """Up to `count` bytes. A file that cannot be read is a PokerError."""
    try:
        with path.open("rb") as file:
            return file.read(count)
    except OSError as error:
        raise PokerError(f"cannot be read ({error.strerror}). Check the path.") from None

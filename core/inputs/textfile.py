"""The one reader of text files: any common encoding and any line ends give the same text."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO

from pokertui.core.errors import PokerError

MAX_TEXT_BYTES = 4 << 20  # of a file that is read whole
MAX_LINE = 250_000  # characters: room for the longest range
STRAIGHT_QUOTES = str.maketrans("“”„‘’", '"""\'\'')

_UNDECODED = re.compile("[\udc80-\udcff]")
_MARKS = [
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]


def read_text(path: Path) -> str:
    """A whole file, with plain line ends and spaces."""
    data = first_bytes(path, MAX_TEXT_BYTES + 1)
    if len(data) > MAX_TEXT_BYTES:
        raise PokerError(f"larger than the {MAX_TEXT_BYTES >> 20} MB allowed for a text file. Is it the right file?")
    text, _ = next(text_blocks(io.BytesIO(data), MAX_TEXT_BYTES))
    if "\0" in text:
        raise PokerError("not a text file. Is it the right file?")
    for number, line in enumerate(io.StringIO(text), 1):
        if len(line.rstrip("\n")) > MAX_LINE:
            raise PokerError(f"line {number} is longer than the {MAX_LINE:,} characters allowed. Is it the right file?")
    return mended(text).replace("\xa0", " ").rstrip("\x1a")


def text_blocks(file: IO[bytes], size: int) -> Iterator[tuple[str, bool]]:
    """Each block, and whether it is the last. Bytes that are not UTF-8 are kept as they are, for `mended`."""
    data = file.read(size)
    encoding = encoding_of(data)
    decoder = codecs.getincrementaldecoder(encoding)("surrogateescape" if "8" in encoding else "replace")
    held = ""  # a carriage return, which may have its line feed in the next block
    while True:
        following = file.read(size)
        text = held + decoder.decode(data, not following)
        held = "\r" * (text.endswith("\r") and bool(following))
        yield text.removesuffix(held).replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", ""), not following
        if not (data := following):
            return


def mended(text: str) -> str:
    """A text with bytes that were not UTF-8 is read again, whole, as Windows-1252."""
    if text.isascii() or not _UNDECODED.search(text):
        return text
    with suppress(UnicodeError):
        return text.encode(errors="surrogateescape").decode("cp1252", "replace")
    return text.encode(errors="replace").decode()


def encoding_of(data: bytes) -> str:
    """The encoding of a text, from its first four bytes."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if data[1:4:2] == b"\0\0":
        return "utf-16-le"
    return "utf-16-be" if data[0:4:2] == b"\0\0" else "utf-8"


def first_bytes(path: Path, count: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(count)
    except OSError as error:
        raise PokerError(f"cannot be read ({error.strerror}). Check the path.") from None

"""Naming files, and writing them so that a failure damages nothing."""

import codecs
import errno
import glob
import os
import platform
import re
import secrets
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from pokertui.core.errors import Message, Option, PokerError

ANOTHER_PLACE = Message("another ", Option("out", "place"), ".")  # the end of a cure: "Choose another place."


def working_folder() -> Path:
    """The home folder, if the working one has been deleted."""
    try:
        return Path.cwd()
    except OSError:
        return Path.home()


def typed_path(text: str) -> Path:
    """A file's name as someone typed or pasted it, with no shell to expand it."""
    if not (name := text.strip().strip("'\"")):
        raise PokerError("Give a file name.")
    if "\0" in name:
        raise PokerError("A file name cannot hold that character.")
    return working_folder() / os.path.expanduser(name)  # noqa: PTH111 (Path.expanduser raises for an unknown user)


def file_stem(name: str) -> str:
    """A name, shortened to what is safe in a file's. It may be empty."""
    return re.sub(r"[^\w.-]+", "-", name).strip("-.")[:60]


def check_writable(path: Path) -> None:
    """Fail now, rather than after hours of work, if `path` cannot be written."""
    with write_errors_at(path):
        _draft_for(path.resolve(), 0o600).unlink()


def has_contents(path: Path) -> bool:
    """Whether writing here would destroy anything."""
    with suppress(OSError, ValueError):
        return path.is_file() and path.stat().st_size > 0
    return False


def check_own_table(path: Path, *first_columns: str) -> None:
    """An export replaces only an earlier one of its kind: a file that begins in one of these ways, quotes apart."""
    if has_contents(path):
        with write_errors_at(path), path.open("rb") as file:
            heading = file.read(200).removeprefix(codecs.BOM_UTF8).replace(b'"', b"")
        if not heading.startswith(tuple(each.encode() for each in first_columns)):
            cause = f"{path} is not an earlier export of this kind, so it is left alone."
            raise PokerError(f"{cause} Remove it yourself, or choose another name.")


@contextmanager
def atomic_write(path: Path, *, private: bool = False, durable: bool = True) -> Iterator[Path]:
    """A new empty file that takes the place of `path` once the block ends well, and vanishes otherwise."""
    with write_errors_at(path):
        target = path.resolve()
        draft = _draft_for(target, 0o600 if private else 0o666)
        try:
            yield draft
            if durable:
                with draft.open("rb+") as file:
                    os.fsync(file.fileno())
            with suppress(FileNotFoundError):
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def write_errors_at(path: Path) -> Iterator[None]:
    """Turns a failure to write into a PokerError."""
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        full = not isinstance(error, OSError) or error.errno in (errno.ENOSPC, errno.EDQUOT)
        cure = "Free some space, or choose another path." if full else "Choose another path."
        raise PokerError(f"{path}: cannot be written ({cause}). {cure}") from None


def _draft_for(target: Path, mode: int) -> Path:
    """A draft's name says which process writes it, so that one left by a killed process can be cleared away."""
    if target.exists() and not target.is_file():
        raise OSError(0, "it is a folder" if target.is_dir() else "it is not an ordinary file")
    if not target.parent.is_dir():
        raise OSError(0, "its folder does not exist")
    stem = f".{target.name[:100]}.{zlib.crc32(platform.node().encode()):08x}-"
    for old in target.parent.glob(f"{glob.escape(stem)}*.draft"):
        with suppress(OSError, ValueError):
            if not _is_running(int(old.name.removeprefix(stem).partition("-")[0])):
                old.unlink()
    draft = target.with_name(f"{stem}{os.getpid()}-{secrets.token_hex(4)}.draft")
    draft.touch(mode, exist_ok=False)
    return draft


def _is_running(pid: int) -> bool:
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.Error as error:
        return not isinstance(error, psutil.NoSuchProcess)

"""The spot files that ship with pokertui."""

import os
from importlib.resources import files
from pathlib import Path

from pokertui.core.errors import PokerError, nearest


def sample_folder() -> Path:
    return Path(str(files("pokertui.sample_spots")))


def sample_spots() -> dict[str, Path]:
    """By name: rivers, then turns, then flops, which is also quickest first."""
    paths = sample_folder().glob("*.toml")
    return {path.stem: path for path in sorted(paths, key=lambda path: ("rtf".find(path.stem[0]), path.stem))}


def solved_samples() -> dict[str, Path]:
    return {path.stem: path for path in (sample_folder() / "solved").glob("*.solution")}


def find_spot(name: str) -> Path:
    """A file if there is one of this name, or else a sample."""
    path, samples = Path(name).expanduser(), sample_spots()
    if os.path.exists(path) and not (path.is_dir() and name in samples):  # noqa: PTH110 (Path.exists can raise)
        return path
    if (key := name.lower().removesuffix(".toml")) in samples:
        return samples[key]
    advice = "Check the path." if len(path.parts) > 1 else nearest(key, samples)
    raise PokerError(f"{name}: no such file, and no sample of that name. {advice}")

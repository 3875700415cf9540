"""The settings file. People edit it too, so a change keeps its comments."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from pokertui.core.inputs.tomlfile import Table, file_version, read_toml
from pokertui.core.inputs.values import one_of, text, whole
from pokertui.core.pushfold.model import MODELS, NASH, Model
from pokertui.core.system.paths import data_folder

SETTINGS_VERSION = 1
THEMES = ("auto", "dark", "light", "colour-blind", "terminal", "mono")
GLYPHS = ("auto", "unicode", "ascii")
_KEYS = ("theme", "glyphs", "threads", "model", "keys")


@dataclass(frozen=True)
class Preferences:
    theme: str = "auto"
    glyphs: str = "auto"
    threads: int = 0  # for solves that the app starts. 0 means every core
    model: Model = NASH  # of push/fold
    keys: Mapping[str, str] = field(default_factory=dict)  # by binding id


def settings_path() -> Path:
    return data_folder("settings.toml")


def read_preferences(key_ids: Iterable[str], key_names: Callable[[str], str]) -> Preferences:
    """`key_names` checks the keys that are given for a binding, and spells them in the standard way."""
    if not settings_path().exists():
        return Preferences()
    values, place = read_toml(settings_path())
    top = Table(file_version(values, SETTINGS_VERSION, place), _KEYS, place)
    keys = top.table("keys", ids := list(key_ids))
    return Preferences(
        top.get("theme", one_of(THEMES), "auto"),
        top.get("glyphs", one_of(GLYPHS), "auto"),
        top.get("threads", whole(0, 4096), 0),
        top.get("model", _model, NASH),
        {each: keys.get(each, lambda value: key_names(text(value)), "") for each in ids if each in keys},
    )


def saved_model() -> Model:
    """For a command, which has no keys to check."""
    values, place = read_toml(settings_path()) if settings_path().exists() else ({}, str)
    return Table(file_version(values, SETTINGS_VERSION, place), _KEYS, place).get("model", _model, NASH)


def save_preference(key: str, value: object) -> None:
    """`key` may be dotted. None restores the default."""
    from pokertui.core.inputs.tomledit import save_value  # tomlkit is slow to import, and a start only reads

    path = settings_path()
    if path.exists():
        values, place = read_toml(path)
        file_version(values, SETTINGS_VERSION, place)
    save_value(path, SETTINGS_VERSION, tuple(key.split(".")), value)


def _model(value: object) -> Model:
    return MODELS[one_of(tuple(MODELS))(value)]

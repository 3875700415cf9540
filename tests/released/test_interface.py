"""Every command, flag, JSON key and Python name that a released manual shows."""

import json
import tomllib
from pathlib import Path

import click
import pytest

from pokertui.core import api
from pokertui.core.postflop.spotfile.keys import read_spot
from pokertui.core.preferences import read_preferences
from pokertui.screens.base.keys import KEYS, key_names
from pokertui.tui.cli import cli
from tests.program import pokertui, pokertui_json

FIRST = Path(__file__).parent / "1"
INTERFACE = tomllib.loads((FIRST / "interface.toml").read_text())


@pytest.mark.parametrize("name", INTERFACE["commands"])
def test_each_command_takes_its_released_flags(name):
    command = cli
    for word in name.split():
        command = command.commands[word]
    flags = {flag: each for each in command.params for flag in (*each.opts, *each.secondary_opts)}
    arguments = iter(each for each in command.params if isinstance(each, click.Argument))
    for word in INTERFACE["commands"][name].split():
        flag, takes_value, choices = word.partition("=")
        parameter = next(arguments) if flag == "ARG" else flags[flag]
        if flag != "ARG":
            assert parameter.is_flag != bool(takes_value), flag
        for choice in filter(None, choices.split("|")):
            assert parameter.type.convert(choice, parameter, None) == choice


def has_key(value, path):
    if not path:
        return True
    if isinstance(value, list):
        return bool(value) and all(has_key(each, path) for each in value)
    if path[0] == "*":
        return bool(value) and all(has_key(each, path[1:]) for each in value.values())
    return path[0] in value and has_key(value[path[0]], path[1:])


@pytest.mark.parametrize("command", INTERFACE["json"])
def test_each_command_prints_its_released_keys(data, command):
    printed = pokertui_json(*command.split())
    assert [key for key in INTERFACE["json"][command].split() if not has_key(printed, key.split("."))] == []


@pytest.mark.parametrize("expression", INTERFACE["python"])
def test_each_python_object_has_its_released_names(data, expression):
    found = eval(expression, {"api": api, **vars(api)})
    assert [name for name in INTERFACE["python"][expression].split() if not hasattr(found, name)] == []


def test_a_spot_with_every_released_key_builds_the_released_tree(tmp_path):
    counts = pokertui_json("solve", FIRST / "every-key.toml", "--dry-run")
    assert counts["nodes"] == {"decision": 4588, "chance": 27, "fold": 2762, "showdown": 4032}
    in_chips = (FIRST / "every-key.toml").read_text().partition("[tournament]")[0]
    (raked := tmp_path / "raked.toml").write_text(in_chips + "[rake]\npercent = 5\ncap = 3\n")
    assert (read_spot(raked).rake.percent, read_spot(raked).rake.cap) == (5, 3)


def test_the_released_samples_settings_and_key_ids_are_known(home):
    assert set(INTERFACE["samples"].split()) <= set(pokertui("samples").stdout.split())
    assert set(INTERFACE["key_ids"].split()) <= set(KEYS)
    home.mkdir()
    for key, values in INTERFACE["settings"].items():
        for value in values:
            (home / "settings.toml").write_text(f"{key} = {json.dumps(value)}")
            assert str(getattr(read_preferences(KEYS, key_names), key)) == str(value)

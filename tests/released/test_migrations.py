"""The SQLite stores, upgraded from the files that the first release wrote."""

import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import pytest

from pokertui.core.errors import PokerError
from pokertui.core.history.store.hands import listed_hands
from pokertui.core.history.store.payouts import find_event
from pokertui.core.history.store.scope import OWN, Scope
from pokertui.core.pushfold.model import NASH
from pokertui.core.review.grader import grade_hands
from pokertui.core.tournament.payouts import typed_ladder
from pokertui.core.training.answers import HISTORY
from tests.played import played
from tests.program import pokertui, pokertui_json

STORES = {"hands": OWN, "training": HISTORY}
# Two more steps than there are, so that every store has an upgrade to go through.
MORE = ("CREATE TABLE first (a); INSERT INTO first VALUES (1)", "CREATE TABLE second (a); DELETE FROM first")
KILLED = """
import os, signal, sqlite3, sys
from dataclasses import replace
from tests.released.test_migrations import MORE, STORES

def connect(*words, real=sqlite3.connect, **options):
    database = real(*words, **options)
    database.set_trace_callback(lambda statement: next(fuse, None) or os.kill(os.getpid(), signal.SIGKILL))
    return database

store, fuse, sqlite3.connect = STORES[sys.argv[1]], iter(range(1, int(sys.argv[2]))), connect
with replace(store, migrations=store.migrations + MORE).opened():
    pass
"""


def contents(path):
    """Its version, and each table's rows by column."""
    with closing(sqlite3.connect(path)) as database:
        database.row_factory = sqlite3.Row
        assert database.execute("PRAGMA integrity_check").fetchone()[0] == "ok"
        names = [row[0] for row in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        tables = {name: [*map(dict, database.execute(f"SELECT * FROM {name}"))] for name in names}
        return database.execute("PRAGMA user_version").fetchone()[0], tables


def assert_nothing_is_lost(before, after):
    for name, rows in before.items():
        assert [{column: row[column] for column in rows[0]} for row in after[name]] == rows, name


def opened_once(store):
    with store.opened():
        pass


@pytest.mark.parametrize("name", STORES)
def test_an_upgrade_keeps_every_row_and_a_copy_of_the_file(data, name):
    store = replace(STORES[name], migrations=STORES[name].migrations + MORE)
    before = contents(store.path)
    assert before[0] == 1
    assert any(before[1].values())
    opened_once(store)
    version, tables = contents(store.path)
    assert (version, tables["first"], tables["second"]) == (store.version, [], [])
    assert_nothing_is_lost(before[1], tables)
    assert contents(store.backup_path(1)) == before
    assert store.backup_path(1).stat().st_mode & 0o077 == 0


def test_an_upgraded_store_has_the_tables_of_a_new_one(data):
    def schema(store):
        with store.opened() as database:
            return sorted(database.execute("SELECT name, sql FROM sqlite_master WHERE sql NOT NULL"))

    assert schema(OWN) == schema(new := replace(OWN, file="new.sqlite"))
    assert not new.backup_path(1).exists()


@pytest.mark.parametrize("name", STORES)
def test_an_upgrade_that_is_killed_at_any_statement_is_finished_by_the_next(data, name, pytestconfig):
    store = replace(STORES[name], migrations=STORES[name].migrations + MORE)
    released, before, versions = store.path.read_bytes(), contents(store.path), set()
    for statements in range(2, 200, 3):
        store.path.write_bytes(released)
        command = [sys.executable, "-c", KILLED, name, str(statements)]
        if not (status := subprocess.run(command, cwd=pytestconfig.rootpath).returncode):
            break
        version, tables = contents(store.path)
        made = {store.version - 1: ([{"a": 1}], None), store.version: ([], [])}.get(version, (None, None))
        assert (status, (tables.get("first"), tables.get("second"))) == (-signal.SIGKILL, made)
        versions.add(version)
        opened_once(store)
        assert contents(store.path)[0] == store.version
        assert_nothing_is_lost(before[1], contents(store.path)[1])
        assert contents(store.backup_path(1)) == before
    assert versions == set(range(1, store.version + 1))


def test_a_step_that_fails_changes_nothing(data):
    opened_once(OWN)
    before = contents(OWN.path)
    with pytest.raises(PokerError, match="no such table"):
        opened_once(replace(OWN, migrations=(*OWN.migrations, "DELETE FROM hands; DELETE FROM absent")))
    assert contents(OWN.path) == before


def test_an_old_store_that_cannot_be_written_is_still_read(data, monkeypatch):
    released = OWN.path.read_bytes()
    monkeypatch.setattr(os, "access", lambda path, mode: not str(path).startswith(str(data)))
    assert len(pokertui_json("hands")) == 14
    assert (OWN.path.read_bytes(), OWN.backup_path(1).exists()) == (released, False)


def test_a_grade_counts_only_under_the_revision_that_made_it(data):
    def losses(model):
        return [each.loss for each in listed_hands(Scope(model)) if each.grade]

    pokertui("leaks")
    before, revised = losses(NASH), replace(NASH, revision=NASH.revision + 1)
    with OWN.opened(writing=True) as database:
        database.execute("UPDATE grades SET loss = 99, revision = ?", (revised.revision,))
    assert (losses(NASH), losses(revised)) == ([], [99] * len(before))
    grade_hands(Scope(NASH))
    assert losses(NASH) == pytest.approx(before, abs=0.01)
    assert before


def test_a_long_ladder_is_stored_whole(data):
    (data / "hand.txt").write_text(played(0, [10] * 3, 2, "faa", "7h2d"))
    pokertui("import", "hand.txt")
    ladder, costs = ",".join(map(str, range(40, 0, -1))), []
    for prizes in ("40,39,38", ladder):
        pokertui("payouts", 7, prizes, "--single-table")
        assert typed_ladder(find_event(Scope(tournament="7")).prizes) == tuple(map(int, prizes.split(",")))
        costs.append(pokertui_json("leaks", "--tournament", 7)["ev_lost_cste_bb"])
    assert costs[0] == costs[1] > 0  # with three players left, only the top three prizes count

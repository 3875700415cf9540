"""The tables of the store of hands, as the steps from each version to the next."""

_FIRST_TABLES = """
CREATE TABLE hands (
    id INTEGER PRIMARY KEY, site TEXT NOT NULL, hand_id TEXT NOT NULL, time TEXT NOT NULL, tournament TEXT NOT NULL,
    title TEXT NOT NULL, table_name TEXT NOT NULL, has_bounties INTEGER NOT NULL, big_blind INTEGER NOT NULL,
    ante INTEGER NOT NULL, is_big_blind_ante INTEGER NOT NULL, players INTEGER NOT NULL, stated_pot INTEGER,
    is_heads_up_flop INTEGER NOT NULL,
    hero TEXT, cards TEXT, stack INTEGER, net INTEGER, expected_net REAL, position TEXT, showdown INTEGER,
    vpip INTEGER, pfr INTEGER, open_limp INTEGER, three_bet INTEGER, steal INTEGER, fold_to_steal INTEGER,
    spot TEXT, depth REAL, choice TEXT, has_deeper_behind INTEGER, UNIQUE (site, hand_id)
);
CREATE INDEX bounties ON hands (site, tournament) WHERE has_bounties;
CREATE TABLE texts (id INTEGER PRIMARY KEY, digest BLOB NOT NULL, zstd BLOB NOT NULL);
CREATE INDEX digests ON texts (digest);
CREATE TABLE files (path BLOB PRIMARY KEY, stamp TEXT NOT NULL, hands INTEGER NOT NULL);
CREATE TABLE payouts (
    site TEXT NOT NULL, tournament TEXT NOT NULL, prizes TEXT NOT NULL, from_time TEXT NOT NULL,
    from_hand TEXT NOT NULL, PRIMARY KEY (site, tournament)
);
CREATE TABLE grades (
    hand INTEGER NOT NULL, model TEXT NOT NULL, prizes TEXT NOT NULL, grade TEXT, loss REAL, margin REAL,
    converged INTEGER, PRIMARY KEY (hand, model, prizes)
) WITHOUT ROWID;
CREATE TABLE repeats (place TEXT PRIMARY KEY, step INTEGER NOT NULL, due REAL NOT NULL)
"""
# Every grade of version 1 was made by the first revision of its model.
_GRADE_REVISIONS = "ALTER TABLE grades ADD COLUMN revision INTEGER NOT NULL DEFAULT 1"

# Which revision of the readers made each hand's row, and which way round its file had days and months, if that was
# in doubt and was settled. From here on, `has_deeper_behind` is not used: SQLite 3.26 cannot drop a column.
_READER_REVISIONS = """
ALTER TABLE hands ADD COLUMN reader INTEGER NOT NULL DEFAULT 0;
CREATE INDEX readers ON hands (reader);
ALTER TABLE texts ADD COLUMN date_order TEXT
"""

# What hands show of their tournament, the structure that is attached to it, and why a spot has no grade. From here
# on, a grade's `prizes` holds all the terms that it was made under.
_TOURNAMENT_TERMS = """
ALTER TABLE hands ADD COLUMN starting_stack INTEGER;
ALTER TABLE hands ADD COLUMN least_bounty INTEGER;
ALTER TABLE hands ADD COLUMN has_plain_knockout INTEGER NOT NULL DEFAULT 0;
CREATE INDEX starts ON hands (site, tournament, time) WHERE starting_stack NOT NULL;
ALTER TABLE payouts ADD COLUMN structure TEXT NOT NULL DEFAULT '';
ALTER TABLE grades ADD COLUMN reason TEXT
"""

# The tracker, tournaments' results, the user's tags and notes, and the grade of every decision. The new columns are
# filled when the hands are read again from their text.
_TRACKER = """
ALTER TABLE hands ADD COLUMN game INTEGER NOT NULL DEFAULT 0;
ALTER TABLE hands ADD COLUMN currency TEXT NOT NULL DEFAULT '';
ALTER TABLE hands ADD COLUMN cost INTEGER;
ALTER TABLE hands ADD COLUMN board TEXT NOT NULL DEFAULT '';
ALTER TABLE hands ADD COLUMN pot_type INTEGER NOT NULL DEFAULT 0;
ALTER TABLE hands ADD COLUMN pot INTEGER NOT NULL DEFAULT 0;
ALTER TABLE hands ADD COLUMN rake INTEGER;
ALTER TABLE hands ADD COLUMN table_chips INTEGER NOT NULL DEFAULT 0;
ALTER TABLE hands ADD COLUMN players_left INTEGER;
ALTER TABLE hands ADD COLUMN combo INTEGER;
ALTER TABLE hands ADD COLUMN stage INTEGER NOT NULL DEFAULT 0;
ALTER TABLE hands ADD COLUMN line TEXT NOT NULL DEFAULT '';
ALTER TABLE hands ADD COLUMN preflop_moves INTEGER NOT NULL DEFAULT 0;
ALTER TABLE hands ADD COLUMN postflop_moves INTEGER NOT NULL DEFAULT 0;
ALTER TABLE hands ADD COLUMN place INTEGER;
ALTER TABLE hands ADD COLUMN prize INTEGER;
ALTER TABLE hands ADD COLUMN bounties_won INTEGER NOT NULL DEFAULT 0;
CREATE INDEX games ON hands (game);
CREATE TABLE seats (id INTEGER PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE columns (block INTEGER NOT NULL, name TEXT NOT NULL, data BLOB NOT NULL, PRIMARY KEY (block, name));
CREATE TABLE tags (hand INTEGER NOT NULL, tag TEXT NOT NULL, PRIMARY KEY (hand, tag));
CREATE TABLE notes (hand INTEGER PRIMARY KEY, note TEXT NOT NULL);
CREATE TABLE summaries (
    game INTEGER NOT NULL, place INTEGER NOT NULL, site TEXT NOT NULL, zstd BLOB NOT NULL,
    is_attached INTEGER NOT NULL, PRIMARY KEY (game, place)
);
CREATE TABLE changed_games (game INTEGER PRIMARY KEY);
CREATE TABLE results (
    game INTEGER PRIMARY KEY, site TEXT NOT NULL, tournament TEXT NOT NULL, title TEXT NOT NULL, began TEXT NOT NULL,
    format TEXT NOT NULL, currency TEXT NOT NULL, buy_in INTEGER, cost INTEGER, entrants INTEGER, place INTEGER,
    prize INTEGER, bounties_won INTEGER NOT NULL, hands INTEGER NOT NULL, chip_ev REAL NOT NULL, final_hand TEXT
);
CREATE TABLE decisions (
    hand INTEGER NOT NULL, move INTEGER NOT NULL, street INTEGER NOT NULL, situation INTEGER NOT NULL,
    action TEXT NOT NULL, reason TEXT, detail TEXT, node INTEGER, chosen INTEGER, best TEXT, grade TEXT, loss REAL,
    kind INTEGER, folds REAL, calls REAL, raises REAL, is_icm INTEGER, is_unsure INTEGER,
    revision INTEGER NOT NULL, terms TEXT NOT NULL, PRIMARY KEY (hand, move)
) WITHOUT ROWID;
CREATE TABLE nodes (id INTEGER PRIMARY KEY, digest INTEGER NOT NULL UNIQUE, zstd BLOB NOT NULL)
"""

MIGRATIONS = (_FIRST_TABLES, _GRADE_REVISIONS, _READER_REVISIONS, _TOURNAMENT_TERMS, _TRACKER)

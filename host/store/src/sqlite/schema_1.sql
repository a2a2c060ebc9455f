-- PostgreSQL has the same tables. Here there is one host, whose id is 0.

-- One row for each commit. `position` counts the bytes of all rows before it, trimmed ones included.
CREATE TABLE journal (
    position INTEGER PRIMARY KEY,
    host INTEGER NOT NULL,
    clock INTEGER NOT NULL,
    records BLOB NOT NULL
) STRICT;

-- Open rooms. A code comes round again and an id never does, so everything else names the id.
CREATE TABLE rooms (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    code TEXT NOT NULL UNIQUE,
    host INTEGER,
    clock_offset INTEGER NOT NULL DEFAULT 0,
    -- Entries before this index have moved to chunks. The rest are in the journal.
    folded INTEGER NOT NULL DEFAULT 0,
    keep_from INTEGER NOT NULL DEFAULT 0,
    wake_at INTEGER,
    listing TEXT NOT NULL DEFAULT ''
) STRICT;

CREATE TABLE snapshots (
    room INTEGER PRIMARY KEY,
    log_index INTEGER NOT NULL,
    state BLOB NOT NULL
) STRICT;

-- Runs of a room's entries, from log_start up to but not including log_end.
CREATE TABLE chunks (
    id INTEGER PRIMARY KEY,
    room INTEGER NOT NULL,
    log_start INTEGER NOT NULL,
    log_end INTEGER NOT NULL,
    entries BLOB NOT NULL
) STRICT;
CREATE UNIQUE INDEX chunks_by_room ON chunks (room, log_end, log_start);

-- The chunks of pruned matches, which are deleted a few at a time.
CREATE TABLE pruned_chunks (
    chunk INTEGER PRIMARY KEY REFERENCES chunks ON DELETE CASCADE
) STRICT;

-- Numbered in the order in which they ended.
CREATE TABLE matches (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id BLOB NOT NULL UNIQUE,
    game TEXT NOT NULL,
    private INTEGER NOT NULL,
    ended_at INTEGER NOT NULL,
    room INTEGER NOT NULL,
    log_start INTEGER NOT NULL,
    log_end INTEGER NOT NULL,
    log_bytes INTEGER NOT NULL,
    players TEXT NOT NULL,
    record TEXT NOT NULL
) STRICT;
CREATE INDEX matches_by_room ON matches (room, log_end, log_start);
CREATE INDEX matches_by_age ON matches (ended_at, number, log_bytes);
CREATE INDEX public_matches ON matches (number) WHERE NOT private;
CREATE INDEX public_matches_by_game ON matches (game, number) WHERE NOT private;

CREATE TABLE match_players (
    number INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    player INTEGER NOT NULL,
    PRIMARY KEY (number, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX matches_by_player ON match_players (player, number);

CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    token_hash BLOB NOT NULL UNIQUE,
    nick TEXT NOT NULL,
    -- Null once another player has taken the nick.
    nick_key TEXT UNIQUE,
    held_until INTEGER NOT NULL,
    sign_ins INTEGER NOT NULL DEFAULT 1,
    room INTEGER,
    seated INTEGER NOT NULL DEFAULT FALSE
) STRICT;
CREATE INDEX players_by_room ON players (room) WHERE room IS NOT NULL;

CREATE TABLE ratings (
    player INTEGER NOT NULL,
    game TEXT NOT NULL,
    skill REAL NOT NULL,
    uncertainty REAL NOT NULL,
    points INTEGER NOT NULL,
    matches INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    PRIMARY KEY (player, game)
) STRICT, WITHOUT ROWID;
CREATE INDEX leaderboards ON ratings (game, points DESC, player);

CREATE TABLE modules (
    hash BLOB NOT NULL UNIQUE
) STRICT;

-- Written one at a time, between commits. They count once `modules` has their hash.
CREATE TABLE module_pieces (
    hash BLOB NOT NULL,
    position INTEGER NOT NULL,
    bytes BLOB NOT NULL,
    UNIQUE (hash, position)
) STRICT;

CREATE TABLE documents (
    name TEXT NOT NULL UNIQUE,
    json TEXT NOT NULL,
    revision INTEGER NOT NULL
) STRICT;

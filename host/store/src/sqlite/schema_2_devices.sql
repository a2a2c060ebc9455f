-- A token is one device of a player.
CREATE TABLE devices (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    token_hash BLOB NOT NULL UNIQUE,
    name TEXT,
    seen_at INTEGER NOT NULL,
    -- The nick that it takes the player to have. Asking for that again undoes no other device's change.
    known_nick TEXT NOT NULL,
    -- Only this one of the player's devices is taken back to `players.room`.
    entered_last INTEGER NOT NULL
) STRICT;
CREATE INDEX devices_by_player ON devices (player);

-- `players.token_hash` stays the token of the first device, until that is removed. Only Parlor 1.0.0 looks there.
INSERT INTO devices (player, token_hash, seen_at, known_nick, entered_last)
    SELECT id, token_hash, min(held_until, unixepoch()), nick, TRUE FROM players ORDER BY id;
CREATE TRIGGER add_first_device AFTER INSERT ON players BEGIN
    INSERT INTO devices (player, token_hash, seen_at, known_nick, entered_last)
        VALUES (NEW.id, NEW.token_hash, unixepoch(), NEW.nick, TRUE);
END;

-- What makes a further device this player's. The kinds are 'link', 'recovery' and 'admin'.
CREATE TABLE device_codes (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    kind TEXT NOT NULL,
    hash BLOB NOT NULL UNIQUE,
    -- The device that made it or last came in with it, while that is there.
    device INTEGER,
    -- Null for one that is good for ever, and any number of times.
    expires_at INTEGER,
    PRIMARY KEY (player, kind)
) STRICT, WITHOUT ROWID;

-- What admins, moderators and the host have done. The ids of players say whose nicks and words a row holds.
CREATE TABLE audit (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    at INTEGER NOT NULL,
    -- 'admin', 'moderator', 'folder' or 'host'.
    actor TEXT NOT NULL,
    moderator INTEGER,
    moderator_nick TEXT,
    action TEXT NOT NULL,
    -- If there is one, the subject is their nick, and the detail may hold their words or another nick of theirs.
    player INTEGER,
    subject TEXT,
    detail TEXT,
    reason TEXT
) STRICT;

-- Open reports. `line` is the id of one of their lines.
CREATE TABLE reports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    at INTEGER NOT NULL,
    reporter INTEGER NOT NULL,
    reporter_nick TEXT NOT NULL,
    reason TEXT,
    room TEXT,
    line INTEGER NOT NULL
) STRICT;

CREATE TABLE report_lines (
    report INTEGER NOT NULL REFERENCES reports ON DELETE CASCADE,
    line INTEGER NOT NULL,
    player INTEGER,
    nick TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (report, line)
) STRICT, WITHOUT ROWID;

-- The nicks that moderators have taken from players. Until `fixed_until`, the player can choose no other either.
CREATE TABLE barred_nicks (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    nick_key TEXT NOT NULL,
    fixed_until INTEGER NOT NULL,
    PRIMARY KEY (player, nick_key)
) STRICT, WITHOUT ROWID;

-- The last of `started` and `turn` that has been dealt with, and when a day is left, on the clock of the room's host.
ALTER TABLE seats ADD told INTEGER NOT NULL DEFAULT -1;
ALTER TABLE seats ADD remind_at INTEGER;
-- SQLite would turn a comparison with the bare column round in a query, and then not find this index.
CREATE INDEX seats_with_news ON seats (told) WHERE coalesce(turn, started) - told > 0;
CREATE INDEX seats_by_reminder ON seats (remind_at) WHERE remind_at IS NOT NULL;

CREATE TABLE push_subscriptions (
    device INTEGER PRIMARY KEY REFERENCES devices ON DELETE CASCADE,
    player INTEGER NOT NULL,
    endpoint TEXT NOT NULL UNIQUE,
    p256dh TEXT NOT NULL,
    auth TEXT NOT NULL,
    -- Its push service is left alone until then. This and `due` are in seconds since 1970.
    not_before INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX push_subscriptions_by_player ON push_subscriptions (player);

-- What has yet to be sent. A row whose turn, room or subscription is gone is deleted when it is due.
CREATE TABLE pushes (
    device INTEGER NOT NULL,
    room INTEGER NOT NULL,
    kind INTEGER NOT NULL,
    news INTEGER NOT NULL,
    due INTEGER NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (device, room)
) STRICT, WITHOUT ROWID;
CREATE INDEX pushes_by_time ON pushes (due, device, room);

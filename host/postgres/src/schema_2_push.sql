-- SQLite's schema explains these.
ALTER TABLE seats ADD told bigint NOT NULL DEFAULT -1;
ALTER TABLE seats ADD remind_at bigint;
CREATE INDEX seats_with_news ON seats (told) WHERE coalesce(turn, started) - told > 0;
CREATE INDEX seats_by_reminder ON seats (remind_at) WHERE remind_at IS NOT NULL;

CREATE TABLE push_subscriptions (
    device bigint PRIMARY KEY REFERENCES devices ON DELETE CASCADE,
    player bigint NOT NULL,
    endpoint text NOT NULL UNIQUE,
    p256dh text NOT NULL,
    auth text NOT NULL,
    not_before bigint NOT NULL DEFAULT 0
);
CREATE INDEX push_subscriptions_by_player ON push_subscriptions (player);

CREATE TABLE pushes (
    device bigint NOT NULL,
    room bigint NOT NULL,
    kind bigint NOT NULL,
    news bigint NOT NULL,
    due bigint NOT NULL,
    attempts bigint NOT NULL DEFAULT 0,
    PRIMARY KEY (device, room)
);
CREATE INDEX pushes_by_time ON pushes (due, device, room);

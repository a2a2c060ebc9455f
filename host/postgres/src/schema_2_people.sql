ALTER TABLE players
    ADD COLUMN kept_for bigint NOT NULL DEFAULT 31536000,
    -- The host that the player last connected to. Only that one may let them into a room.
    ADD COLUMN host bigint,
    -- That host is doing so, and no other may connect the player until `room` shows what came of it.
    ADD COLUMN is_entering boolean NOT NULL DEFAULT FALSE;

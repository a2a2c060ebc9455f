-- How many seconds longer than a newcomer a player with no seat, match or rating is kept. Nothing says what those
-- from before this column did, so they keep the year that they were stored with.
ALTER TABLE players ADD COLUMN kept_for INTEGER NOT NULL DEFAULT 31536000;

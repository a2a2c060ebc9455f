-- From this version on, a room's log has kinds of entries that Parlor 1.0.0 cannot read.

-- A player's matches of one game are found without passing over those of other games.
ALTER TABLE match_players ADD game TEXT;
UPDATE match_players SET game = (SELECT game FROM matches WHERE matches.number = match_players.number);
CREATE INDEX matches_by_game_and_player ON match_players (game, player, number);

-- How many players have `points >> shift = band`, so that a rank is a short sum. The shifts are 0 and 6.
CREATE TABLE rating_counts (
    game TEXT NOT NULL,
    shift INTEGER NOT NULL,
    band INTEGER NOT NULL,
    players INTEGER NOT NULL,
    PRIMARY KEY (game, shift, band)
) STRICT, WITHOUT ROWID;
INSERT INTO rating_counts SELECT game, shift, points >> shift, count(*)
    FROM ratings, (SELECT 0 AS shift UNION SELECT 6) GROUP BY 1, 2, 3;

CREATE TRIGGER count_new_rating AFTER INSERT ON ratings BEGIN
    INSERT INTO rating_counts VALUES (NEW.game, 0, NEW.points, 1), (NEW.game, 6, NEW.points >> 6, 1)
        ON CONFLICT DO UPDATE SET players = players + excluded.players;
END;
CREATE TRIGGER count_changed_rating AFTER UPDATE ON ratings BEGIN
    INSERT INTO rating_counts VALUES (OLD.game, 0, OLD.points, -1), (OLD.game, 6, OLD.points >> 6, -1),
                                     (NEW.game, 0, NEW.points, 1), (NEW.game, 6, NEW.points >> 6, 1)
        ON CONFLICT DO UPDATE SET players = players + excluded.players;
END;
CREATE TRIGGER count_deleted_rating AFTER DELETE ON ratings BEGIN
    INSERT INTO rating_counts VALUES (OLD.game, 0, OLD.points, -1), (OLD.game, 6, OLD.points >> 6, -1)
        ON CONFLICT DO UPDATE SET players = players + excluded.players;
END;

-- The match ended while this player was away, and they have not been told of it since.
ALTER TABLE match_players ADD missed INTEGER NOT NULL DEFAULT FALSE;

-- A game's tables of high scores, numbered from 0. The definition is the name and the direction, as JSON.
CREATE TABLE score_tables (
    game TEXT NOT NULL,
    position INTEGER NOT NULL,
    definition TEXT NOT NULL,
    PRIMARY KEY (game, position)
) STRICT, WITHOUT ROWID;

-- Each player's best in a table. The lowest `sort_key` leads: it is the score, with its bits flipped where more is better.
CREATE TABLE scores (
    player INTEGER NOT NULL,
    game TEXT NOT NULL,
    position INTEGER NOT NULL,
    sort_key INTEGER NOT NULL,
    made_at INTEGER NOT NULL,
    PRIMARY KEY (player, game, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX high_scores ON scores (game, position, sort_key, made_at, player);

-- SQLite's migration explains these tables. Triggers keep them right whichever release writes, since hosts are upgraded
-- one at a time.

ALTER TABLE match_players ADD game text;
UPDATE match_players SET game = matches.game FROM matches WHERE matches.number = match_players.number;
CREATE INDEX matches_by_game_and_player ON match_players (game, player, number);

CREATE FUNCTION fill_in_game() RETURNS trigger LANGUAGE plpgsql SET search_path = parlor AS $$ BEGIN
    NEW.game = (SELECT game FROM matches WHERE number = NEW.number);
    RETURN NEW;
END $$;
CREATE TRIGGER fill_in_game BEFORE INSERT ON match_players FOR EACH ROW WHEN (NEW.game IS NULL)
    EXECUTE FUNCTION fill_in_game();

CREATE TABLE rating_counts (
    game text NOT NULL,
    shift integer NOT NULL,
    band bigint NOT NULL,
    players bigint NOT NULL,
    PRIMARY KEY (game, shift, band)
) WITH (fillfactor = 50);
INSERT INTO rating_counts SELECT game, shift, points >> shift, count(*)
    FROM ratings, unnest(ARRAY[0, 6]) AS shift GROUP BY 1, 2, 3;

-- All hosts change the same few counts, so they take turns, or they could deadlock. The trigger runs inside COMMIT, so a
-- host that is paused or cut off never holds the turn.
CREATE FUNCTION count_rating() RETURNS trigger LANGUAGE plpgsql SET search_path = parlor AS $$ BEGIN
    PERFORM pg_advisory_xact_lock(hashtextextended('parlor rating counts', 0));
    INSERT INTO rating_counts SELECT game, shift, points >> shift, sum(change)
        FROM (VALUES (OLD.game, OLD.points, -1), (NEW.game, NEW.points, 1)) AS changes (game, points, change),
             unnest(ARRAY[0, 6]) AS shift
        WHERE game IS NOT NULL GROUP BY 1, 2, 3 HAVING sum(change) <> 0
        ON CONFLICT (game, shift, band) DO UPDATE SET players = rating_counts.players + excluded.players;
    RETURN NULL;
END $$;
CREATE CONSTRAINT TRIGGER count_rating AFTER INSERT OR UPDATE OR DELETE ON ratings DEFERRABLE INITIALLY DEFERRED
    FOR EACH ROW EXECUTE FUNCTION count_rating();

ALTER TABLE match_players ADD missed boolean NOT NULL DEFAULT FALSE;

CREATE TABLE score_tables (
    game text NOT NULL,
    position bigint NOT NULL,
    definition text NOT NULL,
    PRIMARY KEY (game, position)
);

CREATE TABLE scores (
    player bigint NOT NULL,
    game text NOT NULL,
    position bigint NOT NULL,
    sort_key bigint NOT NULL,
    made_at bigint NOT NULL,
    PRIMARY KEY (player, game, position)
);
CREATE INDEX high_scores ON scores (game, position, sort_key, made_at, player);

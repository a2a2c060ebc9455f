-- People's seats in correspondence rooms. The numbers are those of `HeldSeat`.
CREATE TABLE seats (
    player INTEGER NOT NULL,
    room INTEGER NOT NULL,
    started INTEGER,
    turn INTEGER,
    deadline INTEGER,
    PRIMARY KEY (player, room)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_room ON seats (room);

-- People's seats in correspondence rooms. The numbers are those of `HeldSeat`.
CREATE TABLE seats (
    player bigint NOT NULL,
    room bigint NOT NULL,
    started bigint,
    turn bigint,
    deadline bigint,
    PRIMARY KEY (player, room)
);
CREATE INDEX seats_by_room ON seats (room);

"""Four in a Row with one extension."""

import four_in_a_row
from wit_world import exports
from wit_world.exports import standing

About = four_in_a_row.About
Referee = four_in_a_row.Referee
Screen = four_in_a_row.Screen
Bot = four_in_a_row.Bot


class Standing(exports.Standing):
    def status(self) -> standing.SeatStatus:
        return standing.SeatStatus(awaiting=0b10, bots=0)

    def describe_results(self) -> standing.Results:
        return standing.Results([], None, None)

### Past matches, leaderboards, profiles and replays.

board-no-ratings = This game has no ratings, and no high scores so far.
board-nobody-rated = Nobody has a rating in this game yet.
board-nobody-scored = Nobody has a score here yet.
board-ratings = Ratings
board-ratings-help = Matches with bots, with practice options or in casual rooms are unrated.
board-tally =
    { $count ->
        [one] { $count } match, { $wins } won
       *[other] { $count } matches, { $wins } won
    }

history-all-games = All games
history-copy-folder = Copy the folder's path
history-empty = No match has been played to its end yet.
history-matches = Matches
history-not-connected = The host keeps these, and you are not connected.
history-older = Older matches
history-only-mine = Only mine
history-open-file = Open a file…
history-saved = Saved replays
history-saved-empty = Replays that you save appear here, and open without a host.

profile-never-rated = Never rated
profile-no-games = This host has no games for several players.
profile-no-match = No rated match yet
profile-personal-best = Personal best
profile-tally =
    { $count ->
        [one] { $count } rated match, { $wins } won · rank { $rank }
       *[other] { $count } rated matches, { $wins } won · rank { $rank }
    }

replay = Replay
replay-as = As { $nick }
replay-as-spectator = As a spectator
replay-back = Back
replay-close = Close the replay
replay-copied = The link is copied. Friends can paste it on their Join page
replay-copied-private = The link is copied. The match is private, but whoever has the link can paste it on their Join page
replay-copy-link = Copy the replay's link
replay-failed = This replay cannot be shown
replay-file = Parlor replay
replay-link = The replay's link
replay-move = Move { $made } / { $moves }
replay-name = Replay { $title }
replay-next = Next move
replay-not-joined = This player has not joined yet
replay-not-saved = Cannot save the replay: { $cause }
replay-opening = Opening the replay
replay-play = Play the replay
replay-play-or-pause = Play or pause
replay-position = Position
replay-previous = Previous move
replay-private = The match is private, but whoever has the link can watch it.
replay-save = Save the replay
replay-seat = Seat
replay-seeking = Seeking
replay-speed = Speed

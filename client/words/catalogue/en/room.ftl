### A room between its matches, and challenges.

challenge = Challenge
challenge-accept = Accept
challenge-decline = Decline
challenge-declined = { $nick } has declined your challenge
challenge-ended = Your challenge has ended: { $reason }
challenge-from = { $nick } challenges you
challenge-name = Challenge: { $game }
challenge-rated = Rated challenge
challenge-waiting = Waiting for { $nick } to answer your challenge

invitation = Invitation
invitation-big-screen = Big screen
invitation-copied = The invitation is copied. It opens in any browser, and in Parlor
invitation-copy = Copy invitation
invitation-elsewhere = Friends elsewhere…
invitation-for-anyone = Friends need only a browser: send the link, or let them scan it.
invitation-for-computer = This link works on this computer only, in any browser.
invitation-for-network = Friends on this network need only a browser: send the link, or let them scan it.
invitation-friends = Invite friends
invitation-help = Friends need only this link, and a browser.
invitation-local = This link works only on this computer. Open Parlor at an address that friends can reach.
invitation-none = Only you can reach this room
invitation-none-help = Host for friends, and it gets an invitation.

room-add-bot = Add a bot
room-casual = Casual
room-change = Game and options…
room-code = Room { $code }
room-code-private = Private room { $code }
room-free-seats =
    { $count ->
        [one] { $count } free seat
       *[other] { $count } free seats
    }
room-full-so-watching = That room has no free seat, so you are watching
room-in-match = Finish or leave your match before you go to another room
room-just-watch = Just watch
room-last-match = Last match: { $result }
room-last-match-void = The last match had no result: { $reason }
room-nobody = Nobody has a seat.
room-options = Options
room-out = You are out of room { $code }: { $reason }
room-out-too-long = you were away for too long to keep your place
room-players = Players · { $seated } of { $seats }
room-practice = Practice
room-rated = Rated
room-remove = Remove { $nick }
room-series = Series: { $score }
room-series-together = { $wins } of { $matches } won together
room-taken-over = Another of your devices has taken over from this one
room-unrated = Unrated
room-waits = Your room is waiting for you
room-watching = Watching · { $count }

screen-closed = This room is closed
screen-closed-help = Open the big screen again from another room.
screen-fill = Full screen
screen-nick = Screen { $number }
screen-scan = Scan to join

seat-away = Away
seat-away-for = Away · { $left }
seat-loading = Loading the game
seat-owner = Owner
# A badge beside a name.
seat-ready = Ready
seat-stand-in = played by a bot
seat-to-move = { $nick } to move

step-no-seat = No seat is free yet.
step-not-ready = Not ready
step-play-again = Play again
# A button.
step-ready = Ready
step-rematch = Rematch
step-start = Start
step-take-seat = Take a seat
step-wait = Wait for an opponent
step-when-full = The match starts when the room is full.

waiting-for-away = Waiting for { $names } to come back
waiting-for-full = The match starts when the room is full
waiting-for-loading = Waiting for { $names } to load the game ({ $time } at most)
waiting-for-nobody = Ready when you are
waiting-for-owner = Waiting for { $nick } to start
waiting-for-players =
    { $count ->
        [one] Waiting for { $count } more player
       *[other] Waiting for { $count } more players
    }
# The first of the names may be `people-you`.
waiting-for-ready = Waiting for { $names } to be ready
waiting-for-start = The match is starting…
waiting-for-you = The others are waiting for you
waiting-for-you-and-away = Waiting for you to be ready, and for { $names } to come back

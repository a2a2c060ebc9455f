### A running match, and its result.

match-abort = Abort
match-away = Away: { $nick }
match-away-several = Away: { $nick } +{ $others }
match-countdown = The match is about to go on.
match-end = End the match
match-forfeit = Leave the match
match-forfeit-help = You cannot have your seat back.
match-forfeit-question = Leave the match?
match-gives-up = You give the match up.
match-gives-up-unless-done = If you have finished playing, your result stands. If not, you give the match up.
match-host-cannot-save = Paused: the host cannot save right now. Nothing is lost.
match-menu = Menu
match-out = You are out of the match, and the others play on
match-pause = Pause
match-paused = Paused
match-paused-help = F3 resumes the match.
match-play-on = Play on
match-reconnecting = Reconnecting: { $cause }.
match-reconnecting-seat-held = Reconnecting: { $cause }. Your seat is held.
match-resign = Resign
match-resign-help = You stay in the room.
match-resign-question = Resign?
match-resign-yes = Resign the match
match-restart = Restart
match-restart-screen = Restart the screen
match-resume = Resume
match-seat-kept = The match goes on, and your seat is still yours
match-stay = Stay
match-updated = The game has been updated, and the match goes on
match-waiting = Waiting for the players to come back
match-waiting-until = It goes on in { $time } at the latest.
match-watching = You are watching

pad-controls = Controls
pad-directions = Directions
pad-left = Left controls
pad-more = More controls
pad-right = Right controls

result-draw = A draw
result-game-over = Game over
result-lost = { $names } lost
result-lost-together = { $names } lost together
result-missed = Your { $game } match ended while you were away.
result-missed-rating = Your rating went from { $before } to { $after }.
result-missed-unrated = It was not rated.
result-personal-best = New personal best
result-rematch-rated = A rematch is rated
result-rematch-ready = Ready for a rematch: { $names }
result-rematch-too-few = Too few are left for a rematch
result-rematch-unrated = A rematch is unrated
result-score = Score
result-someone = someone
result-void = No result: { $reason }
result-was-rated = Was rated
result-was-unrated = Was unrated
result-won =
    { $count ->
        [one] { $names } won
       *[other] { $names } won
    }
result-won-together = { $names } won together
# The first of the names is `you`.
result-won-with-you = { $names } won
result-you-lost = You lost
result-you-lost-together = You lost together
result-you-won = You won
result-you-won-together = You won together

stake-after-move = once you move
stake-after-opponent = once an opponent moves
stake-if-opposed = if an opponent is there

view-cell = { $label }, column { $column }, row { $row }
view-dialog = Dialog
view-drag-hint = Space picks it up.
view-not-all-drawn = Not all is drawn: { $cause }.
view-scrolling = Scrolling area
view-scrolling-named = { $label }, scrolling area
view-time-left = Time left

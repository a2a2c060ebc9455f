### The names of the pages, and the bar that leads to them.

bar-back-to-matches = Back to your matches
bar-back-to-room = Back to the room
bar-connecting = Connecting
bar-hosting = Hosting
bar-in-match = Your { $game } match is on
bar-in-room = You are in a { $game } room
bar-leave = Leave
bar-leave-room = Leave the room
bar-not-connected = Not connected
bar-offline = Offline play
bar-ping = { $millis } ms
bar-profile = Your profile
bar-reconnecting = Reconnecting

page-broken = Parlor cannot go on. It needs a recent browser with WebAssembly. Reload the page, and you are back where you were.
page-description = Come and play. All that you need is this link.
page-go-to-games = Go to the games
page-history = History
page-host = Host
page-join = Join
page-leaderboard = Leaderboard
page-link-broken = This link is broken
page-match = Match
page-needs-javascript = Parlor needs JavaScript.
page-play = Play
page-room = Room
# A tab, which has little room.
page-settings = Settings
page-shared-screen = Shared screen
page-unknown = this host has no such page
# A tab, which has little room.
page-your-move = Your move
page-your-move-count = Your move ({ $count })

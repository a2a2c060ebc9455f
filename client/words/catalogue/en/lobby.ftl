### The games, the open rooms, and the form for a new room.

field-as-number = { $label }, as a number
field-must-be-choice = { $label } must be one of { $choices }
field-must-be-number = { $label } must be a whole number from { $min } to { $max }
field-must-be-text = { $label } must be text
field-must-be-toggle = { $label } must be true or false
field-must-be-words = { $label } must be a list of words
field-off = off
field-on = on
field-range = { $min } to { $max }
field-secret = { $label }: secret

form-apply = Apply
form-bot-level = Bot level
form-bots =
    { $count ->
        [one] { $count } bot
       *[other] { $count } bots
    }
form-change-room = Game and options
form-game = Game
form-got-it = Got it
form-how-to-play = How to play { $game }
form-level-and-rules = { $game }: level and rules
form-make-room = Make the room
form-more-options = More options
form-new-room = New { $game } room
form-no-bots = None: play alone
form-opponents = Opponents
form-pace = Time
form-pace-help = Over days, everyone moves when it suits them, and the game's own clocks are off.
form-private = Private room
form-private-help = It is not listed, so only people with its invitation or code can come.
form-rated = Rated matches
form-rated-help = Switch it off for a casual room, whose matches change nobody's rating.
form-secret = Nobody sees the value.
form-secret-again = Type it again to keep it.
form-unrates = The match then counts for no rating or high score.

game-choose-level = Choose the level and the rules
game-custom = Custom
game-how-to-play = How to play
game-how-to-play-name = How to play: { $game }
game-level = Level
game-level-and-rules-name = Level and rules: { $game }
game-new-room = New room
game-new-room-dialog = New room…
game-new-room-name = New room: { $game }
game-no-bot = It has no bot.
game-no-bot-so-host = It has no bot, so host for friends.
game-open-rooms = { $count } open
game-play-alone = Play alone
game-play-bot = Play a bot
game-players =
    { $count ->
        [one] { $count } player
       *[other] { $count } players
    }
game-players-range = { $min }–{ $max } players
game-quick-match = Quick match
game-removed = The host no longer has this game.
game-rules = Rules

lobby-casual = casual
lobby-code = Room code
lobby-custom-options = custom options
lobby-friends = Play with friends
lobby-friends-help = They need only a link and a browser.
lobby-from-host = From the host: { $text }
lobby-full = Full
lobby-games = Games
lobby-games-installing = Games · installing one…
lobby-join = Join
lobby-join-by-code = Join by code
lobby-join-friend = Join a friend
lobby-join-room = Join room { $code }
lobby-last-matches = Your last matches
lobby-no-games = This host has no games.
lobby-no-rooms-make-one = No rooms yet. Make one, and send your friends its link.
lobby-no-rooms-quick-match = No rooms yet. Quick match makes one that others can join.
lobby-open = Open
lobby-open-room = Open room { $code }
lobby-playing = Playing
lobby-rated = rated
lobby-rated-unless-bot = rated if no bot plays
lobby-rated-unless-practice = rated unless for practice
lobby-rooms = Rooms
lobby-rooms-of = Rooms · { $shown } of { $all }
lobby-watch = Watch
lobby-watch-room = Watch room { $code }

module-downloading = Downloading the game
module-failed = The game could not be loaded
module-first-time = This takes a moment only the first time.
module-megabytes = { $done } MB
module-megabytes-of = { $done } of { $all } MB
module-opening = Opening the match
module-preparing = Preparing the game

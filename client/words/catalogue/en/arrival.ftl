### The first visit, going to a host, and signing in.

arrival-another-host = Join another host
arrival-another-nick = Choose another nick
arrival-another-tab = Parlor is open in another tab
arrival-another-tab-help = Your seat and your match are there now.
arrival-back-to-seat = Going back to your seat
arrival-back-to-seat-help = You have a seat at { $address }. If the host is down, Parlor keeps trying.
arrival-closed = This host is closed
arrival-closed-help = Type its password. This device needs it only once.
arrival-come-in = Come in
arrival-company = Join { $names }.
arrival-days =
    { $count ->
        [one] It is played at { $count } day a move, whenever it suits you.
       *[other] It is played at { $count } days a move, whenever it suits you.
    }
arrival-going-to-match = Going to the match
arrival-going-to-room = Going to the room
arrival-invited-to-play = You are invited to play
arrival-invited-to-play-game = You are invited to play { $game }
arrival-invited-to-watch = You are invited to watch
arrival-invited-to-watch-game = You are invited to watch { $game }
arrival-new-nick-help = A new nick is yours on every host. Settings changes it back.
arrival-nick = Nick
arrival-nick-question = What should other players call you?
arrival-no-connection = No connection
arrival-not-connected = You are not connected
arrival-own-host-failed = Parlor cannot start its host
arrival-own-host-instead = { $cause }. You are playing on this computer instead
arrival-password = Password
arrival-play-here = Play here
arrival-play-on-computer = Play on this computer
arrival-player = Player
arrival-setting-up = Setting up the games
arrival-trust = Trust this address
arrival-trust-help = This host claims to be one that you know by another address, but has not proved it. Trust it only if its owner gave you this address: an impostor could take your nick and ratings.
arrival-welcome = Welcome to Parlor
arrival-your-nick = Your nick

join-address = Invitation or address
join-address-hint = Paste an invitation, an address or a replay's link
join-code-help = A room's code alone takes you to that room on the host where you are.
join-connect = Connect
join-example = For example https://games.example.org/room/ABC234, or 192.168.1.20
join-forget = Forget { $place }
join-go = Go there
join-go-to = Go to { $place }
join-here = You are here
join-host = Join { $host }
join-nearby = On this network
join-nearby-none = Nobody is hosting nearby. A host appears here as soon as it opens.
join-nearby-off = Looking for hosts nearby is switched off.
join-places = Your places
join-played-here = You have played here
join-this-computer = This computer
join-this-computer-help = Your own games, with bots or with friends that you host
join-title = Join a friend or a server

sign-in = Sign in
sign-in-address = Host's address
sign-in-browser-help = A code makes this browser the player that you are on another device.
sign-in-code = Code or link
sign-in-code-blank = type the code that your other device shows, or your recovery code
sign-in-code-letters = a code has only the letters A to Z, digits and dashes
sign-in-code-long = that is too long for a device code or a recovery code
sign-in-code-short = that is too short for a device code or a recovery code
sign-in-done = This device now plays as { $nick } here
sign-in-gives-up = It plays there as { $nick } now, and gives up that player's seats, history and ratings. Only their other devices or their recovery code can have them back.
sign-in-gives-up-another = It plays there as another player now, and gives up that player's seats, history and ratings. Only their other devices or their recovery code can have them back.
sign-in-help = On your other device, open Settings and choose “{ device-link }”. Type its code here, or your recovery code.
sign-in-other-address = that link is for another address. Open it, or type its code
sign-in-question = Sign in on this device?
sign-in-submit = Use the code
sign-in-title = I already play here
sign-in-waiting = Signing in…
sign-in-warning = At { $address }, this device becomes the player who made the code. Go on only if you made it yourself.
sign-in-with-code = Sign in with a code
sign-in-with-code-help = Be the player that you are elsewhere.

signed-out = This device is signed out
signed-out-erased = An admin has erased your player from this host.
signed-out-help = Sign in with a code, or be a new player.
signed-out-new-player = The host no longer knew this device, so you are a new player here
signed-out-removed = It has been removed from your devices.
signed-out-unknown = The host no longer knows it: it was removed from your devices, or was gone for long and had never played.

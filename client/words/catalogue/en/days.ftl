### Matches that are played over days, and their notifications.

alert-day-left = A day is left for your move in { $game }
alert-first-move = { $game } has started, and it is your move
alert-in-room = In room { $code }
alert-rematch = Another match of { $game }?
alert-renew = Open Parlor to go on getting notifications
alert-started = { $game } has started
alert-waiting = A match is waiting for you
alert-with = With { $names }
alert-your-move = Your move in { $game }

days-give-up = Give up the seat
days-give-up-match = You give the match up too.
days-give-up-no = Keep it
days-give-up-question = Give up your seat?
days-give-up-room = The room goes from your matches.
days-give-up-yes = Give it up
days-goes-on = The match goes on
days-invitation-expires = The invitation expires in { $span }.
days-live = Live
days-may-go = You can go away: your seat is kept under Your move.
days-moved = { $names } moved
days-next-match = Next match
days-pace =
    { $count ->
        [one] { $count } day a move
       *[other] { $count } days a move
    }
days-room-closes = The room closes in { $span }.
days-sending = Sending your move…
days-skip = Skip
days-waiting-for = Waiting for { $names }
days-when-agreed = A new match starts when everyone has agreed to it.
days-your-matches = Your matches
days-your-move = Your move

matches-another-device = On another device
matches-expires = Expires in { $span }
matches-finished = Finished
matches-invitations = Open invitations
matches-look = Have a look
matches-none = No match is waiting for you.
matches-offered = a new match is offered
matches-offered-by-you = you have offered a new match
matches-open = Open { $title }
matches-result = See the result
matches-take-over = Take over
matches-their-move = Waiting for others
matches-with = { $game } with { $names }

push-accept = Turn notifications on
push-blocked = Notifications are blocked. Allow them in this site's settings.
push-decline = No, thanks
push-failed = The browser could not set notifications up: { $cause }
push-help = Parlor can tell you when a match starts, when it is your move, and when a day is left.
push-needs-home-screen = On an iPhone or iPad, notifications need Parlor on the Home Screen: tap Share, then Add to Home Screen.
push-needs-https = Notifications need HTTPS, and this page came over plain HTTP.
push-no-worker = its service worker did not start
push-off = This host has notifications turned off.
push-unsupported = This browser cannot get notifications.

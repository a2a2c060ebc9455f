### Hosting for friends, which only the desktop client does.

hosting-address-copied = The address is copied. It opens in any browser
hosting-addresses = Addresses to give out
hosting-also = Host here too
hosting-ban-help = To ban someone, use parlor-host's admin commands with --server { $address }
hosting-copy = Copy { $link }
hosting-for-computer = This computer only
hosting-for-friends = Host for friends
hosting-for-internet = For the internet
hosting-for-network = This network only
hosting-go-play = Go and play
hosting-guests = In your rooms: { $names }
hosting-help = Friends on your network connect to this computer. They need only a browser.
hosting-name = { $nick }'s Parlor
hosting-no-guests = Make a room and send its invitation, or give out an address.
hosting-no-network = This computer is not on any network.
hosting-on = You are hosting
hosting-on-address = on { $address }
hosting-on-port = on port
hosting-paused = Hosting is paused on this network. It goes on by itself on the one where you started it.
hosting-paused-notice = Hosting is paused, since you did not start it on this network. The Host page can start it here
hosting-port = Port
hosting-start = Start hosting
hosting-starting = Starting…
hosting-stop = Stop hosting

install-choose = Choose a file…
install-done = { $game } is installed on this computer
install-drop = Drop a .wasm file on this window
install-failed = Cannot install { $file }: { $cause }
install-file = Parlor game
install-help = Games run in a sandbox, away from your files and network.
install-own-host-only = The game is for your own host. Only its admin can add one to the host that you are visiting
install-title = More games
install-too-large = a game can have at most { $size } MiB
install-waiting = Installing…

internet = Friends on the internet
internet-address = Public address
internet-address-help = If a name, your router or a tunnel of your own leads to port { $port } here, give its address. Invitations and replays' links then use it.
internet-address-save = Save the public address
internet-address-title = Your public address
internet-few-seconds = This takes a few seconds.
internet-other-ways = Other ways
internet-way-forward = In your router's settings, forward TCP port { $port } to this computer, and give the router's public address below.
internet-way-network = Share a private network, such as Tailscale or ZeroTier. Its address then appears above.
internet-way-server = Let a friend host, or run parlor-host on a rented server.

password-change = Change the password
password-is-set = The password is set
password-needed = Newcomers need the password, once on each device. Whoever has been in before stays welcome.
password-new = New password
password-none = Anyone who can reach the host can come in. A private room also takes its code.
password-remove = Remove it
password-remove-name = Remove the password
password-set = Set a password
password-title = Who can come in
password-too-long = a password can have at most { $count } characters

quit-anyway = Close anyway
quit-cuts-off =
    { $count ->
        [one] { $names } is playing on this computer, and will be cut off.
       *[other] { $names } are playing on this computer, and will be cut off.
    }
quit-hosting-anyway = Stop anyway
quit-hosting-kept = Rooms and matches are kept, and go on when you host again.
quit-hosting-question = Stop hosting?
quit-keep-hosting = Keep hosting
quit-keep-playing = Keep playing
quit-kept = Rooms and matches are kept, and go on when you open Parlor again.
quit-no-guests = Nobody else is playing on this computer any more.
quit-no-match = No match depends on it any more.
quit-now = Close now
quit-question = Close Parlor?
quit-rated = Your rated match goes on without you. Unless you are back soon, you may lose it.

router-ask = Ask the router
router-asking = Asking your router…
router-close = Close the port
router-closed = Your router has to let them in
router-closed-help = Many routers do so when asked (UPnP).
router-forbidden = Parlor does not ask your router
router-forbidden-help = It was started with --no-upnp.
router-open = Your router lets friends in
router-open-help = The port closes when you stop hosting.

tunnel-close = Close the tunnel
tunnel-close-help = Those who came by its link will be cut off. Rooms and matches are kept.
tunnel-close-question = Close the tunnel?
tunnel-closed = The tunnel has closed, and its link is dead. The Host page says why
tunnel-cloudflare = A link from Cloudflare
tunnel-cloudflare-help = It needs no account, and is new each time.
tunnel-funnel-copied = The link is copied. Open it in a browser
tunnel-funnel-copy = Copy Tailscale's link
tunnel-funnel-off = Funnel is not enabled on your tailnet
tunnel-funnel-off-help = Enable it at this link, and the tunnel opens.
tunnel-help = Anyone who has the link can come in. It needs no open port, and nothing of your router.
tunnel-install = A tunnel gives you a link that works from anywhere
tunnel-install-help = Install cloudflared, which needs no account, or Tailscale. Then open this page again.
tunnel-is-open = The tunnel is open
tunnel-is-open-help = Invitations use its link. It closes with Parlor.
tunnel-keep = Keep it open
tunnel-new-link = A new link can take a moment to work. The next tunnel will have another.
tunnel-open = Open a tunnel
tunnel-open-with = Open a tunnel with { $program }
tunnel-opening = Opening the tunnel…
tunnel-tailscale = A link from Tailscale Funnel
tunnel-tailscale-help = It stays the same from day to day.

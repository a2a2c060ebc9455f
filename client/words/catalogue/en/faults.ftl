### What has gone wrong.
### Most of these follow a colon, so they have no capital and no full stop.
### The client adds those to one that stands alone.

address-blank = type an address, such as example.org or 192.168.1.20:7420
address-malformed = { $typed } is not an address; one looks like example.org or 192.168.1.20:7420
address-match-id = { $typed } is not a match id (16 hexadecimal digits)
address-port = the port must be a number from 1 to 65535
address-room-code = { $typed } is not a room code (six letters and digits)
address-scheme = an address can start with ws://, wss://, http:// or https://, but not with { $scheme }://

bug = Parlor has run into a bug of its own ({ $cause })

connection-another-host = the room is on another host
connection-another-tab = you have connected from another tab
connection-closed = the connection was closed
connection-closed-by-host = the host closed the connection
connection-failed = the connection has failed: { $cause }
connection-forbidden = the browser does not allow the connection
connection-insecure = a secure connection could not be made ({ $cause })
connection-needs-tls = it takes only encrypted connections, so give its address as { $address }
connection-no-host = no host is running there
connection-no-randomness = the system gives no randomness ({ $cause })
connection-no-route = there is no route to it
connection-not-parlor = what answers there is not a Parlor host
connection-not-parlor-status = what answers there is not a Parlor host (HTTP { $status })
connection-silent = the host does not answer
connection-stranger = what answers there is not one of this deployment's hosts
connection-unavailable = the host is not available (HTTP { $status })
connection-unknown-device = the host no longer knows this device
connection-unreachable = cannot reach { $address }: { $cause }
connection-unsafe-move = the room has moved to { $url }, which is not a safe address to follow

discovery-failed = cannot use the local network's directory (mDNS): { $cause }
discovery-no-randomness = cannot choose a name on the local network, since the system gives no randomness: { $cause }

download-damaged = its file is damaged
download-failed = the download failed: { $cause }
download-missing = this computer does not have that version of the game
download-refused = the host answered { $status }: { $reason }
download-too-large = the file is larger than the { $size } MiB that are allowed
download-unusable = the game cannot be run: { $cause }
download-wrong-hash = the file that the host sent is not the game that it named

file-browser-keeps-nothing = This browser lets the page keep nothing, so a reload loses your nick and your seat
file-browser-unreadable = This browser's { $key } cannot be read ({ $cause }). It is kept as { $key }.unreadable
file-damaged = { $path } could not be read ({ $cause }). It is kept as { $name }, and Parlor has started a new one.
file-damaged-and-stuck = { $path } could not be read ({ $cause }). It could not be set aside either ({ $error }), so it is left as it is, and changes to it are not saved.
file-fault = In { $name }, { $fault }.
file-later = { $path } is from a later release (format { $format }, and this one reads { $known }). Upgrade Parlor to use it. Until then it is left as it is, and changes to it are not saved.
file-not-toml = more than { $count } of its lines are not TOML
file-not-utf8 = it is not saved as UTF-8, so some of its lines cannot be read
file-passed-over = a value is passed over (line { $line }: { $cause })
file-read-failed = cannot read { $path }: { $cause }
file-setting-finite = { $key } must be a finite number
file-setting-language = the language must be a tag such as "de" or "pt-BR", not { $typed }
file-setting-range = { $key } must be from { $min } to { $max }, not { $value }
file-setting-theme = the theme must be "system", "light" or "dark", not { $typed }
file-setting-unknown = there is no setting { $key }. Mend its name, or upgrade Parlor
file-unreadable = { $path } could not be read ({ $cause }), so it is left as it is, and changes to it are not saved.
file-write-failed = cannot write to { $path }: { $cause }

nick-blank = a nick needs at least one visible character
nick-control = a nick cannot contain the control character { $character }
nick-too-long = a nick can have at most { $count } characters

refused-device-code = that code is wrong, used or too old
refused-nick-taken = that nick is taken; choose another, or link this device if it is yours
refused-no-room = that room does not exist, or has closed
refused-not-owner = only the room's owner can do that
refused-not-welcome = the room's owner has removed you
refused-password = that password or invitation does not let you in
refused-replaced = you have connected again from somewhere else
refused-room-full = that room has no place for you
refused-too-often = that was too much at once; wait a little and try again

replay-diverged = running the match again gives another outcome than the replay records
replay-fault = the match cannot be run again: { $cause }
replay-no-module = the replay does not list the module { $hash }
replay-no-timeline = the host sent no viewer's timeline
replay-no-viewer = this replay does not hold what that viewer saw
replay-not-one = this is not a Parlor replay: { $cause }
replay-not-unpacked = cannot unpack the game: { $cause }
replay-too-new = this replay has format { $format }, and this Parlor reads up to { $known }. Upgrade Parlor to open it

router-bug = asking the router has run into a bug in Parlor
router-not-found = no router answered; UPnP may be switched off in it
router-not-outermost = the router has no public address of its own ({ $address }), so it is behind another router or your provider's
router-port-taken = the router already forwards port { $port } to another computer; host on another port
router-refused = the router refused: { $cause }

stopped = This game's screen has stopped
stopped-by-device = This device is short of memory or time, or its connection failed. It may work if you try again.
stopped-by-game = The fault is in the game, not in your connection: { $cause }.
stopped-crashed = the game crashed
stopped-declined = the game declined
stopped-invalid = the game's answer was invalid
stopped-memory = the game used too much memory
stopped-too-large = the game's answer was too large
stopped-too-long = the game took too long

tunnel-bad-link = { $program } gave a bad link: { $cause }
tunnel-ended = { $program } has ended, so there is no tunnel. { $last_words }
tunnel-logged-out = Tailscale is not logged in. Log in with its app or with `tailscale up`, and try again
tunnel-no-funnel = Funnel is not enabled on your tailnet. Its admin can enable it at { $link }
tunnel-no-port = cannot open a port for the tunnel: { $cause }
tunnel-not-operator = this user may not open a funnel. Run `sudo tailscale set --operator=$USER` once, and try again
tunnel-not-served = cannot serve the tunnel's port: { $cause }
tunnel-not-started = cannot start { $program }: { $cause }
tunnel-said = It said: { $words }
tunnel-said-nothing = It said nothing
tunnel-stopped = Tailscale is turned off. Connect with its app or with `tailscale up`, and try again
tunnel-timed-out = { $program } has not opened a tunnel in time; a firewall may be in its way. { $last_words }

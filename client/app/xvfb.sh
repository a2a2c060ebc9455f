# shellcheck shell=bash
# For scripts that drive the real window: source it with the program as $1. Needs Xvfb and xdotool.
# Everything stays on loopback, and whatever is started here ends with the script.

program=${1:?give the path of the parlor program, such as target/release/parlor}
scratch=$(mktemp -d)
trap 'jobs -p | tac | xargs -r kill 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT

mkfifo "$scratch/display"
Xvfb -displayfd 3 -nolisten tcp -noreset -screen 0 2400x800x24 3>"$scratch/display" 2>/dev/null &
read -r number <"$scratch/display"
export DISPLAY=:$number
unset WAYLAND_DISPLAY
# The scripts find windows by their titles.
export LANGUAGE=en
# No notification reaches the real desktop.
export DBUS_SESSION_BUS_ADDRESS=unix:path=$scratch/no-bus

# Waits until a window's title matches, and makes it the one that `click` and keys go to.
await() {
    window=$(timeout 300 xdotool search --sync --onlyvisible --name "$1" | tail -n 1)
    xdotool windowraise "$window" windowfocus "$window"
}

# launch NICK SETTINGS [ARGUMENT...] opens a window, and waits until it is connected.
launch() {
    local data=$scratch/$1
    mkdir -p "$data/players/1"
    printf '%s\n' "$2" >"$data/players/1/settings.toml"
    "$program" --nick "$1" --data "$data" --code-cache "$scratch/compiled" --no-discovery --no-upnp --no-sound "${@:3}" &
    # shellcheck disable=SC2034 # For the script that sources this.
    pid=$!
    await "Parlor .* $1\$"
}

click() {
    xdotool mousemove --window "$window" "$1" "$2" sleep 0.3 click 1 sleep 0.7
}

fail() {
    echo "failed: $*" >&2
    exit 1
}

# until_title PATTERN INPUT... gives xdotool the input again and again, until the window's title matches.
until_title() {
    local deadline=$((SECONDS + 120))
    until xdotool search --onlyvisible --name "$1" >/dev/null; do
        ((SECONDS < deadline)) || fail "the window's title never matched $1"
        xdotool "${@:2}" sleep 0.1
    done
}

# Plays a whole match in a window of 800x600 that shows the lobby.
lose_to_a_bot() {
    # The first card's first button plays a bot, who wins against pieces that are only dropped.
    until_title '^Tetris ' mousemove --window "$window" 100 340 sleep 0.2 click 1
    until_title '^Bot 1 won ' key space
}

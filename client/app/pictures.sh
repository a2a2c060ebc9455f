#!/usr/bin/env bash
# pictures.sh PROGRAM [PORT]: retakes docs/pictures/ by playing in a real window. It also needs ImageMagick.
set -euo pipefail
# shellcheck source=client/app/xvfb.sh
source "$(dirname "$0")/xvfb.sh"
pictures=$(dirname "$0")/../../docs/pictures
address=127.0.0.1:${2:-7429}
mkdir -p "$pictures"

take() {
    xdotool mousemove --window "$window" 600 10 sleep 0.2
    import -window "$window" "$scratch/taken.png"
    convert "$scratch/taken.png" +dither -colors 255 -strip "PNG8:$pictures/$1.png"
}

say() {
    xdotool key F2 sleep 0.5 type --delay 60 "$1"
    xdotool sleep 0.3 key Return sleep 0.5
}

# play CARD: starts a match against a bot, from the lobby of a window that is offline.
play() {
    launch Ann 'theme = "dark"' --size 1100x700
    sleep 2
    click $((200 + 352 * $1)) 394
    await "^[^P].* Parlor .* Ann\$"
}

close() {
    kill "$pid"
    wait "$pid" || true
    rm -rf "$scratch/Ann"
}

play 0
sleep 3.5
for moves in "Left Left Left Left" "Right Right Right Right" "" "Up Left Left" "Up Right Right" "Left Left Left" "Right Right Right" ""; do
    # shellcheck disable=SC2086
    xdotool key --delay 120 $moves space sleep 1.2
done
take tetris
close

play 1
sleep 4
xdotool key space sleep 0.5
take stacker
close

play 2
sleep 2
xdotool key s sleep 3
take minefield
close

launch Ann $'theme = "dark"\nhosting = true' --size 1100x700 --listen "$address"
say "Evening, all"
for guest in "Bo 0 Three boards tonight?" "Mina 2 Mahjong first, if anyone dares"; do
    read -r nick card line <<<"$guest"
    launch "$nick" "" --size 1100x700 "$address"
    say "$line"
    click $((90 + 270 * card)) 344
done
await 'Parlor .* Ann$'
sleep 3
take lobby

#!/usr/bin/env bash
# try-release.sh FOLDER [PROGRAM...]: uses built programs as a newcomer would, in an empty folder, with the checkout
# hidden. It tries all three unless some are named. Linux only; `./x try-release` installs what it needs.
set -euo pipefail
folder=${1:?give a folder of programs, such as the bin folder of an unpacked archive}
[ -n "${PARLOR_OWN_MOUNTS:-}" ] || PARLOR_OWN_MOUNTS=1 exec unshare --map-root-user --mount "$0" "$@"
checkout=$(cd "$(dirname "$0")/../.." && pwd)
shift
[ $# != 0 ] || set -- parlor-host parlor parlor-dev

# shellcheck source=client/app/xvfb.sh
source "$checkout/client/app/xvfb.sh" parlor
mkdir "$scratch/bin" "$scratch/empty"
for name in "$@"; do cp "$folder/$name" "$scratch/bin"; done
cp "$checkout/docs/bot.py" "$scratch"
cd "$scratch/empty"
mount -t tmpfs hidden "$checkout"
PATH=$scratch/bin:$PATH
unset CARGO_TARGET_DIR

# The page is there, with each file that it names. One of those is the client's code.
serves_the_page() {
    no_proxy='*' python3 - "$1" <<'PYTHON'
import re, sys
from urllib.request import urlopen

root = sys.argv[1]
page = urlopen(f"{root}/room/ABC234").read().decode()
files = [urlopen(f"{root}/{name}").read() for name in re.findall(r'(?:src|href)="(app/[^"]+)"', page)]
assert all(files) and any(file.startswith(b"\0asm") for file in files)
PYTHON
}

try_parlor-host() {
    local line
    mkfifo "$scratch/said"
    parlor-host serve --listen 127.0.0.1:0 --data host >"$scratch/said" &
    read -r -t 300 line <"$scratch/said" || fail "the host did not start"
    no_proxy='*' timeout 300 python3 "$scratch/bot.py" "ws://${line##* }/ws" | grep ranking || fail "no match was won"
    serves_the_page "http://${line##* }" || fail "the browser client is not served"
    parlor-host module list --server "http://${line##* }" --data host
}

try_parlor() {
    launch Ann "" --size 800x600
    lose_to_a_bot
    kill "$pid"
}

try_parlor-dev() {
    local module
    parlor-dev new my-game
    module=$(parlor-dev build my-game | tail -n 1)
    parlor-dev check "$module"
}

for name in "$@"; do
    "try_$name"
    echo "passed: $name"
done

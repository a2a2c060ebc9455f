#!/usr/bin/env bash
# wine.sh PREFIX COMMAND...: runs a command where `wine` works, and cargo runs Windows' tests with it. PREFIX is a folder
# for Wine's own files. The only network there is a loopback of its own, and Wine ends with the command.
set -euo pipefail
[ -n "${PARLOR_OWN_NETWORK:-}" ] || PARLOR_OWN_NETWORK=1 exec unshare --map-root-user --net --mount "$0" "$@"
ip link set lo up
# An X server here would not see the user's, and would take its socket.
[ ! -d /tmp/.X11-unix ] || mount -t tmpfs displays /tmp/.X11-unix
unset DISPLAY WAYLAND_DISPLAY

mkdir -p "${1:?give a folder for Wine, and a command}"
WINEPREFIX=$(cd "$1" && pwd)
shift
# Wine must not fetch Mono or Gecko, add to the user's menus, or wait for someone to close its debugger.
export WINEPREFIX WINEDEBUG=${WINEDEBUG:--all} WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='
export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine LC_ALL=C.UTF-8
trap 'wineserver --kill || true' EXIT

random=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
if [ ! -e "$random" ]; then
    wine wineboot --init
    wineserver --wait
    [ -e "$random" ] || x86_64-w64-mingw32-gcc -shared -o "$random" "$(dirname "$0")/random.c"
fi
"$@"

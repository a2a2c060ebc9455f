#!/usr/bin/env bash
# try.sh ZIP: uses the programs of the zip as a newcomer would. Run it through wine.sh, as `./x test-windows` does.
set -euo pipefail
: "${PARLOR_OWN_NETWORK:?run this through wine.sh}"
checkout=$(cd "$(dirname "$0")/../../.." && pwd)
# shellcheck source=client/app/xvfb.sh
source "$checkout/client/app/xvfb.sh" parlor.exe
# Windows' paths often have both a space and such a letter.
home="$scratch/Zoë Smith"
unzip -q "${1:?give the zip}" -d "$home"
cd "$home"/parlor-*
version=${PWD##*/parlor-}
version=${version%-x86_64-windows}

try_files() {
    local name headers
    for name in parlor parlor-host parlor-dev; do
        [ "$(wine $name.exe --version)" = "$name $version" ] || fail "$name does not print its version"
        wrestool --list --type=group_icon $name.exe | grep -q icon || fail "$name has no icon"
        wrestool --extract --raw --type=version $name.exe | tr -d '\0' | grep -aq "ProductVersion$version" ||
            fail "$name has no version"
    done
    headers=$(x86_64-w64-mingw32-objdump --private-headers parlor.exe)
    grep -q 'Subsystem.*Windows GUI' <<<"$headers" || fail "parlor would open a console"
    grep -q '^windows-sys ' CREDITS.txt || fail "the credits are another system's"
}

try_terminal() {
    script --quiet --command 'wine cmd /c "start /b /wait parlor.exe --help"' "$scratch/terminal" </dev/null >/dev/null
    # Wine's console moves the cursor between the letters.
    [[ $(sed 's/\x1b\[[0-9;?]*[a-zA-Z]//g' "$scratch/terminal") = *--no-upnp* ]] || fail "parlor --help prints nothing in a terminal"
}

try_host() {
    local line
    mkfifo "$scratch/said"
    wine parlor-host.exe serve --listen '[::]:7420' --data host >"$scratch/said" &
    read -r -t 600 line <"$scratch/said" || fail "the host did not start"
    # Wine keeps an access list as a mode.
    [[ $(stat --format=%a host) = *0 ]] || fail "the data folder is open to others"
    timeout 300 python3 "$checkout/docs/bot.py" ws://127.0.0.1:7420/ws | grep ranking || fail "no match was won over IPv4"
    wine parlor-host.exe backup copy.db --server 0.0.0.0 --data host
    line=$(wine parlor-host.exe serve --listen 127.0.0.1:0 --data host 2>&1) && fail "two hosts share a folder"
    grep 'another Parlor host' <<<"$line" || fail "$line"
    kill $!
    wait $! || true
    wine parlor-host.exe restore copy.db --data host
}

try_client() {
    wine parlor.exe --nick Ann --data client --size 800x600 --no-discovery --no-upnp &
    await 'Parlor .* Ann$'
    lose_to_a_bot
    [ -z "${PARLOR_PICTURES:-}" ] || import -window "$window" "$PARLOR_PICTURES/windows.png"
    kill $!
}

try_dev() {
    local language
    for language in rust typescript python; do wine parlor-dev.exe new "$language game" --language $language; done
    wine parlor-dev.exe check "$(find host/modules -type f -printf '%s %p\n' | sort -n | sed -n '1s/^[0-9]* //p')"
}

for part in files terminal host client dev; do
    "try_$part"
    echo "passed: $part"
done

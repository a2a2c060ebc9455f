#!/usr/bin/env bash
# zip.sh PROGRAMS OUTPUT: packs the three programs, as MinGW has cross-built them, with the manual and the licences.
set -euo pipefail
# shellcheck source=host/deploy/staging.sh
source "$(dirname "$0")/../staging.sh"
name=parlor-$version-x86_64-windows
root=$stage/$name

mkdir "$root"
for program in parlor parlor-host parlor-dev; do
    x86_64-w64-mingw32-strip --strip-debug -o "$root/$program.exe" "$programs/$program.exe"
done
add_manual "$root"
{
    host/deploy/licences.py --target x86_64-pc-windows-gnu parlor parlor-host parlor-dev
    printf '\nThe programs for Windows also include parts of the runtime of MinGW-w64:\n\n'
    cat /usr/share/doc/mingw-w64-common/copyright
} >"$root/CREDITS.txt"

cd "$stage"
find "$name" -exec touch --date="@$SOURCE_DATE_EPOCH" {} +
rm -f "$output/$name.zip"
find "$name" -type f | LC_ALL=C sort | TZ=UTC zip -q -X "-${PARLOR_COMPRESSION:-9}" -@ "$output/$name.zip"
echo "$output/$name.zip"

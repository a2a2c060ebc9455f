#!/usr/bin/env bash
# archive.sh PROGRAMS OUTPUT: packs the three programs with the manual and the licences. It needs GNU's tar and cp.
set -euo pipefail
# shellcheck source=host/deploy/staging.sh
source "$(dirname "$0")/staging.sh"
name=parlor-$version-$(uname -m)-$(uname -s | tr '[:upper:]' '[:lower:]')
root=$stage/$name

for program in parlor parlor-host parlor-dev; do
    add_program $program "$root" site-functions
done
put "$root/share/applications/parlor.desktop" <host/deploy/parlor.desktop
put "$root/share/icons/hicolor/scalable/apps/parlor.svg" <host/deploy/parlor.svg
add_manual "$root"
host/deploy/licences.py parlor parlor-host parlor-dev >"$root/CREDITS.txt"

tar --create --directory "$stage" --sort=name --owner=0 --group=0 --numeric-owner --mtime="@$SOURCE_DATE_EPOCH" "$name" |
    gzip --no-name "-${PARLOR_COMPRESSION:-9}" >"$output/$name.tar.gz"
echo "$output/$name.tar.gz"

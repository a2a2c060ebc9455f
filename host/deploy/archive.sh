#!/usr/bin/env bash
# archive.sh PROGRAMS OUTPUT: packs the three programs with the manual and the licences. It needs GNU tar.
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
# These keep their paths, which the manual's commands and links use.
cp -R --parents --no-preserve=mode {README,ARCHITECTURE,CHANGELOG,CONTRIBUTING,SECURITY}.md LICENSE-{APACHE,MIT} docs wit \
    host/deploy/{nginx.conf,parlor-host.service,parlor.toml} "$root"
host/deploy/licences.py parlor parlor-host parlor-dev >"$root/CREDITS.txt"

tar --create --directory "$stage" --sort=name --owner=0 --group=0 --numeric-owner --mtime="@$SOURCE_DATE_EPOCH" "$name" |
    gzip --no-name "-${PARLOR_COMPRESSION:-9}" >"$output/$name.tar.gz"
echo "$output/$name.tar.gz"

#!/bin/sh
# Makes static/inter.woff2: the Latin letters of the desktop client's font, from regular to bold.
# It needs `pip install fonttools brotli`, and is run by hand when that font changes.
set -eu
cd "$(dirname "$0")"
crate=$(cargo metadata --format-version 1 | grep -o '"[^"]*/damascene-fonts-inter-[^"/]*/Cargo.toml"' | head -n 1 | tr -d '"')
fonts=$(dirname "$crate")/fonts
narrowed=$(mktemp)
trap 'rm "$narrowed"' EXIT

fonttools varLib.instancer --quiet "$fonts/InterVariable.ttf" opsz=drop wght=400:700 --output "$narrowed"
fonttools subset "$narrowed" --flavor=woff2 --no-hinting --layout-features=kern,calt,ccmp,mark \
    --unicodes=20-7E,A0-FF,2013,2014,2018-201E,2022,2026,2039,203A,20AC,2190-2193,2212 --output-file=static/inter.woff2
cp "$fonts/LICENSE-Inter.txt" .

#!/bin/sh
# Stands in for cloudflared and tailscale. A test links to it, and steers it by files beside the link.
if [ "$1" = status ]; then
    [ -e "$0.status" ] || exit 0
    cat "$0.status"
    exit 1
fi
echo "$$ $*" >"$0.starting"
mv "$0.starting" "$0.started"
# Like cloudflared, it is in no hurry to stop.
trap '' INT TERM HUP PIPE
while [ -e "$0" ]; do
    if [ -e "$0.says" ]; then
        mv "$0.says" "$0.said"
        cat "$0.said" >&2
    elif [ -e "$0.exits" ]; then
        exit 1
    fi
    sleep 0.05
done

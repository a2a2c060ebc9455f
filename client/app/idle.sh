#!/usr/bin/env bash
# idle.sh PROGRAM [SECONDS]: prints the share of one core that an idle lobby takes, with its embedded host. Linux only.
set -euo pipefail
# shellcheck source=client/app/xvfb.sh
source "$(dirname "$0")/xvfb.sh"
seconds=${2:-30}

ticks() {
    awk '{ print $14 + $15 }' "/proc/$pid/stat"
}

launch Ann 'hosting = true' --listen 127.0.0.1:0
# The covers are still being loaded.
sleep 10
before=$(ticks)
sleep "$seconds"
awk -v ticks=$(($(ticks) - before)) -v rate="$(getconf CLK_TCK)" -v seconds="$seconds" \
    'BEGIN { printf "idle lobby: %.2f%% of a core over %d s\n", 100 * ticks / rate / seconds, seconds }'

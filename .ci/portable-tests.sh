#!/usr/bin/env bash
# portable-tests.sh [CARGO'S ARGUMENTS]: the tests that need nothing but Rust, for Windows and macOS. The others need
# PostgreSQL, browsers, Xvfb or Linux's namespaces.
set -euo pipefail
cd "$(dirname "$0")/.."

run() {
    cargo test --locked --no-fail-fast --workspace --exclude minefield-tiles "$@"
}

run "$@" --test faults --test host -- kills:: restarts:: reconnecting::
run "$@" --test store --test sandbox --test room --test profile --test connection --test client_core
run "$@" --test lan -- tunnel

#!/bin/sh
# Set-up and tasks. `./x help` lists them.
set -eu
cd "$(dirname "$0")"

TARGET=${CARGO_TARGET_DIR:-target}

# Debian's names.
BUILD_PACKAGES="gcc libc6-dev pkg-config libasound2-dev libudev-dev"
WINDOW_PACKAGES="libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2 libwayland-client0 libwayland-egl1 libgl1 libegl1 libgl1-mesa-dri"
DESKTOP_TEST_PACKAGES="xvfb xdotool x11-xkb-utils sway wl-clipboard pulseaudio-utils libasound2-plugins"
TEST_PACKAGES="$DESKTOP_TEST_PACKAGES fonts-dejavu-core fonts-wqy-microhei iproute2 openssl python3 python3-venv"
BROWSER_PACKAGES="chromium firefox-esr fonts-dejavu-core fonts-wqy-microhei"
LINT_PACKAGES="g++ shellcheck python3-venv"
DIST_PACKAGES="binutils dpkg-dev python3 xz-utils"
WINE_PACKAGES="wine wine64 icoutils imagemagick iproute2 unzip xvfb xdotool python3-venv"

# shellcheck source=.ci/setup.sh
. .ci/setup.sh

# These builds name the whole workspace, so that they agree on features and share what is compiled. The tile
# pictures are needed only for WASM.
everywhere() {
    subcommand=$1
    shift
    cargo "$subcommand" --workspace --exclude minefield-tiles "$@"
}

# Prints the crates that cargo's arguments name.
named_crates() {
    while [ $# -gt 0 ]; do
        case $1 in
            --) break ;;
            -p | --package) echo "${2-}" ;;
            --package=* | -p=*) echo "${1#*=}" ;;
            -p*) echo "${1#-p}" ;;
        esac
        shift
    done
}

setup_tests_of() {
    has cargo || fail "install Rust from https://rustup.rs, and run this again"
    tree=$(cargo tree --package "$1" --edges normal,build,dev --prefix none --format '{p} [{f}]') || fail "there is no crate $1"
    uses() { printf '%s\n' "$tree" | grep -Eq "^$1( |$)"; }
    need_packages gcc libc6-dev
    if uses alsa-sys; then need_packages pkg-config libasound2-dev; fi
    if uses libudev-sys; then need_packages pkg-config libudev-dev; fi
    if uses parlor-build; then need_wasm_compiler; fi
    if uses 'parlor-test-support .*\[database.*\]'; then need_packages openssl; need_postgres; fi
    # shellcheck disable=SC2086 # One word for each package.
    case $1 in
        parlor)
            need_packages $WINDOW_PACKAGES $DESKTOP_TEST_PACKAGES fonts-dejavu-core fonts-wqy-microhei iproute2
            need_pulseaudio
            ;;
        parlor-view) need_packages $WINDOW_PACKAGES fonts-dejavu-core fonts-wqy-microhei ;;
        parlor-dev) need_packages $WINDOW_PACKAGES python3 python3-venv; need_python_tools; need_node_tools ;;
        parlor-postgres) need_pgbouncer ;;
        parlor-e2e)
            need_packages $BUILD_PACKAGES $BROWSER_PACKAGES $WINDOW_PACKAGES xvfb xdotool x11-xkb-utils python3 python3-venv
            need_python_tools; need_node_tools; need_nginx; need_pebble
            # One of the browser's tests plays against the real window.
            cargo build --package parlor
            ;;
        parlor-lan) need_packages iproute2 ;;
    esac
}

task=${1:-help}
[ $# = 0 ] || shift
case $task in
    setup)
        setup "$WINDOW_PACKAGES"
        ;;
    run)
        setup "$WINDOW_PACKAGES"
        cargo build --profile play --package parlor
        exec "$TARGET/play/parlor" "$@"
        ;;
    build)
        setup ""
        everywhere build --release --bin parlor --bin parlor-host --bin parlor-dev "$@"
        say "parlor, parlor-host and parlor-dev are in $TARGET/release"
        ;;
    dist)
        case $* in "" | --windows) ;; *) fail "dist takes only --windows" ;; esac
        setup "$DIST_PACKAGES"
        [ $# = 0 ] || need_windows_compiler
        ./x build --locked
        rm -rf "$TARGET/dist"
        host/deploy/archive.sh "$TARGET/release" "$TARGET/dist"
        if has dpkg-deb; then host/deploy/debian.sh "$TARGET/release" "$TARGET/dist"; else say "only Debian makes the .deb"; fi
        if [ $# != 0 ]; then
            everywhere build --locked --release --target $WINDOWS --bin parlor --bin parlor-host --bin parlor-dev
            host/deploy/windows/zip.sh "$TARGET/$WINDOWS/release" "$TARGET/dist"
        fi
        ;;
    test-windows)
        setup "$WINDOW_PACKAGES $WINE_PACKAGES"
        need_windows_compiler
        need_python_tools
        # There is no network where Wine runs.
        cargo fetch --locked
        if [ $# = 0 ]; then
            host/deploy/windows/wine.sh "$TARGET/wine" .ci/portable-tests.sh --target $WINDOWS
            everywhere build --locked --target $WINDOWS --bin parlor --bin parlor-host --bin parlor-dev
            zip=$(PARLOR_COMPRESSION=1 host/deploy/windows/zip.sh "$TARGET/$WINDOWS/debug" "$TARGET/$WINDOWS")
        fi
        host/deploy/windows/wine.sh "$TARGET/wine" host/deploy/windows/try.sh "${1:-$zip}"
        ;;
    audit)
        need_node_tools
        need_cargo_deny
        cargo deny --locked check advisories || failed=yes
        (cd sdk/typescript && npm audit) || failed=yes
        [ -z "${failed-}" ] || fail "an audit has found something, or could not reach its database; see above"
        ;;
    try-release)
        setup "$WINDOW_PACKAGES xvfb xdotool python3-venv"
        need_python_tools
        host/deploy/try-release.sh "$@"
        ;;
    test)
        crates=$(named_crates "$@")
        if [ -n "$crates" ]; then
            for crate in $crates; do setup_tests_of "$crate"; done
            cargo test --no-fail-fast "$@"
        else
            setup "$WINDOW_PACKAGES $BROWSER_PACKAGES $TEST_PACKAGES"
            need_node_tools
            need_python_tools
            need_nginx
            need_pebble
            need_pulseaudio
            need_postgres
            need_pgbouncer
            everywhere test --no-fail-fast "$@"
        fi
        ;;
    lint)
        setup "$LINT_PACKAGES"
        need_python_tools
        need_node_tools
        need_cargo_deny
        cargo deny --locked check licenses bans sources
        .ci/cycles.py
        .ci/headless-host.sh
        .ci/layers.py
        cargo fmt --all --check
        cargo fmt --manifest-path tests/fuzz/Cargo.toml --check
        everywhere clippy --all-targets -- --deny warnings
        # Clippy must be the one that came with the compiler.
        PATH=$(dirname "$(command -v "$(wasm_compiler)")"):$PATH \
            cargo clippy --target $WASM --package parlor-web --package parlor-console --package parlor-sdk -- --deny warnings
        biome ci --error-on-warnings
        tsc --project client/web
        node sdk/typescript/tools/contract.js --check
        git ls-files -z 'sdk/*/tsconfig.json' sdk/typescript/tsconfig.tools.json 'tests/*/tsconfig.json' | xargs -0 -n 1 tsc --project
        cargo clippy --package minefield-tiles --all-targets -- --deny warnings
        cargo clippy --manifest-path tests/fuzz/Cargo.toml --target-dir "$TARGET/fuzz" -- --deny warnings
        git ls-files -z '*.sh' x .ci/run tests/fuzz/run 'host/deploy/debian/p*' | xargs -0 shellcheck
        git ls-files -z '*.py' | xargs -0 ruff check --no-cache
        git ls-files -z '*.py' | xargs -0 ruff format --no-cache --line-length 120 --check
        mypy --strict --cache-dir "$TARGET/mypy" .ci/cycles.py .ci/layers.py docs/bot.py host/deploy/licences.py
        rm -rf $PYTHON_GAME/target/bindings sdk/python/target/bindings
        componentize-py --wit-path wit --world game bindings $PYTHON_GAME/target/bindings
        (cd $PYTHON_GAME && mypy)
        componentize-py --wit-path wit --wit-path wit/extensions --world parlor:game/extended@1.1.0 bindings sdk/python/target/bindings
        (cd sdk/python && mypy)
        ;;
    pictures)
        setup "$WINDOW_PACKAGES $BROWSER_PACKAGES xvfb xdotool imagemagick"
        need_node_tools
        everywhere build --bin parlor --bin parlor-host
        PARLOR_HOST=$(cd "$TARGET/debug" && pwd)/parlor-host node tests/browser/pictures.js docs/pictures/phones.png
        client/app/pictures.sh "$TARGET/debug/parlor"
        ;;
    bench-client)
        setup "$WINDOW_PACKAGES xvfb xdotool"
        everywhere build --release --bin parlor
        client/app/idle.sh "$TARGET/release/parlor"
        everywhere bench --bench frame
        ;;
    bench-browser)
        setup "$BROWSER_PACKAGES"
        need_node_tools
        everywhere build --release --bin parlor-host
        PARLOR_HOST=$(cd "$TARGET/release" && pwd)/parlor-host node tests/browser/bench.js
        ;;
    bench-typescript)
        setup "$WINDOW_PACKAGES xvfb"
        need_node_tools
        everywhere build --release --bin parlor-dev --bin parlor-bench
        dev=$(cd "$TARGET/release" && pwd)/parlor-dev
        rust=$("$dev" build sdk/examples/tic-tac-toe)
        typescript=$("$dev" build sdk/examples/tic-tac-toe-ts)
        "$TARGET/release/parlor-bench" languages --seconds 20 --tic-tac-toe "$rust" "$typescript"
        xvfb-run --auto-servernum node sdk/typescript/bench.js "$dev"
        ;;
    bench)
        setup ""
        everywhere build --release --bin parlor-bench
        exec "$TARGET/release/parlor-bench" "$@"
        ;;
    *)
        cat <<'USAGE'
./x run [ARGS]       open the client, with its embedded host
./x test [ARGS]      run the tests; with -p CRATE, set up and build only what that crate needs
./x build            build the three programs into target/release
./x dist [--windows] pack them into an archive and a Debian package, and a zip for Windows if asked, in target/dist
./x test-windows     build for Windows, and test under Wine; with a zip's path, only try that zip
./x audit            look the crates and the TypeScript SDK's packages up in the lists of advisories
./x try-release DIR  use the programs in DIR as a newcomer would
./x lint             check formatting, lints, types, licences and dependencies
./x bench [ARGS]     run the host's benchmark
./x bench-client     measure an idle lobby and a frame
./x bench-browser    measure the browser client's download, start and frames
./x bench-typescript measure what a game in TypeScript costs, and how quickly it reloads
./x pictures         retake the README's pictures
./x setup            only install what `run` needs: system packages and a compiler for WASM
USAGE
        case $task in help | -h | --help) ;; *) fail "there is no task $task" ;; esac
        ;;
esac

#!/bin/sh
# Set-up and tasks. `./x help` lists them.
set -eu
cd "$(dirname "$0")"

TARGET=${CARGO_TARGET_DIR:-target}

# Debian's names.
BUILD_PACKAGES="gcc libc6-dev pkg-config libasound2-dev"
WINDOW_PACKAGES="libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2 libgl1 libegl1 libgl1-mesa-dri"
TEST_PACKAGES="xvfb xdotool fonts-wqy-microhei iproute2 openssl python3 python3-venv"
LINT_PACKAGES="g++ shellcheck python3-venv"
DIST_PACKAGES="binutils dpkg-dev python3 xz-utils"

# shellcheck source=.ci/setup.sh
. .ci/setup.sh

# Every build names the whole workspace, so that all of them agree on features and share what is compiled. The tile
# pictures are needed only for WASM.
everywhere() {
    subcommand=$1
    shift
    cargo "$subcommand" --workspace --exclude minefield-tiles "$@"
}

task=${1:-help}
[ $# = 0 ] || shift
case $task in
    setup)
        setup "$WINDOW_PACKAGES"
        ;;
    run)
        setup "$WINDOW_PACKAGES"
        everywhere build --bin parlor
        exec "$TARGET/debug/parlor" "$@"
        ;;
    build)
        setup ""
        everywhere build --release --bin parlor --bin parlor-host --bin parlor-dev "$@"
        say "parlor, parlor-host and parlor-dev are in $TARGET/release"
        ;;
    dist)
        setup "$DIST_PACKAGES"
        ./x build --locked
        rm -rf "$TARGET/dist"
        host/deploy/archive.sh "$TARGET/release" "$TARGET/dist"
        if has dpkg-deb; then host/deploy/debian.sh "$TARGET/release" "$TARGET/dist"; else say "only Debian makes the .deb"; fi
        ;;
    try-release)
        setup "$WINDOW_PACKAGES xvfb xdotool python3-venv"
        need_python_tools
        host/deploy/try-release.sh "$@"
        ;;
    test)
        setup "$WINDOW_PACKAGES $TEST_PACKAGES"
        need_python_tools
        need_nginx
        need_postgres
        everywhere test --no-fail-fast "$@"
        ;;
    lint)
        setup "$LINT_PACKAGES"
        need_python_tools
        need_cargo_deny
        cargo deny --locked check licenses bans sources
        .ci/headless-host.sh
        cargo fmt --all --check
        cargo fmt --manifest-path tests/fuzz/Cargo.toml --check
        everywhere clippy --all-targets -- --deny warnings
        cargo check --package parlor-client-core --target wasm32-unknown-unknown
        cargo clippy --package minefield-tiles --all-targets -- --deny warnings
        cargo clippy --manifest-path tests/fuzz/Cargo.toml --target-dir "$TARGET/fuzz" -- --deny warnings
        git ls-files -z '*.sh' x .ci/run tests/fuzz/run 'host/deploy/debian/p*' | xargs -0 shellcheck
        git ls-files -z '*.py' | xargs -0 ruff check --no-cache
        git ls-files -z '*.py' | xargs -0 ruff format --no-cache --line-length 120 --check
        mypy --strict --cache-dir "$TARGET/mypy" docs/bot.py host/deploy/licences.py
        rm -rf $PYTHON_GAME/target/bindings
        componentize-py --wit-path wit --world game bindings $PYTHON_GAME/target/bindings
        (cd $PYTHON_GAME && mypy)
        ;;
    pictures)
        setup "$WINDOW_PACKAGES xvfb xdotool imagemagick"
        everywhere build --bin parlor
        client/app/pictures.sh "$TARGET/debug/parlor"
        ;;
    bench-client)
        setup "$WINDOW_PACKAGES xvfb xdotool"
        everywhere build --release --bin parlor
        client/app/idle.sh "$TARGET/release/parlor"
        everywhere bench --bench frame
        ;;
    bench)
        setup ""
        everywhere build --release --bin parlor-bench
        exec "$TARGET/release/parlor-bench" "$@"
        ;;
    *)
        cat <<'USAGE'
./x run [ARGS]       open the client, with its embedded host
./x test [ARGS]      run the tests
./x build            build the three programs into target/release
./x dist             pack them into an archive and a Debian package, in target/dist
./x try-release DIR  use the programs in DIR as a newcomer would
./x lint             check formatting, lints, types, licences and dependencies
./x bench [ARGS]     run the host's benchmark
./x bench-client     measure an idle lobby and a frame
./x pictures         retake the README's pictures
./x setup            only install what `run` needs: system packages and a compiler for WASM
USAGE
        case $task in help | -h | --help) ;; *) fail "there is no task $task" ;; esac
        ;;
esac

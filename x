#!/bin/sh
# Set-up and tasks. `./x help` lists them.
set -eu
cd "$(dirname "$0")"

WASM=wasm32-unknown-unknown
# conda-forge has a compiler with the WASM target only for some versions.
CONDA_RUST=1.96.0
case $(uname -s) in
    Darwin) CACHE=$HOME/Library/Caches/parlor ;;
    *) CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/parlor ;;
esac
TARGET=${CARGO_TARGET_DIR:-target}
PYTHON_GAME=sdk/examples/four-in-a-row

# Debian's names.
BUILD_PACKAGES="gcc libc6-dev pkg-config libasound2-dev"
WINDOW_PACKAGES="libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2 libgl1 libegl1 libgl1-mesa-dri"
TEST_PACKAGES="xvfb xdotool iproute2 openssl python3 python3-venv"
LINT_PACKAGES="g++ shellcheck python3-venv"

say() { printf 'x: %s\n' "$*" >&2; }
fail() { say "$*"; exit 1; }
has() { command -v "$1" >/dev/null 2>&1; }

need_packages() {
    if ! has dpkg-query; then
        if [ "$(uname -s)" = Linux ] && ! pkg-config --exists alsa 2>/dev/null; then
            fail "install your distribution's equivalents of these Debian packages, and run this again: $*"
        fi
        return
    fi
    missing=
    for package in "$@"; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    advice="run \`sudo apt-get install$missing\`, and then this again"
    if [ "$(id -u)" = 0 ]; then as_root="env"; elif has sudo; then as_root="sudo env"; else fail "$advice"; fi
    say "installing$missing"
    $as_root apt-get update -qq || fail "$advice"
    # shellcheck disable=SC2086 # One word for each package.
    $as_root DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $missing >&2 || fail "$advice"
}

builds_wasm() { [ -d "$("$1" --print target-libdir --target $WASM 2>/dev/null)" ]; }

# The build looks for a compiler in the same two places, so plain cargo works afterwards.
need_wasm_compiler() {
    has cargo || fail "install Rust from https://rustup.rs, and run this again"
    builds_wasm "${RUSTC:-rustc}" || builds_wasm "$CACHE/wasm-rust/bin/rustc" && return
    if has rustup; then
        say "adding the $WASM target"
        # Where rustup's server cannot be reached, it hangs.
        if has timeout; then limit="timeout 45"; else limit=; fi
        $limit rustup target add $WASM >&2 && builds_wasm "${RUSTC:-rustc}" && return
    fi
    for conda in micromamba mamba conda; do
        has $conda || continue
        say "installing a compiler for $WASM from conda-forge into $CACHE/wasm-rust"
        rm -rf "$CACHE/wasm-rust"
        $conda create -q -y -p "$CACHE/wasm-rust" -c conda-forge rust=$CONDA_RUST rust-std-$WASM=$CONDA_RUST >&2 && return
    done
    fail "games need Rust's $WASM target. Run \`rustup target add $WASM\`, or install micromamba and run this again"
}

# Puts the Python tools on the PATH.
need_python_tools() {
    tools=$CACHE/python
    wanted=$(cat .ci/python-tools.txt $PYTHON_GAME/requirements.txt)
    if [ "$wanted" != "$(cat "$tools/installed" 2>/dev/null)" ]; then
        say "installing Python tools into $tools"
        python3 -m venv --clear "$tools"
        "$tools/bin/pip" install -q -r .ci/python-tools.txt >&2
        printf '%s\n' "$wanted" >"$tools/installed"
    fi
    PATH=$tools/bin:$PATH
}

# nginx is only unpacked, since installing it would start a web server.
need_nginx() {
    has nginx || has /usr/sbin/nginx || has "$CACHE/nginx/usr/sbin/nginx" && return
    has apt-get || fail "the tests need nginx; install it, and run this again"
    mkdir -p "$CACHE/nginx"
    (cd "$CACHE/nginx" && rm -f ./*.deb && apt-get download -qq nginx && dpkg-deb -x ./nginx_*.deb .) ||
        fail "cannot fetch nginx; run \`sudo apt-get update\`, and then this again"
}

# Sets up for a build, and for the packages in the argument.
setup() {
    # shellcheck disable=SC2086 # One word for each package.
    need_packages $BUILD_PACKAGES $1
    need_wasm_compiler
}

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
    test)
        setup "$WINDOW_PACKAGES $TEST_PACKAGES"
        need_python_tools
        need_nginx
        everywhere test --no-fail-fast "$@"
        ;;
    lint)
        setup "$LINT_PACKAGES"
        need_python_tools
        cargo fmt --all --check
        cargo fmt --manifest-path tests/fuzz/Cargo.toml --check
        everywhere clippy --all-targets -- --deny warnings
        cargo clippy --package minefield-tiles --all-targets -- --deny warnings
        cargo clippy --manifest-path tests/fuzz/Cargo.toml --target-dir "$TARGET/fuzz" -- --deny warnings
        git ls-files -z '*.sh' x .ci/run tests/fuzz/run | xargs -0 shellcheck
        git ls-files -z '*.py' | xargs -0 ruff check --no-cache
        git ls-files -z '*.py' | xargs -0 ruff format --no-cache --line-length 120 --check
        mypy --strict --cache-dir "$TARGET/mypy" docs/bot.py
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
./x run [ARGS]    open the client, with its embedded host
./x test [ARGS]   run the tests
./x build         build the three programs into target/release
./x lint          check formatting, lints and types
./x bench [ARGS]  run the host's benchmark
./x bench-client  measure an idle lobby and a frame
./x pictures      retake the README's pictures
./x setup         only install what those need first: system packages and a compiler for WASM
USAGE
        case $task in help | -h | --help) ;; *) fail "there is no task $task" ;; esac
        ;;
esac

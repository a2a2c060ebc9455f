# shellcheck shell=sh
# For `./x` to source: each `need_` function installs something that is missing, or says how to.

WASM=wasm32-unknown-unknown
WINDOWS=x86_64-pc-windows-gnu
# conda-forge has a compiler with the WASM target only for some versions.
CONDA_RUST=1.96.0
CARGO_DENY=0.19.0
case $(uname -s) in
    Darwin) CACHE=$HOME/Library/Caches/parlor ;;
    *) CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/parlor ;;
esac
PYTHON_GAME=sdk/examples/four-in-a-row

say() { printf 'x: %s\n' "$*" >&2; }
fail() { say "$*"; exit 1; }
has() { command -v "$1" >/dev/null 2>&1; }

need_packages() {
    if ! has dpkg-query; then
        case " $* " in *" libasound2-dev "*) ;; *) return 0 ;; esac
        if [ "$(uname -s)" = Linux ] && ! pkg-config --exists alsa libudev 2>/dev/null; then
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

# unpack NAME PACKAGE... leaves the files of Debian packages in a folder of the cache, and runs none of their scripts.
unpack() {
    folder=$CACHE/$1
    shift
    rm -rf "$folder" "$folder.part"
    mkdir -p "$folder.part"
    (cd "$folder.part" && apt-get download -qq "$@") ||
        fail "cannot fetch $*; run \`sudo apt-get update\`, and then this again"
    for deb in "$folder.part"/*.deb; do dpkg-deb -x "$deb" "$folder.part"; done
    mv "$folder.part" "$folder"
}

# from_conda FOLDER PACKAGE...
from_conda() {
    folder=$1
    shift
    for conda in micromamba mamba conda; do
        has $conda || continue
        say "installing $* from conda-forge into $folder"
        rm -rf "$folder"
        $conda create -q -y -p "$folder" -c conda-forge "$@" >&2 && return
    done
    return 1
}

builds_for() { [ -d "$("$2" --print target-libdir --target "$1" 2>/dev/null)" ]; }
builds_wasm() { builds_for $WASM "$1"; }

add_target() {
    has rustup || return 1
    say "adding the $1 target"
    # Where rustup's server cannot be reached, it hangs.
    if has timeout; then limit="timeout 45"; else limit=; fi
    $limit rustup target add "$1" >&2 && builds_for "$1" "${RUSTC:-rustc}"
}

wasm_compiler() {
    if builds_wasm "${RUSTC:-rustc}"; then echo "${RUSTC:-rustc}"; else echo "$CACHE/wasm-rust/bin/rustc"; fi
}

# The build looks for a compiler in the same two places, so plain cargo works afterwards.
need_wasm_compiler() {
    has cargo || fail "install Rust from https://rustup.rs, and run this again"
    builds_wasm "${RUSTC:-rustc}" || builds_wasm "$CACHE/wasm-rust/bin/rustc" && return
    add_target $WASM && return
    from_conda "$CACHE/wasm-rust" rust=$CONDA_RUST rust-std-$WASM=$CONDA_RUST && return
    fail "games need Rust's $WASM target. Run \`rustup target add $WASM\`, or install micromamba and run this again"
}

need_windows_compiler() {
    need_packages gcc-mingw-w64-x86-64-win32 python3 zip
    has x86_64-w64-mingw32-gcc || fail "install MinGW-w64's compiler for x86-64 and zip, and run this again"
    builds_for $WINDOWS "${RUSTC:-rustc}" || add_target $WINDOWS || fail "run \`rustup target add $WINDOWS\`, and then this again"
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

# Puts Node on the PATH, with the browser tests' packages, the linters and the TypeScript SDK's tools. Building needs none.
need_node_tools() {
    PATH=$PWD/tests/browser/node_modules/.bin:$CACHE/node/bin:$PATH
    if ! has npm || ! node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)'; then
        from_conda "$CACHE/node" nodejs=22 || fail "the tests need Node 20 or later; install it, and run this again"
        hash -r
    fi
    for folder in tests/browser sdk/typescript; do
        stamp=$folder/node_modules/installed.json
        cmp -s $folder/package-lock.json $stamp && continue
        say "installing the packages of $folder"
        (cd $folder && npm ci --silent --ignore-scripts) >&2
        cp $folder/package-lock.json $stamp
    done
}

# nginx is only unpacked, since installing it would start a web server.
need_nginx() {
    has nginx || has /usr/sbin/nginx || has "$CACHE/nginx/usr/sbin/nginx" && return
    has apt-get || fail "the tests need nginx; install it, and run this again"
    unpack nginx nginx
}

# PulseAudio is only unpacked, since installing it would remove a desktop's PipeWire.
need_pulseaudio() {
    has pulseaudio || has "$CACHE/pulseaudio/usr/bin/pulseaudio" && return
    has apt-get || fail "the tests need PulseAudio's server; install it, and run this again"
    need_libraries_of pulseaudio
    unpack pulseaudio pulseaudio
}

need_pebble() {
    has pebble || has "$CACHE/pebble/usr/bin/pebble" && return
    has apt-get || fail "the tests need Pebble, the certificate authority for tests; install it, and run this again"
    unpack pebble pebble
}

# The tests start clusters of their own, so none is made for the system.
need_postgres() {
    for initdb in /usr/lib/postgresql/*/bin/initdb "$CACHE"/postgresql/usr/lib/postgresql/*/bin/initdb initdb; do
        has "$initdb" && return
    done
    has apt-get || fail "the tests need PostgreSQL's initdb, postgres, pg_dump and psql; put them on the PATH"
    [ "$(id -u)" != 0 ] || apt-get update -qq
    version=$(apt-cache depends postgresql 2>/dev/null | sed -n 's/.*: postgresql-\([0-9][0-9]*\)$/\1/p')
    [ -n "$version" ] || fail "cannot find PostgreSQL; run \`sudo apt-get update\`, and then this again"
    if [ "$(id -u)" = 0 ]; then install_postgres "$version"; else unpack_postgres "$version"; fi
}

# For root, whose tests run the server as `nobody`, who cannot read root's cache folder.
install_postgres() (
    setting=/etc/postgresql-common/createcluster.d/parlor.conf
    trap 'rm -f $setting' EXIT
    mkdir -p "$(dirname $setting)"
    echo 'create_main_cluster = false' >$setting
    need_packages "postgresql-$1"
)

unpack_postgres() {
    set -- "postgresql-$1" "postgresql-client-$1"
    need_packages tzdata
    need_libraries_of "$@"
    say "unpacking PostgreSQL into $CACHE/postgresql"
    unpack postgresql "$@"
}

need_libraries_of() {
    # shellcheck disable=SC2046 # One word for each package.
    need_packages $(LC_ALL=C apt-cache depends "$@" | sed -n 's/^ *Depends: \(z\{0,1\}lib.*\)/\1/p' | sort -u)
}

# PgBouncer is only unpacked, since installing it would start a service.
need_pgbouncer() {
    has pgbouncer || has /usr/sbin/pgbouncer && return
    has apt-get || fail "the tests need pgbouncer; install it, and run this again"
    has "$CACHE/pgbouncer/usr/sbin/pgbouncer" || unpack pgbouncer pgbouncer
    need_libraries_of pgbouncer
}

# Puts cargo-deny on the PATH. Compiling it takes minutes, so that comes last.
need_cargo_deny() {
    tool=$CACHE/cargo-deny-$CARGO_DENY
    PATH=$tool/bin:$PATH
    has cargo-deny && return
    from_conda "$tool" cargo-deny=$CARGO_DENY || cargo install --locked --root "$tool" cargo-deny@$CARGO_DENY
}

# Sets up for a build, and for the packages in the argument.
setup() {
    # shellcheck disable=SC2086 # One word for each package.
    need_packages $BUILD_PACKAGES $1
    need_wasm_compiler
}

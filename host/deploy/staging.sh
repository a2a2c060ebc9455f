# shellcheck shell=bash
# For the scripts that pack a release: source it with a folder of built programs as $1, and the output folder as $2.

usage="usage: $0 PROGRAMS OUTPUT, such as target/release target/dist"
programs=$(cd "${1:?$usage}" && pwd)
# shellcheck disable=SC2034 # For the script that sources this.
output=$(mkdir -p "${2:?$usage}" && cd "$2" && pwd)
cd "$(dirname "${BASH_SOURCE[0]}")/../.." || exit
umask 022
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

if [ -e "$programs/parlor-host" ]; then
    version=$("$programs/parlor-host" --version)
else
    # Another system's program cannot be asked.
    version=$(cargo pkgid --offline parlor-host)
fi
version=${version##*[ @]}
# Files are dated by the last commit, so that packing the same programs again gives the same bytes.
SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct 2>/dev/null || date +%s)}
export SOURCE_DATE_EPOCH

# put FILE writes its input there, and makes the folder.
put() {
    mkdir -p "$(dirname "$1")"
    cat >"$1"
}

# add_program NAME PREFIX ZSH_FOLDER. Function names stay in the program, for the backtraces in panic reports.
add_program() {
    mkdir -p "$2/bin"
    strip -S -o "$2/bin/$1" "$programs/$1"
    "$2/bin/$1" completions bash | put "$2/share/bash-completion/completions/$1"
    "$2/bin/$1" completions zsh | put "$2/share/zsh/$3/_$1"
    "$2/bin/$1" completions fish | put "$2/share/fish/vendor_completions.d/$1.fish"
}

# add_manual FOLDER. The files keep their paths, which the manual's commands and links use.
add_manual() {
    cp -R --parents --no-preserve=mode {README,ARCHITECTURE,CHANGELOG,CONTRIBUTING,SECURITY}.md LICENSE-{APACHE,MIT} docs wit \
        host/deploy/{nginx.conf,parlor-host.service,parlor.toml} "$1"
}

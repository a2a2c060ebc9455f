# shellcheck shell=bash
# For the scripts that pack a release: source it with a folder of built programs as $1, and the output folder as $2.

usage="usage: $0 PROGRAMS OUTPUT, such as target/release target/dist"
programs=$(cd "${1:?$usage}" && pwd)
# shellcheck disable=SC2034 # For the script that sources this.
output=$(mkdir -p "${2:?$usage}" && cd "$2" && pwd)
cd "$(dirname "$0")/../.." || exit
umask 022
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

version=$("$programs/parlor-host" --version)
version=${version#* }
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
    strip --strip-debug -o "$2/bin/$1" "$programs/$1"
    "$2/bin/$1" completions bash | put "$2/share/bash-completion/completions/$1"
    "$2/bin/$1" completions zsh | put "$2/share/zsh/$3/_$1"
    "$2/bin/$1" completions fish | put "$2/share/fish/vendor_completions.d/$1.fish"
}

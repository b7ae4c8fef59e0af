# shellcheck shell=bash
# Sourced by the scripts that need programs from Debian's packages.

fail() {
    echo "$(basename "$0"): $*" >&2
    exit 1
}

is_root() {
    [[ $(id -u) == 0 ]]
}

# Usage: need PROGRAM=PACKAGES...
# Installs the packages of the missing programs when run as root, and otherwise names them.
need() {
    local pair packages missing=()
    for pair in "$@"; do
        if ! command -v "${pair%%=*}" >/dev/null; then
            read -ra packages <<<"${pair#*=}"
            missing+=("${packages[@]}")
        fi
    done
    ((${#missing[@]})) || return 0
    if ! is_root || ! command -v apt-get >/dev/null; then
        fail "install these first (the names are Debian's): ${missing[*]}"
    fi
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"
}

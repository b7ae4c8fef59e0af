# shellcheck shell=bash
# Sourced by the scripts that need programs from Debian's packages.

# Where builds go. The scripts run in the root of the checkout.
TARGET=$(realpath -m "${CARGO_TARGET_DIR:-target}")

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

# Usage: path_for TARGET VERSION
# Prints a PATH whose Rust builds for that target. A toolchain that lacks the target gets it from
# rustup, but where micromamba is present a second one, of that version, is kept in the user's cache.
path_for() {
    local target=$1 version=$2 path=$PATH prefix host
    prefix=${XDG_CACHE_HOME:-$HOME/.cache}/wuzi/rust-$version-$target
    if [[ -d $(rustc --print target-libdir --target "$target") ]]; then
        :
    elif command -v micromamba >/dev/null; then
        if [[ ! -e $prefix/complete ]]; then
            host=$(rustc --print host-tuple)
            # Its dependencies are a C compiler, which whoever builds Rust has already.
            micromamba create -qy -p "$prefix" -c conda-forge --no-deps \
                "rust=$version" "rust-std-$host=$version" "rust-std-$target=$version" >&2 ||
                fail "micromamba could not install Rust for $target"
            touch "$prefix/complete"
        fi
        path=$prefix/bin:$PATH
    else
        rustup target add "$target" >&2 || fail "install Rust's $target target, or micromamba"
    fi
    echo "$path"
}

# Usage: wasm_cargo FEATURE COMMAND ARGUMENTS...
# Runs cargo for WebAssembly with simd128 or with relaxed-simd.
wasm_cargo() {
    local target=wasm32-unknown-unknown path
    path=$(path_for $target 1.96.0)
    # The stack is a main thread's, which the solver's deepest lines are tested on. Reducing the
    # strength of loops keeps offsets out of their loads, which costs about 4% of the speed.
    local flags="-C target-feature=+simd128,+$1 -C link-arg=-zstack-size=8388608 -C llvm-args=-disable-lsr"
    env PATH="$path" RUSTFLAGS="$flags" cargo "$2" --locked --package wuzi-wasm --target $target \
        --target-dir "$TARGET/wasm/$1" "${@:3}"
}

# shellcheck shell=bash
# Sourced by the other scripts. Each need_* function installs what is missing and puts it on PATH.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# One version of each, so that a new lint can't fail an unchanged project.
RUST=1.96.0
TRUNK=0.21.14
BINARYEN=121
LAVAPIPE=26.2.3
# mypy checks the benchmarks against numpy's types.
LINTERS="ruff==0.17.8 mypy==2.5.0 numpy==2.4.6"
WASM=wasm32-unknown-unknown

TOOLS=${NATMAL_TOOLS:-$HOME/.cache/natmal}
mkdir -p "$TOOLS/bin"
TOOLS=$(cd "$TOOLS" && pwd)
export PATH=$TOOLS/bin:$PATH:${CARGO_HOME:-$HOME/.cargo}/bin

say() { printf '\n== %s\n' "$*" >&2; }
has() { command -v "$1" >/dev/null; }
fail() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

# within SECONDS COMMAND... (macOS has no `timeout`.)
within() {
  if has timeout; then timeout "$@"; else perl -e 'alarm shift; exec @ARGV' "$@"; fi
}

# from_conda FOLDER PACKAGE...
from_conda() {
  local folder=$TOOLS/$1
  shift
  say "Installing $* from conda-forge"
  # An interrupted installation leaves a folder that micromamba won't write to.
  rm -rf "$folder"
  micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "$@"
}

from_system() {
  has apt-get || fail "Install these with your package manager (the names are Debian's): $*"
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  if ((EUID != 0)); then
    has sudo || fail "Run as root: apt-get install $*"
    as_root=(sudo "${as_root[@]}")
  fi
  say "Installing $* with apt-get"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -qq --no-install-recommends "$@"
}

has_rustup_rust() {
  local root
  root=$(RUSTUP_AUTO_INSTALL=0 rustup run "$RUST" rustc --print sysroot 2>/dev/null) &&
    [[ -d $root/lib/rustlib/$WASM && -d $root/lib/rustlib/src && -x $root/bin/cargo-clippy && -x $root/bin/rustfmt ]]
}

install_rustup_rust() {
  # Behind some proxies rustup hangs. Give up on it sooner where there is another way.
  local seconds=900
  if has micromamba; then seconds=90; fi
  say "Installing Rust $RUST with rustup"
  within "$seconds" rustup toolchain install "$RUST" --no-self-update --profile minimal \
    --target "$WASM" --component clippy,rustfmt,rust-src
}

need_rust() {
  local conda=$TOOLS/rust
  has cc || from_system build-essential
  if [[ $("$conda/bin/rustc" --version 2>/dev/null) != "rustc $RUST "* ]]; then
    if has rustup && { has_rustup_rust || install_rustup_rust; }; then
      export RUSTUP_TOOLCHAIN=$RUST
      PATH=$(dirname "$(rustup which cargo)"):$PATH
      return
    fi
    has micromamba || fail "Rust $RUST with the $WASM target is needed. Install rustup or," \
      "where rustup can't download, micromamba; then run this again."
    from_conda rust "rust=$RUST" "rust-std-$WASM=$RUST" "rust-src=$RUST"
  fi
  # cargo prefers rustup's proxies for its subcommands, so they must lead to the same toolchain.
  export RUSTUP_TOOLCHAIN=$conda PATH=$conda/bin:$PATH
}

need_trunk() {
  if [[ $(trunk --version 2>/dev/null) != "trunk $TRUNK" ]]; then
    if has micromamba; then
      from_conda trunk "trunk=$TRUNK" "binaryen=$BINARYEN"
      ln -sf "$TOOLS/trunk/bin/trunk" "$TOOLS/trunk/bin/wasm-opt" "$TOOLS/bin"
    else
      say "Building trunk $TRUNK"
      cargo install --locked --debug --root "$TOOLS" trunk --version "$TRUNK"
    fi
  fi
  # Without a wasm-opt, trunk downloads one.
  if has wasm-opt; then export TRUNK_OFFLINE=true; fi
}

# The tool must be of exactly the library's version.
need_wasm_bindgen() {
  local version
  version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/.*"\(.*\)"/\1/p;}' Cargo.lock)
  if [[ $(wasm-bindgen --version 2>/dev/null) != "wasm-bindgen $version" ]]; then
    say "Building wasm-bindgen $version"
    cargo install --locked --debug --no-default-features --root "$TOOLS" wasm-bindgen-cli --version "$version"
  fi
}

need_page_tools() {
  need_rust
  need_trunk
  need_wasm_bindgen
  # The standard library is built with the page, for size and without panic messages. Cargo calls this
  # unstable, which the pinned toolchain makes harmless. A plain `trunk build` keeps the messages.
  export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std,panic_abort CARGO_UNSTABLE_BUILD_STD_FEATURES=
  export CARGO_UNSTABLE_PANIC_IMMEDIATE_ABORT=true CARGO_PROFILE_PAGE_PANIC=immediate-abort
  # Offline, trunk doesn't let cargo download either.
  cargo fetch --locked
  cargo fetch --locked --target "$WASM"
}

need_browser() {
  has chromium || has chromium-browser || has google-chrome || from_system chromium
  has firefox-esr || has firefox || from_system firefox-esr
  if [[ $OSTYPE == linux* && -z $(fc-list :lang=ko 2>/dev/null) ]]; then
    from_system fontconfig fonts-nanum
  fi
}

need_node_packages() {
  PATH=$TOOLS/node/bin:$PATH
  if ! has npm || ! node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)'; then
    has micromamba || fail "Install Node.js 20 or later, or micromamba; then run this again."
    from_conda node nodejs=22
  fi
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund
}

need_linters() {
  local folder=$TOOLS/linters
  has shellcheck || from_system shellcheck
  if [[ $(cat "$folder/installed" 2>/dev/null) != "$LINTERS" ]]; then
    python3 -c 'import ensurepip' 2>/dev/null || from_system python3-venv
    say "Installing $LINTERS"
    python3 -m venv --clear "$folder"
    xargs "$folder/bin/pip" install --quiet <<<"$LINTERS"
    echo "$LINTERS" >"$folder/installed"
  fi
  ln -sf "$folder/bin/ruff" "$folder/bin/mypy" "$TOOLS/bin"
}

# Lavapipe runs the GPU tests on Linux machines that have no GPU. Elsewhere they use the real one.
need_lavapipe() {
  [[ $OSTYPE == linux* ]] || return 0
  local driver
  driver=vulkan/icd.d/lvp_icd.$(uname -m).json
  [[ $(PATH=$PATH:/sbin ldconfig -p) == *libvulkan.so.1* ]] || from_system libvulkan1
  if [[ ! -f $TOOLS/lavapipe/share/$driver ]] && has micromamba; then
    from_conda lavapipe "mesa-lavapipe=$LAVAPIPE"
  fi
  if [[ -f $TOOLS/lavapipe/share/$driver ]]; then
    export VK_ICD_FILENAMES=$TOOLS/lavapipe/share/$driver
  else
    compgen -G '/usr/share/vulkan/icd.d/lvp_icd*' >/dev/null || from_system mesa-vulkan-drivers
  fi
}

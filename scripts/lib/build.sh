# shellcheck shell=bash
# Building, for the scripts that do it first. All that this prints goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck source=scripts/lib/packages.sh
source "$root/scripts/lib/packages.sh"

# The C library dates a distribution, and so its compiler, CMake and Highway. Debian 12 has 2.36.
glibc=$(getconf GNU_LIBC_VERSION 2>/dev/null) || true
if [[ ! $glibc =~ ^glibc\ 2\.([0-9]+) ]] || ((BASH_REMATCH[1] < 36)); then
  echo "gridlaw builds on Debian 12, Ubuntu 24.04 and later: on Ubuntu 22.04 install a release," \
    "on Windows use WSL, and on macOS use a Linux virtual machine." >&2
  exit 3
fi

# Makes other scripts wait, until unlock, before they install or build.
lock() {
  mkdir -p "$root/build"
  exec 9>"$root/build/lock"
  if command -v flock >/dev/null && ! flock -n 9; then
    echo "gridlaw: waiting for another build" >&2
    flock 9
  fi
}

unlock() { exec 9>&-; }

# configure PRESET [-DOPTION=VALUE...]
configure() {
  if ! cmake -S "$root" --log-level=WARNING --preset "$@" >/dev/null </dev/null; then
    echo "gridlaw: CMake failed; scripts/lib/packages.sh lists what Debian would need" >&2
    exit 3
  fi
}

# build PRESET [TARGET...]: silent if there is nothing to do, and brief where no one is watching.
build() {
  local folder=$root/build/$1 log
  shift
  [[ $(ninja -C "$folder" -n "$@" 2>&1) != *"no work to do"* ]] || return 0
  local ninja=(ninja -C "$folder" -k 0 -j "$(getconf _NPROCESSORS_ONLN)" "$@")
  if [[ -t 2 ]]; then
    "${ninja[@]}" >&2 </dev/null && return 0
  else
    [[ -e $folder/.ninja_log ]] || echo "gridlaw: building in $folder, for a minute or two" >&2
    log=$("${ninja[@]}" 2>&1 </dev/null) && return 0
    grep -v '^\[[0-9]*/[0-9]*\]' <<<"$log" >&2
  fi
  echo "gridlaw: the build failed" >&2
  exit 3
}

# build_command PROGRAM ARGUMENT...: builds what that command runs, and installs what it needs.
build_command() {
  local program=$1
  shift
  needs_of "$@"
  needed=("${command_packages[@]}" "${needed[@]}")
  if $fuzzes && $interprets; then
    needed+=(libclang-rt-19-dev)
  elif $fuzzes; then
    needed+=("${fuzz_packages[@]}")
  fi
  require_packages "${needed[@]}"
  if $plays_page; then require_modules "$root/adapters/page"; fi
  [[ -f $root/build/release/build.ninja ]] || configure release -DBUILD_TESTING=OFF
  build release "$program"
  $fuzzes || return 0

  # libFuzzer may have been installed since the build was configured.
  grep -q fuzz-processes "$root/build/release/build.ninja" || configure release
  build release fuzz-processes
  if [[ " ${needed[*]} " == *" nodejs:"* ]]; then
    require_packages npm:npm
    require_modules "$root/adapters/probes"
  fi
  if ! $interprets; then
    [[ -f $root/build/fuzz/build.ninja ]] || configure fuzz
    build fuzz fuzz-targets
  fi
}

# shellcheck shell=bash
# The Debian packages that each job needs, and how the missing ones get installed.
# PACKAGE:COMMAND is satisfied by that command from any source.

# shellcheck disable=SC2034  # The scripts that source this file use the lists.
{
  command_packages=(cmake:cmake ninja-build:ninja g++:g++ libcli11-dev libfmt-dev libhwy-dev
    libmuparser-dev libpcre2-dev libpugixml-dev nlohmann-json3-dev rapidjson-dev)
  page_packages=(nodejs:node npm:npm chromium-headless-shell:chromium-headless-shell)
  fuzz_packages=(clang-19:clang++-19 libclang-rt-19-dev llvm-19:llvm-symbolizer-19)
  bench_packages=(libbenchmark-dev librapidcheck-dev python3:python3)
  test_packages=(libgtest-dev libgmock-dev librapidcheck-dev libz3-dev pkg-config:pkg-config git:git
    dpkg-dev:dpkg-shlibdeps file:file python3:python3 python3-jsonschema python3-pip:pip3
    nodejs:node npm:npm esbuild:esbuild default-jdk-headless:javac rustc:rustc chromium:chromium
    patchelf:patchelf "${page_packages[@]}")
  release_packages=(dpkg-dev:dpkg-shlibdeps file:file nodejs:node npm:npm patchelf:patchelf
    python3-pip:pip3 python3-wheel)
  lint_packages=(clang-format-19:clang-format-19 clang-tidy-22:clang-tidy-22 shellcheck:shellcheck
    flake8 mypy checkstyle:checkstyle rustfmt:rustfmt rust-clippy:clippy-driver)
}

is_page() { [[ $1 == http://* || ${1%%\?*} == [!-]*.htm?(l) || -f $1/index.html ]]; }

# needs_of ARGUMENT...: sets `needed` to the packages that `gridlaw ARGUMENT...` needs once it is
# built, `fuzzes` to whether it runs a fuzzer, `interprets` to whether its engine is a script or a
# page, and `plays_page` to whether it runs a browser.
# shellcheck disable=SC2034
needs_of() {
  local argument flag=
  needed=() fuzzes=false interprets=false plays_page=false
  for argument in "${@:2}"; do
    if [[ $flag != --@(html|out|cwd) ]] && is_page "${argument#--engine=}"; then
      needed+=("${page_packages[@]}")
      plays_page=true
    fi
    flag=$argument
    case $argument in
      --show) needed+=(chromium:chromium) ;;
      *.py) needed+=(python3:python3) ;;
      *.js | *.mjs | *.cjs) needed+=(nodejs:node) ;;
      *.ts | *.mts | *.tsx) needed+=(nodejs:node esbuild:esbuild) ;;
      --hosts | --hosts=*) needed+=(parallel:parallel openssh-client:ssh) ;;
    esac
  done
  if [[ " ${needed[*]} " == *" "@(nodejs|python3):* ]]; then interprets=true; fi
  if [[ ${1-} == fuzz && " $* " != *" --help "* ]]; then
    fuzzes=true
    $interprets || needed+=(llvm-19:llvm-symbolizer-19)
  fi
}

is_installed() {
  if [[ $1 == *:* ]]; then
    PATH=$PATH:$HOME/.cargo/bin command -v "${1#*:}" >/dev/null
  elif command -v dpkg-query >/dev/null; then
    dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null | grep -x installed >/dev/null
  fi # Elsewhere it is CMake that finds a library, or names it as missing.
}

# Installs those of the packages that are missing, or says which they are and exits with 3.
require_packages() {
  local entry missing=() as_root=()
  for entry in "$@"; do
    is_installed "$entry" || [[ " ${missing[*]} " == *" ${entry%%:*} "* ]] ||
      missing+=("${entry%%:*}")
  done
  ((${#missing[@]} > 0)) || return 0

  ((EUID == 0)) || as_root=(sudo)
  if command -v apt-get >/dev/null && { ((EUID == 0)) || command -v sudo >/dev/null; }; then
    echo "gridlaw: installing ${missing[*]}" >&2
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive
      apt-get -qq -o DPkg::Lock::Timeout=600)
    # One source that cannot be reached need not be one that has these packages.
    "${apt[@]}" update >&2 </dev/null || true
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null </dev/null && return 0
  fi
  echo "gridlaw: please install these Debian packages, or their like: ${missing[*]}" >&2
  exit 3
}

# require_modules FOLDER: installs the npm packages that the folder's lock file names.
require_modules() {
  [[ ! $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] || return 0
  echo "gridlaw: installing npm packages in $1" >&2
  npm ci --prefix "$1" --no-audit --no-fund >&2 </dev/null || exit 3
}

# require_conda NAME PACKAGE...: for what Debian lacks. Installs conda-forge's packages into an
# environment of that name, which every checkout shares, and activates it in this shell as
# $CONDA_PREFIX. If it cannot, it says what is missing and returns 3.
require_conda() {
  local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/gridlaw/conda/$1 client hook
  shift
  if [[ $(cat "$prefix/wanted" 2>/dev/null) != "$*" ]]; then
    if ! client=$(type -P micromamba || type -P mamba || type -P conda); then
      echo "gridlaw: please install micromamba, mamba or conda, for conda-forge's $*" >&2
      return 3
    fi
    echo "gridlaw: installing conda-forge's $*" >&2
    "$client" create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge \
      "$@" >&2 </dev/null || return 3
    echo "$*" >"$prefix/wanted"
  fi
  export CONDA_PREFIX=$prefix PATH=$prefix/bin:$PATH
  local - # The packages' hooks are not written for `set -eu`.
  set +eu
  for hook in "$prefix"/etc/conda/activate.d/*.sh; do
    # shellcheck source=/dev/null
    if [[ -f $hook ]]; then source "$hook" >&2; fi
  done
  return 0
}

# shellcheck shell=bash
# install_portable BUILD PREFIX [FOLDER]: installs the command, its data and any fuzzers, with every
# library that they load but the C library. Those in FOLDER are preferred to the system's.
install_portable() {
  local component programs program libraries=$2/lib/gridlaw
  for component in command fuzzers; do
    cmake --install "$1" --prefix "$2" --component "$component" --strip >/dev/null
  done
  mapfile -t programs < <(find "$2/bin" "$2/libexec" -type f 2>/dev/null)
  mkdir -p "$libraries"
  LD_LIBRARY_PATH=${3-} ldd "${programs[@]}" |
    sed -En '/^\s*lib(c|m|dl|pthread|resolv|rt)\.so/d; s/.* => (.*) \(0x.*/\1/p' |
    sort -u | xargs -d '\n' install --strip -m 644 -t "$libraries"
  for program in "${programs[@]}"; do
    # Unlike a RUNPATH, an RPATH holds for the libraries' own libraries too.
    patchelf --force-rpath --set-rpath \
      "\$ORIGIN/$(realpath --relative-to "$(dirname "$program")" "$libraries")" "$program"
  done
}

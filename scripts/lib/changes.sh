# shellcheck shell=bash
# What a change touches, so that CI need not check the rest again. GRIDLAW_BASE names the commit
# that the change starts from. Without it everything is checked. Run these from the root.

# The files that match the patterns, new ones included. What a release wrote is kept as it was.
all_files() {
  git -c core.quotePath=false ls-files --cached --others --exclude-standard -- "$@" \
    ':!corpus/releases' | while IFS= read -r file; do if [[ -f $file ]]; then echo "$file"; fi; done
}

# The files that match the patterns and differ from the base. Fails if no base is known.
changed_files() {
  git cat-file -e "${GRIDLAW_BASE:-unknown}^{commit}" 2>/dev/null || return 1
  git -c core.quotePath=false diff --name-only --no-renames "$GRIDLAW_BASE" -- "$@"
  git -c core.quotePath=false ls-files --others --exclude-standard -- "$@"
}

# The C and C++ sources that the change can affect. A header or a setting affects them all.
affected_sources() {
  local shared
  if shared=$(changed_files '*.h' '*.hpp' '*.inl' '*CMake*' cmake '*.clang-tidy' scripts) &&
    [[ -z $shared ]]; then
    all_files '*.c' '*.cpp' | grep -Fxf <(changed_files) || true
  else
    all_files '*.c' '*.cpp'
  fi
}

# units_of BUILD: for the sources on standard input, what that build compiles, each unit once.
units_of() {
  local source
  while IFS= read -r source; do
    grep -rlF "// NOLINT $source" "$1/units" || echo "$source"
  done | sort -u
}

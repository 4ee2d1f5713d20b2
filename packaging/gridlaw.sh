#!/bin/sh
# The npm package's command. Reports name it by this path, since npx does not leave it on PATH.
GRIDLAW_PROGRAM=$0 exec "$(dirname "$(readlink -f "$0")")/native/bin/gridlaw" "$@"

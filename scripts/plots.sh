#!/bin/sh
# Writes the report of a run again.
# Usage: plots.sh PROGRAM [RUN]     default: the newest run under results/
set -eu
. scripts/common.sh

newest=$(find results -path results/reference -prune -o -name environment.csv -printf '%T@ %h\n' \
    2>/dev/null | sort -n | tail -n 1 | cut -d ' ' -f 2-)
run=${2:-$newest}
[ -n "$run" ] || die "there is no run under results/. Run: make bench, or name one: make plots RUN=DIR"
exec "$1" report -- "$run"

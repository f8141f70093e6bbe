#!/usr/bin/env bash
# Turns readings from 0 to 100, one a line, into drops: SENSOR | sensor.sh LINK
set -euo pipefail

# The shell's own read and printf hold no line back, as sed and some awks do in a pipe.
while read -r reading; do
  reading=${reading%%[.$'\r']*}
  [[ $reading =~ ^[0-9]{1,3}$ ]] || continue
  printf '{"op": "drop", "x": 40, "y": 30, "radius": 10, "strength": %d}\n' $((-80 * 10#$reading))
done | tarn send "$1" -

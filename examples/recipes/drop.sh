#!/usr/bin/env bash
# One drop, with curl: TARN_TOKEN=TOKEN drop.sh http://HOST:PORT WORLD
set -euo pipefail

# On the command line, other users of this machine could read the token.
curl --silent --show-error --fail-with-body "$1/api/worlds/$2/commands" \
  --header @<(echo "Authorization: Bearer $TARN_TOKEN") \
  --json '{"op": "drop", "x": 40, "y": 30, "radius": 10, "strength": -2048}'

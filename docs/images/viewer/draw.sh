#!/usr/bin/env bash
# Makes the viewer's pictures in this folder again. Set WITS_VIEWER to use a viewer that is already built.
set -euo pipefail
cd "$(dirname "$0")"

draw() {
    local name="$1"
    shift
    # shellcheck disable=SC2086 # The default is several words.
    ${WITS_VIEWER:-cargo run --release -p wits-viewer --} "$@" --screenshot "$name.png"
}

draw siege siege --seed 4 --tick 2045 --select 'leader 2' --look-at -28,2,10 --view -62,24,46
draw night siege --seed 4 --tick 1560 --night --no-panels --look-at -30,3,10 --view -60,17,36 --size 1440x720
draw utility siege --seed 4 --tick 12500 --select commander --layers influence,paths --look-at 4,0,4 --view -30,50,175
draw layers keep --tick 830 --select guard --layers navmesh,paths,sight --look-at 2,0,-6 --view 20,52,52
draw tactics tactics --play --seed 1 --tick 1300 --size 1440x860
draw duel duel --seed 2 --set enemy=axe_knight --set player=sword_knight --tick 174 --play --no-panels --size 1200x680
draw dodge duel --seed 6 --set player=sword_knight --tick 1948 --select player --tab query --layers queries --view 20,58,15 --size 1280x720
draw dogfight dogfight --seed 3 --tick 420 --layers steering --size 1440x810
draw sea sea --seed 1 --tick 7500 --select 'skeleton galleon 1' --layers decks,director --view 20,42,110 --size 1440x810

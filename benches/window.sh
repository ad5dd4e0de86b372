#!/usr/bin/env bash
# Times the real window's frames while xdotool works it. Needs Xvfb, xdotool, Python 3 and a Vulkan driver.
# Usage: benches/window.sh [BINARY]      (target/release/legwork by default)
set -euo pipefail
binary=${1:-target/release/legwork}
work=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null; rm -r "$work"' EXIT

Xvfb -displayfd 1 -screen 0 1400x900x24 -noreset >"$work/display" 2>/dev/null &
until [ -s "$work/display" ]; do sleep 0.1; done
export DISPLAY=:$(cat "$work/display") XDG_DATA_HOME=$work XDG_RUNTIME_DIR=$work
unset WAYLAND_DISPLAY

cpu_ticks() { awk '{ print $14 + $15 }' "/proc/$game/stat"; }

# phase NAME SECONDS [XDOTOOL ARGUMENTS...]: does something, and sums up the frames of the next seconds.
phase() {
  local name=$1 seconds=$2 first ticks
  shift 2
  [ $# = 0 ] || xdotool "$@"
  first=$(wc -l <"$work/frames") ticks=$(cpu_ticks)
  sleep "$seconds"
  # The first frame after a pause includes the pause.
  tail -n +$((first + 2)) "$work/frames" | awk -F, -v name="$name" -v cpu=$((($(cpu_ticks) - ticks) / seconds)) \
    -v memory="$(awk '/VmHWM/ { print int($2 / 1024) }' "/proc/$game/status")" '
    { frame += $1; systems += $2; if ($1 > worst) worst = $1; if ($2 > worst_systems) worst_systems = $2; late += $1 > 50 }
    END { n = NR ? NR : 1
          printf "%-26s %6d %6.2f %8.1f %6.1f %7d %8.1f %6.1f %4d%% %7d\n", name, NR, frame / 1000, frame / n, worst, late,
            systems / n, worst_systems, cpu, memory }'
}

maze() { echo "--size $1x$1 --density 0.25 --seed 1 --solvable --start 1,1 --goal $(($1 - 2)),$(($1 - 2))"; }

# open SIDE [OPTIONS...]: opens the window on a maze from corner to corner, and times its first frame.
open() {
  local side=$1 began
  shift
  : >"$work/frames"
  # The game would keep the last run's speed.
  rm -rf "$work/legwork"
  began=$(date +%s%N)
  "$binary" play --frame-times $(maze "$side") "$@" >"$work/frames" &
  game=$!
  until [ "$(wc -l <"$work/frames")" -ge 3 ]; do kill -0 "$game" && sleep 0.01; done
  echo "${side}x$side${*:+ $*}: first frame after $((($(date +%s%N) - began) / 1000000)) ms"
}

focus() { xdotool search --sync --onlyvisible --name '^Legwork' windowmove 0 0 windowfocus sleep "$1"; }

close() {
  kill "$game"
  wait "$game" || true
}

printf '%-26s %6s %6s %8s %6s %7s %8s %6s %5s %7s\n' "" frames "busy s" "frame ms" worst "over 50" systems worst CPU "peak MB"
for side in 30 1024; do
  open $side
  phase "  spawning" 2
  focus 0
  phase "  normal speed" 4
  if [ $side = 1024 ]; then
    phase "  top speed" 8 key --repeat 14 Up
    phase "  skip to the end" 12 key e
    phase "  scrub back" 4 mousemove 660 688 sleep 0.2 mousedown 1 mouseup 1
    phase "  restart" 2 key space key r
    phase "  next maze" 3 key shift+n
    xdotool key space sleep 3
    phase "  paused" 4
  fi
  close
done

# The editor draws until its counters are up to date, so "busy" is how long they take.
for side in 30 256 1024; do
  open $side --mode edit
  focus 0
  xdotool mousemove 600 330 sleep $((side / 128 + 2))
  phase "  a stroke" $((side / 128 + 2)) mousedown 1 mouseup 1
  close
done

for side in 30 300; do
  "$binary" solve $(maze $side) --print-input 2>/dev/null | python3 "$(dirname "$0")/../tests/data/students/search.py" bfs >"$work/trace"
  open $side --algo dfs --as bfs --replay "$work/trace"
  focus 1
  phase "  a trace, to the end" 4 key e
  close
done

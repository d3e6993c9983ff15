# shellcheck shell=bash
# Runs commands side by side. Their output is passed on as it comes, and kept in .tools/lanes. Call stop_lanes on exit.

lane_names=()
lane_pids=()

# lane NAME COMMAND... starts the command in a process group of its own, so that stop_lanes reaches all that it starts.
lane() {
  mkdir -p .tools/lanes
  set -m
  ("${@:2}" 2>&1 | tee ".tools/lanes/$1.log") </dev/null &
  set +m
  lane_names+=("$1")
  lane_pids+=($!)
}

stop_lanes() {
  ((${#lane_pids[@]} == 0)) || kill -- "${lane_pids[@]/#/-}" 2>/dev/null || true
}

# await_lanes NAME... waits for these lanes. If any failed, it repeats the end of their output, and fails.
await_lanes() {
  local i failed=()
  for i in "${!lane_pids[@]}"; do
    if [[ " $* " == *" ${lane_names[i]} "* ]]; then
      wait "${lane_pids[i]}" || failed+=("${lane_names[i]}")
      unset 'lane_names[i]' 'lane_pids[i]'
    fi
  done
  for i in ${failed[@]+"${failed[@]}"}; do
    printf '\n== The %s lane failed. The end of .tools/lanes/%s.log:\n' "$i" "$i"
    tail -n 60 ".tools/lanes/$i.log" 2>/dev/null || true
  done
  echo "== After $SECONDS s, these lanes have ended: $*"
  ((${#failed[@]} == 0))
}

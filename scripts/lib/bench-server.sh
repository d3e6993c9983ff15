# shellcheck shell=bash disable=SC2034,SC2154 # scripts/bench sets "work" and reads what is set here.
# Starts and stops the one server that scripts/bench measures at a time.

podium=$PWD/cli/target/podium/bin/podium
measured=$podium
base=fda6d46
java=${JAVA_HOME:+$JAVA_HOME/bin/}java
server=''
built=false

fail() {
  echo "bench: $1" >&2
  exit 1
}

# start [SETTING...] runs Podium on the data that is there, and sets server, url and ready_seconds.
start() {
  local began_millis
  began_millis=$(date +%s%3N)
  : >"$work/output"
  "$measured" run --port 0 --data "$work/data" --podium.ingest.max-age=31d "$@" >"$work/output" 2>&1 &
  server=$!
  until url=$(grep -o -m 1 'ready at http://[0-9.:]*' "$work/output"); do
    kill -0 "$server" 2>/dev/null || fail "Podium did not start: $(tail -n 3 "$work/output")"
    sleep 0.1
  done
  url=${url#ready at }
  ready_seconds=$(ratio $(($(date +%s%3N) - began_millis)) 1000)
}

# Has "start" run the base commit, by default release 0.1.0, which is built once from git's history.
use_release() {
  local release=$PWD/.tools/podium-$base
  if [[ ! -x $release/podium ]]; then
    mkdir -p "$release"
    git archive "$base" | tar -x -C "$release" || fail "Commit $base is not in this clone. Run: git fetch --unshallow"
  fi
  "$release/podium" --version >/dev/null
  measured=$release/cli/target/podium/bin/podium
}

start_afresh() {
  stop
  rm -rf "$work/data"
  # Only once, so that an edit during a comparison changes neither side.
  [[ $built == true ]] || ./podium --version >/dev/null
  built=true
  start "$@"
}

stop() {
  if [[ -n $server ]]; then
    kill "$server" 2>/dev/null || true
    wait "$server" || true
    server=''
  fi
}

# start_nginx PORT serves the work folder, tuned for one small file, and answers posts with 202.
start_nginx() {
  local kind
  chmod a+rx "$work"
  chmod a+r "$work/top.json"
  cat >"$work/nginx.conf" <<END
daemon off;
worker_processes auto;
pid $work/nginx.pid;
events { worker_connections 2048; }
http {
  $(for kind in client_body proxy fastcgi uwsgi scgi; do echo "${kind}_temp_path $work/nginx-temp;"; done)
  access_log off;
  keepalive_requests 100000000;
  open_file_cache max=10;
  default_type application/json;
  server {
    listen 127.0.0.1:$1;
    location = /top.json { root $work; }
    location = /v1/views { return 202; }
    location / { return 404; }
  }
}
END
  nginx -e "$work/nginx.log" -c "$work/nginx.conf" &
  server=$!
  curl --silent --fail --retry 10 --retry-connrefused --output /dev/null "http://127.0.0.1:$1/top.json" ||
    fail "nginx did not start: $(tail -n 3 "$work/nginx.log")"
}

# memory FIELD prints a line of the server's /proc status in MiB.
memory() {
  awk -v field="$1:" '$1 == field { printf "%.0f", $2 / 1024 }' "/proc/$server/status"
}

cpu_seconds() {
  awk -v ticks="$(getconf CLK_TCK)" '{ printf "%.1f", ($14 + $15) / ticks }' "/proc/$server/stat"
}

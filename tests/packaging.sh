#!/usr/bin/env bash
# From an empty folder, each of these must run the demo, start a crew, serve a seat, post to a local
# channel, read a hand-edited house.toml and write a case file: a wheel, an install from a git URL,
# and the wheel on the lowest versions that we allow. This needs tmux, git and the package index,
# so CI runs it after `make test`.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
tmux=(tmux -u -S "$scratch/socket" -f /dev/null)
trap '"${tmux[@]}" kill-server 2>/dev/null || true; rm -rf "$scratch"' EXIT
export XDG_DATA_HOME="$scratch/data" XDG_CONFIG_HOME="$scratch/config" LANG=C.UTF-8
export PIP_DISABLE_PIP_VERSION_CHECK=1

mkdir "$scratch/empty"
cd "$scratch/empty"
python3 -m venv "$scratch/venv"
pip="$scratch/venv/bin/pip"
technoir="$scratch/venv/bin/technoir"
"$pip" wheel --quiet --no-deps --wheel-dir "$scratch" "$root"

# Wait for a tmux session to show a pattern, and print what fits it.
await() {
  for _ in $(seq 150); do
    "${tmux[@]}" capture-pane -p -J -t "=$1:" | grep -m1 -oE "$2" && return
    sleep 0.2
  done
  echo "The session $1 never showed: $2" >&2
  return 1
}

step() {
  PYTHONPATH="$root" python3 -m tests.installed "$@"
}

# An inline table over several lines, with a last comma, is TOML 1.1.
edit_house() {
  cat >"$XDG_DATA_HOME/technoir/campaigns/$1/house.toml" <<'TOML'
gear = [
  {
    name = "Eel spear",  # ours
    tags = ["barbed", "long"],
  },
]
TOML
}

check() {
  local name=$1 night=$1-shortfall
  shift
  "$pip" uninstall --quiet --yes technoir-tui 2>/dev/null
  "$pip" install --quiet "$@"
  for city in port-ashen santa-espera shortfall; do
    "$technoir" new "$name-$city" --city "$city" --crew 4 >/dev/null
  done
  "${tmux[@]}" new-session -d -s "$name" -x 80 -y 24 "$technoir demo"
  await "$name" "crew to act" >/dev/null
  "${tmux[@]}" new-session -d -s "$name-server" -x 200 "$technoir serve $night --port 0"
  step seat "$(await "$name-server" "http://127.0.0.1:[0-9]+/[^/]+/")"
  step channel "$technoir" "$night"
  edit_house "$night"
  printf 'pc Kit\nbuy kit eel\n' | "$technoir" run "$night" >"$scratch/bought"
  grep -q "Eel spear (barbed, long)" "$scratch/bought"
  "$technoir" export "$night" --format html -o "$scratch/$name.html" >/dev/null
  grep -q Kit "$scratch/$name.html"
  grep -q "<svg" "$scratch/$name.html"
  "${tmux[@]}" kill-session -t "=$name-server"
  echo "$name: the demo, a crew, a seat, a channel, house.toml and a case file all work."
}

wheel=$(echo "$scratch"/technoir_tui-*.whl)
check wheel "$wheel"
check git "git+file://$root"
step lowest >"$scratch/lowest.txt"
check lowest "$wheel" --requirement "$scratch/lowest.txt"

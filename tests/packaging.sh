#!/usr/bin/env bash
# A wheel, and an install from a git URL, must each run the demo, find the cities, serve a seat and
# write a case file, from an empty folder. This needs tmux, git and the package index, so CI runs it
# after `make test`.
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

fetch_seat() {
  python3 - "$1" <<'PYTHON'
import re, sys, urllib.parse, urllib.request

link, fetch = sys.argv[1], urllib.request.build_opener(urllib.request.ProxyHandler({})).open
page = fetch(link, timeout=30).read().decode()
assert "Training" in page, page
assets = re.findall(r'"(\.\./static/.+?)"', page)
assert assets, page
for path in [*assets, "table", "me", "case", "log", "map.svg"]:
    assert fetch(urllib.parse.urljoin(link, path), timeout=30).read(), path
PYTHON
}

check() {
  "$pip" uninstall --quiet --yes technoir-tui 2>/dev/null
  "$pip" install --quiet "$2"
  for city in port-ashen santa-espera shortfall; do
    "$technoir" new "$1-$city" --city "$city" >/dev/null
  done
  printf 'seed\npc Kit\n' | "$technoir" run "$1-shortfall" >/dev/null
  "${tmux[@]}" new-session -d -s "$1" -x 80 -y 24 "$technoir demo"
  await "$1" "crew to act" >/dev/null
  "${tmux[@]}" new-session -d -s "$1-server" "$technoir serve $1-shortfall --port 0"
  link=$(await "$1-server" "http://127.0.0.1:[0-9]+/[^/]+/")
  fetch_seat "$link"
  "$technoir" export "$1-shortfall" --format html -o "$scratch/$1.html" >/dev/null
  grep -q Kit "$scratch/$1.html"
  grep -q "<svg" "$scratch/$1.html"
  echo "Installed from $1, it runs the demo, serves a seat and writes a case file."
}

check wheel "$scratch"/technoir_tui-*.whl
check git "git+file://$root"

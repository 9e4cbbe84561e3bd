#!/usr/bin/env bash
# A wheel, and an install from a git URL, must each run the demo and find the cities from an
# empty folder. This needs tmux, git and the package index, so CI runs it after `make test`.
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

check() {
  "$pip" uninstall --quiet --yes technoir-tui 2>/dev/null
  "$pip" install --quiet "$2"
  for city in port-ashen santa-espera shortfall; do
    "$technoir" new "$1-$city" --city "$city" >/dev/null
  done
  echo seed | "$technoir" run "$1-shortfall" >/dev/null
  "${tmux[@]}" new-session -d -s "$1" -x 80 -y 24 "$technoir demo"
  for _ in $(seq 150); do
    if [[ $("${tmux[@]}" capture-pane -p -t "$1") == *"crew to act"* ]]; then
      echo "Installed from $1, it runs the demo and finds the cities."
      return
    fi
    sleep 0.2
  done
  echo "Installed from $1, the demo did not start." >&2
  exit 1
}

check wheel "$scratch"/technoir_tui-*.whl
check git "git+file://$root"

"""Freeze what a release does with its script. Run it once, on that release's own source:

    PYTHONPATH=RELEASE/src:. python tests/releases/record.py

It writes results.jsonl and surface.json beside the script. The imports are those of 1.1.0.
"""

import json
import random
import tempfile
from pathlib import Path

import jsonpatch

import technoir_tui
from technoir_tui import Table, cli
from technoir_tui.ui.reference import all_keys
from tests.support import run_line, script_lines

FOLDER = Path(__file__).parent / technoir_tui.__version__


def results(lines, folder):
    """For each line, how it changed `show --json`, for the GM and for the players."""
    table, before = Table.create(folder / "game", "port-ashen", rng=random.Random(1)), {}
    for line in lines:
        run_line(table, line)
        after = {"gm": table.show(), "players": table.show(players=True)}
        yield {"line": line, "change": jsonpatch.make_patch(before, after).patch}
        before = after


def surface():
    """What a user's scripts and config file can name."""
    return {
        "shell": {
            name: sorted(word for each in made.params for word in each.opts + each.secondary_opts)
            for name, made in cli.technoir.commands.items()
        },
        "key ids": sorted({key.id for keys in all_keys().values() for key in keys}),
    }


def main():
    lines = script_lines((FOLDER / "script.txt").read_text(encoding="utf-8"))
    with tempfile.TemporaryDirectory() as folder:
        rows = [json.dumps(each, ensure_ascii=False) for each in results(lines, Path(folder))]
    (FOLDER / "results.jsonl").write_text("\n".join(rows) + "\n", encoding="utf-8")
    parts = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in surface().items())
    (FOLDER / "surface.json").write_text("{\n" + ",\n".join(parts) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()

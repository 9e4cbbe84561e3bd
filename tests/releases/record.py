"""Freeze what a release does with its script. Run it once, on that release's own source:

    PYTHONPATH=RELEASE/src python tests/releases/record.py

It writes results.jsonl and surface.json beside the script. The imports are those of 1.0.0.
"""

import json
import random
import tempfile
from pathlib import Path

import jsonpatch
from technoir_tui.commands.registry import BY_NAME, COMMANDS
from technoir_tui.ui.keymap import all_keys
from technoir_tui.ui.terminal import key_names

import technoir_tui
from technoir_tui import Table, cli
from technoir_tui.commands import parser

FOLDER = Path(__file__).parent / technoir_tui.__version__


def unused(lines):
    """The commands, short forms and parameters that no line uses."""
    wanted = {*BY_NAME, *(f"{c.name} {p.key}" for c in COMMANDS.values() for p in c.params)}
    for line in lines:
        parsed, words = parser.parse(line), line.replace(":", " ").removeprefix("! ").split()
        wanted -= {words[0], " ".join(words[:2])}
        wanted -= {f"{parsed.command.name} {key}" for key in parsed.typed}
    return sorted(wanted)


def results(lines, folder):
    """For each line, how it changed `show --json`, for the GM and for the players."""
    table, before = Table.create(folder / "game", "port-ashen", rng=random.Random(1)), {}
    for line in lines:
        table.run(line)
        after = {"gm": table.show(), "players": table.show(players=True)}
        yield {"line": line, "change": jsonpatch.make_patch(before, after).patch}
        before = after


def surface():
    """What a user's scripts and config file can name."""
    keys = {sent: names[0] for sent, names in key_names(None).items() if len(names) == 1}
    return {
        "shell": {
            name: sorted(word for each in made.params for word in each.opts + each.secondary_opts)
            for name, made in cli.technoir.commands.items()
        },
        "key ids": sorted({key.id for keys in all_keys().values() for key in keys}),
        "key names": sorted(name for name in set(keys.values()) if not name.startswith("<")),
    }


def main():
    script = (FOLDER / "script.txt").read_text(encoding="utf-8").splitlines()
    lines = [line for line in script if line and not line.startswith("#")]
    with tempfile.TemporaryDirectory() as folder:
        rows = [json.dumps(each, ensure_ascii=False) for each in results(lines, Path(folder))]
    if missing := unused(lines):
        raise SystemExit(f"The script never uses: {', '.join(missing)}")
    (FOLDER / "results.jsonl").write_text("\n".join(rows) + "\n", encoding="utf-8")
    parts = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in surface().items())
    (FOLDER / "surface.json").write_text("{\n" + ",\n".join(parts) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()

"""Every field that can be stored is used by a campaign that later releases must open."""

import random
import re
import shutil
import tomllib
from contextlib import suppress
from dataclasses import replace

from technoir_tui import MalformedError, StorageError, Table
from technoir_tui.commands.amending.memory import Meaning
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.city import City
from technoir_tui.rules.model.handbook import Handbook
from technoir_tui.storage.log.entries import Entry
from tests.storage.stored_fields import declared, used
from tests.support import DATA, script_lines

FROZEN = ("format-1/campaign", "format-2/campaign", "format-2/torn")


def read_toml(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


def stored_in(folder):
    """Its entries, cities and house rules, and each state back to its start."""
    table = Table.open(folder)
    for record in table.log.backward():
        copies = tuple(record.revisions())
        for entry in (replace(record.entry, revised=copies), *(each.entry for each in copies)):
            yield from (entry, Meaning.from_data(entry.resolved))
    yield from (City.model_validate(read_toml(path)) for path in folder.glob("cities/*.toml"))
    yield from (Handbook.model_validate(read_toml(path)) for path in folder.glob("house.toml"))
    with suppress(MalformedError, StorageError):
        while True:
            yield table.campaign
            table.run("! undo")


def played(script, folder):
    """A line that starts with `NAME> ` is that seat's. A TOML file beside it is its house rules."""
    table = Table.create(folder, "port-ashen", rng=random.Random(3))
    if script.with_suffix(".toml").exists():
        shutil.copy(script.with_suffix(".toml"), folder / "house.toml")
    for line in script_lines(script.read_text(encoding="utf-8")):
        if seat := re.fullmatch(r"(\w+)> (.*)", line):
            table.run_for(table.seat_of(seat[1]), seat[2], token=str(table.seq))
        else:
            table.run(line)
    return folder


def test_every_stored_field_is_used_by_a_kept_campaign(tmp_path):
    """Format 3 is kept as scripts until its release, which freezes what they make."""
    folders = [shutil.copytree(DATA / each, tmp_path / each) for each in FROZEN]
    folders += [played(each, tmp_path / each.stem) for each in DATA.glob("format-3/*.txt")]
    unused = set().union(*map(declared, (Campaign, City, Handbook, Entry, Meaning)))
    for folder in folders:
        unused -= used(list(stored_in(folder)))
    assert not unused, ", ".join(sorted(unused))

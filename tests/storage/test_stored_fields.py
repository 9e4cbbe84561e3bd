"""Every field that can be stored is used by a campaign that later releases must open."""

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
from tests.support import DATA

FROZEN = sorted(each.parent for each in DATA.glob("format-*/*/campaign.toml"))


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


def test_every_stored_field_is_used_by_a_frozen_campaign(tmp_path):
    """A field added after format 3's release needs a new format, and a frozen campaign of it."""
    folders = [shutil.copytree(each, tmp_path / each.relative_to(DATA)) for each in FROZEN]
    unused = set().union(*map(declared, (Campaign, City, Handbook, Entry, Meaning)))
    for folder in folders:
        unused -= used(list(stored_in(folder)))
    assert not unused, ", ".join(sorted(unused))

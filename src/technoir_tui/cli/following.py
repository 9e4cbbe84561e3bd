"""`log --follow`: the log as a stream, for a pipe."""

import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import click

from technoir_tui.cli.output import print_lines
from technoir_tui.reports import at_names
from technoir_tui.reports.chronicle import Passage
from technoir_tui.reports.formats.log_text import plain_line
from technoir_tui.seats.kept_passages import KeptPassages
from technoir_tui.storage.log.queries import Query
from technoir_tui.table import Table

POLL_SECONDS = 0.1
LOOK_BACK = 1_000  # entries from before the start, whose undoing or correction is still printed

Entries = dict[int, list[Passage]]


def follow(campaign: str, session: int | None, *, players: bool) -> None:
    """From now, or from the start of a session. It ends with Ctrl+C, or with its pipe."""
    table = Table.open(campaign)
    after = 0 if session is not None else max(table.seq - LOOK_BACK, 0)
    kept = KeptPassages(table.log, Query(public=players), after)

    def is_past(number: int, passages: list[Passage]) -> bool:
        return number <= table.seq if session is None else passages[-1].session < session

    printed = {number: each for number, each in kept.by_entry().items() if is_past(number, each)}
    if sys.stderr.isatty():
        click.echo("Following the log. Ctrl+C stops.", err=True)
    seen = None
    with suppress(KeyboardInterrupt):
        while True:
            if (files := table.signature()) != seen:
                seen, entries = files, kept.by_entry()
                news = _news(printed, entries, players=players)
                if not players:
                    table.refresh()
                    news = (at_names.named(table.scratch(), each) for each in news)
                print_lines(plain_line(each, numbered=not players) for each in news)
                printed = entries
            time.sleep(POLL_SECONDS)


def _news(before: Entries, now: Entries, *, players: bool) -> Iterator[Passage]:
    """A pipe can take nothing back, so it is told. The players are not told a slip twice."""
    for number in sorted(before.keys() | now.keys()):
        old, new = before.get(number, []), now.get(number, [])
        gone = [replace(each, undone=True) for each in _lacking(old, new)]
        if gone and players:
            gone = [Passage("change", "an earlier line.", gone[0].time, 0, undone=True)]
        yield from gone
        yield from _lacking(new, old)


def _lacking(passages: list[Passage], others: list[Passage]) -> list[Passage]:
    texts = {each.text for each in others}
    return [each for each in passages if each.text not in texts]

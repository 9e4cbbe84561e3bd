"""`@name` for a reader: the name, without its sign."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from technoir_tui.reports.chronicle import Passage
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.world import Thing, World
from technoir_tui.text import MENTION, fold


def spelt_out(campaign: Campaign, text: str) -> str:
    """`@marrow` reads as Marrow, where this side of the GM's screen knows one such name."""
    if "@" not in text:
        return text
    names = {who.name for who in campaign.characters.values()}
    names |= {node.name for node in campaign.map.nodes.values()}

    def spelt(mention: re.Match[str]) -> str:
        said = mention["quoted"] or mention["word"]
        fits = set(filter(None, (words_for(said, name) for name in names)))
        return fits.pop() if len(fits) == 1 else mention[0]

    return MENTION.sub(spelt, text)


def for_the_gm(world: World, text: str, tied: Iterable[str] | None = None) -> str:
    """With the names that they have now. `tied` has the ids that it meant, where those are kept."""
    if "@" not in text:
        return text
    campaign = world.campaign
    keys = [*campaign.characters, *campaign.map.nodes] if tied is None else tied
    things = list(filter(None, map(world.thing, keys)))
    parts, done = [], 0
    for mention in MENTION.finditer(text):
        readings = set(_as_named_now(mention, things)) or set(_as_renamed(mention, things, world))
        if not readings and tied is None:  # only now, since the cities are slow to read
            readings = set(_as_named_now(mention, list(world.things())))
        if len(readings) == 1 and mention.start() >= done:
            name, end = readings.pop()
            parts += [text[done : mention.start()], name]
            done = end
    return "".join([*parts, text[done:]])


def named(world: World, passage: Passage) -> Passage:
    """One of the GM's, for reading and not for editing."""
    if "@" not in passage.text:
        return passage
    return replace(passage, text=for_the_gm(world, passage.text, passage.mentions))


def _as_named_now(mention: re.Match[str], things: list[Thing]) -> Iterator[tuple[str, int]]:
    """Each name that it could be, and where in the text it ends."""
    said = mention["quoted"] or mention["word"]
    return ((words, mention.end()) for each in things if (words := words_for(said, each.name)))


def _as_renamed(
    mention: re.Match[str], things: list[Thing], world: World
) -> Iterator[tuple[str, int]]:
    said, start = mention["quoted"] or mention["word"], mention.start() + 1
    for thing in things:
        for old in world.campaign.former_names.get(thing.id, ()):
            if mention.string[start : start + len(old)].casefold() == old.casefold():
                yield thing.name, max(start + len(old), mention.end())
            elif words_for(said, old):
                yield thing.name, mention.end()


def words_for(said: str, name: str) -> str:
    """Those words of a name that `said` starts."""
    words, wanted = name.split(), fold(said)
    for start in range(len(words)):
        for end in range(start + 1, len(words) + 1):
            if fold(" ".join(words[start:end])).startswith(wanted):
                return " ".join(words[start:end])
    return ""

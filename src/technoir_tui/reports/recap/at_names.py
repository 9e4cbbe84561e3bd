"""`@name` for a reader: the name, without its sign."""

import re

from technoir_tui.rules.model.campaign import Campaign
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


def words_for(said: str, name: str) -> str:
    """Those words of a name that `said` starts."""
    words, wanted = name.split(), fold(said)
    for start in range(len(words)):
        for end in range(start + 1, len(words) + 1):
            if fold(" ".join(words[start:end])).startswith(wanted):
                return " ".join(words[start:end])
    return ""

"""The game's words, explained for a player who has not read the book."""

from functools import cache

from technoir_tui.rules.goods import favors
from technoir_tui.storage.files import DATA, read_toml


@cache
def meanings() -> dict[str, str]:
    kinds = {kind: f"The favor {kind} is {effect}." for kind, effect in favors.EFFECTS.items()}
    return read_toml(DATA / "glossary.toml") | kinds


def meaning(*words: str) -> str:
    return " ".join(meanings()[word] for word in words)

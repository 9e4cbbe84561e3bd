"""A player's search: every word must be there, in any order."""

import re
from collections.abc import Iterable, Iterator

from technoir_tui.reports.chronicle import Passage
from technoir_tui.storage.log.phrases import Phrase


def words_of(sought: str) -> list[str]:
    """The longest first, without the quotes around them all, or a comma or the like after one."""
    unquoted = re.sub(r'^["“](.+)["”]$', r"\1", sought)
    words = [each.rstrip(",.;:!?") or each for each in unquoted.split()]
    return sorted(words, key=len, reverse=True)


def having(sought: str, passages: Iterable[Passage]) -> Iterator[Passage]:
    """A part of a word is enough, but 7 does not find 17."""
    phrases = [Phrase(word, whole_words=word.isdecimal()) for word in words_of(sought)]
    return (each for each in passages if all(phrase.is_in(each.text) for phrase in phrases))


def has_any(names: Iterable[str], passage: Passage) -> bool:
    return any(Phrase(name).is_in(passage.text) for name in names)

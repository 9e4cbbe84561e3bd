"""A player's search: every word must be there, in any order."""

from collections.abc import Iterable, Iterator

from technoir_tui.reports.chronicle import Passage
from technoir_tui.storage.log.phrases import Phrase


def words_of(sought: str) -> list[str]:
    """Without the marks around them, the longest first. A search for marks alone keeps those."""
    words = [each.strip(',.;:!?"“”') or each for each in sought.split()]
    return sorted(words, key=len, reverse=True)


def having(sought: str, passages: Iterable[Passage]) -> Iterator[Passage]:
    """A part of a word is enough, but 7 does not find 17."""
    phrases = [Phrase(word, whole_words=word.isdecimal()) for word in words_of(sought)]
    return (each for each in passages if all(phrase.is_in(each.text) for phrase in phrases))

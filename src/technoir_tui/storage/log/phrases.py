"""Finding words in a text, whatever their case, accents and apostrophes."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

_ASCII = bytes(range(128))
_ACCENT = re.compile("[\u0300-\u036f]")


class Phrase:
    """One in Latin letters finds any script by its sound. One in another script finds only that."""

    def __init__(self, text: str, *, whole_words: bool = False) -> None:
        self._by_sound = _without_accents(text).isascii()
        self.plain = self.fold(text) or text
        self._pattern = re.escape(self.plain)
        if whole_words and self._by_sound:
            self._pattern = rf"(?<![a-z0-9]){self._pattern}s?(?![a-z0-9])"

    def fold(self, text: str) -> str:
        return self.fold_bytes(text.encode(errors="replace")).decode()

    def fold_bytes(self, data: bytes) -> bytes:
        """In UTF-8, so that a search need not decode the log."""
        if not data.isascii():
            for letter, plain in _respellings(data.translate(None, _ASCII), self._by_sound):
                data = data.replace(letter, plain)
        return data.lower().replace(b"'", b"")

    def is_in(self, text: str) -> bool:
        return bool(re.search(self._pattern, self.fold(text)))

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        """Where it starts and ends, each time it is in the text."""
        if not self.plain:
            return
        letters = [self.fold(char) for char in text]
        places = [index for index, folded in enumerate(letters) for _ in folded]
        for found in re.finditer(self._pattern, "".join(letters)):
            yield places[found.start()], places[found.end() - 1] + 1


@lru_cache(maxsize=256)
def _respellings(letters: bytes, by_sound: bool) -> list[tuple[bytes, bytes]]:
    """Those of these letters that folding changes, and what each becomes."""
    plain = _in_latin_letters if by_sound else _without_accents
    chars = set(letters.decode(errors="ignore"))
    return [(char.encode(), plain(char).encode()) for char in chars if plain(char) != char]


@lru_cache(maxsize=4096)
def _without_accents(text: str) -> str:
    bare = _ACCENT.sub("", unicodedata.normalize("NFKD", text).casefold())
    # Such letters as ł and ø have no accent that comes off.
    return "".join(_ascii(char) if _is_latin(char) else char for char in bare)


@lru_cache(maxsize=4096)
def _in_latin_letters(text: str) -> str:
    return "".join(_ascii(char) if char.isalpha() else char for char in _without_accents(text))


def _is_latin(char: str) -> bool:
    return char in "‘’ʼ" or (not char.isascii() and "LATIN" in unicodedata.name(char, ""))


def _ascii(char: str) -> str:
    from anyascii import anyascii

    return anyascii(char)

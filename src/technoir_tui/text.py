"""Users' text made safe, names compared, and lists put into words."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# Control characters, lone surrogates and direction overrides would reach the terminal as orders.
_UNSAFE = re.compile(
    "\x1b\\[[0-9;]*m"  # a pasted colour code goes whole
    "|[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufeff]"
)


def clean_text(text: str) -> str:
    """Text that is safe to show and to store. Line breaks stay."""
    if text.isascii() and text.isprintable():  # nearly always, and every save checks every text
        return text.strip()
    lines = (_UNSAFE.sub("", line).replace("\t", " ").rstrip() for line in text.splitlines())
    return unicodedata.normalize("NFC", "\n".join(lines)).strip()


@lru_cache(maxsize=4096)
def clean_name(text: str) -> str:
    """One line with single, ordinary spaces."""
    return " ".join(clean_text(text).split())


@lru_cache(maxsize=4096)
def name_words(name: str) -> tuple[str, ...]:
    """A name's words, without case, accents or apostrophes."""
    plain = name
    if not name.isascii():
        from anyascii import anyascii

        plain = anyascii(name)
    words = re.findall(r"[a-z0-9]+", re.sub("['`]", "", plain.lower()))
    return tuple(words or name.casefold().split())


def fold(name: str) -> str:
    """What is left of a name when case, accents, apostrophes and spaces don't count."""
    return "".join(name_words(name))


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = [*items] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, one: str, many: str = "") -> str:
    if number == 1:
        return f"1 {one}"
    return f"{number} {many or one + 's'}"

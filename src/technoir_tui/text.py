"""Users' text made safe, names compared, and lists put into words."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from itertools import groupby

# Control characters, lone surrogates and direction overrides would reach the terminal as orders.
_UNSAFE = re.compile(
    "\x1b\\[[0-9;]*m"  # a pasted colour code goes whole
    "|[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufeff]"
)
# `@name` or `@"two words"`, but no part of an address. A possessive's ending is left out.
MENTION = re.compile(
    # A chat's `@here` and `@everyone` name nobody.
    r"(?<![\w@/.])@(?!(?:here|everyone)\b)"
    r"""(?:"(?P<quoted>[^"\n]{1,100})"|(?P<word>\w(?:\w|-(?=\w)|['’](?!s\b)(?=\w))*))"""
)
_APOSTROPHES = "ʼʻ´"
# Unicode's categories of spaces, joiners, dashes, quotes and brackets.
_PUNCTUATION = ("Zs", "Cf", "Pc", "Pd", "Pi", "Pf", "Ps", "Pe")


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
    """A name in bare ASCII, for searching. Different names may fold alike: Hùng, Hưng."""
    return "".join(name_words(name))


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """What makes a name itself. Case, spaces and punctuation don't count; accents and script do."""
    plain = _caseless(name)
    return "".join(filter(_counts, plain)) or "".join(plain.split())


def same_name(one: str, other: str) -> bool:
    return name_key(one) == name_key(other)


def _caseless(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _counts(letter: str) -> bool:
    if letter.isascii():
        return letter.isalnum()
    return letter not in _APOSTROPHES and unicodedata.category(letter) not in _PUNCTUATION


def starts_a_word(said: str, name: str) -> bool:
    """Whether `said` starts one of the name's words. It may run on into those that follow."""
    query, whole, start = fold(said), fold(name), 0
    for word in name_words(name):
        if whole.startswith(query, start) and _spelt_alike(said, name, start):
            return True
        start += len(word)
    return False


def spells(said: str, name: str) -> bool:
    """Whether `said` is the whole name, perhaps without its accents or in Latin letters."""
    return fold(said) == fold(name) and _spelt_alike(said, name, 0)


def find_name(said: str, names: Collection[str]) -> str | None:
    """The very name, or else the only one that `said` spells."""
    found = [each for each in names if same_name(said, each)]
    found = found or [each for each in names if spells(said, each)]
    return found[0] if len(set(map(name_key, found))) == 1 else None


def _spelt_alike(said: str, name: str, start: int) -> bool:
    """An ASCII letter stands for any that folds to it. Other letters may only lack an accent."""
    if said.isascii() or name.isascii():
        return True
    pairs = zip(_origins(said), _origins(name)[start:], strict=False)
    return all(
        typed.isascii() or written.isascii() or set(typed) <= set(written)
        for typed, written in pairs
    )


@lru_cache(maxsize=4096)
def _origins(name: str) -> tuple[str, ...]:
    """For each letter of the folded name, the letter that it came from, with its marks apart."""
    from anyascii import anyascii

    origins: list[str] = []
    for letter in name:
        parts = unicodedata.normalize("NFD", _caseless(letter))
        if length := sum(each.isalnum() for each in anyascii(letter)):
            origins += [parts] * length
        elif origins and _counts(letter):  # a silent sign belongs to the letter before it
            origins[-1] += parts
    return tuple(origins)


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = [*items] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def with_tags(name: str, tags: Iterable[str]) -> str:
    return f"{name} ({said})" if (said := ", ".join(tags)) else name


def in_runs(names: Iterable[str], groups: Mapping[str, str]) -> list[str]:
    """Three or more of a group in a row become one, as `Thug 1–5`. `groups` is by name."""

    def run_of(placed: tuple[int, str]) -> object:
        place, name = placed
        number = name.removeprefix(f"{groups.get(name)} ")
        return (
            (groups[name], int(number) - place) if name in groups and number.isdecimal() else place
        )

    said: list[str] = []
    for _, members in groupby(enumerate(names), run_of):
        run = [name for _, name in members]
        said += [f"{run[0]}–{run[-1].rpartition(' ')[2]}"] if len(run) > 2 else run
    return said


def counted(number: int, one: str, many: str = "") -> str:
    if number == 1:
        return f"1 {one}"
    return f"{number} {many or one + 's'}"


def closed(words: str) -> str:
    """With a full stop, unless they end a sentence already."""
    return words if words.rstrip("\"'”’)")[-1:] in ".!?…。" else f"{words}."

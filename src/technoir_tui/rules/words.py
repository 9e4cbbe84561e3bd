"""The game's vocabulary, and the text types that every model is made of."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

Verb = Literal["coax", "detect", "fight", "hack", "move", "operate", "prowl", "shoot", "treat"]
Severity = Literal["fleeting", "sticky", "locked"]
Polarity = Literal["negative", "positive", "relationship"]
# In the order of the master table.
Kind = Literal["connection", "event", "faction", "location", "object", "threat"]
FavorKind = Literal["shark", "fix", "splice", "chop", "fence", "deal", "date", "ride", "stable"]

VERBS: tuple[Verb, ...] = get_args(Verb)
SEVERITIES: tuple[Severity, ...] = get_args(Severity)
KINDS: tuple[Kind, ...] = get_args(Kind)
FAVORS: tuple[FavorKind, ...] = get_args(FavorKind)

MAX_RATING = 5
MAX_LINE = 10_000
MAX_NAME = 100
MAX_GROUP = 50
MAX_CHARACTERS = 500
MAX_NODES = 300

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


def _name(text: str) -> str:
    name = clean_name(text)
    if not name:
        raise ValueError("it cannot be empty")
    if len(name) > MAX_NAME:
        raise ValueError(f"it can be {MAX_NAME} characters long at most")
    return name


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
    return f"{number} {one if number == 1 else many or one + 's'}"


Text = Annotated[str, AfterValidator(clean_text)]
Name = Annotated[str, AfterValidator(_name)]
Rating = Annotated[int, Field(ge=1, le=MAX_RATING)]
Count = Annotated[int, Field(ge=0)]


class Model(BaseModel):
    # A misspelt key must be an error, or the next save would erase it.
    model_config = ConfigDict(extra="forbid", defer_build=True)

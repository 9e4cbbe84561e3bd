"""The game's vocabulary, and the text types that every model is made of."""

from collections.abc import Collection
from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from technoir_tui.text import clean_name, clean_text

Verb = Literal["coax", "detect", "fight", "hack", "move", "operate", "prowl", "shoot", "treat"]
Severity = Literal["fleeting", "sticky", "locked"]
Polarity = Literal["negative", "positive", "relationship"]
# In the order of the master table.
NodeKind = Literal["connection", "event", "faction", "location", "object", "threat"]
FavorKind = Literal["shark", "fix", "splice", "chop", "fence", "deal", "date", "ride", "stable"]

VERBS: tuple[Verb, ...] = get_args(Verb)
SEVERITIES: tuple[Severity, ...] = get_args(Severity)
KINDS: tuple[NodeKind, ...] = get_args(NodeKind)
FAVORS: tuple[FavorKind, ...] = get_args(FavorKind)

JOKER = "Joker"
RANKS, SUITS = "AKQJT98765432", "SHDC"
SUIT_SIGNS = "♠♥♦♣"
_SUIT_LETTERS = str.maketrans(SUIT_SIGNS, SUITS)

MAX_RATING = 5
MAX_LINE = 10_000
MAX_CHAT = 2_000  # characters in one message
MAX_NAME = 100
MAX_GROUP = 50
MAX_CHARACTERS = 500
MAX_NODES = 300


def in_verb_order(verbs: Collection[str]) -> list[Verb]:
    return [verb for verb in VERBS if verb in verbs]


def _number(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError(f"it must be a whole number, not {str(value).lower()}")
    return value


def card_of(text: str) -> str:
    """A playing card as it is stored, however it is typed: qs, 10H, Q♠, joker."""
    if JOKER.casefold().startswith(text.casefold()) and len(text) > 1:
        return JOKER
    card = text.upper().replace("10", "T").translate(_SUIT_LETTERS)
    if len(card) != 2 or card[0] not in RANKS or card[1] not in SUITS:
        raise ValueError(f"{text} is no card. Write one as QS, 10H or joker")
    return card


def _card_or_none(text: str) -> str:
    return text and card_of(text)


def _name(text: str) -> str:
    name = clean_name(text)
    if not name:
        raise ValueError("it cannot be empty")
    if len(name) > MAX_NAME:
        raise ValueError(f"it can be {MAX_NAME} characters long at most")
    return name


Text = Annotated[str, AfterValidator(clean_text)]
Name = Annotated[str, AfterValidator(_name)]
# Pydantic would read true as 1.
NO_SWITCH = BeforeValidator(_number)
Whole = Annotated[int, NO_SWITCH]
Rating = Annotated[int, Field(ge=1, le=MAX_RATING), NO_SWITCH]
Count = Annotated[int, Field(ge=0), NO_SWITCH]
Face = Annotated[int, Field(ge=1, le=6), NO_SWITCH]
Card = Annotated[str, AfterValidator(card_of)]
CardOrNone = Annotated[str, AfterValidator(_card_or_none)]


# For `default_factory`. Pydantic reads a factory's signature, and those of `list` and `dict` are so
# slow to read that they took a quarter of the time of opening a campaign.
def empty_list() -> list[Any]:
    return []


def empty_dict() -> dict[Any, Any]:
    return {}


class Model(BaseModel):
    # A misspelt key must be an error, or the next save would erase it.
    model_config = ConfigDict(extra="forbid", defer_build=True)

"""The game's vocabulary, and the text types that every model is made of."""

from collections.abc import Collection
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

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

MAX_RATING = 5
MAX_LINE = 10_000
MAX_NAME = 100
MAX_GROUP = 50
MAX_CHARACTERS = 500
MAX_NODES = 300


def in_verb_order(verbs: Collection[str]) -> list[Verb]:
    return [verb for verb in VERBS if verb in verbs]


def _name(text: str) -> str:
    name = clean_name(text)
    if not name:
        raise ValueError("it cannot be empty")
    if len(name) > MAX_NAME:
        raise ValueError(f"it can be {MAX_NAME} characters long at most")
    return name


Text = Annotated[str, AfterValidator(clean_text)]
Name = Annotated[str, AfterValidator(_name)]
Rating = Annotated[int, Field(ge=1, le=MAX_RATING)]
Count = Annotated[int, Field(ge=0)]


class Model(BaseModel):
    # A misspelt key must be an error, or the next save would erase it.
    model_config = ConfigDict(extra="forbid", defer_build=True)

"""The game's lists: programs, gear, trumps, link questions and tables. A GM can add to each."""

import re
from typing import Annotated, Literal, TypeVar

from pydantic import AfterValidator, Field

from technoir_tui.rules.model.city import Kit
from technoir_tui.rules.model.vocabulary import (
    KINDS,
    Model,
    Name,
    Text,
    Verb,
    empty_dict,
    empty_list,
)
from technoir_tui.text import listed, name_key

MAX_ROWS = 216  # what three dice can tell apart
MAX_ROW = 1_000  # characters
BRACE = re.compile(r"\{([^{}]*)\}")
BRACES = (*KINDS, "node", "pc", "name")


class Listing(Model):
    name: Name
    rule: Literal["mechnoir"] | None = None


class Program(Listing):
    verbs: list[Verb] = Field(min_length=3, max_length=3)
    adjectives: list[Name] = Field(default_factory=empty_list)


class Gear(Listing, Kit):
    category: Text = ""
    description: Text = ""
    suits: list[Verb] = Field(default_factory=empty_list)  # the verbs that `fill` buys it for


def checked_rows(rows: list[str]) -> list[str]:
    """With each brace in its one spelling: { Threats } is {threat}."""

    def brace(found: re.Match[str]) -> str:
        word = found[1].strip().lower().removesuffix("s")
        if word not in BRACES:
            known = listed((f"{{{each}}}" for each in BRACES), "or")
            raise ValueError(f"{found[0][:30]} is no kind. A row can hold {known}")
        return f"{{{word}}}"

    if not (rows and all(rows)):
        raise ValueError("a table needs a row, and each row some words")
    if len(rows) > MAX_ROWS or max(map(len, rows)) > MAX_ROW:
        raise ValueError(f"a table has {MAX_ROWS} rows at most, and a row {MAX_ROW:,} characters")
    if any(set("{}") & set(BRACE.sub("", row)) for row in rows):
        raise ValueError("a brace has no partner. Write a kind between two, as in {threat}")
    return [BRACE.sub(brace, row) for row in rows]


def checked_table_name(name: str) -> str:
    if not name[0].isalpha():
        raise ValueError(
            "a table's name starts with a letter, so that `roll` can tell it from dice"
        )
    return name


class RollTable(Model):
    name: Annotated[Name, AfterValidator(checked_table_name)]
    rows: Annotated[list[Text], AfterValidator(checked_rows)]


Named = TypeVar("Named", Program, Gear, RollTable)


def _merged(ours: list[Named], theirs: list[Named]) -> list[Named]:
    return list({name_key(each.name): each for each in ours + theirs}.values())


class Trump(Model):
    tag: Name
    over: Name


class Handbook(Model):
    programs: list[Program] = Field(default_factory=empty_list)
    gear: list[Gear] = Field(default_factory=empty_list)
    trumps: list[Trump] = Field(default_factory=empty_list)
    questions: dict[str, list[Text]] = Field(default_factory=empty_dict)
    tables: list[RollTable] = Field(default_factory=empty_list)
    names: list[Name] = Field(default_factory=empty_list)  # for when a city's are used up

    def with_additions(self, other: "Handbook") -> "Handbook":
        """A program, an object or a table of the same name replaces ours."""
        pairs = self.questions | other.questions
        return Handbook(
            programs=_merged(self.programs, other.programs),
            gear=_merged(self.gear, other.gear),
            tables=_merged(self.tables, other.tables),
            names=other.names + self.names,
            trumps=self.trumps + other.trumps,
            questions={
                pair: other.questions.get(pair, []) + self.questions.get(pair, []) for pair in pairs
            },
        )


class House(Model):
    """What the GM has added by command, under the keys of their names."""

    programs: dict[str, Program] = Field(default_factory=empty_dict)
    gear: dict[str, Gear] = Field(default_factory=empty_dict)
    tables: dict[str, RollTable] = Field(default_factory=empty_dict)

    def added_to(self, handbook: Handbook) -> Handbook:
        if not (self.programs or self.gear or self.tables):
            return handbook
        own = Handbook(
            programs=[*self.programs.values()],
            gear=[*self.gear.values()],
            tables=[*self.tables.values()],
        )
        return handbook.with_additions(own)

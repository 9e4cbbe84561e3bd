"""The game's tables: programs, gear, trumps and link questions. A GM can add to each."""

from typing import Literal

from pydantic import Field

from technoir_tui.rules.model.city import Kit
from technoir_tui.rules.model.vocabulary import Model, Name, Text, Verb, empty_dict, empty_list
from technoir_tui.text import name_key


class Listing(Model):
    name: Name
    rule: Literal["mechnoir"] | None = None


class Program(Listing):
    verbs: list[Verb] = Field(min_length=3, max_length=3)
    adjectives: list[Name] = Field(default_factory=empty_list)


class Gear(Listing, Kit):
    category: Text = ""
    description: Text = ""


class Trump(Model):
    tag: Name
    over: Name


class Handbook(Model):
    programs: list[Program] = Field(default_factory=empty_list)
    gear: list[Gear] = Field(default_factory=empty_list)
    trumps: list[Trump] = Field(default_factory=empty_list)
    questions: dict[str, list[Text]] = Field(default_factory=empty_dict)

    def with_additions(self, other: "Handbook") -> "Handbook":
        """A program or an object of the same name replaces ours."""
        pairs = self.questions | other.questions
        return Handbook(
            programs=[
                *{name_key(each.name): each for each in self.programs + other.programs}.values()
            ],
            gear=[*{name_key(each.name): each for each in self.gear + other.gear}.values()],
            trumps=self.trumps + other.trumps,
            questions={
                pair: other.questions.get(pair, []) + self.questions.get(pair, []) for pair in pairs
            },
        )


class House(Model):
    """The programs and gear that the GM has added by command, under the keys of their names."""

    programs: dict[str, Program] = Field(default_factory=empty_dict)
    gear: dict[str, Gear] = Field(default_factory=empty_dict)

    def added_to(self, handbook: Handbook) -> Handbook:
        if not (self.programs or self.gear):
            return handbook
        own = Handbook(programs=[*self.programs.values()], gear=[*self.gear.values()])
        return handbook.with_additions(own)

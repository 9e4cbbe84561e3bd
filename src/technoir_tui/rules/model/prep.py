"""What the GM has prepared. None of it is ever the players'."""

from typing import Self

from pydantic import Field, model_validator

from technoir_tui.rules.model.character import Ref
from technoir_tui.rules.model.vocabulary import Count, Model, Text, Whole, empty_dict, empty_list

MAX_PLANS = 300


class Plan(Model):
    """A scene, a clue, or a faction's next move."""

    id: str = Field(default="", exclude=True)
    number: Whole = Field(ge=1)
    text: Text
    about: list[Ref] = Field(default_factory=empty_list)
    cast: list[Ref] = Field(default_factory=empty_list)
    # The ids that its text names after an @.
    mentions: list[str] = Field(default_factory=empty_list)


class Prep(Model):
    plans: dict[str, Plan] = Field(default_factory=empty_dict, max_length=MAX_PLANS)
    numbered: Count = 0  # the last plan's number, which is never given again
    # On what has no node or sheet, by id.
    jottings: dict[str, Text] = Field(default_factory=empty_dict)

    @model_validator(mode="after")
    def _tie(self) -> Self:
        self.plans = dict(sorted(self.plans.items(), key=lambda pair: pair[1].number))
        for key, plan in self.plans.items():
            plan.id = key
        if len({plan.number for plan in self.plans.values()}) < len(self.plans):
            raise ValueError("two plans have the same number")
        return self


class Lead(Model):
    """A lead that has been rolled. Its parts are ids."""

    pc: str
    connection: str
    node: str
    link: str = ""  # none, if it left the node owing one

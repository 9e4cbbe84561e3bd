"""What the GM has prepared. None of it is ever the players'."""

from typing import Self

from pydantic import Field, model_validator

from technoir_tui.rules.model.character import Ref
from technoir_tui.rules.model.vocabulary import Count, Model, Text, Whole, empty_dict, empty_list

MAX_PLANS = 300
MAX_STEPS = 12


class Plan(Model):
    """A scene, a clue, or a faction's next move."""

    id: str = Field(default="", exclude=True)
    number: Whole = Field(ge=1)
    text: Text
    about: list[Ref] = Field(default_factory=empty_list)
    cast: list[Ref] = Field(default_factory=empty_list)
    # The ids that its text names after an @.
    mentions: list[str] = Field(default_factory=empty_list)
    steps: Whole = Field(default=0, ge=0, le=MAX_STEPS)  # that a scheme takes
    done: Count = 0

    @model_validator(mode="after")
    def _within_its_steps(self) -> Self:
        if self.done > self.steps:
            raise ValueError("a plan has more steps done than it takes")
        return self

    @property
    def is_due(self) -> bool:
        return 0 < self.steps == self.done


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
    connection: str = ""  # none for a clue that the PC found
    node: str
    link: str = ""  # none, if it left the node owing one

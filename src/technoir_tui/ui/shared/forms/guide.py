"""What a form knows beyond its command: what to suggest, what to leave out, and what follows."""

from collections.abc import Iterable
from typing import ClassVar, Protocol

from technoir_tui.commands.language import arguments
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.names import Choice
from technoir_tui.commands.language.registry import Command, Param, Typed, Values
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.model.vocabulary import VERBS, Verb
from technoir_tui.rules.people import whereabouts
from technoir_tui.ui.shared.forms.fields import Field
from technoir_tui.ui.shared.forms.owner import FormOwner

MARKS, MORE = "marks", "more"  # the fields that stand for no one parameter


class Filling(Protocol):
    """A form as its guide sees it."""

    owner: FormOwner
    command: Command
    fields: dict[str, Field]
    typed: Typed
    values: Values

    @property
    def focus(self) -> str: ...


class Guide:
    heading = ""
    first = ""  # the field that has the keys at the start
    order: ClassVar[tuple[str, ...]] = ()  # these come first
    rare: ClassVar[tuple[str, ...]] = ()
    never_blank: ClassVar[tuple[str, ...]] = ()  # optional in a line, but a form always picks one
    placeholders: ClassVar[dict[str, str]] = {}
    hidden: ClassVar[tuple[str, ...]] = ()
    rolls_ahead = False
    spells_out_marks = False  # its usual marks are suggestions, not the command's defaults

    def __init__(self, form: Filling) -> None:
        self.form = form

    @property
    def desk(self) -> Desk:
        return self.form.owner.desk

    @property
    def campaign(self) -> Campaign:
        return self.desk.campaign

    @property
    def shows_more(self) -> bool:
        return self.form.fields[MORE].touched

    @property
    def values(self) -> Values:
        return self.form.values

    @property
    def title(self) -> str:
        return self.heading or self.form.command.name.replace(" adj", " adjective").capitalize()

    def field(self, param: Param) -> Field | None:
        """In place of the usual field for its kind."""
        return None

    def in_order(self, params: list[Param]) -> list[Param]:
        places = {key: index for index, key in enumerate(self.order)}
        return sorted(params, key=lambda each: places.get(each.key, len(places)))

    def is_rare(self, param: Param) -> bool:
        field = self.form.fields.get(param.key)
        return (param.rare or param.key in self.rare) and not (field and field.touched)

    def shows(self, key: str) -> bool:
        return key not in self.hidden

    def narrow(self, key: str, choices: list[Choice]) -> list[Choice]:
        """Which of its choices a field offers, and in what order."""
        return choices

    def folded(self, param: Param, choices: list[Choice]) -> set[str]:
        """In a list of everyone, those not seen this session. Typing still finds them."""
        if not (param.kind and param.kind.noun == "character"):
            return set()
        return {each.label for each in choices if not self._is_at_hand(each.value.id)}

    def _is_at_hand(self, key: str) -> bool:
        who = self.campaign.characters.get(key)
        return bool(who and whereabouts.nearness(self.campaign, who) < whereabouts.Nearness.EARLIER)

    def suggest(self, key: str, choices: list[Choice]) -> list[str] | None:
        return None

    def usually(self, flag: str) -> bool:
        return False

    def typed(self, key: str, field: Field) -> list[str]:
        return [each.rstrip("'") for each in field.value] if key == "push" else field.value

    def needs(self) -> list[str]:
        return [each.key for each in self.form.command.params if each.required]

    def notes(self, facts: list[str]) -> list[str]:
        """What to show under the fields, given what the prompt's hint would say."""
        return facts

    def is_skipped(self) -> bool:
        """Whether Enter just moves on."""
        return False

    def repeats(self) -> bool:
        """Whether there is surely more of the same to do, so that the form opens again."""
        return False

    def reroll(self) -> None:
        pass

    def then(self) -> None:
        pass


def likely_verb(campaign: Campaign, who: Character) -> Verb:
    """Their best; in a contention, the better of the two for fighting."""
    usual: tuple[Verb, ...] = ("fight", "shoot") if campaign.contention_of(who.id) else VERBS
    return max(usual, key=who.rating)


def label_of(desk: Desk, key: str) -> str:
    """How a form names a character or a node, among any namesakes."""
    return next(iter(labels(arguments.PLOTTABLE.choices_for(desk, {}), [key])), "")


def labels(choices: list[Choice], ids: Iterable[str]) -> list[str]:
    """The labels of the things with these ids, in their order."""
    by_id = {getattr(each.value, "id", None): each.label for each in choices}
    return [by_id[key] for key in ids if key in by_id]

"""The one list of commands, from which parsing, completion, forms, help and the manual come."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from importlib import import_module
from typing import Any, Literal, TypeVar

from technoir_tui.commands import FAMILIES
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.names import Choice, tell_apart
from technoir_tui.commands.language.tokens import Words
from technoir_tui.rules.model.campaign import Settings

Typed = dict[str, list[str]]  # the words given to each parameter, by its key
Values = dict[str, Any]  # what those words stand for
F = TypeVar("F", bound=Callable[..., None])


@dataclass(frozen=True)
class ArgumentType:
    """What an argument accepts: one of some choices, or something read from the text itself."""

    noun: str
    choices: Callable[[Desk, Values], list[Choice]] | None = None
    literal: Callable[[str], Any] | None = None  # None from it leaves the text to the choices
    convert: Callable[[Desk, Any], Any] | None = None
    free: bool = False  # any text will do, and the choices only suggest
    alike: bool = False  # namesakes are interchangeable
    late: bool = False  # its choices depend on arguments that follow it
    whole: bool = False  # commas are part of it
    shown: bool = False  # players may read it, so an @name in it becomes their name for that one
    exact: bool = False  # a part of a name is not enough
    listing: str = ""  # where to look an exact one up
    # For a word that names no one choice: the desk, the word, the choices, and whether many do.
    otherwise: Callable[[Desk, str, list[Choice], bool], list[Choice]] | None = None
    a_line: bool = False  # it is a whole line of its own, and is completed as one

    def choices_for(self, desk: Desk, values: Values) -> list[Choice]:
        choices = self.choices(desk, values) if self.choices else []
        return choices if self.alike else tell_apart(choices)


class Shape(Enum):
    ARG = auto()  # by its place
    OPTION = auto()  # key=value
    FLAG = auto()  # a bare word, or word=no
    WORD = auto()  # one of a few words, anywhere after the arguments
    AFTER = auto()  # after a keyword, as in `vs move`
    PLUS = auto()  # +value
    RATINGS = auto()  # verb=number
    TEXT = auto()  # after the colon


@dataclass(frozen=True)
class Param:
    shape: Shape
    key: str  # the function's parameter; without a trailing underscore, also what is typed
    kind: ArgumentType | None = None
    title: str = ""  # in a form
    meta: str = ""  # in the usage line
    keyword: str = ""
    required: bool = False
    many: bool = False  # a,b and groups
    spread: bool = False  # several words
    rule: str = ""  # the setting that must be on
    rare: bool = False  # a form keeps it under "more"
    pattern: str = ""  # what a WORD looks like, if it is not one of its choices
    before_faces: bool = False  # of an optional ARG: bare digits in its place are no dice

    @property
    def name(self) -> str:
        return self.keyword or self.key.rstrip("_")

    @property
    def label(self) -> str:
        return self.title or self.key.rstrip("_").capitalize()

    @property
    def listed(self) -> bool:
        return self.many or self.spread or self.shape is Shape.PLUS

    @property
    def usage(self) -> str:
        return self.spelling if self.required else f"[{self.spelling}]"

    @property
    def spelling(self) -> str:
        value = self._placeholder
        if self.spread or self.shape is Shape.PLUS:
            value += " ..."
        elif self.many:
            value += ",..."
        return {
            Shape.OPTION: f"{self.name}={value}",
            Shape.FLAG: self.name,
            Shape.AFTER: f"{self.name} {value}",
            Shape.PLUS: f"+{value}",
            Shape.RATINGS: "VERB=N ...",
            Shape.TEXT: f": {value}",
        }.get(self.shape, value)

    @property
    def _placeholder(self) -> str:
        if self.meta:
            return self.meta
        if self.shape in (Shape.ARG, Shape.TEXT):
            return self.key.upper()
        return self.kind.noun.split()[-1].upper() if self.kind else ""

    def in_play(self, settings: Settings) -> bool:
        return settings.allow(self.rule)


def arg(
    key: str, kind: ArgumentType, title: str = "", *, required: bool = True, **rest: Any
) -> Param:
    return Param(Shape.ARG, key, kind, title, required=required, **rest)


def option(key: str, kind: ArgumentType, title: str = "", **rest: Any) -> Param:
    return Param(Shape.OPTION, key, kind, title, **rest)


def flag(key: str, title: str = "", **rest: Any) -> Param:
    return Param(Shape.FLAG, key, None, title, **rest)


def word(key: str, kind: ArgumentType, title: str = "", **rest: Any) -> Param:
    return Param(Shape.WORD, key, kind, title, **rest)


def after(keyword: str, key: str, kind: ArgumentType, title: str = "", **rest: Any) -> Param:
    return Param(Shape.AFTER, key, kind, title, keyword=keyword, **rest)


def text(key: str, title: str = "", kind: ArgumentType | None = None, **rest: Any) -> Param:
    return Param(Shape.TEXT, key, kind, title, **rest)


RATINGS = Param(Shape.RATINGS, "verbs", title="Verbs")


@dataclass(frozen=True)
class Command:
    name: str
    params: tuple[Param, ...]
    run: Callable[..., None]
    example: str
    aliases: tuple[str, ...] = ()
    rule: str = ""
    listed_with: str = ""  # a rule; without it the command works, but another does its job
    # What to know before pressing Enter, from whatever arguments there are so far.
    preview: Callable[[Desk, Values], list[str]] | None = None
    prose: bool = False  # the whole line is text
    ties: bool = False  # an @name in its text ties it to that person or node
    # Its text may have paragraphs, and ties too. A public one is read by the players.
    writing: Literal["", "private", "public"] = ""
    needs_a_number: bool = False  # without one, its second word is the first word's argument
    slow: bool = False  # it needs the map laid out afresh
    making: bool = False  # a seat has it only while its PC is being made
    undoable: bool = False  # a seat may take such a line of its own back
    family: str = ""
    # The command that it stands for when its words are of another sort, as in `act ... vs 3`.
    other_form: "Callable[[Words], Command | None] | None" = None

    def form_for(self, words: Words) -> "Command":
        return (self.other_form(words) if self.other_form else None) or self

    @property
    def summary(self) -> str:
        return " ".join((self.run.__doc__ or "").split())

    @property
    def gist(self) -> str:
        """The first sentence; the rest of a summary is about typing the line."""
        return self.summary.replace("`", "").partition(". ")[0].rstrip(".") + "."

    def usage(self, settings: Settings | None = None) -> str:
        params = [each for each in self.params if not settings or each.in_play(settings)]
        if self.prose:
            return f"{self.name} TEXT"
        words = " ".join([self.name, *(each.usage for each in params)])
        return words.replace(" [: ", "[: ").replace(" : ", ": ")

    def of_shape(self, *shapes: Shape) -> list[Param]:
        return [each for each in self.params if each.shape in shapes]

    def param(self, key: str) -> Param:
        return next(each for each in self.params if each.key == key)

    def in_play(self, settings: Settings) -> bool:
        return settings.allow(self.rule)

    def is_listed(self, settings: Settings) -> bool:
        return self.in_play(settings) and settings.allow(self.listed_with)

    @cached_property
    def keywords(self) -> frozenset[str]:
        return frozenset(each.name for each in self.of_shape(Shape.FLAG, Shape.AFTER))


class Listing(Mapping[str, Command]):
    """Commands by name. The first look imports their families, which the first frame can spare."""

    def __init__(self, families: tuple[str, ...]) -> None:
        self._families = families
        self._by_family: dict[str, dict[str, Command]] = {each: {} for each in families}

    def add(self, name: str, command: Command) -> None:
        self._by_family.setdefault(command.family, {})[name] = command

    def load(self) -> None:
        for family in self._families:
            import_module(f"technoir_tui.commands.{family}")

    @cached_property
    def _all(self) -> dict[str, Command]:
        self.load()
        return {name: each for found in self._by_family.values() for name, each in found.items()}

    def __getitem__(self, name: str) -> Command:
        return self._all[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)


class Language:
    """The commands of the GM, or of a seat."""

    def __init__(
        self,
        families: tuple[str, ...] = (),
        perform: Callable[[Desk, Command, Typed], None] | None = None,
    ) -> None:
        # Runs a command with the words typed for it, where that takes more than resolving them.
        self.perform = perform
        self.commands = Listing(families)
        self.by_name = Listing(families)  # aliases too

    def command(self, name: str, *params: Param, example: str, **rest: Any) -> Callable[[F], F]:
        """Register a function. It is called with the desk and a value for each parameter."""

        def register(run: F) -> F:
            family = run.__module__.rpartition(".")[2]
            made = Command(name, params, run, example, family=family, **rest)
            self.commands.add(name, made)
            for each in (name, *made.aliases):
                self.by_name.add(each, made)
            return run

        return register

    def available(self, desk: Desk, *, starting: str = "") -> list[Command]:
        campaign, pc = desk.campaign, desk.campaign.characters.get(desk.seat)
        begun = (self.commands[name] for name in self.commands if name.startswith(starting))
        listed = (each for each in begun if each.is_listed(campaign.settings))
        return [each for each in listed if not each.making or (pc and campaign.is_making(pc))]


GM = Language(FAMILIES)
COMMANDS, BY_NAME, command = GM.commands, GM.by_name, GM.command


def available(settings: Settings) -> list[Command]:
    return [each for each in COMMANDS.values() if each.is_listed(settings)]

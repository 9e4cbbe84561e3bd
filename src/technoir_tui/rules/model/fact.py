"""What all facts share, and how the log files one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, dataclass_transform

from technoir_tui.rules.model.character import Character, Ref
from technoir_tui.rules.model.events import EventKind, LoggedFacts, Topic
from technoir_tui.rules.model.plot_map import Node
from technoir_tui.rules.model.world import Thing
from technoir_tui.text import in_runs, listed


@dataclass(frozen=True)
class Alias:
    """Someone or something in the players' copy of a fact. It holds no more than they may read."""

    name: str
    pc: bool = False
    group: str = ""
    id: str = ""  # never filled: serial numbers would count the secrets


Person = Character | Alias
Party = Character | Node | Thing | Ref | Alias


class Filing(NamedTuple):
    """All that the log keeps of a fact, beside its sentence."""

    kind: EventKind
    topic: Topic
    about: tuple[Party, ...]
    facts: LoggedFacts | None


@dataclass_transform(eq_default=False, field_specifiers=(field,))
class _Family:
    """Makes each subclass a dataclass with only an `__init__`, since a hundred load at start."""

    def __init_subclass__(cls) -> None:
        cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` spends long on writing one
        dataclass(eq=False, repr=False)(cls)


class Fact(_Family):
    """It refers to people and nodes, and keeps the user's own words in fields of their own."""

    # Ids that it is found under too, with no part in it.
    mentions: tuple[str, ...] = field(default=(), kw_only=True)
    met: tuple[Person, ...] = field(default=(), kw_only=True)  # NPCs whom the players meet here

    def filing(self) -> Filing:
        raise NotImplementedError

    @property
    def about(self) -> tuple[Party, ...]:
        return self.filing().about


class Shared(Fact):
    """What may befall a whole mob at once, and is then said once for them all."""

    also: tuple[Person, ...] = field(default=(), kw_only=True)  # beside its `who`

    def _filed(self, topic: Topic, who: Party, kind: EventKind = "change", **more: Any) -> Filing:
        if self.also and isinstance(who, Person):
            more |= {"alike": names_of(self.also), "groups": groups_of([who, *self.also])}
        return filed(topic, who, *self.also, kind=kind, facts=facts_about(who, **more))


def filed(
    topic: Topic, *about: Party | None, kind: EventKind = "change", facts: LoggedFacts | None = None
) -> Filing:
    parties = tuple(filter(None, about))
    return Filing(kind, topic, parties, facts or facts_about(*parties))


def facts_about(*about: Party, **more: Any) -> LoggedFacts | None:
    """The first is `who`, and the rest are `whom`."""
    if not about:
        return LoggedFacts(**more) if more else None
    first, *rest = about
    pc = isinstance(first, Person) and first.pc
    return LoggedFacts(who=first.name, pc=pc, whom=names_of(rest), **more)


def names_of(parties: Iterable[Party]) -> tuple[str, ...]:
    return tuple(each.name for each in parties)


def groups_of(people: Iterable[Person]) -> tuple[tuple[str, str], ...]:
    """The names of those who go by a group's name and a number, each with that group."""
    members = (who for who in people if who.group and who.name.startswith(f"{who.group} "))
    return tuple((who.name, who.group) for who in members)


def mob(people: Sequence[Person]) -> str:
    """Their names, with a group's run of numbers said once."""
    return listed(in_runs(names_of(people), dict(groups_of(people))))

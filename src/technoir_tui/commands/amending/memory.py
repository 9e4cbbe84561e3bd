"""All that a line takes from outside its own text, kept so that it can be played again alike.

A command needs no code for this. Its names come through the resolver, its ids from
`Campaign.new_id`, its dice from `Play.roll` and `Play.throw`, and other chance from `Play.rng`.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from technoir_tui.commands.amending import pins
from technoir_tui.commands.amending.pins import Finder, Pin
from technoir_tui.commands.language.names import Choice
from technoir_tui.dice import Faces
from technoir_tui.rules.model.campaign import Campaign

_DIGITS = "0123456789"


@dataclass
class Meaning:
    """What a log entry stores as `resolved`. Its faces are in its line."""

    names: list[Pin] = field(default_factory=list)
    made: dict[str, str] = field(default_factory=dict)  # the ids that it gave out, and to what
    draws: list[int | float] = field(default_factory=list)  # chance other than dice
    kept: dict[str, list[Any]] = field(default_factory=dict)  # by `Play.keep`, such as cards

    def to_data(self) -> dict[str, Any]:
        return _filled(vars(self) | {"names": [_filled(vars(each)) for each in self.names]})

    def with_ids(self, others: dict[str, str]) -> "Meaning":
        """With other ids in place of some."""
        names = [replace(pin, ids=[others.get(key, key) for key in pin.ids]) for pin in self.names]
        made = {others.get(key, key): label for key, label in self.made.items()}
        return replace(self, names=names, made=made)

    @staticmethod
    def from_data(data: dict[str, Any]) -> "Meaning | None":
        """None if a hand has spoiled it."""
        try:
            return _reader().validate_python(data)
        except ValidationError:
            return None


def _filled(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value}


@cache
def _reader() -> TypeAdapter[Meaning]:
    return TypeAdapter(Meaning)


class SpareIds:
    """Ids for what only the mended past has. They lie beyond every id of the past as it was."""

    def __init__(self, serial: int) -> None:
        self.serial = serial
        self.given: set[str] = set()

    def take(self, prefix: str) -> str:
        self.serial += 1
        self.given.add(key := f"{prefix}{self.serial}")
        return key

    def instead_of(self, key: str) -> str:
        return self.take(key.rstrip(_DIGITS))


def serial_of(key: str) -> int:
    """The number in an id of the program's own kind, or 0."""
    return int(key[1:]) if key[1:].isdecimal() and len(key) < 10 else 0


class Memory:
    """Notes a line's `meaning` as it runs, and holds it to its `earlier` one, if it has one."""

    def __init__(
        self,
        earlier: Meaning | None = None,
        spare: SpareIds | None = None,
        faces: list[Faces] | None = None,
    ) -> None:
        earlier = earlier or Meaning()
        self.meaning = Meaning()
        self.reworded: dict[tuple[str, str], str] = {}  # by parameter and old word
        self.faces = faces or []  # of the line that this one replaces
        self._spare = spare
        self._pins, self._ids = list(earlier.names), list(earlier.made)
        self._draws = list(earlier.draws)
        self._kept = {key: list(values) for key, values in earlier.kept.items()}

    def choose(
        self, param: str, said: str, choices: list[Choice], find: Finder, *, many: bool
    ) -> list[Choice]:
        """What a word names: what it named before, or else what `find` makes of it."""
        pin = next((each for each in self._pins if (each.param, each.said) == (param, said)), None)
        if pin:
            self._pins.remove(pin)
            chosen = pins.follow(pin, choices, find, self._spare.given if self._spare else ())
            if param and (word := pins.wording(pin, chosen, choices, find)) != said:
                self.reworded[param, said] = word
                said = word
        else:
            chosen = find(said, choices)
        self.meaning.names.append(pins.pin_for(param, said, chosen, choices, many=many))
        return chosen

    def mint(self, next_id: str) -> str:
        """The id for a new thing, where the campaign would give `next_id`."""
        prefix = next_id.rstrip(_DIGITS)
        if old := next((each for each in self._ids if each.rstrip(_DIGITS) == prefix), None):
            self._ids.remove(old)
            key = old
        else:
            key = self._spare.take(prefix) if self._spare else next_id
        self.meaning.made[key] = ""
        return key

    def label_made(self, campaign: Campaign) -> None:
        """Note what got each id, once the line has run."""
        if not self.meaning.made:
            return
        labels = {key: who.name for key, who in campaign.characters.items()}
        labels |= {key: node.name for key, node in campaign.map.nodes.items()}
        labels |= {key: f"{link.start} {link.end}" for key, link in campaign.map.links.items()}
        labels |= {thing.id: f"{who.id} {thing.name}" for who, thing in campaign.objects()}
        self.meaning.made = {key: labels.get(key, "") for key in self.meaning.made}

    def draw(self, fresh: Callable[[], Any], fits: Callable[[Any], bool]) -> Any:
        value = self._draws.pop(0) if self._draws and fits(self._draws[0]) else fresh()
        self.meaning.draws.append(value)
        return value

    def recall(self, key: str) -> Any:
        values = self._kept.get(key)
        return values.pop(0) if values else None

    def keep(self, key: str, value: Any) -> None:
        self.meaning.kept.setdefault(key, []).append(value)


class Chance(random.Random):
    """Draws what the line drew before, and anything more from `source`."""

    def __init__(self, memory: Memory, source: random.Random) -> None:
        super().__init__(0)
        self._memory, self._source = memory, source

    def getrandbits(self, k: int, /) -> int:
        def fits(old: float) -> bool:
            return isinstance(old, int) and 0 <= old < 2**k

        return int(self._memory.draw(lambda: self._source.getrandbits(k), fits))

    def random(self) -> float:
        return float(self._memory.draw(self._source.random, lambda old: 0 <= old < 1))


def rematched(before: dict[str, str], now: dict[str, str], spare: SpareIds) -> dict[str, str]:
    """The ids that a line should give out, where it `now` makes more or fewer things of a kind.

    Ids are given again in their old order. That is wrong once, say, the line has also to make a
    connection's gear, so then each goes to the thing with its old label.
    """
    given: dict[str, str] = {}
    for prefix in dict.fromkeys(key.rstrip(_DIGITS) for key in now):
        old, new = _with_prefix(before, prefix), _with_prefix(now, prefix)
        if len(old) == len(new):
            given |= new
            continue
        unmatched = [key for key, label in old.items() if label not in new.values()]
        unmatched += [key for key in new if key not in old]
        for label in new.values():
            same = (key for key in old if old[key] == label and key not in given)
            key = next(same, None) or (unmatched.pop(0) if unmatched else spare.take(prefix))
            given[key] = label
    return given


def _with_prefix(made: dict[str, str], prefix: str) -> dict[str, str]:
    return {key: label for key, label in made.items() if key.rstrip(_DIGITS) == prefix}

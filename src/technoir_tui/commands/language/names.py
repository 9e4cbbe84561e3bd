"""Finding a thing by the start of any of its words. Where several fit, it never guesses."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from enum import IntEnum
from typing import Any

from technoir_tui.errors import AmbiguousError, MalformedError
from technoir_tui.text import fold, listed, name_key, name_words, same_name, spells, starts_a_word

MOST_LISTED = 8


class TypoError(MalformedError):
    """A word names nothing, but is close to a name."""

    def __init__(self, noun: str, said: str, meant: str) -> None:
        super().__init__(f"No {noun} fits {said[:40]}. Did you mean {meant}?")
        self.said, self.meant = said, meant


class Reach(IntEnum):
    """A part of a name is looked for near at hand first."""

    IN_PLAY = 0
    FARTHER = 1  # in a city, say, but not yet at the table
    UNFIT = 2  # never offered; found so that the rules can say what is wrong with it


@dataclass
class Choice:
    name: str
    value: Any
    detail: str = ""
    group: str = ""
    city: str = ""
    reach: Reach = Reach.IN_PLAY
    label: str = ""  # the name, made unlike any other
    other_names: tuple[str, ...] = ()  # former ones, and the players'; never offered

    def __post_init__(self) -> None:
        self.label = self.label or self.name


def tell_apart(choices: list[Choice]) -> list[Choice]:
    """Namesakes become `Name@City`, or else `Name`, `Name 2`."""
    counts, seen = Counter(name_key(each.name) for each in choices), Counter[str]()
    for choice in choices:
        key = name_key(choice.name)
        if counts[key] == 1:
            continue
        if choice.city:
            choice.label = f"{choice.name}@{choice.city}"
            continue
        seen[key] += 1
        choice.label = f"{choice.name} {seen[key]}" if seen[key] > 1 else choice.name
    return choices


def fitting(text: str, choices: Sequence[Choice]) -> list[Choice]:
    """Those with a word that starts this way."""
    name, choices = _in_city(text, choices)
    found = [each for each in choices if not fold(name) or starts_a_word(name, each.name)]
    if not found and (short := re.fullmatch(r"(\D+)(\d+)", name_key(name))):
        # One of a group: `ag4` is Agent 4.
        numbered = (each for each in choices if name_words(each.name)[-1:] == (short[2],))
        return [each for each in numbered if starts_a_word(short[1], each.name)]
    return found


def _in_city(text: str, choices: Sequence[Choice]) -> tuple[str, Sequence[Choice]]:
    """`Name@City` narrows the choices, if there is such a city."""
    name, at, city = text.rpartition("@")
    if at and (there := [e for e in choices if e.city and starts_a_word(city, e.city)]):
        return name, there
    return text, choices


def find(text: str, choices: Sequence[Choice], noun: str, *, many: bool = False) -> list[Choice]:
    """One choice or, where `many` will do, a whole group."""
    if not fold(text):
        raise MalformedError(f"A name is missing. Which {noun}?")
    if not (found := _best_fits(text, choices, many=many)):
        raise _unknown(text, choices, noun)
    nearest = min(each.reach for each in found)
    found = [each for each in found if each.reach == nearest]
    if many and (group := _group_named(text, found)):
        return [each for each in choices if each.group == group]
    if not _interchangeable(found):
        raise AmbiguousError(f"{text} fits {some_of(found, 'and')}. Type more of the name.")
    return found[:1]


def _best_fits(text: str, choices: Sequence[Choice], *, many: bool) -> list[Choice]:
    """The very name comes before a loose spelling of it, then a part of it, then other names."""
    return (
        [each for each in choices if each.label == text]
        or _called(text, choices, same_name, many=many)
        or _called(text, choices, spells, many=many)
        or fitting(text, choices)
        or _also_called(text, choices, spells)
        or _also_called(text, choices, starts_a_word)
    )


def _also_called(
    text: str, choices: Sequence[Choice], fits: Callable[[str, str], bool]
) -> list[Choice]:
    return [each for each in choices if any(fits(text, name) for name in each.other_names)]


def _called(
    text: str, choices: Sequence[Choice], fits: Callable[[str, str], bool], *, many: bool
) -> list[Choice]:
    """Those whose whole label fits, or else their group's name, or else their own."""
    if labelled := [each for each in choices if fits(text, each.label)]:
        return labelled
    members = [each for each in choices if each.group and fits(text, each.group)]
    if len(members) == 1 or (members and many):
        return members
    name, there = _in_city(text, choices)
    return [each for each in there if fits(name, each.name)]


def _group_named(text: str, found: list[Choice]) -> str:
    """The group that all of these belong to, if the text is a part of its name."""
    group = found[0].group
    if group and all(each.group == group for each in found) and starts_a_word(text, group):
        return group
    return ""


def _interchangeable(found: list[Choice]) -> bool:
    labels = {each.label for each in found}
    twins = {(each.name, each.detail, each.city) for each in found}
    return len(labels) == 1 or len(twins) == 1


def some_of(choices: Sequence[Choice], last: str = "or") -> str:
    labels = list(dict.fromkeys(each.label for each in choices))
    if len(labels) > MOST_LISTED + 1:
        labels[MOST_LISTED:] = [f"{len(labels) - MOST_LISTED} more"]
    return listed(labels, last)


def _unknown(text: str, choices: Sequence[Choice], noun: str) -> MalformedError:
    offered = [each for each in choices if each.reach != Reach.UNFIT]
    words: dict[str, str] = {}
    for each in sorted(offered, key=lambda each: each.reach):  # the nearest keeps a shared word
        for word in (*name_words(each.name), fold(each.name)):
            words.setdefault(word, each.label)
    said = fold(text)[:40]
    endings = [word for word in words if len(said) > 2 and word.endswith(said)]  # bike, Motorbike
    if close := get_close_matches(said, words, n=1, cutoff=0.7) or endings:
        return TypoError(noun, text, words[close[0]])
    there = f"Choose from {some_of(offered)}." if offered else "There is none yet."
    return MalformedError(f"No {noun} fits {text[:40]}. {there}")

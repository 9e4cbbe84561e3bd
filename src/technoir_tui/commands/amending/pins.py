"""What a word stood for when its line was typed, and finding that again in a mended past."""

import re
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field

from technoir_tui.commands.language import names
from technoir_tui.commands.language.names import Choice
from technoir_tui.errors import MalformedError, TechnoirError
from technoir_tui.text import starts_a_word

# Looks a word up among some choices, as if it had just been typed.
Finder = Callable[[str, list[Choice]], list[Choice]]

_OBJECT_ID = re.compile(r"o\d+")


@dataclass
class Pin:
    param: str = ""  # empty for a word that the command looked up by itself
    said: str = ""
    label: str = ""  # of the one thing that it named. Empty for a group, whose members may change
    ids: list[str] = field(default_factory=list)
    rivals: list[str] = field(default_factory=list)  # names that it fitted too, and did not mean


def id_of(choice: Choice) -> str:
    """Empty for what has only a name, such as an adjective or a tag."""
    value = choice.value[-1] if isinstance(choice.value, tuple) else choice.value
    key = getattr(value, "key", "")  # a push source has its object's id there
    return key if _OBJECT_ID.fullmatch(key) else getattr(value, "id", "")


def pin_for(
    param: str, said: str, chosen: list[Choice], choices: list[Choice], *, many: bool
) -> Pin:
    ids = [key for each in chosen if (key := id_of(each))]
    if many and _names_several(said, chosen):
        return Pin(param, said, ids=ids)
    first = chosen[0]
    if not _belongs_to_someone(first):  # what is known by its id has no rivals
        return Pin(param, said, first.label, ids)
    others = (each for each in choices if each.name != first.name and _belongs_to_someone(each))
    rivals = [each.name for each in names.fitting(said, list(others))]
    return Pin(param, said, first.label, ids, rivals)


def _names_several(said: str, chosen: list[Choice]) -> bool:
    """A group is still a group while it has one member."""
    if len(chosen) != 1:
        return True
    one = chosen[0]
    if one.group and starts_a_word(said, one.group):
        return True
    return said != one.label and not names.fitting(said, chosen)


def _belongs_to_someone(choice: Choice) -> bool:
    """An adjective, object or tag is known by its name within a sheet. People are known by id."""
    key = id_of(choice)
    return not key or bool(_OBJECT_ID.fullmatch(key))


def _is_replaceable(choice: Choice) -> bool:
    """What has no id goes by its name, and one gun gives a push die as well as its like."""
    return not id_of(choice) or bool(_OBJECT_ID.fullmatch(getattr(choice.value, "key", "")))


def follow(pin: Pin, choices: list[Choice], find: Finder, new_ids: Collection[str]) -> list[Choice]:
    """What the word meant, among the choices as they now are.

    If that is gone, the word may name what the mending put in its place (`new_ids`, or another
    adjective), but never someone who was there before, and was not meant.
    """
    same = [each for each in choices if id_of(each) in pin.ids]
    if not pin.label:
        return _follow_group(pin, same, choices, find, new_ids)
    if same:
        return same[:1]
    heirs = [
        each
        for each in choices
        if id_of(each) in new_ids or (_is_replaceable(each) and each.name not in pin.rivals)
    ]
    namesakes = [each for each in heirs if each.name in (pin.label, _unnumbered(pin.label))]
    if namesakes:
        return [min(namesakes, key=lambda each: (each.label != pin.label, each.reach))]
    with suppress(MalformedError):
        return find(pin.said, heirs)
    raise MalformedError(f"{pin.said} stood for {pin.label}, which would not be there.")


def _unnumbered(label: str) -> str:
    """The second `bleeding` is `bleeding 2` only while there is a first."""
    return re.sub(r" \d+$", "", label)


def _follow_group(
    pin: Pin, same: list[Choice], choices: list[Choice], find: Finder, new_ids: Collection[str]
) -> list[Choice]:
    """The group with the members that it now has, under whatever name."""
    with suppress(TechnoirError):
        found = find(pin.said, choices)
        if not pin.ids or any(id_of(each) in pin.ids or id_of(each) in new_ids for each in found):
            return found
    if same and same[0].group:
        return [each for each in choices if each.group == same[0].group]
    if not same:
        raise MalformedError(f"{pin.said} stood for a group that would not be there.")
    return same


def wording(pin: Pin, chosen: list[Choice], choices: list[Choice], find: Finder) -> str:
    """A word that names these now: the old one, if it still does."""
    with suppress(TechnoirError):
        if [id(each.value) for each in find(pin.said, choices)] == [id(e.value) for e in chosen]:
            return pin.said
    if pin.label:
        return chosen[0].label
    return chosen[0].group or pin.said

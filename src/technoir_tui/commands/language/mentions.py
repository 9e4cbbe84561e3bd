"""`@name` in the GM's text: which person or node it means, and how Tab completes it."""

import re
from collections.abc import Collection
from contextlib import suppress

from technoir_tui.commands.language import arguments, names
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.names import Choice
from technoir_tui.errors import AmbiguousError, MalformedError
from technoir_tui.reports.at_names import words_for
from technoir_tui.rules.knowledge import secrecy
from technoir_tui.rules.model.vocabulary import MAX_NAME
from technoir_tui.text import MENTION

MOST = 100  # different ones that are looked up in one text
_OPENING = re.compile(r"(?<![\w@/.])@")


def ids_in(desk: Desk, text: str) -> list[str]:
    """An `@` that fits nothing, or several, is only text."""
    if not (found := list(MENTION.finditer(text))):
        return []
    choices = arguments.ANYTHING.choices_for(desk, {})
    readings = dict.fromkeys(_readings(each, choices) for each in found)
    ids = (_first_fit(desk, each, choices) for each in list(readings)[:MOST])
    return list(dict.fromkeys(filter(None, ids)))


def _readings(mention: re.Match[str], choices: list[Choice]) -> tuple[str, ...]:
    """The longest whole name that follows the `@`, and then its one word."""
    start = mention.start() + 1
    rest = mention.string[start : start + 2 * MAX_NAME + 2].casefold()

    def follows(label: str) -> bool:
        return rest.startswith(label) and not rest[len(label) : len(label) + 1].isalnum()

    whole = sorted((each.label for each in choices if follows(each.label.casefold())), key=len)
    return (*whole[-1:], mention["quoted"] or mention["word"])


def _first_fit(desk: Desk, readings: tuple[str, ...], choices: list[Choice]) -> str:
    for said in readings:
        with suppress(MalformedError, AmbiguousError):
            return str(desk.find(said, choices, arguments.ANYTHING.noun).value.id)
    return ""


def completions(desk: Desk, text: str) -> tuple[int, list[str]]:
    """Where the name after the last `@` starts, and the names that it could become."""
    start = max((each.end() for each in _OPENING.finditer(text)), default=0)
    said = text[start:]
    if not start or len(said) > MAX_NAME or not re.fullmatch(r"(\w.*)?(?<![\s.,;:!?])", said):
        return 0, []
    choices = arguments.ANYTHING.choices_for(desk, {})
    return start, list(dict.fromkeys(each.label for each in names.fitting(said, choices)))


def as_they_read(desk: Desk, text: str, shown: Collection[str] = ()) -> str:
    """With each `@name` as the players' name for that one. One that they lack stays as typed,
    unless its id is among those that this line has `shown`."""
    if not (found := list(MENTION.finditer(text))[:MOST]):
        return text
    choices = arguments.ANYTHING.choices_for(desk, {})
    parts, done = [], 0
    for mention in found:
        readings = _readings(mention, choices)
        said = readings[0]
        key = _first_fit(desk, readings, choices)
        name = _their_name(desk, said, key) or (_true_name(desk, key) if key in shown else "")
        if not (name or key):
            _check_for_a_mask(desk, said, choices)
        if not name or mention.start() < done:
            continue
        parts += [text[done : mention.start()], words_for(said, name) or name]
        done = max(mention.end(), mention.start() + 1 + len(said))
    return "".join([*parts, text[done:]])


def _true_name(desk: Desk, key: str) -> str:
    return thing.name if (thing := desk.thing(key)) else ""


def _check_for_a_mask(desk: Desk, said: str, choices: list[Choice]) -> None:
    """A word that fits several stays as typed, which must not give a true name away."""
    fitting = names.fitting(said, choices)
    theirs = (secrecy.their_name(desk.campaign, each.value.id) for each in fitting)
    if any(name and not words_for(said, name) for name in theirs):
        raise AmbiguousError(
            f"@{said} fits {names.some_of(fitting, 'and')}. Type more of the name."
        )


def _their_name(desk: Desk, said: str, key: str) -> str:
    """A masked group, or a mask that was merged off stage, must not read as who it really is."""
    thing = desk.thing(key)
    if not (thing and words_for(said, thing.name)):
        stand_ins = secrecy.stand_in_names(desk.campaign)
        if fitting := [theirs for ours, theirs in stand_ins.items() if words_for(said, ours)]:
            return fitting[0]
    return secrecy.their_name(desk.campaign, key)

"""From the words of a line to the things that they name."""

from functools import partial
from typing import Any

from technoir_tui.commands.language import literals, mentions, names
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.names import Choice
from technoir_tui.commands.language.registry import (
    ArgumentType,
    Command,
    Param,
    Shape,
    Typed,
    Values,
)
from technoir_tui.errors import AmbiguousError, MalformedError, RuleError, TechnoirError
from technoir_tui.rules.model.campaign import Settings
from technoir_tui.rules.model.world import Thing
from technoir_tui.text import MENTION


def resolve(desk: Desk, command: Command, typed: Typed, *, unfinished: bool = False) -> Values:
    """A value for every parameter. In an unfinished line, what cannot be found is left empty."""
    if not unfinished:
        _require_rules(desk.campaign.settings, command, typed)
    values: Values = {each.key: [] if each.listed else None for each in command.params}
    for param in sorted(command.params, key=lambda each: bool(each.kind and each.kind.late)):
        try:
            values[param.key] = value_of(desk, param, typed.get(param.key, []), values)
        except TechnoirError:
            if not unfinished:
                raise
    return values


def _require_rules(settings: Settings, command: Command, typed: Typed) -> None:
    params = [each for each in command.params if typed.get(each.key)]
    used: list[Command | Param] = [command, *params]
    if off := next((each for each in used if not each.in_play(settings)), None):
        raise RuleError(f"That belongs to a rule that is off. Switch it on: rule {off.rule}=on")


def value_of(desk: Desk, param: Param, texts: list[str], values: Values) -> Any:
    """What one parameter's words stand for, given the `values` of the others."""
    if param.shape is Shape.RATINGS:
        return dict(literals.rating(each) for each in texts)
    if param.shape is Shape.FLAG:
        return literals.switch(texts[0]) if texts else None
    if not (kind := param.kind):
        return texts[0] if texts else ""
    if kind.shown:
        texts = [mentions.as_they_read(desk, each) for each in texts]
    if kind.shown and desk.seat and not kind.whole:
        # It may come back in a line of the GM's, where an @name would be tried on the secrets.
        texts = [MENTION.sub(lambda found: found["quoted"] or found["word"], e) for e in texts]
    found = _look_up(desk, param, kind, texts, values)
    if kind.convert:
        found = [kind.convert(desk, each) for each in found]
    return found if param.listed else next(iter(found), None)


def _look_up(
    desk: Desk, param: Param, kind: ArgumentType, texts: list[str], values: Values
) -> list[Any]:
    find = partial(_find, desk, kind, many=param.many)
    found: list[Any] = []
    choices: list[Choice] | None = None
    for text in texts:
        if kind.literal and (value := kind.literal(text)) is not None:
            found.append(value)
            continue
        if choices is None:
            choices = kind.choices_for(desk, values)
        among = choices
        if kind.alike and names.fitting(text, unused := _unused(choices, found)):
            among = unused  # `+smg +smg` is two guns, where there are two
        if desk.memory:
            chosen = desk.memory.choose(param.key, text, among, find, many=param.many)
        else:
            chosen = find(text, among)
        if param.many and not kind.alike:
            chosen = _unused(chosen, found)  # `repo1,repo` names Repo 1 once
        found += [each.value for each in chosen]
        desk.named |= {(text, each.value.id) for each in chosen if isinstance(each.value, Thing)}
    return found


def _find(
    desk: Desk, kind: ArgumentType, text: str, choices: list[Choice], *, many: bool
) -> list[Choice]:
    """What a word names as it is typed. A line that is played again may have meant another."""
    if kind.exact:
        found = [choice for choice in choices if choice.name == text]
        if not found and kind.otherwise:
            found = kind.otherwise(desk, text, choices, many)
        if not found:
            raise MalformedError(f"There is no {kind.noun} {text[:20]}. {kind.listing}")
        return found[:1]
    try:
        return names.find(text, choices, kind.noun, many=many)
    except (MalformedError, AmbiguousError):
        if kind.otherwise and (found := kind.otherwise(desk, text, choices, many)):
            return found
        raise


def _unused(choices: list[Choice], taken: list[Any]) -> list[Choice]:
    return [each for each in choices if not any(each.value is value for value in taken)]

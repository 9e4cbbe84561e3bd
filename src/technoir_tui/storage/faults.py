"""What is wrong with a file's contents, in a GM's words rather than pydantic's."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from itertools import islice
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel, ValidationError

from technoir_tui.errors import StorageError
from technoir_tui.rules.model.vocabulary import MAX_NAME
from technoir_tui.text import clean_name, listed

M = TypeVar("M", bound=BaseModel)
Location = Sequence[str | int]

MAX_FAULTS = 100

# By the first word of pydantic's error type.
_WANTED = {
    "string": "text in quotes",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "datetime": "a date and time",
    "date": "a date",
    **dict.fromkeys(("list", "tuple", "set", "frozen"), "a list in [square brackets]"),
    **dict.fromkeys(("dict", "model", "dataclass"), "a table of keys and values"),
}
_BOUNDS = {
    "greater_than_equal": "{value} is too low. The least is {ge}.",
    "greater_than": "{value} is too low. It must be above {gt}.",
    "less_than_equal": "{value} is too high. The most is {le}.",
    "less_than": "{value} is too high. It must be below {lt}.",
    "too_long": "there is room for {max_length}, and it has more. Remove the rest.",
    "too_short": "it needs at least {min_length}.",
}


def validate(model: type[M], data: object, source: str) -> M:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise refusal(capped(explain(error, model, data, source), source)) from None


def refusal(faults: Sequence[str]) -> StorageError:
    return StorageError("\n".join(faults))


def capped(faults: Iterable[str], source: str) -> list[str]:
    found = list(islice(faults, MAX_FAULTS + 1))
    if len(found) > MAX_FAULTS:
        found[-1] = f"{source}: there are more faults. Mend these {MAX_FAULTS} first."
    return found


def explain(
    failure: ValidationError, model: type[BaseModel], data: object, source: str
) -> Iterator[str]:
    """One line for each fault."""
    errors = failure.errors(include_url=False)
    strays: dict[Location, list[str]] = {}
    for error in errors:
        if error["type"] == "extra_forbidden":
            strays.setdefault(error["loc"][:-1], []).append(str(error["loc"][-1]))
    for error in errors:
        location = error["loc"]
        if error["type"] == "extra_forbidden":
            problem = f"unknown key. {_choose(str(location[-1]), _keys(model, location[:-1]))}"
        elif error["type"] == "missing":
            keys = _keys(model, location[:-1])
            # A misspelt key is one fault, not an unknown key and a missing one.
            if any(nearest(key, keys) == location[-1] for key in strays.get(location[:-1], [])):
                continue
            problem = "this key is missing. Add it."
        else:
            problem = _problem(error)
        yield f"{place(source, data, location, error['type'] == 'missing')}: {problem}"


def place(source: str, data: object, location: Location, missing: bool = False) -> str:
    """Such as: city.toml, threats "Repo Crew", members "Repo", verbs.fight"""
    steps: list[str] = [source]
    keys: list[str] = []
    for depth, part in enumerate(location, 1):
        if isinstance(data, list) and isinstance(part, int):
            data, label = data[part], f"no. {part + 1}"
        elif isinstance(data, dict) and part in data:
            data, label = data[part], ""
        else:
            # Pydantic also puts the branches of a union in a location.
            if missing and depth == len(location):
                keys.append(str(part))
            continue
        name = _name_in(data)
        if name and label:
            label = shown(name)
        elif name and keys:
            label = f"{shown(name)} ({_short(str(part))})"
        if label:
            steps.append(f"{'.'.join(keys)} {label}".strip())
            keys = []
        else:
            keys.append(_short(str(part)))
    if keys:
        steps.append(".".join(keys))
    return ", ".join(steps)


def _name_in(data: object) -> str:
    name = data.get("name") if isinstance(data, dict) else None
    return name if isinstance(name, str) and name.strip() else ""


def shown(value: object) -> str:
    """A value from a file, made short and safe to print."""
    if isinstance(value, str):
        return f'"{_short(value)}"'
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    return "nothing" if value is None else str(value).lower()


def nearest(word: str, choices: Iterable[str]) -> str | None:
    by_lower = {choice.lower(): choice for choice in choices}
    word = word[:MAX_NAME].lower()
    close = get_close_matches(word, by_lower, n=1, cutoff=0.7)
    close += [choice for choice in by_lower if len(word) > 2 and word in choice]
    return by_lower[close[0]] if close else None


def _short(text: str) -> str:
    start = clean_name(text[:MAX_NAME])
    return f"{start}..." if len(text) > MAX_NAME else start


def _choose(word: str, choices: Sequence[str]) -> str:
    if guess := nearest(word, choices):
        return f'Did you mean "{guess}"?'
    return f"Use {listed(choices, 'or')}." if choices else "Remove it."


def _problem(error: Mapping[str, Any]) -> str:
    kind, value, context = error["type"], error["input"], error.get("ctx", {})
    if kind in ("literal_error", "enum"):
        if isinstance(value, str) and "'" not in context["expected"]:
            return f"it must be {context['expected']}, without quotes."
        choices = [word.strip("'") for word in re.split(", | or ", context["expected"])]
        return f"{shown(value)} is not known here. {_choose(str(value), choices)}"
    if kind in _BOUNDS:
        return _BOUNDS[kind].format(value=shown(value), **context)
    if kind == "value_error":
        return _sentence(str(context["error"]))
    if kind == "list_type" and isinstance(value, dict):
        return "it must be a list. Give its header [[double brackets]]."
    wanted = _WANTED.get(kind.partition("_")[0])
    if wanted and kind.endswith(("_type", "_parsing", "_from_float")):
        return f"it must be {wanted}, not {shown(value)}."
    return _sentence(clean_name(error["msg"].replace("Input should", "it must")))


def _sentence(text: str) -> str:
    return text if text.endswith((".", "?")) else f"{text}."


def _keys(model: type[BaseModel], location: Location) -> list[str]:
    """The keys that the table at this location may have."""
    types: list[Any] = [model]
    for part in location:
        inner = [branch for outer in types for branch in _branches(_inside(outer, part))]
        types = inner or types
    return list(dict.fromkeys(key for outer in types for key in _fields(outer)))


def _fields(annotation: Any) -> dict[str, Any]:
    fields = getattr(annotation, "model_fields", {})
    return {field.alias or name: field.annotation for name, field in fields.items()}


def _inside(annotation: Any, part: str | int) -> Any:
    arguments = [argument for argument in get_args(annotation) if argument is not ...]
    return arguments[-1] if arguments else _fields(annotation).get(str(part))


def _branches(annotation: Any) -> Iterator[Any]:
    if get_origin(annotation) is Annotated:
        yield from _branches(get_args(annotation)[0])
    elif get_origin(annotation) in (Union, UnionType):
        for branch in get_args(annotation):
            yield from _branches(branch)
    elif annotation is not None:
        yield annotation

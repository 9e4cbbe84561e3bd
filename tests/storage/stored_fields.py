"""Which fields the stored models have, and which of them some stored values use."""

from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from inspect import get_annotations
from typing import get_args, get_type_hints

from pydantic import BaseModel


def _is_model(shape):
    return isinstance(shape, type) and (issubclass(shape, BaseModel) or is_dataclass(shape))


@cache
def _defaults(model):
    """Each stored field's default."""
    if is_dataclass(model):
        return {
            each.name: each.default if each.default_factory is MISSING else each.default_factory()
            for each in fields(model)
        }
    return {
        name: each.get_default(call_default_factory=True)
        for name, each in model.model_fields.items()
        if not each.exclude
    }


@cache
def _label(model, name):
    """An inherited field goes by the class that declares it."""
    owner = next(each for each in model.__mro__ if name in get_annotations(each))
    return f"{owner.__name__}.{name}"


def declared(shape):
    """The fields of a model, and of every model within it."""
    if not _is_model(shape):
        return set().union(*map(declared, get_args(shape)))
    hints = get_type_hints(shape)
    return set().union(
        *({_label(shape, name), *declared(hints[name])} for name in _defaults(shape))
    )


def used(value):
    """The fields, at any depth, that are not at their default."""
    if isinstance(value, dict):
        return used(list(value.values()))
    if isinstance(value, list | tuple):
        return set().union(*map(used, value))
    if not _is_model(type(value)):
        return set()
    found = set()
    for name, default in _defaults(type(value)).items():
        if (inner := getattr(value, name)) != default:
            found |= {_label(type(value), name), *used(inner)}
    return found

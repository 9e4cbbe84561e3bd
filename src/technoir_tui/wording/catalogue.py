"""The one list of sentences: a function for each family of facts."""

from collections.abc import Callable
from typing import Any, TypeVar

from technoir_tui.rules.model.fact import Fact

F = TypeVar("F", bound=Fact)

SENTENCES: dict[type[Fact], Callable[[Any], str]] = {}


def words(family: type[F]) -> Callable[[Callable[[F], str]], Callable[[F], str]]:
    """The function words the players' copy too, so it must allow for the parts that one lacks."""

    def register(function: Callable[[F], str]) -> Callable[[F], str]:
        SENTENCES[family] = function
        return function

    return register

"""Remembering the last result of something slow, for a screen that is drawn after every key."""

from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class Memo(Generic[T]):
    def __init__(self) -> None:
        self._last: tuple[object, T] | None = None

    def get(self, inputs: object, make: Callable[[], T]) -> T:
        """`make` is called only if the inputs differ from last time's. They need no hash."""
        if self._last is None or not self.holds(inputs):
            self._last = inputs, make()
        return self._last[1]

    def holds(self, inputs: object) -> bool:
        return self._last is not None and self._last[0] == inputs

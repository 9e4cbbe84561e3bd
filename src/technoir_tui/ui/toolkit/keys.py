"""One record for each key feeds dispatch, the footer, help, the manual and remapping."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar, cast

from rich.text import Text

from technoir_tui.ui.toolkit.config import Config

F = TypeVar("F", bound=Callable[..., object])

UP, DOWN, LEFT, RIGHT = ("up", "k"), ("down", "j"), ("left", "h"), ("right", "l")
_SIGNS = {"up": "↑", "down": "↓", "left": "←", "right": "→", "escape": "Esc"}
_SIGNS |= {"pageup": "PgUp", "pagedown": "PgDn"}


@dataclass(frozen=True)
class Key:
    id: str
    keys: tuple[str, ...]
    label: str  # in the footer; without one, it is only in help
    does: str
    run: Callable[[Any], object]
    when: Callable[[Any], object] | None = None
    always: bool = False  # in the footer, however full it is

    def pressed_as(self, config: Config) -> tuple[str, ...]:
        return config.keys.get(self.id, self.keys)

    def applies(self, owner: object) -> bool:
        return not self.when or bool(self.when(owner))


def key(
    id: str,
    *keys: str,
    label: str = "",
    when: Callable[[Any], object] | None = None,
    always: bool = False,
) -> Callable[[F], F]:
    """Bind a method. Its docstring is the key's help."""

    def bind(run: F) -> F:
        vars(run)["key"] = Key(id, keys, label, run.__doc__ or "", run, when, always)
        return run

    return bind


@cache
def keys_of(owner: type) -> list[Key]:
    found = (getattr(each, "key", None) for base in owner.__mro__ for each in vars(base).values())
    return [each for each in found if isinstance(each, Key)]


def _bound(owners: Iterable[object]) -> Iterator[tuple[object, Key]]:
    return ((owner, each) for owner in owners for each in keys_of(cast(type, type(owner))))


def live(owners: Iterable[object], config: Config) -> Iterator[tuple[object, Key, tuple[str, ...]]]:
    """The keys that apply now. An earlier owner's key hides a later one's."""
    taken: set[str] = set()
    for owner, each in _bound(owners):
        free = tuple(name for name in each.pressed_as(config) if name not in taken)
        if free and each.applies(owner):
            taken.update(free)
            yield owner, each, free


def dispatch(owners: Iterable[object], config: Config, pressed: str) -> bool:
    for owner, each in _bound(owners):
        if pressed in each.pressed_as(config) and each.applies(owner):
            getattr(owner, each.run.__name__)()  # by name, since a subclass may override it
            return True
    return False


def shown(name: str) -> str:
    if name.startswith("ctrl+") and len(name) == 6:
        return f"^{name[-1]}"
    if name == " ":
        return "Space"
    return name if len(name) == 1 else "+".join(_SIGNS.get(e, e.title()) for e in name.split("+"))


def footer(owners: Iterable[object], config: Config, width: int) -> Text:
    """As many as fit, the nearest owner's first."""
    items = [
        (each.always, Text.assemble(" ", (shown(names[0]), "key"), (f" {each.label} ", "quiet")))
        for _, each, names in live(owners, config)
        if each.label
    ]
    for index in reversed(range(len(items))):
        if not items[index][0] and sum(item.cell_len for _, item in items) > width:
            del items[index]
    return Text().join(item for _, item in items)

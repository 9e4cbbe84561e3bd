"""One record for each key feeds dispatch, the footer, help, the manual and remapping."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from typing import Any, NamedTuple, TypeVar, cast

from rich.text import Text

from technoir_tui.ui.toolkit.config import Config
from technoir_tui.ui.toolkit.marks import clickable

F = TypeVar("F", bound=Callable[..., object])

UP, DOWN, LEFT, RIGHT = ("up", "k"), ("down", "j"), ("left", "h"), ("right", "l")
_SIGNS = {"up": "↑", "down": "↓", "left": "←", "right": "→", "escape": "Esc"}
_SIGNS |= {"pageup": "PgUp", "pagedown": "PgDn"}


class Key(NamedTuple):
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


def _bindings(owners: Iterable[object], config: Config) -> list[tuple[object, Key, str]]:
    """Each key's names, in the order that they get a say: the user's own, then by owner."""
    found = [
        (owner, each, name)
        for owner in owners
        for each in keys_of(cast(type, type(owner)))
        for name in each.pressed_as(config)
    ]
    return sorted(found, key=lambda binding: binding[2] in binding[1].keys)


def live(owners: Sequence[object], config: Config) -> Iterator[tuple[Key, list[str]]]:
    """The keys that apply now, by owner, each with the names that reach it."""
    reached: dict[str, Key] = {}
    for owner, each, name in _bindings(owners, config):
        if name not in reached and each.applies(owner):
            reached[name] = each
    for owner in owners:
        for each in keys_of(cast(type, type(owner))):
            if names := [name for name in each.pressed_as(config) if reached.get(name) is each]:
                yield each, names


def dispatch(owners: Iterable[object], config: Config, pressed: str) -> bool:
    for owner, each, name in _bindings(owners, config):
        if name == pressed and each.applies(owner):
            getattr(owner, each.run.__name__)()  # by name, since a subclass may override it
            return True
    return False


def shown(name: str) -> str:
    if name.startswith("ctrl+") and len(name) == 6:
        return f"^{name[-1]}"
    if name == " ":
        return "Space"
    if len(name) == 1:
        return name
    return "+".join(_SIGNS.get(part, part.title()) for part in name.split("+"))


def name_of(method: Callable[..., object], config: Config) -> str:
    """How a method's first key is shown, or nothing if the user has unbound it."""
    bound: Key = vars(method)["key"]
    return next(map(shown, bound.pressed_as(config)), "")


def way_back(to_prompt: Callable[..., object], config: Config) -> str:
    """Esc leads out of the prompt, so it is natural to try it for the way back."""
    name = name_of(to_prompt, config)
    return f"Press {name} to go back to the prompt." if name else ""


def explained(
    owners: Sequence[object], config: Config, unless: tuple[str, ...] = ()
) -> list[tuple[str, str]]:
    """The keys that apply now and what each does, but for those whose ids start as in `unless`."""
    return [
        (" ".join(map(shown, names)), each.does)
        for each, names in live(owners, config)
        if not each.id.startswith(unless)
    ]


def footer(
    owners: Sequence[object],
    config: Config,
    width: int,
    press: Callable[[str], object],
    unless: str = "",
) -> Text:
    """As many as fit, the nearest owner's first. A click on one presses it. `unless` is an id."""

    def item(each: Key, name: str) -> Text:
        text = Text.assemble(" ", (shown(name), "key"), (f" {each.label} ", "quiet"))
        return clickable(text, partial(press, name))

    offered = (pair for pair in live(owners, config) if pair[0].label and pair[0].id != unless)
    items = [(each, item(each, names[0])) for each, names in offered]
    for index in reversed(range(len(items))):
        if not items[index][0].always and sum(text.cell_len for _, text in items) > width:
            del items[index]
    return Text().join(text for _, text in items)

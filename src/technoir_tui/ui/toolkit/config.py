"""The one config file: a theme, ASCII, and remapped keys."""

import os
import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from technoir_tui.errors import StorageError
from technoir_tui.storage.faults import nearest
from technoir_tui.storage.files import read_toml
from technoir_tui.storage.places import APP
from technoir_tui.ui.toolkit.theme import THEMES

# As the footer and the manual show them.
_SHOWN_AS = {"space": " ", "esc": "escape", "pgup": "pageup", "pgdn": "pagedown"}
_SHOWN_AS |= {"↑": "up", "↓": "down", "←": "left", "→": "right"}


@dataclass(frozen=True)
class Config:
    theme: str = "noir"
    ascii: bool = False
    keys: dict[str, tuple[str, ...]] = field(default_factory=dict)

    @property
    def styles(self) -> dict[str, str]:
        return THEMES["mono" if os.environ.get("NO_COLOR") else self.theme]


def config_file() -> Path:
    from platformdirs import user_config_path

    return user_config_path(APP) / "config.toml"


def read_config(
    key_ids: Callable[[], Collection[str]], key_names: Collection[str], *, ascii: bool
) -> Config:
    path = config_file()
    table = read_toml(path) if os.path.exists(path) else {}

    def known(word: object, choices: Collection[str], what: str) -> str:
        if not isinstance(word, str) or word.lower() not in choices:
            guess = nearest(str(word), choices)
            some = ", ".join(choices) if len(choices) < 5 else "one from the manual's page of keys"
            advice = f"Did you mean {guess}?" if guess else f"Use {some}."
            raise StorageError(f"{path}: {word!r} is not {what}. {advice}")
        return word.lower()

    def key_name(word: str) -> str:
        word = _SHOWN_AS.get(word.lower(), word)
        if len(word) == 1:
            return word
        return known(re.sub(r"^\^", "ctrl+", word), key_names, "a key that terminals send")

    settings = {known(key, ("theme", "ascii", "keys"), "a setting"): table[key] for key in table}
    if not isinstance(settings.get("ascii", False), bool):
        raise StorageError(f"{path}: ascii is true or false, without quotes.")
    keys = {}
    for name, value in _flat(settings.get("keys", {})):
        pressed = value if isinstance(value, list) else [value]
        if not all(isinstance(each, str) and each for each in pressed):
            raise StorageError(f'{path}: give {name or "each key"} a key in quotes, as in "x".')
        keys[known(name, key_ids(), "a key's id")] = tuple(map(key_name, map(str, pressed)))
    theme = known(settings.get("theme", "noir"), THEMES, "a theme")
    # The fonts of the Linux console and of serial terminals lack many of our signs.
    few_signs = os.environ.get("TERM", "").startswith(("linux", "vt"))
    return Config(theme, ascii or settings.get("ascii", few_signs), keys)


def _flat(value: object, name: str = "") -> Iterator[tuple[str, object]]:
    """An id reads the same with quotes around its dot as without."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _flat(inner, f"{name}.{key}".lstrip("."))
    else:
        yield name, value

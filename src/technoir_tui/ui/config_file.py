"""Reading the one config file: a theme, ASCII, the mouse, and remapped keys."""

import locale
import os
import re
import sys
from collections.abc import Collection, Iterator

from technoir_tui.errors import StorageError
from technoir_tui.storage.faults import nearest
from technoir_tui.storage.files import read_toml
from technoir_tui.storage.places import config_file
from technoir_tui.ui.host.sequences import key_names
from technoir_tui.ui.toolkit.config import Config
from technoir_tui.ui.toolkit.theme import THEMES

_SETTINGS = ("theme", "ascii", "mouse", "keys")
# As the footer and the manual show them.
_SHOWN_AS = {"space": " ", "esc": "escape", "pgup": "pageup", "pgdn": "pagedown"}
_SHOWN_AS |= {"↑": "up", "↓": "down", "←": "left", "→": "right"}
# Names that older config files have for the same keys. Shift+F1 is also known as F13.
_SYNONYMS = {f"f{number + 12}": f"shift+f{number}" for number in range(1, 13)}
_SYNONYMS |= {f"ctrl+{old}": f"ctrl+{new}" for old, new in _SYNONYMS.items()}
_NEVER_SENT = "shift+escape"  # but a config file that names it must still be read


def read_config(*, ascii: bool) -> Config:
    path = config_file()
    table = read_toml(path) if os.path.exists(path) else {}
    settings = {_known(key, _SETTINGS, "a setting"): value for key, value in table.items()}
    # A terminal that is not UTF-8 could not show the signs, whatever the file says.
    forced = ascii or "utf" not in sys.stderr.encoding.lower()
    return Config(
        theme=_known(settings.get("theme", "noir"), THEMES, "a theme"),
        ascii=_switch(settings, "ascii", default=_lacks_signs()) or forced,
        mouse=_switch(settings, "mouse", default=True),
        keys=_remapped(settings.get("keys", {})),
    )


def _lacks_signs() -> bool:
    """The fonts of the Linux console and of serial terminals lack many of our signs."""
    # Under LC_ALL=C, Python writes UTF-8 all the same; only the locale tells.
    in_utf8 = "utf" in locale.getencoding().lower()
    return not in_utf8 or os.environ.get("TERM", "").startswith(("linux", "vt"))


def _switch(settings: dict[str, object], name: str, *, default: bool) -> bool:
    value = settings.get(name, default)
    if not isinstance(value, bool):
        raise StorageError(f"{config_file()}: {name} is true or false, without quotes.")
    return value


def _remapped(table: object) -> dict[str, tuple[str, ...]]:
    keys = {}
    for name, value in _flat(table):
        pressed = value if isinstance(value, list) else [value]
        if not all(isinstance(each, str) and each for each in pressed):
            raise StorageError(
                f'{config_file()}: give {name or "each key"} a key in quotes, as in "x".'
            )
        names = [_key_name(str(each)) for each in pressed]
        names += [_SYNONYMS[each] for each in names if each in _SYNONYMS]
        keys[_known(name, _key_ids(), "a key's id")] = tuple(dict.fromkeys(names))
    return keys


def _key_ids() -> list[str]:
    from technoir_tui.ui.reference import all_keys  # loads every tab, so only when it must

    return [each.id for keys in all_keys().values() for each in keys]


def _key_name(word: str) -> str:
    word = _SHOWN_AS.get(word.lower(), word)
    if len(word) == 1:
        return word
    sent = {name for name in key_names(None).values() if name and not name.startswith("escape+")}
    names = {*sent, *_SYNONYMS, _NEVER_SENT}
    return _known(re.sub(r"^\^", "ctrl+", word), names, "a key that terminals send")


def _known(word: object, choices: Collection[str], what: str) -> str:
    if isinstance(word, str) and word.lower() in choices:
        return word.lower()
    some = ", ".join(choices) if len(choices) < 5 else "one from the manual's page of keys"
    guess = nearest(str(word), choices)
    advice = f"Did you mean {guess}?" if guess else f"Use {some}."
    raise StorageError(f"{config_file()}: {word!r} is not {what}. {advice}")


def _flat(value: object, name: str = "") -> Iterator[tuple[str, object]]:
    """An id reads the same with quotes around its dot as without."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _flat(inner, f"{name}.{key}".lstrip("."))
    else:
        yield name, value

"""The name of each key, by what a terminal sends for it."""

from string import ascii_lowercase, digits

# ESC [ or ESC O, and a letter
_BY_LETTER = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_BY_LETTER |= {"P": "f1", "Q": "f2", "R": "f3", "S": "f4"}
# ESC [, a number, and ~
_BY_NUMBER = {1: "home", 2: "insert", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown"}
_BY_NUMBER |= {7: "home", 8: "end"}
_F_KEYS = (*range(11, 16), *range(17, 22), 23, 24, 25, 26, 28, 29, *range(31, 35))
_BY_NUMBER |= {code: f"f{number}" for number, code in enumerate(_F_KEYS, 1)}
# 9 is macOS's Option, in iTerm2.
_MODIFIERS = {2: "shift", 3: "alt", 5: "ctrl", 6: "ctrl+shift", 9: "alt"}
_DIGITS = dict(zip("pqrstuvwxy", digits, strict=True))
_KEYPAD = _DIGITS | dict(zip("jkmno", "*+-./", strict=True))

_SINGLE = {
    "\x00": "ctrl+@",
    "\x08": "backspace",
    "\t": "tab",
    "\n": "enter",  # as it arrives when typed before the terminal is raw
    "\r": "enter",
    "\x1b": "escape",
    "\x1c": "ctrl+backslash",
    "\x1d": "ctrl+right_square_bracket",
    "\x1e": "ctrl+circumflex_accent",
    "\x1f": "ctrl+underscore",
    "\x7f": "backspace",
}
_OTHERS = {
    "\x1b[Z": "shift+tab",
    "\x1bOM": "enter",
    "\x1b\x08": "alt+backspace",
    "\x1b\x7f": "alt+backspace",
    # Option and an arrow on macOS, or Escape and then a key: the page tells which.
    "\x1bb": "escape+b",
    "\x1bf": "escape+f",
    **{f"\x1b\x1b{start}C": "escape+right" for start in "[O"},
    **{f"\x1b\x1b{start}D": "escape+left" for start in "[O"},
    **{f"\x1b[[{letter}": f"f{number}" for number, letter in enumerate("ABCDE", 1)},  # Linux
    **{f"\x1b[{each.lower()}": f"shift+{_BY_LETTER[each]}" for each in "ABCD"},  # rxvt
    **{f"\x1bO{each.lower()}": f"ctrl+{_BY_LETTER[each]}" for each in "ABCD"},  # rxvt
    **{f"\x1b[5{each}": f"ctrl+{_BY_LETTER[each]}" for each in "ABCD"},  # older xterms
    **{f"\x1b[1;5{letter}": f"ctrl+{digit}" for letter, digit in _DIGITS.items()},  # mintty
    **{f"\x1b[1;6{letter}": f"ctrl+shift+{digit}" for letter, digit in _DIGITS.items()},
    **{f"\x1bO{letter}": sign for letter, sign in _KEYPAD.items()},
}


def key_names(term: str | None) -> dict[str, str]:
    """An empty name is for what must not be typed."""
    names = dict.fromkeys(map(chr, range(0x80, 0xA0)), "")
    names |= {chr(code): f"ctrl+{letter}" for code, letter in enumerate(ascii_lowercase, 1)}
    for letter, name in _BY_LETTER.items():
        names |= {f"\x1b[{letter}": name, f"\x1bO{letter}": name}
        names |= {f"\x1b[1;{code}{letter}": f"{held}+{name}" for code, held in _MODIFIERS.items()}
    for number, name in _BY_NUMBER.items():
        names[f"\x1b[{number}~"] = name
        names |= {f"\x1b[{number}^": f"ctrl+{name}", f"\x1b[{number}$": f"shift+{name}"}  # rxvt
        names |= {f"\x1b[{number};{code}~": f"{held}+{name}" for code, held in _MODIFIERS.items()}
    if term == "linux":
        names["\x1b\t"] = "shift+tab"  # anywhere else, Escape and then Tab
    return names | _SINGLE | _OTHERS

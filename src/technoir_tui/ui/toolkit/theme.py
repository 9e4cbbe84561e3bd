"""Named styles, in the terminal's own sixteen colours, and the ASCII form of every sign."""

from rich.cells import cell_len

MONO = {
    "accent": "bold",
    "bond": "none",
    "caret": "reverse",
    "chosen": "bold",
    "cursor": "reverse",
    "dice": "none",
    "die.action": "bold reverse",
    "die.hurt": "bold reverse",
    "die.push": "bold reverse",
    "error": "bold",
    "focus": "bold reverse",
    "good": "none",
    "harm": "bold",
    "heading": "bold",
    "key": "bold",
    "lit": "bold",
    "offered": "underline",
    "pointer": "bold",
    "quiet": "dim",
    "roll": "none",
    "rule": "dim",
    "strong": "bold",
    "undone": "dim strike",
    "warning": "bold",
} | {
    f"kind.{kind}": "dim"
    for kind in ("connection", "event", "faction", "location", "object", "threat")
}

NOIR = MONO | {
    "accent": "bold cyan",
    "bond": "magenta",
    "chosen": "bold cyan",
    "dice": "cyan",
    "die.hurt": "bold reverse red",
    "die.push": "bold reverse cyan",
    "error": "bold red",
    "focus": "bold reverse cyan",
    "good": "green",
    "harm": "red",
    "key": "cyan",
    "lit": "cyan",
    "pointer": "bold cyan",
    "warning": "yellow",
    "kind.connection": "green",
    "kind.event": "yellow",
    "kind.faction": "magenta",
    "kind.location": "cyan",
    "kind.threat": "red",
}

# Yellow and cyan are hard to read on white.
LIGHT = {
    name: style.replace("cyan", "blue").replace("yellow", "magenta") for name, style in NOIR.items()
}

THEMES = {"noir": NOIR, "light": LIGHT, "mono": MONO}

_ASCII = str.maketrans(
    "─═━│┃┬┴┼▸◂▴▾●○•·…✓†→←↑↓↔↳↵»♠♥♦♣“”’‘–—█░■□×",
    "-==|#+++><^v*o*-~x+><^v=>/>SHDC\"\"''--#.#.x",
)


def to_ascii(text: str) -> str:
    """As wide as it was, so that nothing moves."""
    text = text.translate(_ASCII)
    if text.isascii():
        return text
    from anyascii import anyascii

    return "".join(
        char if char.isascii() else (anyascii(char) or "?").ljust(2)[: cell_len(char)]
        for char in text
    )

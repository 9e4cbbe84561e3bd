"""From a command and its arguments to the line that says them."""

import re

from technoir_tui.commands.language import literals
from technoir_tui.commands.language.registry import BY_NAME, Command, Param, Shape, Typed
from technoir_tui.commands.language.tokens import ARROWS, quote

_ONE_TOKEN = re.compile(r"[\w=/.~-]+(,[\w=/.~-]+)*")


def compose(command: Command, typed: Typed) -> str:
    """The line that `parse` would read as these arguments."""
    subcommands = {name.split()[-1] for name in BY_NAME if name.startswith(command.name + " ")}
    reserved = command.keywords | subcommands
    patterns = [each.pattern for each in command.of_shape(Shape.WORD)]
    if any(each.key == "dice" for each in command.params):
        patterns.append(r"\d+")
    given = {text.casefold() for texts in typed.values() for text in texts}
    lookalikes = {text for text in given if any(re.fullmatch(each, text) for each in patterns)}
    words, ending = [command.name], ""
    for param in command.params:
        if not (texts := typed.get(param.key)):
            continue
        if param.shape is Shape.TEXT:
            ending = f" {texts[0]}" if command.prose else f": {texts[0]}"
        elif param.shape is Shape.ARG and not param.required:
            # Past the required arguments, a bare `x2` or `31` would be read by its look.
            words.append(_argument(param, texts, reserved | lookalikes))
        else:
            words.append(_argument(param, texts, reserved))
    return " ".join(words) + ending


def line_of(command: str, /, **words: str | list[str]) -> str:
    """The GM's line that says these words, each under its parameter's key."""
    typed = {key: [each] if isinstance(each, str) else each for key, each in words.items()}
    return compose(BY_NAME[command], typed)


def _argument(param: Param, texts: list[str], reserved: frozenset[str]) -> str:
    items = [
        each if _stays_bare(param, each, reserved) else quote(each, reserved) for each in texts
    ]
    separator = " " if param.spread or param.shape is Shape.RATINGS else ","
    joined = separator.join(items)
    match param.shape:
        case Shape.FLAG:
            return param.name if literals.switch(texts[0]) else f"{param.name}=no"
        case Shape.OPTION:
            return f"{param.name}={joined}"
        case Shape.AFTER:
            return f"{param.name} {joined}"
        case Shape.PLUS:
            return " ".join(f"+{item}" for item in items)
        case _:
            return joined


def _stays_bare(param: Param, text: str, reserved: frozenset[str]) -> bool:
    """Faces, arrows and ratings go without the quotes that a name would need."""
    if param.shape in (Shape.RATINGS, Shape.WORD):
        return True
    if not (param.kind and param.kind.whole) or text.casefold() in reserved:
        return False
    if param.shape is Shape.ARG and text in ARROWS:
        return True
    looks_like_an_option = param.shape is Shape.ARG and "=" in text
    return bool(_ONE_TOKEN.fullmatch(text)) and not looks_like_an_option

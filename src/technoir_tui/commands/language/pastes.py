"""Pasted text: which of its lines are commands, and so may not be meant as prose."""

from typing import NamedTuple

from technoir_tui.commands.language import parser
from technoir_tui.commands.language.registry import COMMANDS
from technoir_tui.errors import MalformedError


class PastedLine(NamedTuple):
    text: str
    is_command: bool


def read_paste(text: str) -> list[PastedLine]:
    """Each line that is not blank. A doubtful one counts as a command, as it may hold a secret."""
    lines = (line.strip() for line in text.splitlines())
    return [PastedLine(line, _is_command(line)) for line in lines if line]


def is_one_text(text: str) -> bool:
    """Whether it is a plan, a recap or the like, whose further lines are its paragraphs."""
    first, *rest = [line for line in text.splitlines() if line.strip()] or [""]
    # A list of plans, each with its own command, is no one plan.
    return _opens_a_text(first) and not all(map(_opens_a_text, rest))


def _opens_a_text(source: str) -> bool:
    try:
        line = parser.parse(source, unfinished=True)
    except MalformedError:
        return False
    return bool(line and line.command.writing and line.words.colon is not None)


def _is_command(line: str) -> bool:
    """A sentence may open with "Give" or "Set". A mistyped command opens in lower case."""
    try:
        parser.parse(line)  # a script's comment passes too, and is as private as a note
    except MalformedError:
        words = line.lstrip("! ").replace(":", " ").split()
        return any(" ".join(words[:length]) in COMMANDS for length in (1, 2))
    return True

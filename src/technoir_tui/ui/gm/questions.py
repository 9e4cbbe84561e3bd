"""What the GM is asked before a line runs, where it could tell a secret or lose their words."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from rich.text import Text

from technoir_tui.commands import waiting
from technoir_tui.commands.language import parser
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.parser import Line
from technoir_tui.commands.language.pastes import read_paste
from technoir_tui.errors import MalformedError
from technoir_tui.rules.roster import names
from technoir_tui.ui.toolkit.dialog import Question
from technoir_tui.ui.toolkit.marks import Action

RunLines = Callable[[list[str]], object]


@dataclass
class _Piece:
    """A part of a paste, to be run as one line."""

    start: str  # what comes before its text, such as `say` or `.`; nothing for a command
    text: str

    @property
    def line(self) -> str:
        return f"{self.start} {self.text}".strip()

    @property
    def described(self) -> Text:
        private = {".": "Your note", "": "Command"}.get(self.start)
        style = "quiet" if private else "warning"
        return Text.assemble((f"{private or 'They read':<11}", style), self.text.replace("\n", " "))


def about_paste(line: Line, run_lines: RunLines, as_it_is: Action) -> Question | None:
    """A paste after `say`, `recap:` or `told:` would publish any notes and commands in it."""
    if line.command.writing != "public" or not line.words.text:
        return None
    first, _, rest = line.words.text.partition("\n")
    if not any(each.is_command for each in read_paste(rest)):
        return None
    start = "say" if line.words.colon is None else line.source[: line.words.colon + 1]
    pieces = _pieces(_Piece(start, first), rest)
    return Question(
        "Some of these lines read as commands",
        [each.described for each in pieces],
        {
            "Run them one by one, as shown": partial(run_lines, [each.line for each in pieces]),
            "Keep it all as a note of your own": partial(run_lines, [f". {line.words.text}"]),
            "Let the players read all of it": as_it_is,
        },
    )


def about_outcome(
    desk: Desk, line: Line, fill: Callable[[str], object], as_it_is: Action
) -> Question | None:
    """Moving on would lose the words typed for the waiting action, as they cannot be applied."""
    if not (typed := waiting.would_lose(desk, line.source)):
        return None
    whom = names(typed.targets)
    return Question(
        f"This would lose what you typed for {whom}",
        [Text(typed.words, "strong"), Text(typed.obstacle[:1].upper() + typed.obstacle[1:])],
        {
            "Settle that first; ↑ brings this line back": partial(
                fill, waiting.apply_line(desk.campaign)
            ),
            f"Go on, and spare {whom}": as_it_is,
        },
    )


def _pieces(first: _Piece, rest: str) -> list[_Piece]:
    """Prose goes on with the note above it. After a command, it starts a note of the GM's own."""
    pieces = [first]
    for pasted in read_paste(rest):
        if pasted.is_command:
            pieces.append(_piece_of(pasted.text))
        elif pieces[-1].start:
            pieces[-1].text += f"\n{pasted.text}"
        else:
            pieces.append(_Piece(".", pasted.text))
    return pieces


def _piece_of(source: str) -> _Piece:
    with suppress(MalformedError):
        if (line := parser.parse(source)) and line.command.name in ("say", "."):
            return _Piece(line.command.name, line.words.text or "")
    return _Piece("", source)

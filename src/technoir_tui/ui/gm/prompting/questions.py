"""What the GM is asked before a line runs, where it could tell a secret or lose their words."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from rich.text import Text

from technoir_tui.commands import waiting
from technoir_tui.commands.language import parser
from technoir_tui.commands.language.parser import Line
from technoir_tui.commands.language.pastes import read_paste
from technoir_tui.errors import MalformedError
from technoir_tui.rules.conflict import actions
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.people.roster import names
from technoir_tui.rules.seat import sight
from technoir_tui.ui.gm import company
from technoir_tui.ui.gm.workspace import Workspace
from technoir_tui.ui.toolkit.dialog import Question
from technoir_tui.ui.toolkit.marks import Action

RunLines = Callable[[list[str]], object]
_SETTLE_FIRST = "Settle that first; ↑ brings this line back"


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


def before(game: Workspace, line: Line, run_lines: RunLines, as_it_is: Action) -> Question | None:
    """None for most lines. `as_it_is` runs this one after all."""
    return (
        _about_paste(line, run_lines, as_it_is)
        or _about_outcome(game, line, as_it_is)
        or _about_a_players_roll(game, line, as_it_is)
    )


def _about_paste(line: Line, run_lines: RunLines, as_it_is: Action) -> Question | None:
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


def _about_outcome(game: Workspace, line: Line, as_it_is: Action) -> Question | None:
    """Moving on would lose the words typed for the waiting action, as they cannot be applied."""
    if not (typed := waiting.would_lose(game.desk, line.source)):
        return None
    whom, settle = names(typed.targets), partial(game.type_in, waiting.apply_line(game.campaign))
    return Question(
        f"This would lose what you typed for {whom}",
        [Text(typed.words, "strong"), Text(typed.obstacle[:1].upper() + typed.obstacle[1:])],
        {_SETTLE_FIRST: settle, f"Go on, and spare {whom}": as_it_is},
    )


def _about_a_players_roll(game: Workspace, line: Line, as_it_is: Action) -> Question | None:
    """It may have come in while this line was typed."""
    campaign = game.campaign
    if not (campaign.action and campaign.action.from_seat):
        return None
    if line.command.name in waiting.SETTLING:
        return _about_set_aside(game, line, as_it_is)
    if not waiting.moves_on(game.desk, line.source):
        return None
    answers = {_SETTLE_FIRST: _settling(game)}
    if words := company.suggested(campaign):
        answers[f"Accept {words}, and go on"] = partial(_accept_and_run, game, line)
    answers["Go on, and leave it without an adjective"] = as_it_is
    return Question(f"{_actor(campaign)}'s success still waits", [], answers)


def _about_set_aside(game: Workspace, line: Line, as_it_is: Action) -> Question | None:
    """Words meant for a secret action must not land on a player's, in front of them all."""
    campaign = game.campaign
    if not campaign.set_aside or line.source == waiting.apply_line(campaign):
        return None
    secret = names(sight.parties(campaign, campaign.set_aside[-1]))
    actor, targets = _actor(campaign), names(actions.targets_of(campaign))
    return Question(
        f"{actor}'s roll has come in",
        [Text(f"The action between {secret} is set aside until it is settled.")],
        {
            "Settle it first; ↑ brings this line back": _settling(game),
            f"This line is for {actor}'s roll against {targets}": as_it_is,
        },
    )


def _actor(campaign: Campaign) -> str:
    return campaign.characters[actions.waiting_action(campaign).actor].name


def _settling(game: Workspace) -> Action:
    return partial(game.type_in, waiting.apply_line(game.campaign) or "apply: ")


def _accept_and_run(game: Workspace, line: Line) -> None:
    company.accept_suggestion(game)
    game.run(line.source)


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

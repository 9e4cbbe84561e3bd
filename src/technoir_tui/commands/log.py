"""Notes, corrections, undo and help."""

import re
from dataclasses import replace
from itertools import takewhile

from technoir_tui.commands.language import arguments, mentions
from technoir_tui.commands.language.arguments import ENTRY
from technoir_tui.commands.language.desk import Desk, Mend, Rewind
from technoir_tui.commands.language.names import Choice
from technoir_tui.commands.language.registry import (
    ArgumentType,
    Values,
    arg,
    available,
    command,
    option,
    text,
)
from technoir_tui.errors import MalformedError
from technoir_tui.reports import chronicle
from technoir_tui.reports.chronicle import Passage
from technoir_tui.reports.recap.previously import previously as what_went_before
from technoir_tui.reports.replies import Reply
from technoir_tui.rules.facts.story import Rewritten
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.mystery import notes
from technoir_tui.storage.log import standing
from technoir_tui.storage.log.queries import Query
from technoir_tui.text import listed

WHICH = arg("number", ENTRY, "Entry", meta="N")
WHICH_OR_LAST = replace(WHICH, required=False)


@command(
    ".",
    text("text", "Note", required=True),
    example=". Marrow has a copy.",
    prose=True,
    writing="private",
)
def note(desk: Desk, text: str) -> None:
    """Note something privately; `previously` has the last three. `@name` ties it to a dossier."""
    notes.write(desk, text, mentions.ids_in(desk, text))


@command(
    "say",
    text("text", "Say", required=True),
    example="say The lights go out.",
    prose=True,
    writing="public",
)
def say(desk: Desk, text: str) -> None:
    """Tell all the players, in their log and in the recap."""
    if aside := re.match(r"to=(\S+?):?(?:\s+|$)", text, re.IGNORECASE):
        line = f"whisper {aside[1]}: {text[aside.end() :]}".strip()
        raise MalformedError(f"All the players read a `say`. For some of them alone: {line}")
    notes.say(desk, text, mentions.as_they_read(desk, text), mentions.ids_in(desk, text))


@command(
    "whisper",
    arg("pcs", arguments.PC, "To", many=True, meta="PC"),
    text("text", "Say", required=True),
    example="whisper bao: You know that voice.",
    writing="public",
)
def whisper(desk: Desk, pcs: list[Character], text: str) -> None:
    """Tell these PCs' seats alone; no recap or chat has it."""
    notes.whisper(desk, pcs, text, mentions.as_they_read(desk, text), mentions.ids_in(desk, text))


def _ties(desk: Desk, text: str) -> tuple[str, ...]:
    return tuple(mentions.ids_in(desk, text))


def _standing(desk: Desk, number: int | None, *, only_notes: bool) -> Passage:
    """The start of the entry with this number, or else of the last one, if it can be amended."""
    for passages in chronicle.backward(desk.log, Query(newest=number), undone=False):
        if not passages:
            continue
        first = passages[0]
        if number not in (None, first.seq):
            break
        if only_notes and first.author and not number:
            continue  # the GM's last note, whatever a player has written since
        if not only_notes or first.kind in chronicle.NOTES:
            return first
        if number:
            raise MalformedError(f"Entry {number} is no note. `amend` or `annotate` it.")
    which = (
        f"Entry {number} is not in the log, or was undone or struck"
        if number
        else "There is none yet"
    )
    raise MalformedError(f"{which}. The Log tab shows each entry's number.")


def _which_note(desk: Desk, values: Values) -> list[str]:
    """The last note may be one that the players read, and not the one that the GM has in mind."""
    old = _standing(desk, values["number"], only_notes=True)
    words = old.text.partition("\n")[0]
    if old.topic == "recap":
        return [f"Your recap, which the players read: {words}"]
    readers = ", which the players read" if old.kind == "say" else ""
    if old.topic == "whisper" and old.facts:
        readers = f", whispered to {listed(old.facts.whom)}"
    return [f"Note {old.seq}{readers}: {words}"]


@command(
    "edit note",
    WHICH_OR_LAST,
    text("text", "Note", required=True),
    example="edit note: Marrow has two copies.",
    preview=_which_note,
    ties=True,
)
def edit_note(desk: Desk, number: int | None, text: str) -> None:
    """Correct a note, the last unless you give its number."""
    seq = _standing(desk, number, only_notes=True).seq
    desk.amendment = (seq, "correct", text)
    their_words = mentions.as_they_read(desk, text)
    desk.record(Rewritten("note", seq, text, their_words, mentions=_ties(desk, text)))


@command("remove note", WHICH_OR_LAST, example="remove note", preview=_which_note)
def remove_note(desk: Desk, number: int | None) -> None:
    """Remove a note, the last unless you give its number."""
    seq = _standing(desk, number, only_notes=True).seq
    desk.amendment = (seq, "remove", "")
    desk.record(Rewritten("note", seq))


@command(
    "annotate",
    WHICH_OR_LAST,
    text("text", "Remark", required=True),
    example="annotate: She meant to miss.",
    ties=True,
)
def annotate(desk: Desk, number: int | None, text: str) -> None:
    """Put a private remark under an entry of the log. It is the last unless you give a number."""
    seq = _standing(desk, number, only_notes=False).seq
    desk.amendment = (seq, "annotate", text)
    desk.record(Rewritten("entry", seq, text, mentions=_ties(desk, text)))


def _remark(desk: Desk, number: int | None) -> int:
    """The entry that made a remark: the last remark on this entry, or the last of all."""
    for record in standing.standing(desk.log):
        if number and record.seq < number:
            break
        if not record.is_amendment or record.entry.amends != "annotate":
            continue
        target = record.entry.target
        if number in (None, target, record.seq) and record.seq in _remarks_on(desk, target):
            return record.seq
    which = f"Entry {number} has no remark" if number else "There is no remark yet"
    raise MalformedError(f"{which}. `annotate` adds one.")


def _remarks_on(desk: Desk, seq: int) -> list[int]:
    passages = chronicle.newest_first(desk.log, Query(newest=seq), undone=False)
    return [each.remark for each in takewhile(lambda each: each.seq == seq, passages)]


@command(
    "edit remark",
    WHICH_OR_LAST,
    text("text", "Remark", required=True),
    example="edit remark: She meant to hit.",
)
def edit_remark(desk: Desk, number: int | None, text: str) -> None:
    """Correct the last remark, or the last on entry N."""
    desk.amendment = (_remark(desk, number), "correct", text)
    desk.record(Rewritten("remark", 0, text))


@command(
    "remove remark",
    WHICH_OR_LAST,
    example="remove remark",
)
def remove_remark(desk: Desk, number: int | None) -> None:
    """Take out the last remark, or the last on entry N."""
    desk.amendment = (_remark(desk, number), "remove", "")
    desk.record(Rewritten("remark", 0))


DROP = option("drop", replace(ENTRY, whole=False), "Also strike", many=True, rare=True)
LINE = replace(arguments.AS_TYPED, noun="line", a_line=True)


@command(
    "amend",
    WHICH,
    DROP,
    text("line", "Line", LINE, required=True),
    example="amend 7: scene: The pier at night",
)
def amend(desk: Desk, number: int, drop: list[int], line: str) -> None:
    """Replace an earlier line of this session. Later lines are played again, and `drop=` strikes
    those that can no longer run."""
    desk.mend = Mend(number, line, tuple(sorted(set(drop))), desk.ruling)


def _which_entry(desk: Desk, values: Values) -> list[str]:
    """A slip in the number would strike another entry, so the hint quotes it."""
    record = values["number"] and desk.log.find(values["number"])
    if not record or record.entry.session != desk.campaign.session:
        return []
    old = _standing(desk, record.seq, only_notes=False)
    words = old.text.partition("\n")[0]
    return [f"Entry {old.seq}: {words}"]


@command("strike", WHICH, DROP, example="strike 9", preview=_which_entry)
def strike(desk: Desk, number: int, drop: list[int]) -> None:
    """Take out an earlier line of this session. Later lines are played again."""
    amend(desk, number, drop, "")


LINES = arg("count", arguments.number(1, 999), "Lines", required=False, meta="N")


@command("undo", LINES, replace(DROP, title="Also take back"), example="undo", aliases=("u",))
def undo(desk: Desk, count: int | None, drop: list[int]) -> None:
    """Take back your last line, or N lines. The players' later lines stay, but for those in
    `drop=`. `! undo` takes back anyone's."""
    desk.rewind = Rewind("undo", count or 1, tuple(sorted(set(drop))), anyone=desk.ruling)


@command("redo", LINES, example="redo")
def redo(desk: Desk, count: int | None) -> None:
    """Put back what you last took back, with the same dice."""
    desk.rewind = Rewind("redo", count or 1)


@command("previously", example="previously")
def previously(desk: Desk) -> None:
    """Show the last night, your last notes, and how things stand."""
    rows = what_went_before(desk, desk.log)
    desk.reply += [Reply(said, title) for title, said in rows] or [
        Reply("Nothing has happened yet.")
    ]


def _topics(desk: Desk, _: Values) -> list[Choice]:
    from technoir_tui.commands.language.help import ALL_TOPICS

    commands = [each.name for each in available(desk.campaign.settings)]
    return [Choice(name, name) for name in (*ALL_TOPICS, "all", "game", *commands)]


TOPIC = ArgumentType("topic", _topics, literal=str, free=True)


@command("help", arg("topic", TOPIC, required=False, spread=True, meta="TOPIC"), example="help act")
def help_(desk: Desk, topic: list[str]) -> None:
    """Show the lines that run a night, or explain a command or a topic. `help all` lists every
    command, and `help game` is the rules on one screen."""
    from technoir_tui.commands.language.help import help_on

    desk.reply += help_on(" ".join(topic).casefold(), desk.campaign.settings)

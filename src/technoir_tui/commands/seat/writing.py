"""What a seat writes, and its help."""

from technoir_tui.commands.language import arguments
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.help import explained, help_on
from technoir_tui.commands.language.names import Choice
from technoir_tui.commands.language.registry import ArgumentType, Values, arg, text
from technoir_tui.commands.seat.desk import SeatDesk, seated
from technoir_tui.commands.seat.language import SEAT, command
from technoir_tui.errors import MalformedError
from technoir_tui.reports import writings
from technoir_tui.reports.replies import Reply
from technoir_tui.reports.table import glossary
from technoir_tui.reports.writings import Writing
from technoir_tui.rules.facts.story import Rewritten, Written
from technoir_tui.rules.model.character import Ref
from technoir_tui.rules.seat import seats


@command(
    "say",
    text("text", "Say", arguments.SHOWN_WORDS, required=True),
    example="say I cover the door.",
    prose=True,
    undoable=True,
)
def say(desk: Desk, text: str) -> None:
    """Write for the table, under your name."""
    if text.casefold().startswith("to="):
        raise MalformedError("Everyone reads a `say`. For the GM alone, start the line with a dot.")
    seats.say(desk, seated(desk), text)


@command(
    ".",
    text("text", "Journal", arguments.SHOWN_WORDS, required=True),
    example=". Okoro is lying.",
    prose=True,
    undoable=True,
)
def journal(desk: Desk, text: str) -> None:
    """Write in your own journal, which the GM reads too."""
    seats.write_journal(desk, seated(desk), text)


def _known_things(desk: Desk, _: Values) -> list[Choice]:
    known = {node.name: key for key, node in desk.campaign.map.nodes.items()}
    known |= {who.name: key for key, who in desk.campaign.characters.items() if who.known}
    return [Choice(name, Ref(id=key, name=name)) for name, key in known.items()]


@command(
    "jot",
    arg("what", ArgumentType("person or node", _known_things), "On", meta="WHAT"),
    text("text", "Note", arguments.SHOWN_WORDS, required=True),
    example="jot repo1: He limps.",
    undoable=True,
)
def jot(desk: Desk, what: Ref, text: str) -> None:
    """Add a note on a person or a node that you know of, which all the players read."""
    desk.record(Written("say", text, seated(desk), on=what.name, mentions=(what.id,)))


def own_note(desk: Desk, number: int | None) -> tuple[int, Writing]:
    """With this number, or else the last, and its entry. A seat's desk never has the true entry."""
    if isinstance(desk, SeatDesk):
        written = {each.number: each for each in desk.written()}
    else:
        written = writings.of(desk.log, desk.seat)
    for entry, each in written.items():
        if number in (None, each.number):
            return entry, each
    if not written:
        raise MalformedError("You have written nothing that could be changed.")
    raise MalformedError(f"You have no note {number}. It may have been removed.")


def _which_note(desk: Desk, values: Values) -> list[str]:
    _, note = own_note(desk, values["number"])
    readers = "in your journal" if note.topic == "journal" else "which all read"
    words = note.words.partition("\n")[0]
    return [f"Note {note.number}, {readers}: {words}"]


WHICH = arg("number", arguments.ENTRY, "Number", required=False, meta="N")


@command(
    "edit note",
    WHICH,
    text("text", "Note", arguments.SHOWN_WORDS, required=True),
    example="edit note: Okoro is lying twice.",
    preview=_which_note,
    undoable=True,
)
def edit_note(desk: Desk, number: int | None, text: str) -> None:
    """Correct what you wrote, said or jotted: the last, unless you give its number from Me."""
    entry, _ = own_note(desk, number)
    desk.amendment = (entry, "correct", text)
    desk.record(Rewritten("note", entry, text))
    desk.reply.append(Reply("It is corrected."))


@command("remove note", WHICH, example="remove note", preview=_which_note, undoable=True)
def remove_note(desk: Desk, number: int | None) -> None:
    """Take out what you wrote, said or jotted: the last, unless you give its number from Me."""
    entry, _ = own_note(desk, number)
    desk.amendment = (entry, "remove", "")
    desk.record(Rewritten("note", entry))
    desk.reply.append(Reply("It is removed."))


def _topics(desk: Desk, _: Values) -> list[Choice]:
    names = [each.name for each in SEAT.available(desk)]
    return [Choice(each, each) for each in dict.fromkeys([*names, *glossary.meanings()])]


@command(
    "help",
    arg("topic", ArgumentType("command", _topics, str, free=True), required=False, meta="WORD"),
    example="help act",
)
def help_(desk: Desk, topic: str | None) -> None:
    """List your commands, or explain one, or a word such as `sticky`. `help game` is the rules on
    one screen."""
    settings, asked = desk.campaign.settings, (topic or "").casefold()
    if asked == "game":
        desk.reply += help_on(asked, settings)
    elif asked in SEAT.by_name or asked in glossary.meanings():
        if asked in glossary.meanings():
            desk.reply.append(Reply(glossary.meaning(asked)))
        if asked in SEAT.by_name:
            desk.reply += explained(SEAT.by_name[asked], settings)
    else:
        offered = SEAT.available(desk)
        desk.reply += [Reply(each.gist, each.name, column=9) for each in offered]

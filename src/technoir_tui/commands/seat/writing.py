"""What a seat writes, and its help."""

from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.help import explained, help_on
from technoir_tui.commands.language.names import Choice
from technoir_tui.commands.language.registry import ArgumentType, Values, arg, text
from technoir_tui.commands.seat.desk import seated
from technoir_tui.commands.seat.language import SEAT, command
from technoir_tui.reports.replies import Reply
from technoir_tui.rules.seat import seats


@command(
    "say",
    text("text", "Say", required=True),
    example="say I cover the door.",
    prose=True,
    undoable=True,
)
def say(desk: Desk, text: str) -> None:
    """Write for the table, under your name."""
    seats.say(desk, seated(desk), text)


@command(
    ".",
    text("text", "Journal", required=True),
    example=". Okoro is lying.",
    prose=True,
    undoable=True,
)
def journal(desk: Desk, text: str) -> None:
    """Write in your own journal, which the GM reads too."""
    seats.write_journal(desk, seated(desk), text)


def _topics(desk: Desk, _: Values) -> list[Choice]:
    return [Choice(each.name, each) for each in SEAT.available(desk.campaign)]


@command(
    "help",
    arg("topic", ArgumentType("command", _topics, str, free=True), required=False, meta="COMMAND"),
    example="help act",
)
def help_(desk: Desk, topic: str | None) -> None:
    """List your commands, or explain one. `help game` is the rules on one screen."""
    settings, asked = desk.campaign.settings, (topic or "").casefold()
    if asked == "game":
        desk.reply += help_on(asked, settings)
    elif asked in SEAT.by_name:
        desk.reply += explained(SEAT.by_name[asked], settings)
    else:
        offered = SEAT.available(desk.campaign)
        desk.reply += [Reply(each.gist, each.name, column=9) for each in offered]

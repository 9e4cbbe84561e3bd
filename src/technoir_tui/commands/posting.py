"""Getting the players' side into a chat: by the clipboard, or by word left for a poster."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from technoir_tui.commands.language.arguments import ENTRY, unless_a_word
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.names import Choice
from technoir_tui.commands.language.registry import ArgumentType, arg, command
from technoir_tui.errors import MalformedError, TechnoirError
from technoir_tui.reports import chronicle, views
from technoir_tui.reports.chronicle import Passage
from technoir_tui.reports.replies import Reply
from technoir_tui.storage.log.queries import Query
from technoir_tui.storage.seats import private
from technoir_tui.text import counted

if TYPE_CHECKING:
    from technoir_tui.reports.recap.recap import Recap
    from technoir_tui.storage.seats.channel import Link

_HOW_TO_LINK = (
    "No channel is linked. In the interface, `post on` asks for a Discord webhook's address. "
    "In the shell: technoir discord CAMPAIGN --link"
)
_ORDERS = {
    "on": "Link a channel, or post again from now",
    "off": "Send nothing, until `post on`",
    "recap": "Send this session's recap, whole",
}


def offer_of_recap(campaign: Path) -> list[Reply]:
    if not private.channel_file(campaign).exists():
        return []
    said = "`post recap` sends the session's recap there, whole."
    return [Reply(said, "Channel", offer="post recap")]


_ENTRY_NUMBER = unless_a_word(ENTRY)
COPIED = ArgumentType(
    "entry or recap", lambda *_: [Choice("recap", "recap")], _ENTRY_NUMBER, free=True, whole=True
)


@command("copy", arg("what", COPIED, required=False, meta="N|recap"), example="copy recap")
def copy(desk: Desk, what: int | str | None) -> None:
    """Put the players' side of the last entry that they read, of entry N or of the session's chat
    recap on the clipboard. The shell prints it."""
    desk.reply += _copied_recap(desk) if isinstance(what, str) else _copied_entry(desk, what)


def _copied_recap(desk: Desk) -> list[Reply]:
    from technoir_tui.reports.formats.chat import as_chat

    message = as_chat(_recap(desk), desk.campaign.session)
    copied = Reply(message.text, for_clipboard=True)
    if not message.left_out:
        return [copied]
    return [
        Reply(f"To fit one message, it leaves out {counted(message.left_out, 'line')}."),
        copied,
    ]


def _copied_entry(desk: Desk, number: int | None) -> list[Reply]:
    from technoir_tui.reports.formats.chat_markup import escaped

    text = "\n".join(each.text for each in _as_they_read(desk, number))
    return [Reply(escaped(text), for_clipboard=True)]


def _as_they_read(desk: Desk, number: int | None) -> list[Passage]:
    entries = chronicle.backward(desk.log, Query(public=True, newest=number))
    for record, passages in zip(desk.log.backward(), entries, strict=False):
        if number and record.seq < number:
            break
        if passages:
            return passages
    which = f"entry {number}" if number else "the log yet"
    raise MalformedError(f"The players read nothing of {which}, so there is nothing to copy.")


@command(
    "post",
    arg(
        "order",
        ArgumentType("order", lambda *_: [Choice(e, e, does) for e, does in _ORDERS.items()]),
        "Do",
        required=False,
        meta="on|off|recap",
    ),
    example="post",
)
def post(desk: Desk, order: str | None) -> None:
    """Keep a Discord channel in step with the players' log, stop, or send it the recap. Alone, it
    says how that stands."""
    desk.afterwards.append(partial(_obey, desk, order))


def _obey(desk: Desk, order: str | None) -> None:
    from technoir_tui.storage.seats import channel

    campaign = desk.shelf.folder
    if not (link := channel.read_link(campaign)):
        if order in ("on", "recap"):
            raise MalformedError(_HOW_TO_LINK)
        desk.reply.append(Reply(_HOW_TO_LINK))
        return
    ledger = channel.read_ledger(campaign, link)
    if ledger.dead:
        if order in ("on", "recap"):
            raise TechnoirError(ledger.trouble)
        desk.reply.append(Reply(ledger.trouble, "Stopped"))
        return
    if order == "recap":
        _recap(desk)
        link.recap = channel.RecapOrder(session=desk.campaign.session)
    elif order:
        _switch(desk, link, on=order == "on")
    if order:
        channel.write_link(campaign, link)
    desk.reply.append(_standing(link, order))
    if ledger.trouble and link.on:
        desk.reply.append(Reply(f"{ledger.trouble} What waits will go out in order.", "Last try"))


def _recap(desk: Desk) -> "Recap":
    from technoir_tui.reports.recap import recap

    view, session = views.players_view(desk, desk.drawings, desk.log), desk.campaign.session
    story = recap.build(view, session, mechanics=False)
    if not story.chapters:
        raise MalformedError(f"Nothing has happened in session {session}, so it has no recap.")
    return story


def _switch(desk: Desk, link: "Link", *, on: bool) -> None:
    if on and not link.on and (head := desk.log.head()):
        link.since = head.seq
    link.on = on


def _standing(link: "Link", order: str | None) -> Reply:
    if order == "recap":
        return Reply(f"It goes to {link.name}, after any lines that wait.", "Recap")
    if link.on:
        return Reply(f"The players' log goes to {link.name}. `post off` stops that.", "On")
    return Reply(
        f"No line goes to {link.name}, now or later, until `post on` starts from there.", "Off"
    )

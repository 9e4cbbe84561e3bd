"""Handing out the links to the seats."""

from dataclasses import dataclass

from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.names import Choice
from technoir_tui.commands.language.registry import ArgumentType, Values, arg, command
from technoir_tui.reports.replies import Reply

NO_SERVER = "No server runs, so these lack its address. Start one with --serve, or technoir serve."
TABLE = "The table's screen"


@dataclass(frozen=True)
class Invitation:
    seat: str  # a PC's id; empty for the link that only shows
    name: str
    path: str


def invitations(desk: Desk) -> list[Invitation]:
    """This makes any link that is missing."""
    from technoir_tui.storage.seats import keys

    issued = keys.issue(desk.shelf.folder, desk.campaign, desk.log)
    seats = [Invitation(pc.id, pc.name, issued.paths[pc.id]) for pc in desk.campaign.pcs]
    return [*seats, Invitation(keys.TABLE, TABLE, issued.table_path)]


def _guests(desk: Desk, _: Values) -> list[Choice]:
    return [*(Choice(pc.name, pc.id) for pc in desk.campaign.pcs), Choice("table", "")]


@command(
    "invite",
    arg("seat", ArgumentType("PC", _guests), "For", required=False, meta="PC|table"),
    example="invite bao",
)
def invite(desk: Desk, seat: str | None) -> None:
    """Show each player's link, with a QR code in the interface. No link is ever logged."""
    from technoir_tui.storage.seats import beacons

    def show() -> None:
        server = beacons.read(desk.shelf.folder)
        wanted = [each for each in invitations(desk) if seat in (None, each.seat)]
        desk.reply += [Reply(server.base + each.path, each.name) for each in wanted]
        desk.reply += [Reply(each, "Or start with") for each in server.others]
        if not server.base:
            desk.reply.append(Reply(NO_SERVER))

    desk.afterwards.append(show)

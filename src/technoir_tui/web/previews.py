"""What a half-made form would do, shown before it is sent."""

from dataclasses import dataclass, field, replace

from technoir_tui.errors import StorageError, TechnoirError
from technoir_tui.reports.table.portraits import Portrait
from technoir_tui.rules.model.vocabulary import VERBS, Verb
from technoir_tui.seats.door import Seats
from technoir_tui.seats.outlook import Prospect
from technoir_tui.web.forms import Submission


@dataclass(frozen=True)
class Preview:
    refusal: str = ""
    sentences: tuple[str, ...] = ()  # that the log would gain
    description: str = ""  # of a ware
    # Of a roll.
    verb: str = ""
    prospect: Prospect | None = None
    helping: bool = False
    # Of a program.
    sheet: Portrait | None = None
    ratings: dict[Verb, int] = field(default_factory=dict)
    ideas: tuple[str, ...] = ()


def of(seats: Seats, seat: str, query: bytes) -> Preview:
    try:
        form = Submission.read(query)
        special = {"act": _roll, "program": _program, "buy": _purchase}
        return special.get(form.command.name, _sentences)(seats, seat, form)
    except StorageError:
        raise
    except TechnoirError as error:
        return Preview(refusal=str(error))


def _roll(seats: Seats, seat: str, form: Submission) -> Preview:
    """The rehearsal only finds what is wrong. Its dice are never shown."""
    outlook, line = seats.outlook(seat), form.line(seats)
    can_roll = outlook.moves and not outlook.moves.obstacle
    has_faces = form.first("dice") or not outlook.real_dice
    if can_roll and has_faces and form.first("verb") and form.first("targets"):
        form.check()
        seats.rehearse(seat, line)
    prospect = seats.prospect(seat, line) if form.first("verb") else None
    verb = form.first("verb") if form.first("verb") in VERBS else ""
    return Preview(verb=verb, prospect=prospect, helping=bool(form.first("helping")))


def _program(seats: Seats, seat: str, form: Submission) -> Preview:
    outlook, name = seats.outlook(seat), form.first("program")
    if not name or not outlook.zero:
        return Preview(sheet=outlook.me)
    trained = seats.rehearse(seat, seats.line("program", program=name)).campaign.characters[seat]
    ideas = (idea for each in outlook.zero.programs if each.name == name for idea in each.ideas)
    return Preview(sheet=outlook.me, ratings=trained.verbs, ideas=tuple(ideas))


def _purchase(seats: Seats, seat: str, form: Submission) -> Preview:
    zero, name = seats.outlook(seat).zero, form.first("object")
    described = [each.description for each in zero.shop if each.name == name] if zero else []
    return replace(_sentences(seats, seat, form), description="".join(described[:1]))


def _sentences(seats: Seats, seat: str, form: Submission) -> Preview:
    if form.unfilled:
        return Preview()
    events = seats.rehearse(seat, form.line(seats)).events
    return Preview(sentences=tuple(each.public for each in events if each.public))

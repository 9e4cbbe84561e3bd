"""What a half-made form would do, shown before it is sent."""

from dataclasses import dataclass, field, replace

from technoir_tui.errors import RuleError, StorageError, TechnoirError
from technoir_tui.reports.table.portraits import Portrait
from technoir_tui.rules.model.vocabulary import VERBS, FavorKind, Verb
from technoir_tui.seats.door import Seats
from technoir_tui.seats.outlook import Patient, Prospect
from technoir_tui.web.forms import Submission


@dataclass(frozen=True)
class Preview:
    refusal: str = ""
    sentences: tuple[str, ...] = ()  # that the log would gain
    hints: tuple[str, ...] = ()
    # Of a purchase.
    description: str = ""
    deals: tuple[FavorKind, ...] = ()  # the favors that it could draw on
    # Of a roll.
    verb: str = ""  # to explain, until there is a target
    prospect: Prospect | None = None
    helping: bool = False
    patient: Patient | None = None  # a hurt friend, whom it would not heal
    mendings: tuple[tuple[str, str], ...] = ()  # each of their hurts, and the odds of mending it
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
    verb = form.first("verb")
    explained = verb if verb in VERBS and not form.first("targets") else ""
    preview = Preview(verb=explained, prospect=prospect, helping=bool(form.first("helping")))
    patients = outlook.dealings.patients if outlook.dealings and verb == "treat" else ()
    if patient := next((e for e in patients if [e.name] == form.words["targets"]), None):
        push = form.words["push"]
        odds = ((hurt, _odds(seats, seat, patient.name, hurt, push)) for hurt in patient.ailments)
        return replace(preview, patient=patient, mendings=tuple(odds))
    return preview


def _odds(seats: Seats, seat: str, patient: str, hurt: str, push: list[str]) -> str:
    line = seats.line("restore", patient=patient, ailment=hurt, push=push)
    return " ".join(f"{each}." for each in seats.assist(seat, f"{line} ").facts)


def _program(seats: Seats, seat: str, form: Submission) -> Preview:
    outlook, name = seats.outlook(seat), form.first("program")
    if not name or not outlook.zero:
        return Preview(sheet=outlook.me)
    trained = seats.rehearse(seat, seats.line("program", program=name)).campaign.characters[seat]
    ideas = (idea for each in outlook.zero.programs if each.name == name for idea in each.ideas)
    return Preview(sheet=outlook.me, ratings=trained.verbs, ideas=tuple(ideas))


def _purchase(seats: Seats, seat: str, form: Submission) -> Preview:
    """What it costs is shown even if it is refused, since a favor may be what it lacks."""
    if form.unfilled:
        return Preview()
    outlook, name = seats.outlook(seat), form.first("object")
    shop = outlook.dealings.shop if outlook.dealings and not form.first("tags") else ()
    if ware := next((each for each in shop if each.name == name), None):
        about = Preview(description=ware.description, deals=tuple(kind for kind, _ in ware.deals))
    else:
        suits = {"fix": "yes", "splice": form.first("implant"), "stable": form.first("vehicle")}
        held = dict(outlook.me.favors) if outlook.me else {}
        about = Preview(deals=tuple(kind for kind in held if suits.get(kind)))
    line = form.line(seats)
    try:
        seats.rehearse(seat, line)
    except RuleError as error:
        return replace(about, refusal=str(error))
    return replace(about, hints=tuple(f"{e}." for e in seats.assist(seat, f"{line} ").facts[:1]))


def _sentences(seats: Seats, seat: str, form: Submission) -> Preview:
    if form.unfilled:
        return Preview()
    events = seats.rehearse(seat, form.line(seats)).events
    return Preview(sentences=tuple(each.public for each in events if each.public))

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
    restorations: dict[str, list[str]] = field(default_factory=dict)  # their hurts, by the odds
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
    verb, is_aimed = form.first("verb"), bool(form.first("targets"))
    if can_roll and has_faces and verb and is_aimed:
        form.check()
        seats.rehearse(seat, line)
    patients = outlook.dealings.patients if outlook.dealings and verb == "treat" else ()
    if patient := next((each for each in patients if [each.name] == form.words["targets"]), None):
        return _restoration(seats, seat, patient, form.words["push"])
    return Preview(
        verb=verb if verb in VERBS and not is_aimed else "",
        prospect=seats.prospect(seat, line) if verb else None,
        helping=bool(form.first("helping")),
    )


def _restoration(seats: Seats, seat: str, patient: Patient, push: list[str]) -> Preview:
    by_odds: dict[str, list[str]] = {}
    for hurt in patient.ailments:
        line = seats.line("restore", patient=patient.name, ailment=hurt, push=push)
        by_odds.setdefault(" ".join(_hints(seats, seat, line)), []).append(hurt)
    return Preview(patient=patient, restorations=by_odds)


def _hints(seats: Seats, seat: str, line: str) -> tuple[str, ...]:
    """What the terminal would show under the line."""
    return tuple(f"{each}." for each in seats.assist(seat, f"{line} ").facts)


def _program(seats: Seats, seat: str, form: Submission) -> Preview:
    outlook, name = seats.outlook(seat), form.first("program")
    if not name or not outlook.zero:
        return Preview(sheet=outlook.me)
    trained = seats.rehearse(seat, seats.line("program", program=name)).campaign.characters[seat]
    ideas = (idea for each in outlook.zero.programs if each.name == name for idea in each.ideas)
    return Preview(sheet=outlook.me, ratings=trained.verbs, ideas=tuple(ideas))


def _purchase(seats: Seats, seat: str, form: Submission) -> Preview:
    """Its favors are offered even if it is refused, since one may make it affordable."""
    if form.unfilled:
        return Preview()
    outlook, name, line = seats.outlook(seat), form.first("object"), form.line(seats)
    shop = outlook.dealings.shop if outlook.dealings and not form.first("tags") else ()
    description = next((each.description for each in shop if each.name == name), "")
    about = Preview(description=description, deals=tuple(seats.deals(seat, line)))
    try:
        seats.rehearse(seat, line)
    except RuleError as error:
        return replace(about, refusal=str(error))
    return replace(about, hints=_hints(seats, seat, line)[:1])


def _sentences(seats: Seats, seat: str, form: Submission) -> Preview:
    if form.unfilled:
        return Preview()
    events = seats.rehearse(seat, form.line(seats)).events
    return Preview(sentences=tuple(each.public for each in events if each.public))

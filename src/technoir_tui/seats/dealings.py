"""What a seat can pick, take back and ask for. Each list is one that its commands complete from."""

from dataclasses import replace

from technoir_tui.commands.language import names
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.names import Choice, Reach
from technoir_tui.commands.seat import asking, creation, dealing
from technoir_tui.commands.seat.desk import seated
from technoir_tui.rules.conflict import outcomes, restoration
from technoir_tui.rules.goods import favors, gear
from technoir_tui.rules.goods.money import kreds
from technoir_tui.rules.model.campaign import Request
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.model.city import PARAGRAPHS, City
from technoir_tui.rules.model.handbook import Gear
from technoir_tui.rules.people import relationships
from technoir_tui.rules.seat import making, requests
from technoir_tui.rules.story import creation as rules
from technoir_tui.seats.options import offered
from technoir_tui.seats.outlook import (
    ConnectionChoice,
    Dealings,
    FavorChoice,
    Patient,
    Pick,
    ProgramChoice,
    SessionZero,
    Ware,
)
from technoir_tui.wording import events


def dealings(desk: Desk, request: Request | None) -> Dealings:
    pc = seated(desk)
    contacts = [
        e for e in names.tell_apart(asking.contacts(desk, {})) if e.value.id in pc.connections
    ]
    asked = events.sentence(requests.as_asked(desk.campaign, request)) if request else ""
    found = Dealings(
        request=asked,
        declined=request.declined if request else None,
        contacts=tuple(each.label for each in offered(contacts)),
        subjects=_subjects(desk, pc),
        patients=_patients(desk, pc),
        connections=tuple(_connection(desk, each) for each in contacts),
        shop=_shop(desk),
    )
    return replace(found, contacts=(), patients=(), connections=(), shop=()) if pc.down else found


def _subjects(desk: Desk, pc: Character) -> tuple[str, ...]:
    """The PC's own connections are subjects only once they are on the map."""
    left_out = set(pc.connections) - desk.campaign.map.nodes.keys()
    subjects = names.tell_apart(asking.subjects(desk, {}))
    return tuple(each.label for each in subjects if each.value.id not in left_out)


def _patients(desk: Desk, pc: Character) -> tuple[Patient, ...]:
    """A foe can be mended too, but by a typed line."""
    hurt = [each.value for each in offered(asking.patients(desk, {}))]
    friends = outcomes.friends_among(desk.campaign, pc, hurt)
    return tuple(_patient(desk, who) for who in hurt if who is pc or who in friends)


def _patient(desk: Desk, who: Character) -> Patient:
    ailments = restoration.ailments(desk.campaign, who)
    ready = (restoration.ailment_name(e) for e in ailments if not restoration.needs_parts(e))
    return Patient(who.name, tuple(dict.fromkeys(ready)), tuple(who.primed))


# Making a character. The table's own link has no PC, so nothing is open to it.


def session_zero(desk: Desk, city: City | None) -> SessionZero:
    written = [(name, getattr(city, name)) for name in PARAGRAPHS] if city else []
    on_offer = SessionZero(
        city=city.name if city else "",
        paragraphs=tuple((name, text) for name, text in written if text),
        programs=_programs(desk),
        connections=_connections(desk),
        relationships=tuple(relationships.left(desk.campaign)),
        shop=_shop(desk),
    )
    return _with_own_picks(desk, on_offer) if desk.seat else on_offer


def _with_own_picks(desk: Desk, on_offer: SessionZero) -> SessionZero:
    seen, pc = desk.campaign, seated(desk)
    bought = offered(names.tell_apart(dealing.belongings(desk, {})))
    return replace(
        on_offer,
        trained=_picks(creation.programs_taken(desk, {})),
        connected=_picks(creation.connections_taken(desk, {})),
        favors=_picks(dealing.favors_taken(desk, {})),
        bought=tuple(Pick(e.label, e.name, kreds(pc.purchases[e.value].kreds)) for e in bought),
        wants_adjective=rules.missing(seen, pc)["adjective"] > 0,
        adjectives_owed=making.adjectives_owed(seen, pc),
        may_feel=making.may_take_a_word(seen, pc),
    )


def _picks(choices: list[Choice]) -> tuple[Pick, ...]:
    return tuple(Pick(each.label, each.name, each.detail) for each in names.tell_apart(choices))


def _programs(desk: Desk) -> tuple[ProgramChoice, ...]:
    open_now = offered(creation.programs(desk, {})) if desk.seat else []
    return tuple(
        ProgramChoice(
            name=each.name,
            verbs=tuple(each.verbs),
            ideas=tuple(each.adjectives),
            open=any(choice.name == each.name for choice in open_now),
        )
        for each in desk.handbook.programs
        if desk.campaign.settings.allow(each.rule)
    )


def _connections(desk: Desk) -> tuple[ConnectionChoice, ...]:
    if desk.seat:
        choices = names.tell_apart(creation.acquaintances(desk, {}))
    else:
        people = sorted(desk.campaign.characters.values(), key=lambda who: who.name)
        choices = [Choice(who.name, who, reach=Reach.UNFIT) for who in people if who.favors]
    return tuple(_connection(desk, each) for each in choices)


def _connection(desk: Desk, choice: Choice) -> ConnectionChoice:
    seen = desk.campaign
    who, pc = choice.value, seen.characters.get(desk.seat)
    offers = favors.offers(desk, who).items()
    left = making.favors_left(seen, pc, who) if pc else favors.left(seen, who)
    return ConnectionChoice(
        label=choice.label,
        pc=who.pc,
        favors=tuple(FavorChoice(kind, limit, favors.EFFECTS[kind]) for kind, limit in offers),
        favors_left=0 if who.pc else left,
        mine=bool(pc and who.id in pc.connections),
        relationship=making.bond_with(pc, who) if pc else "",
        open=choice.reach != Reach.UNFIT,
    )


def _shop(desk: Desk) -> tuple[Ware, ...]:
    return tuple(_ware(desk, each) for each in gear.catalogue(desk))


def _ware(desk: Desk, item: Gear) -> Ware:
    return Ware(
        name=item.name,
        category=item.category,
        tags=tuple(item.tags),
        description=item.description,
        price=gear.price(item, gear.Terms()),
        deals=tuple(gear.deals(desk, seated(desk), item).items()) if desk.seat else (),
    )

"""What a player asks the GM for. A request changes nothing, and waits for the GM's own line."""

from typing import NamedTuple

from technoir_tui.errors import MalformedError
from technoir_tui.rules.conflict import restoration
from technoir_tui.rules.conflict.restoration import Ailment, Treatment
from technoir_tui.rules.facts.goods import FavorChange, ObjectChange
from technoir_tui.rules.facts.mystery import LeadGiven
from technoir_tui.rules.facts.requests import Declined, Requested
from technoir_tui.rules.facts.rolls import Treated
from technoir_tui.rules.facts.story import SessionTurn
from technoir_tui.rules.goods import favors
from technoir_tui.rules.model.campaign import Campaign, Request
from technoir_tui.rules.model.character import Adjective, Character, Ref
from technoir_tui.rules.model.fact import Fact
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.vocabulary import FavorKind
from technoir_tui.rules.model.world import World
from technoir_tui.rules.seat import sight


def waiting(campaign: Campaign) -> list[Request]:
    """The oldest first."""
    asked = (each for each in campaign.requests if each.declined is None)
    return [each for each in asked if each.pc in campaign.characters]


def of(campaign: Campaign, pc: str) -> Request | None:
    """It stays for the session after it is declined, so that the seat can read why."""
    return next((each for each in campaign.requests if each.pc == pc), None)


def pick(campaign: Campaign, pc: Character | None) -> Request:
    """That PC's, or the oldest."""
    if not (found := [each for each in waiting(campaign) if not pc or each.pc == pc.id]):
        raise MalformedError(f"{pc.name} has asked for nothing." if pc else "No request waits.")
    return found[0]


def as_asked(campaign: Campaign, request: Request) -> Requested:
    """In the names that the player used."""
    pc = campaign.characters[request.pc]
    return Requested(request.command, pc, request.who, request.about, request.what, request.words)


def for_the_gm(world: World, request: Request) -> Requested:
    """In the names that things have now."""

    def now(ref: Ref | None) -> Ref | None:
        thing = world.thing(ref.id) if ref else None
        return Ref(id=thing.id, name=thing.name) if thing else ref

    update = {"who": now(request.who), "about": now(request.about)}
    return as_asked(world.campaign, request.model_copy(update=update))


# From a seat. All but `make` are tried on the seats' campaign alone.


def make(play: Play, request: Request) -> None:
    """A seat has one at a time, so this replaces its last."""
    campaign, pc = play.campaign, play.campaign.characters[request.pc]
    play.forbid(pc.seems, f"{pc.name} is {pc.seems}, and can ask for nothing.")
    campaign.requests = [*(each for each in campaign.requests if each.pc != request.pc), request]
    play.record(for_the_gm(play, request))


def check_answers(play: Play, connection: Character) -> None:
    play.forbid(connection.down, f"{connection.name} is {connection.down}.")


def for_a_lead(
    play: Play, pc: Character, connection: Character, about: Ref | None, words: str
) -> None:
    favors.check_own(play, pc, connection, ", so getting them to talk takes an action")
    check_answers(play, connection)
    make(play, Request(pc=pc.id, command="lead", who=connection.ref, about=about, words=words))


def for_a_favor(play: Play, pc: Character, connection: Character, kind: FavorKind) -> None:
    favors.check(play, pc, connection, kind)
    check_answers(play, connection)
    make(play, Request(pc=pc.id, command="favor", who=connection.ref, what=kind))


def for_a_restoration(play: Play, treatment: Treatment) -> None:
    """A replacement for what is locked is left to the GM."""
    restoration.check_attempt(play, treatment)
    push = [each.name for each in treatment.push.sources]
    push += [str(treatment.push.unnamed)] if treatment.push.unnamed else []
    name = restoration.ailment_name(treatment.ailment)
    request = Request(
        pc=treatment.healer.id,
        command="restore",
        who=treatment.patient.ref,
        what=name,
        place=_namesakes(play.campaign, treatment.patient, name).index(treatment.ailment),
        details={"push": push, "train": [treatment.picked] if treatment.picked else []},
    )
    make(play, request)


def _namesakes(campaign: Campaign, patient: Character, name: str) -> list[Ailment]:
    """The patient's hurts that the players know by this name."""

    def label(ailment: Ailment) -> str:
        if isinstance(ailment, Adjective):
            return sight.label_of(campaign, ailment)
        return restoration.ailment_name(ailment)

    return [each for each in restoration.ailments(campaign, patient) if label(each) == name]


# The GM's answer.


def ailment_asked_for(world: World, request: Request) -> Ailment | None:
    patient = world.campaign.characters.get(world.same(request.who.id)) if request.who else None
    alike = _namesakes(world.campaign, patient, request.what) if patient else []
    return alike[min(request.place, len(alike) - 1)] if alike else None


def decline(play: Play, request: Request, why: str) -> None:
    request.declined = why
    play.record(Declined(play.campaign.characters[request.pc], why))


def follow(play: Play) -> None:
    """After any move: a request is met by whichever line does what it asks for."""
    campaign = play.campaign
    pcs = {pc.id for pc in campaign.pcs}
    done = {_meets(campaign, fact) for fact in play.facts}
    standing = [each for each in campaign.requests if each.pc in pcs]
    if any(isinstance(each, SessionTurn) and each.how == "begins" for each in play.facts):
        standing = [each for each in standing if each.declined is None]
    met = [each for each in standing if any(_is_met(play, each, deed) for deed in done if deed)]
    for request in met:
        _check_nobody_is_unmasked(play, request)
    campaign.requests = [each for each in standing if each not in met]


def _check_nobody_is_unmasked(play: Play, request: Request) -> None:
    """They may have asked for someone who has since been merged off stage."""
    if not (mask := request.who) or mask.id not in play.campaign.remembered:
        return
    if (real := play.thing(mask.id)) and real.id != mask.id:
        play.forbid(
            request.declined is None,
            f"The request is for {mask.name}, so the players would learn that this is {real.name}. "
            f'First `reveal "{real.name}" offstage`, or `decline` it.',
        )


class _Deed(NamedTuple):
    command: str
    pc: str
    who: str = ""
    what: str = ""


def _is_met(world: World, request: Request, deed: _Deed) -> bool:
    who = for_the_gm(world, request).who
    if (request.command, request.pc, who.id if who else "") != (deed.command, deed.pc, deed.who):
        return False
    was_reworded = request.command == "restore" and not ailment_asked_for(world, request)
    return request.what == deed.what or was_reworded


def _meets(campaign: Campaign, fact: Fact) -> _Deed | None:
    match fact:
        case LeadGiven() if fact.connection:
            return _Deed("lead", fact.pc.id, fact.connection.id)
        case Treated(ailment=str() as tag):
            return _Deed("restore", fact.healer.id, fact.patient.id, tag)
        case Treated(ailment=Adjective() as hurt):
            label = sight.label_of(campaign, hurt)
            return _Deed("restore", fact.healer.id, fact.patient.id, label)
        case FavorChange(how="granted"):
            return _Deed("favor", fact.pc.id, fact.connection.id, fact.favor)
        case ObjectChange(how="bought"):
            return _Deed("buy", fact.who.id, what=fact.name)
    return None

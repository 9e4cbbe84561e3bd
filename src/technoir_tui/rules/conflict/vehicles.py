"""Vehicles: who is at the controls, who rides or crews, and what each has suffered."""

from dataclasses import dataclass

from technoir_tui.errors import MalformedError
from technoir_tui.rules.conflict.optional import mechnoir
from technoir_tui.rules.knowledge import secrecy
from technoir_tui.rules.model.campaign import Campaign, Contention
from technoir_tui.rules.model.character import Adjective, Character, Object
from technoir_tui.rules.model.events import Facts
from technoir_tui.rules.model.play import Play, names_of
from technoir_tui.rules.people import roster, staging, whereabouts
from technoir_tui.text import listed


@dataclass(frozen=True)
class Ride:
    """A vehicle that someone has boarded. Its damage is on its owner's sheet, but is no wound."""

    vehicle: Object
    owner: Character
    driver: Character
    passengers: list[Character]

    @property
    def people(self) -> list[Character]:
        return [self.driver, *self.passengers]

    @property
    def damage(self) -> list[Adjective]:
        return [
            each for each in self.owner.adjectives if each.on == self.vehicle.id and each.negative
        ]


def _aboard(campaign: Campaign, vehicle: Object) -> list[Character]:
    return [campaign.characters[key] for key in vehicle.aboard]


def rides(campaign: Campaign) -> list[Ride]:
    found = []
    for owner, thing in campaign.objects():
        if thing.aboard:
            driver, *passengers = _aboard(campaign, thing)
            found.append(Ride(thing, owner, driver, passengers))
    return found


def rides_in(campaign: Campaign, fight: Contention) -> list[Ride]:
    """The vehicles that fighters have boarded, and the rigs that they pilot."""
    found = rides(campaign)
    if campaign.settings.mechnoir:
        found += _rigs_not_boarded(campaign)
    return [ride for ride in found if any(fight.fighter(who.id) for who in ride.people)]


def _rigs_not_boarded(campaign: Campaign) -> list[Ride]:
    found = []
    for owner, thing in campaign.objects():
        if thing.crew and not thing.aboard:
            pilot, *crew = (campaign.characters[key] for key in thing.crew)
            found.append(Ride(thing, owner, pilot, crew))
    return found


def driven_by(campaign: Campaign, who: Character) -> Object | None:
    """The vehicle that someone has boarded, if they are at its controls."""
    return next((thing for _, thing in campaign.objects() if thing.aboard[:1] == [who.id]), None)


def board(play: Play, owner: Character, vehicle: Object, people: list[Character]) -> None:
    """These are now all who are aboard, and the first of them drives."""
    campaign = play.campaign
    if not people and not vehicle.aboard:
        raise MalformedError(f"Nobody has boarded {vehicle.name}. Name the driver first.")
    people = list(
        {who.id: who for who in whereabouts.without_the_fallen(people) or people}.values()
    )
    if people:
        play.forbid(people[0].down, f"{people[0].name} is {people[0].down}, and cannot drive.")
        staging.follow(play, *people)
        staging.stage(campaign)
    for who in people:
        staging.enter(campaign, who, move=False)
    if secrecy.in_sight(campaign, *people):
        roster.meet(play, *people)
    were, left = _aboard(campaign, vehicle), left_behind(campaign, vehicle, people)
    step_out(campaign, people)
    vehicle.aboard = [who.id for who in people]
    _tell(play, owner, vehicle, were)
    if people and left:
        play.note(f"Not named, so no longer aboard: {roster.names(left)}.", topic="assumed")


def left_behind(campaign: Campaign, vehicle: Object, boarding: list[Character]) -> list[Character]:
    """Those aboard who get out, since a new boarding does not name them."""
    named = {who.id for who in boarding}
    return [who for who in _aboard(campaign, vehicle) if who.id not in named]


def get_out(play: Play, owner: Character, vehicle: Object, people: list[Character]) -> None:
    """If the driver gets out, the next one takes the controls."""
    if strangers := [who for who in people if who.id not in vehicle.aboard]:
        raise MalformedError(f"Not aboard {vehicle.name}: {roster.names(strangers)}.")
    if not people:
        board(play, owner, vehicle, [])
        return
    were = _aboard(play.campaign, vehicle)
    step_out(play.campaign, people)
    _tell(play, owner, vehicle, were)


def step_out(campaign: Campaign, people: list[Character]) -> None:
    keys = {who.id for who in people}
    for who in campaign.characters.values():
        for thing in (thing for sheet in who.versions for thing in sheet.objects):
            thing.aboard = [key for key in thing.aboard if key not in keys]


def _tell(play: Play, owner: Character, vehicle: Object, were: list[Character]) -> None:
    """The players hear nothing where only people whom they don't see got in or out."""

    def sentence(facts: Facts) -> str:
        if not facts.whom:
            return f"{vehicle.name} stands empty."
        driver, *passengers = facts.whom
        riding = f", with {listed(passengers)} aboard" if passengers else ""
        return f"{driver} is at the controls of {vehicle.name}{riding}."

    def seen_of(riders: list[Character]) -> tuple[str, ...]:
        """A passenger must not pass for the driver."""
        seen = [who for who in riders if who.known and secrecy.in_sight(play.campaign, who)]
        if seen and seen[0] is not riders[0]:
            return (secrecy.SOMEONE.name.capitalize(), *names_of(seen))
        return names_of(seen)

    people = _aboard(play.campaign, vehicle)
    ours = Facts(what=vehicle.name, whom=names_of(people))
    theirs = Facts(what=vehicle.name, whom=seen_of(people))
    seen = theirs.whom != seen_of(were) and (theirs.whom or owner.known)
    play.report(
        sentence(ours),
        sentence(theirs) if seen else "",
        *(people or [owner]),
        topic="aboard",
        facts=ours,
        public_facts=theirs,
    )


def set_crew(play: Play, owner: Character, vehicle: Object, crew: list[Character]) -> None:
    """Who is in it whenever nobody has boarded."""
    play.forbid(
        len(crew) > 1 and not mechnoir.is_huge(vehicle),
        f"Only a huge vehicle has a crew; {vehicle.name} takes a pilot.",
    )
    known = [who for who in crew if who.known]
    were = [key for key in vehicle.riders if play.campaign.characters[key].known]
    vehicle.crew, vehicle.aboard = [who.id for who in crew], []
    is_news = were != [who.id for who in known]

    def sentence(people: list[Character]) -> str:
        return f"Aboard {vehicle.name}: {', '.join(who.name for who in people) or 'nobody'}."

    play.tell(
        sentence(crew),
        owner,
        topic="aboard",
        facts=Facts(what=vehicle.name, whom=names_of(crew)),
        public=sentence(known) if is_news else "",
        public_facts=Facts(what=vehicle.name, whom=names_of(known)),
    )

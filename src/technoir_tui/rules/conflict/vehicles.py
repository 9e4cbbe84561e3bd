"""Vehicles: who is at the controls, who rides or crews, and what each has suffered."""

from dataclasses import dataclass

from technoir_tui.errors import MalformedError
from technoir_tui.rules.conflict.optional import mechnoir
from technoir_tui.rules.facts.fights import Boarded, LeftBehind
from technoir_tui.rules.model.campaign import Campaign, Contention
from technoir_tui.rules.model.character import Adjective, Character, Object
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.people import roster, staging, whereabouts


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
    were, left = _aboard(campaign, vehicle), left_behind(campaign, vehicle, people)
    step_out(campaign, people)
    vehicle.aboard = [who.id for who in people]
    _record(play, owner, vehicle, were)
    if people and left:
        play.record(LeftBehind(tuple(left)))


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
    _record(play, owner, vehicle, were)


def step_out(campaign: Campaign, people: list[Character]) -> None:
    keys = {who.id for who in people}
    for who in campaign.characters.values():
        for thing in (thing for sheet in who.versions for thing in sheet.objects):
            thing.aboard = [key for key in thing.aboard if key not in keys]


def _record(play: Play, owner: Character, vehicle: Object, were: list[Character]) -> None:
    riders = tuple(_aboard(play.campaign, vehicle))
    play.record(Boarded("aboard", owner, vehicle.name, riders, tuple(were)))


def set_crew(play: Play, owner: Character, vehicle: Object, crew: list[Character]) -> None:
    """Who is in it whenever nobody has boarded."""
    play.forbid(
        len(crew) > 1 and not mechnoir.is_huge(vehicle),
        f"Only a huge vehicle has a crew; {vehicle.name} takes a pilot.",
    )
    were = tuple(play.campaign.characters[key] for key in vehicle.riders)
    vehicle.crew, vehicle.aboard = [who.id for who in crew], []
    play.record(Boarded("crew", owner, vehicle.name, tuple(crew), were))

"""Chases: who is at the controls of a vehicle, who rides, and what it has suffered."""

from dataclasses import dataclass

from technoir_tui.errors import MalformedError
from technoir_tui.rules import presence, roster, secrecy, staging
from technoir_tui.rules.campaign import Campaign
from technoir_tui.rules.character import Adjective, Character, Object, Tag
from technoir_tui.rules.events import Facts
from technoir_tui.rules.play import Play, names_of
from technoir_tui.text import listed


@dataclass(frozen=True)
class Ride:
    """A vehicle that someone has boarded. Its damage is on its owner's sheet, but is no wound."""

    vehicle: Object
    owner: Character
    driver: Character
    passengers: list[Character]

    @property
    def damage(self) -> list[Adjective]:
        return [
            each for each in self.owner.adjectives if each.on == self.vehicle.id and each.negative
        ]

    @property
    def broken_tags(self) -> list[Tag]:
        return [tag for tag in self.vehicle.tags if tag.state != "working"]


def rides(campaign: Campaign) -> list[Ride]:
    found = []
    for owner, thing in campaign.objects():
        if thing.aboard:
            driver, *passengers = (campaign.characters[key] for key in thing.aboard)
            found.append(Ride(thing, owner, driver, passengers))
    return found


def driven_by(campaign: Campaign, who: Character) -> Object | None:
    """The vehicle that someone has boarded, if they are at its controls."""
    return next((thing for _, thing in campaign.objects() if thing.aboard[:1] == [who.id]), None)


def board(play: Play, owner: Character, vehicle: Object, people: list[Character]) -> None:
    """These are now all who are aboard, and the first of them drives."""
    campaign = play.campaign
    if not people and not vehicle.aboard:
        raise MalformedError(f"Nobody has boarded {vehicle.name}. Name the driver first.")
    people = list({who.id: who for who in presence.without_the_fallen(people) or people}.values())
    if people:
        play.forbid(people[0].down, f"{people[0].name} is {people[0].down}, and cannot drive.")
        staging.follow(play, *people)
        staging.stage(campaign)
    for who in people:
        staging.enter(campaign, who, move=False)
    if secrecy.in_sight(campaign, *people):
        roster.meet(play, *people)
    step_out(campaign, people)
    vehicle.aboard = [who.id for who in people]
    _tell(play, owner, vehicle)


def get_out(play: Play, owner: Character, vehicle: Object, people: list[Character]) -> None:
    """If the driver gets out, the next one takes the controls."""
    if strangers := [who for who in people if who.id not in vehicle.aboard]:
        raise MalformedError(f"Not aboard {vehicle.name}: {roster.names(strangers)}.")
    if not people:
        board(play, owner, vehicle, [])
        return
    step_out(play.campaign, people)
    _tell(play, owner, vehicle)


def step_out(campaign: Campaign, people: list[Character]) -> None:
    keys = {who.id for who in people}
    for who in campaign.characters.values():
        for thing in (thing for sheet in who.versions for thing in sheet.objects):
            thing.aboard = [key for key in thing.aboard if key not in keys]


def _tell(play: Play, owner: Character, vehicle: Object) -> None:
    def sentence(facts: Facts) -> str:
        if not facts.whom:
            return f"{vehicle.name} stands empty."
        driver, *passengers = facts.whom
        riding = f", with {listed(passengers)} aboard" if passengers else ""
        return f"{driver} is at the controls of {vehicle.name}{riding}."

    people = [play.campaign.characters[key] for key in vehicle.aboard]
    ours = Facts(what=vehicle.name, whom=names_of(people))
    theirs = Facts(what=vehicle.name, whom=names_of(who for who in people if who.known))
    seen = theirs.whom or (owner.known and not people)
    play.report(
        sentence(ours),
        sentence(theirs) if seen else "",
        *(people or [owner]),
        topic="aboard",
        facts=ours,
        public_facts=theirs,
    )

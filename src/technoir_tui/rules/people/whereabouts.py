"""Who is at hand: in the scene, seen this session, or meant by a word for several people."""

from enum import IntEnum

from technoir_tui.errors import MalformedError
from technoir_tui.rules.model.campaign import Campaign, Scene
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.model.city import Threat
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.world import World
from technoir_tui.text import name_key


class Nearness(IntEnum):
    """Lists put the nearest first, and fold away the rest."""

    IN_SCENE = 0
    THIS_SESSION = 1
    EARLIER = 2
    ABSENT = 3  # a PC who is away, retired or gone


def note_appearances(play: Play) -> None:
    """An NPC whom a line names has come up. Between sessions, that is prep for the next."""
    campaign = play.campaign
    session = campaign.session if campaign.in_session else campaign.session + 1
    for fact in play.facts:
        filing = fact.filing()
        # A scene's end sweeps over everyone, and a city is edited apart from play.
        if filing.topic in ("adjective-lost", "city"):
            continue
        for who in filter(None, (campaign.characters.get(each.id) for each in filing.about)):
            if not who.pc:
                who.last_scene, who.last_session = campaign.scene, session


def is_in(campaign: Campaign, who: Character, scene: Scene | None) -> bool:
    """The main scene could hold anyone, so there an NPC must have come up."""
    if campaign.scene_of(who.id) is not scene:
        return False
    if who.pc:
        return not who.absent
    if not scene:
        return False
    return bool(scene.cast or who.last_scene == scene.id or campaign.contention_of(who.id))


def cast(campaign: Campaign) -> list[Character]:
    """Those in the scene being played, the PCs first."""
    scene = campaign.current_scene
    there = (who for who in campaign.characters.values() if is_in(campaign, who, scene))
    return sorted(there, key=lambda who: not who.pc)


def nearness(campaign: Campaign, who: Character) -> Nearness:
    if is_in(campaign, who, campaign.current_scene):
        return Nearness.IN_SCENE
    if who.pc and who.absent:
        return Nearness.ABSENT
    if who.pc or who.last_session >= campaign.session:
        return Nearness.THIS_SESSION
    return Nearness.EARLIER


def members_of(world: World, threat: str) -> list[Character]:
    """A threat's members in play: those that it brought in, and any made under their names."""
    written = world.in_city(threat)
    names = (
        {name_key(each.name) for each in written.members} if isinstance(written, Threat) else set()
    )
    return [
        who
        for who in world.campaign.characters.values()
        if not who.pc and (who.threat == threat or name_key(who.group or who.name) in names)
    ]


def first_up(campaign: Campaign, people: list[Character]) -> Character:
    """Who acts for a group: the first with a turn to take, or else the first on their feet."""
    standing = [who for who in people if not who.down]
    if not standing:
        raise MalformedError("They are all down. Name one of them, to rule otherwise.")
    fighting = [who for who in standing if campaign.contention_of(who.id)]
    acted = {key for fight in campaign.fights for key in fight.turns.acted}
    waiting = [who for who in fighting if who.id not in acted]
    if campaign.contention:
        return (waiting or fighting or standing)[0]
    return min(standing, key=lambda who: nearness(campaign, who))


def without_the_fallen(people: list[Character]) -> list[Character]:
    """A group goes on without those who are down. Someone named alone is taken as named."""

    def came_with_others(who: Character) -> bool:
        bands = {who.group, who.threat} - {""}
        return any(each is not who and bands & {each.group, each.threat} for each in people)

    return [who for who in people if not (who.down and came_with_others(who))]

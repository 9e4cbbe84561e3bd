"""Scenes and sessions: how they open, and what their end clears and asks for."""

from dataclasses import replace

from technoir_tui.dice import Faces
from technoir_tui.errors import MalformedError
from technoir_tui.rules import actions, adjectives, contention, favors, staging
from technoir_tui.rules.campaign import Campaign, Scene
from technoir_tui.rules.character import DEAD, DYING, Adjective, Character
from technoir_tui.rules.economy import dice
from technoir_tui.rules.events import Facts
from technoir_tui.rules.play import Play, facts_about, names_of
from technoir_tui.rules.roster import names

FATAL_FACE = 6


def start_session(play: Play) -> None:
    campaign = play.campaign
    if campaign.in_session:
        end_session(play)
    favors.lapse(campaign)
    _age_injuries(campaign)
    campaign.session += 1
    campaign.in_session = True
    facts = Facts(number=campaign.session)
    play.tell(f"Session {campaign.session}", kind="session", topic="session-begins", facts=facts)


def end_session(play: Play) -> None:
    campaign = play.campaign
    if campaign.session and not campaign.in_session:
        raise MalformedError(f"Session {campaign.session} has ended. Start the next: session.")
    for scene in reversed(campaign.scenes):
        campaign.scene = scene.id
        end_scene(play, resume=False)
    actions.close(play)
    favors.lapse(campaign)
    for who in campaign.characters.values():
        for adjective in list(who.adjectives):
            sticky_boon = adjective.severity == "sticky" and adjective.polarity == "positive"
            if sticky_boon and adjective.session < campaign.session:
                adjectives.lose(play, who, adjective, "outlasts")
    campaign.in_session = False
    play.tell(
        f"Session {campaign.session} ends.",
        topic="session-ends",
        facts=Facts(number=campaign.session),
    )


def start_scene(play: Play, title: str, cast: list[Character] | None) -> None:
    """With a cast, the scene opens beside the others. Without, it follows the current one."""
    campaign, before = play.campaign, play.campaign.current_scene
    scene = Scene(id=campaign.new_id("s"), title=title, cast=None if cast is None else [])
    if cast is None and before:
        others = (each for each in campaign.scenes if each is not before)
        if before.cast is not None and any(staging.is_seen(campaign, each) for each in others):
            cast, scene.cast = [who for who in staging.cast_of(campaign, before) if who.pc], []
        end_scene(play, resume=False)
    _age_injuries(campaign)
    campaign.scenes.append(scene)
    for who in cast or ():
        if campaign.contention_of(who.id):
            contention.leave(play, [who])
        staging.enter(campaign, who, scene, move=True)
    campaign.scene = scene.id
    seen = staging.is_seen(campaign, scene)
    if seen:
        favors.lapse(campaign)

    def heading(people: list[Character]) -> str:
        return (title or "A new scene") + (f" ({names(people)})" if people else "")

    people = cast or []
    known = [who for who in people if who.known]
    play.report(
        heading(people),
        heading(known) if seen else "",
        *people,
        kind="scene",
        topic="scene-begins",
        facts=Facts(what=title, whom=names_of(people)),
        public_facts=Facts(what=title, whom=names_of(known)),
    )


def retitle(play: Play, title: str) -> None:
    if not (scene := play.campaign.current_scene):
        raise MalformedError("No scene is open. Start one: scene: TITLE.")
    scene.title = title
    log = play.tell if staging.is_seen(play.campaign, scene) else play.note
    log(f"The scene is now: {title}", topic="scene-retitled", facts=Facts(what=title))


def _age_injuries(campaign: Campaign) -> None:
    """An injury written between scenes is an old one."""
    for who in staging.cast_of(campaign, None):
        who.wounded = False


def end_scene(play: Play, *, resume: bool = True) -> None:
    campaign, scene = play.campaign, play.campaign.current_scene
    cast = staging.cast_of(campaign, scene)
    if campaign.action and any(who.id == campaign.action.actor for who in cast):
        actions.close(play)
    seen = not scene or staging.is_seen(campaign, scene)
    play.report("The scene ends.", "The scene ends." if seen else "", topic="scene-ends")
    campaign.scenes = [each for each in campaign.scenes if each is not scene]
    campaign.scene = ""
    if not campaign.scenes or not all(who.pc for who in cast):
        campaign.gm.recharge()
    if seen:
        favors.lapse(campaign)
    for who in cast:
        who.push.recharge()
        injuries = [each for each in who.injuries if each.lasting]
        if who.wounded and injuries:
            who.owes_lethal = True
            secret = any(each.secret for each in injuries)
            text = f"{who.name} owes a lethal roll of {dice(len(injuries))}."
            log = play.note if secret else play.tell
            log(text, who, topic="lethal-owed", facts=facts_about(who, number=len(injuries)))
        who.wounded = False
    for who in cast:
        adjectives.shake_off(play, who)
    if resume and campaign.scenes:
        scene = campaign.scenes[-1]
        campaign.scene = scene.id
        staging.tell_resumed(play, "Back to", scene, staging.watched(campaign) if seen else None)


def waive_lethal_roll(play: Play, who: Character) -> None:
    if not (who.owes_lethal or who.wounded):
        raise MalformedError(f"{who.name} owes no lethal roll.")
    who.owes_lethal = who.wounded = False
    play.tell(f"{who.name} is let off the lethal roll.", who, topic="lethal-waived")


def lethal_rolls(play: Play, people: list[Character] | None, faces: list[Faces] | None) -> None:
    people = people or play.campaign.owing_lethal
    if not people:
        raise MalformedError("Nobody owes a lethal roll. To have an NPC make one, name them.")
    if faces is not None:
        faces = [group for group in faces if group]
        if len(faces) != len(people):
            raise MalformedError(f"Give one group of faces for each of: {names(people)}.")
    for index, who in enumerate(people):
        _lethal_roll(play, who, faces[index] if faces else None)


def _lethal_roll(play: Play, who: Character, faces: Faces | None) -> None:
    count = len(who.injuries)
    if not count and not faces:
        raise MalformedError(f"{who.name} has no injury, so there is nothing to roll.")
    play.forbid(who.pc and not who.owes_lethal, f"{who.name} owes no lethal roll.")
    if faces is None:
        faces = play.throw(count)
        play.rolled.append(faces)
    play.forbid(
        len(faces) != count, f"{who.name} rolls {dice(count)}, one an injury, not {len(faces)}."
    )
    sixes, wounded = faces.count(FATAL_FACE), who.wounded
    spared = "" if sixes else f"{who.name} pulls through."
    text = f"{who.name}'s lethal roll shows {' '.join(map(str, faces))}. {spared}".strip()
    verdict = Facts(who=who.name, pc=who.pc, success=not sixes)
    rolled = replace(verdict, hurt=faces)
    play.tell(
        text,
        who,
        kind="roll",
        topic="lethal-roll",
        facts=rolled,
        public=text if who.pc else spared,
        public_facts=rolled if who.pc else verdict,
    )
    if sixes:
        fate = Adjective(text=DYING, severity="sticky")
        adjectives.gain(play, who, Adjective(text=DEAD, severity="locked") if sixes > 1 else fate)
    # What the roll itself gives owes no other.
    who.wounded, who.owes_lethal = wounded, False

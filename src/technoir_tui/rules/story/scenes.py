"""Scenes and sessions: how they open, and what their end clears and asks for."""

from technoir_tui.errors import MalformedError
from technoir_tui.rules.conflict import contention, lethal, outcomes, vehicles
from technoir_tui.rules.facts.story import CampaignRenamed, SceneTurn, SessionTurn
from technoir_tui.rules.goods import favors
from technoir_tui.rules.model.campaign import Campaign, Scene
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.people import adjectives, staging


def start_session(play: Play) -> None:
    campaign = play.campaign
    if campaign.in_session:
        end_session(play)
    favors.lapse(campaign)
    _age_injuries(campaign)
    campaign.session += 1
    campaign.in_session = True
    play.record(SessionTurn("begins", campaign.session))


def end_session(play: Play) -> None:
    campaign = play.campaign
    if campaign.session and not campaign.in_session:
        raise MalformedError(f"Session {campaign.session} has ended. Start the next: session.")
    for scene in reversed(campaign.scenes):
        campaign.scene = scene.id
        end_scene(play, resume=False)
    outcomes.move_on(play)
    favors.lapse(campaign)
    for who in campaign.characters.values():
        for adjective in list(who.adjectives):
            sticky_boon = adjective.severity == "sticky" and adjective.polarity == "positive"
            if sticky_boon and adjective.session < campaign.session:
                adjectives.lose(play, who, adjective, "outlasted")
    campaign.in_session = False
    play.record(SessionTurn("ends", campaign.session))


def start_scene(play: Play, title: str, cast: list[Character] | None) -> None:
    """With a cast, the scene opens beside the others. Without, it follows the PCs' scene."""
    campaign = play.campaign
    if cast is None and not campaign.is_on_stage(campaign.current_scene):
        end_scene(play, resume=False)
        staging.return_to_the_pcs(campaign)
    before = campaign.current_scene
    scene = Scene(id=campaign.new_id("s"), title=title)
    if cast is None and before:
        cast = _cast_that_goes_on(campaign, before)
        end_scene(play, resume=False)
    _age_injuries(campaign)
    scene.cast = None if cast is None else []
    campaign.scenes.append(scene)
    # The PCs go in first, so that the scene is never taken for one that they walked in on.
    for who in sorted(cast or (), key=lambda who: not who.pc):
        contention.withdraw(play, who)
        staging.enter(campaign, who, scene, move=True)
    if cast and any(who.pc for who in cast):
        _end_deserted_scene(play)
    campaign.scene = scene.id
    if campaign.is_on_stage(scene):
        favors.lapse(campaign)
    play.record(SceneTurn("begins", campaign.is_on_stage(scene), title, tuple(cast or ())))


def _cast_that_goes_on(campaign: Campaign, before: Scene) -> list[Character] | None:
    """While the party is split, a new scene takes only the PCs of the one that it follows."""
    others = (each for each in campaign.scenes if each is not before)
    if before.cast is None or not any(campaign.is_on_stage(each) for each in others):
        return None
    return [who for who in staging.cast_of(campaign, before) if who.pc]


def _end_deserted_scene(play: Play) -> None:
    """Once the whole party has split off, there is nobody to go back to."""
    campaign, main = play.campaign, play.campaign.main_scene
    if not main or main.contention:
        return
    scenes = {scene.id for who in campaign.pcs_tonight if (scene := campaign.scene_of(who.id))}
    if len(scenes) > 1 and main.id not in scenes:
        _clear_up(play, main)


def retitle(play: Play, title: str) -> None:
    if not (scene := play.campaign.current_scene):
        raise MalformedError("No scene is open. Start one: scene: TITLE.")
    scene.retitle(title)
    play.record(SceneTurn("retitled", play.campaign.is_on_stage(scene), title))


def rename_campaign(play: Play, name: str) -> None:
    play.record(CampaignRenamed(play.campaign.name, name))
    play.campaign.name = name


def _age_injuries(campaign: Campaign) -> None:
    """An injury written between scenes is an old one."""
    for who in staging.cast_of(campaign, None):
        who.age_wounds()


def end_scene(play: Play, *, resume: bool = True) -> None:
    campaign, scene = play.campaign, play.campaign.current_scene
    _finish_action(play, scene)
    play.record(SceneTurn("ends", campaign.is_on_stage(scene)))
    _clear_up(play, scene)
    campaign.scene = ""
    if resume and campaign.scenes:
        last = campaign.scenes[-1]
        campaign.scene = last.id
        play.record(SceneTurn("back", campaign.is_on_stage(last), last.title))


def _finish_action(play: Play, scene: Scene | None) -> None:
    """An action that waits in a scene ends with it, and starts no further round."""
    action = play.campaign.action
    if action and play.campaign.scene_of(action.actor) is scene:
        action.afterwards = []
        outcomes.move_on(play)


def _clear_up(play: Play, scene: Scene | None) -> None:
    """Close a scene: dice recharge, the wounded owe their rolls, and what is fleeting clears."""
    campaign = play.campaign
    cast = staging.cast_of(campaign, scene)
    if on_stage := campaign.is_on_stage(scene):
        favors.lapse(campaign)
    campaign.scenes = [each for each in campaign.scenes if each is not scene]
    if not campaign.scenes or not all(who.pc for who in cast):
        campaign.gm.recharge()
    vehicles.step_out(campaign, cast)
    for who in cast:
        who.push.recharge()
        lethal.call_for_roll(play, who)
    for who in cast:
        adjectives.shake_off(play, who, on_stage=on_stage)

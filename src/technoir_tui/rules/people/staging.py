"""Who is in which scene, while the party is split."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from technoir_tui.errors import MalformedError
from technoir_tui.rules.facts.story import SceneTurn
from technoir_tui.rules.knowledge import secrecy
from technoir_tui.rules.model.campaign import Campaign, Exposure, Outcome, Scene
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.model.play import Play


def stage(campaign: Campaign, *, unseen: bool = False) -> Scene:
    """The scene being played. Play that starts without one opens an untitled scene."""
    scene = campaign.current_scene or campaign.main_scene
    if not scene:
        scene = Scene(id=campaign.new_id("s"), cast=[] if unseen else None)
        campaign.scenes.append(scene)
    campaign.scene = scene.id
    return scene


def cast_of(campaign: Campaign, scene: Scene | None) -> list[Character]:
    return [who for who in campaign.characters.values() if campaign.scene_of(who.id) is scene]


def enter(campaign: Campaign, who: Character, scene: Scene | None = None, *, move: bool) -> None:
    """Add someone to a scene's cast. Without `move`, only someone who is nowhere else."""
    scene = scene or campaign.current_scene
    now = campaign.scene_of(who.id)
    if not scene or now is scene:
        return
    if not (move or _is_free(campaign, who, scene)):
        return
    if now and now.cast:
        now.cast.remove(who.id)
        if not now.cast:  # nobody could cut to it again
            _drop(campaign, now, scene)
    if scene.cast is not None:
        if who.pc and scene.cast and not campaign.is_on_stage(scene):
            scene.secret_title = bool(scene.title)
        scene.cast.append(who.id)


def _is_free(campaign: Campaign, who: Character, scene: Scene) -> bool:
    """A PC is in the main scene, where there is one. An NPC is merely at hand there."""
    now = campaign.scene_of(who.id)
    if who.pc:
        return not now and campaign.is_on_stage(scene)
    return not (now and now.cast is not None) and not campaign.contention_of(who.id)


def _drop(campaign: Campaign, scene: Scene, successor: Scene) -> None:
    campaign.scenes = [each for each in campaign.scenes if each is not scene]
    if campaign.scene == scene.id:
        campaign.scene = successor.id


def cut(play: Play, who: Character) -> None:
    scene = play.campaign.scene_of(who.id)
    if not scene:
        raise MalformedError(f"{who.name} is in no open scene. Open one: scene with=WHO: TITLE.")
    campaign = play.campaign
    campaign.scene = scene.id
    campaign.scenes.sort(key=lambda each: each is scene)
    play.record(SceneTurn("cut", campaign.is_on_stage(scene), scene.title, (who,)))


def follow(play: Play, *people: Character) -> None:
    """If the PCs among these are all in another open scene, the table goes there."""
    pcs = [who for who in people if who.pc]
    scenes = {scene.id if (scene := play.campaign.scene_of(who.id)) else "" for who in pcs}
    if len(scenes) == 1 and scenes.isdisjoint({"", play.campaign.scene}):
        cut(play, pcs[0])


def gather(play: Play, actor: Character, targets: list[Character], outcome: Outcome) -> Exposure:
    """Bring the table to an action, and its people to the table, unless it is kept from them."""
    campaign, people = play.campaign, [actor, *targets]
    exposure = _exposure(campaign, actor, outcome)
    with_a_pc = any(who.pc for who in people)
    if exposure == "open":
        follow(play, *([actor] if actor.pc else targets))
    if with_a_pc and exposure != "secret":
        stage(campaign)
    if exposure != "open" and (with_a_pc or campaign.is_on_stage(campaign.current_scene)):
        return exposure
    for who in people:
        # Whoever deals with a PC has come on stage, unless they are tied up in a fight there.
        comes_on = with_a_pc and not secrecy.in_sight(campaign, who) and who.shown != "hidden"
        enter(campaign, who, move=comes_on and not campaign.contention_of(who.id))
    return exposure


def _exposure(campaign: Campaign, actor: Character, outcome: Outcome) -> Exposure:
    """An NPC who acts from a scene with no PC is, to the players, a hidden one."""
    if outcome.secret:
        return "secret"
    is_away = not (secrecy.in_sight(campaign, actor) or secrecy.is_present(campaign, actor.id))
    return "someone" if is_away or (actor.shown == "hidden" and not actor.pc) else "open"


def return_to_the_pcs(campaign: Campaign) -> None:
    scene = secrecy.watched(campaign)
    campaign.scene = scene.id if scene else ""


def in_plain_view(people: Iterable[Character]) -> list[Character]:
    """Without those whom the GM has hidden."""
    return [who for who in people if who.shown != "hidden"]


@contextmanager
def in_front_of_the_players(campaign: Campaign) -> Iterator[None]:
    """A seat's move leaves every scene off stage as it was, and the GM in the one being played."""
    scenes, playing, watched = campaign.scenes, campaign.current_scene, secrecy.watched(campaign)
    unseen = [each for each in scenes if not campaign.is_on_stage(each)]
    campaign.scenes = [each for each in scenes if each not in unseen]
    campaign.scene = watched.id if watched else ""
    yield
    elsewhere = {key for scene in unseen for key in scene.cast or ()}
    for scene in campaign.scenes:
        if scene.cast:
            scene.cast = [key for key in scene.cast if key not in elsewhere]
    for scene in unseen:
        campaign.scenes.insert(scenes.index(scene), scene)
    if playing and playing in unseen:
        campaign.scene = playing.id

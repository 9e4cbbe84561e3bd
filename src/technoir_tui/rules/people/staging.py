"""Who is in which scene, while the party is split."""

from technoir_tui.errors import MalformedError
from technoir_tui.rules.knowledge.secrecy import is_seen, public_title, watched
from technoir_tui.rules.model.campaign import Campaign, Scene
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.model.events import Facts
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
        if who.pc and scene.cast and not is_seen(campaign, scene):
            scene.secret_title = bool(scene.title)
        scene.cast.append(who.id)


def _is_free(campaign: Campaign, who: Character, scene: Scene) -> bool:
    """A PC is in the main scene, where there is one. An NPC is merely at hand there."""
    now = campaign.scene_of(who.id)
    if who.pc:
        return not now and is_seen(campaign, scene)
    return not (now and now.cast is not None) and not campaign.contention_of(who.id)


def _drop(campaign: Campaign, scene: Scene, successor: Scene) -> None:
    campaign.scenes = [each for each in campaign.scenes if each is not scene]
    if campaign.scene == scene.id:
        campaign.scene = successor.id


def cut(play: Play, who: Character) -> None:
    scene = play.campaign.scene_of(who.id)
    if not scene:
        raise MalformedError(f"{who.name} is in no open scene. Open one: scene with=WHO: TITLE.")
    campaign, before = play.campaign, watched(play.campaign)
    campaign.scene = scene.id
    campaign.scenes.sort(key=lambda each: each is scene)
    theirs = scene if watched(campaign) is not before else None
    tell_resumed(play, "Cut to", scene, theirs, who)


def tell_resumed(
    play: Play, how: str, scene: Scene, theirs: Scene | None, *about: Character
) -> None:
    """`theirs` is the scene that the players turn to, if they turn to any."""
    title = public_title(theirs) if theirs else ""
    play.report(
        f"{how}: {scene.title or 'the others'}",
        f"{how}: {title or 'the others'}" if theirs else "",
        *about,
        kind="scene",
        topic="scene-resumes",
        facts=Facts(what=scene.title),
        public_facts=Facts(what=title),
    )


def follow(play: Play, *people: Character) -> None:
    """If the PCs among these are all in another open scene, the table goes there."""
    pcs = [who for who in people if who.pc]
    scenes = {scene.id if (scene := play.campaign.scene_of(who.id)) else "" for who in pcs}
    if len(scenes) == 1 and scenes.isdisjoint({"", play.campaign.scene}):
        cut(play, pcs[0])

"""Who is in which scene, while the party is split."""

from technoir_tui.errors import MalformedError
from technoir_tui.rules.campaign import Campaign, Scene
from technoir_tui.rules.character import Character
from technoir_tui.rules.events import Facts
from technoir_tui.rules.play import Play


def stage(campaign: Campaign, *, unseen: bool = False) -> Scene:
    """The scene being played. Play that starts without one opens an untitled scene."""
    scene = campaign.current_scene or main_scene(campaign)
    if not scene:
        scene = Scene(id=campaign.new_id("s"), cast=[] if unseen else None)
        campaign.scenes.append(scene)
    campaign.scene = scene.id
    return scene


def main_scene(campaign: Campaign) -> Scene | None:
    return next((scene for scene in campaign.scenes if scene.cast is None), None)


def scene_of(campaign: Campaign, who: Character) -> Scene | None:
    apart = (scene for scene in campaign.scenes if who.id in (scene.cast or ()))
    return next(apart, None) or main_scene(campaign)


def cast_of(campaign: Campaign, scene: Scene | None) -> list[Character]:
    return [who for who in campaign.characters.values() if scene_of(campaign, who) is scene]


def enter(campaign: Campaign, who: Character, scene: Scene | None = None, *, move: bool) -> None:
    """Add someone to a scene's cast. Without `move`, only an NPC who is nowhere else."""
    scene = scene or campaign.current_scene
    now = scene_of(campaign, who)
    if not scene or now is scene:
        return
    placed = who.pc or (now and now.cast is not None) or campaign.contention_of(who.id)
    if move or not placed:
        if now and now.cast:
            now.cast.remove(who.id)
            if not now.cast:  # nobody could cut to it again
                campaign.scenes = [each for each in campaign.scenes if each is not now]
                campaign.scene = scene.id if campaign.scene == now.id else campaign.scene
        if scene.cast is not None:
            scene.cast.append(who.id)


def cut(play: Play, who: Character) -> None:
    scene = scene_of(play.campaign, who)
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
    title = theirs.title if theirs else ""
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
    scenes = {scene.id if (scene := scene_of(play.campaign, who)) else "" for who in pcs}
    if len(scenes) == 1 and scenes.isdisjoint({"", play.campaign.scene}):
        cut(play, pcs[0])


def watched(campaign: Campaign) -> Scene | None:
    """The players' scene, which stays theirs while the GM plays one behind their backs."""
    # The list of scenes ends with the one played last.
    scenes = sorted(campaign.scenes, key=lambda scene: scene.id == campaign.scene)
    return next((scene for scene in reversed(scenes) if is_seen(campaign, scene)), None)


def in_sight(campaign: Campaign, *people: Character) -> bool:
    """Whether any of them is in a scene that the players see."""
    scenes = (scene_of(campaign, who) for who in people)
    return any(not scene or is_seen(campaign, scene) for scene in scenes)


def is_seen(campaign: Campaign, scene: Scene) -> bool:
    """A scene apart with no PC in it is played behind the players' backs."""
    return scene.cast is None or any(campaign.characters[key].pc for key in scene.cast)

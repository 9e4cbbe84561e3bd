"""The players' campaign: what they know of the game as it stands.

It is built up from what is public, never copied and then censored, so that a new
field starts secret.
"""

from collections.abc import Iterable

from technoir_tui.rules.model.campaign import (
    Campaign,
    Contention,
    Favor,
    Fighter,
    Link,
    Node,
    PlotMap,
    Scene,
    Turns,
)
from technoir_tui.rules.model.character import (
    DEAD,
    Adjective,
    Character,
    Debt,
    Object,
    PushDice,
    Ref,
    state_among,
)
from technoir_tui.rules.model.fact import Party
from technoir_tui.rules.model.world import city_of

SOMEONE = Ref(id="", name="someone")


def sheets_of(campaign: Campaign, parties: Iterable[Party]) -> list[Character]:
    """Of those who have one."""
    return [campaign.characters[each.id] for each in parties if each.id in campaign.characters]


# Scenes.


def watched(campaign: Campaign) -> Scene | None:
    """The players' scene, which stays theirs while the GM plays one off stage."""
    # The list of scenes ends with the one played last.
    scenes = sorted(campaign.scenes, key=lambda scene: scene.id == campaign.scene)
    return next((scene for scene in reversed(scenes) if campaign.is_on_stage(scene)), None)


def in_sight(campaign: Campaign, *people: Character) -> bool:
    """Whether any of them is in a scene that the players see."""
    return any(campaign.is_on_stage(campaign.scene_of(who.id)) for who in people)


def is_offstage(campaign: Campaign, who: Character, *, table_stays: bool = True) -> bool:
    """In a scene with no PC, or drawn into it because the table is playing there."""
    if who.pc:
        return False
    if not in_sight(campaign, who):
        return True
    playing_offstage = table_stays and not campaign.is_on_stage(campaign.current_scene)
    return playing_offstage and not campaign.contention_of(who.id)


def public_title(scene: Scene) -> str:
    return "" if scene.secret_title else scene.title


def watches(campaign: Campaign, fight: Contention, who: Character) -> bool:
    """Whether the players follow someone's part in a fight."""
    return who.known and campaign.is_on_stage(campaign.scene_of_fight(fight))


# Names.


def may_name(campaign: Campaign, ref: Ref) -> bool:
    """A person once met, and a node once revealed. What is only in a city is neither."""
    if ref.veiled:
        return False
    if character := campaign.characters.get(ref.id):
        return character.known
    charts = (campaign.map, *reversed(campaign.old_maps))
    if node := next((each.nodes[ref.id] for each in charts if ref.id in each.nodes), None):
        return node.shown == "known" or (node.shown == "unknown" and ref.shown == "known")
    return ref.shown == "known" or not city_of(ref.id)


def public_name(who: Character) -> str:
    return f"{who.group} {who.public_number}" if who.public_number and who.number else who.name


def _named(campaign: Campaign, ref: Ref) -> Ref:
    who = campaign.characters.get(ref.id)
    return Ref(id=ref.id, name=public_name(who) if who else ref.name, shown="known")


# Sheets.


def as_players_see(campaign: Campaign, adjective: Adjective) -> Adjective:
    """It points at `someone`, however many secret people it names. The rest keep the GM's names."""
    toward = [ref for ref in adjective.toward if may_name(campaign, ref)]
    if adjective.toward and not toward:
        toward = [SOMEONE]
    return adjective.model_copy(update={"toward": toward})


def _public_sheet(campaign: Campaign, who: Character) -> Character:
    seen = who.believed
    sheet = Character(
        name=public_name(who),
        order=who.order,
        pc=who.pc,
        group=who.group,
        shown="known",
        gone=who.gone and state_among(seen.adjectives) == DEAD,
        retired=who.retired,
        away=who.away,
        adjectives=[public_adjective(campaign, each) for each in seen.adjectives],
        objects=[_public_object(campaign, thing) for thing in seen.objects],
    )
    if who.pc:
        sheet.player, sheet.programs, sheet.kreds = who.player, who.programs, who.kreds
        sheet.verbs, sheet.primed, sheet.push = who.verbs, who.primed, who.push
        sheet.connections = _known(campaign, who.connections)
        sheet.debts = [
            Debt(to=_named(campaign, debt.to), kreds=debt.kreds)
            for debt in who.debts
            if may_name(campaign, debt.to)
        ]
        sheet.owes_lethal = who.owes_lethal_openly
        for thing in sheet.objects:  # it may have been boarded off stage
            thing.aboard = [
                key for key in thing.aboard if campaign.is_on_stage(campaign.scene_of(key))
            ]
    return sheet


def public_adjective(campaign: Campaign, adjective: Adjective) -> Adjective:
    seen = as_players_see(campaign, adjective)
    seen.toward = [_named(campaign, ref) for ref in seen.toward]
    return seen


def _public_object(campaign: Campaign, thing: Object) -> Object:
    return Object(
        id=thing.id,
        name=thing.name,
        tags=thing.tags,
        category=thing.category,
        vehicle=thing.vehicle,
        implant=thing.implant,
        crew=_known(campaign, thing.crew),
        aboard=_known(campaign, thing.aboard),
    )


def _known(campaign: Campaign, keys: list[str]) -> list[str]:
    return [key for key in keys if (who := campaign.characters.get(key)) and who.known]


# The map.


def is_public_link(chart: PlotMap, link: Link) -> bool:
    ends = (chart.nodes[link.start], chart.nodes[link.end])
    return link.revealed and all(node.shown == "known" for node in ends)


def known_map(chart: PlotMap, people: Iterable[Character] = ()) -> PlotMap:
    """Where one of `people` is a node, it has the number that the players know them by."""
    names = {who.id: public_name(who) for who in people if who.number}
    nodes = {
        key: Node(name=names.get(key, node.name), kind=node.kind, order=node.order, shown="known")
        for key, node in chart.nodes.items()
        if node.shown == "known"
    }
    # The GM's numbers have gaps and are reused, so these are numbered afresh, oldest first.
    shown = (link for link in chart.links.values() if is_public_link(chart, link))
    links = {
        link.id: Link(
            number=number,
            start=link.start,
            end=link.end,
            label=link.told or link.label,
            mutual=link.mutual,
            revealed=True,
        )
        for number, link in enumerate(sorted(shown, key=lambda each: (len(each.id), each.id)), 1)
    }
    return PlotMap(nodes=nodes, links=links)


# The whole.


def public_campaign(campaign: Campaign) -> Campaign:
    known = {key: who for key, who in campaign.characters.items() if who.known}
    scenes = [
        Scene(id=scene.id, title=public_title(scene), contention=_public_fight(scene, known))
        for scene in filter(None, [watched(campaign)])
    ]
    return Campaign(
        name=campaign.name,
        session=campaign.session,
        in_session=campaign.in_session,
        settings=campaign.settings,
        # Whether the GM's dice are charged would tell of hidden rolls.
        gm=PushDice(charged=campaign.gm.total),
        scene=scenes[0].id if scenes else "",
        scenes=scenes,
        characters={key: _public_sheet(campaign, who) for key, who in known.items()},
        favors=[
            Favor(pc=each.pc, connection=each.connection, kind=each.kind, open=True)
            for each in campaign.favors
            if each.open and known.keys() >= {each.pc, each.connection}
        ],
        map=known_map(campaign.map, known.values()),
    )


def _public_fight(scene: Scene, known: dict[str, Character]) -> Contention | None:
    if not (fight := scene.contention):
        return None
    if not (fighters := [each for each in fight.fighters if each.id in known]):
        return None
    return Contention(
        fighters=[Fighter(id=each.id, side=each.side, card=each.card) for each in fighters],
        turns=Turns(round=fight.seen.round, acted=fight.seen.acted, last=fight.seen.last),
        ambush=fight.ambush,
    )

"""What the players know as things stand: who is in front of them, their names, and their campaign.

That is built up from what is public, never copied and then censored, so that a new field starts
secret.
"""

from collections.abc import Container, Iterable
from dataclasses import dataclass, field, fields, replace
from typing import Any, TypeVar

from technoir_tui.rules.model.campaign import (
    Campaign,
    Contention,
    Exposure,
    Favor,
    Fighter,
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
)
from technoir_tui.rules.model.fact import Alias, Fact, Party
from technoir_tui.rules.model.plot_map import Link, Node, PlotMap
from technoir_tui.rules.model.world import city_of

F = TypeVar("F", bound=Fact)

SOMEONE = Ref(id="", name="someone")


def sheets_of(campaign: Campaign, parties: Iterable[Party]) -> list[Character]:
    """Of those who have one."""
    return [campaign.characters[each.id] for each in parties if each.id in campaign.characters]


# Who is in front of them.


def watched(campaign: Campaign) -> Scene | None:
    """The players' scene, which stays theirs while the GM plays one off stage."""
    # The list of scenes ends with the one played last.
    scenes = sorted(campaign.scenes, key=lambda scene: scene.id == campaign.scene)
    return next((scene for scene in reversed(scenes) if campaign.is_on_stage(scene)), None)


def in_sight(campaign: Campaign, *people: Character) -> bool:
    """Whether any of them is outside the scenes that are played off stage."""
    return any(campaign.is_on_stage(campaign.scene_of(who.id)) for who in people)


def in_view_of(campaign: Campaign, scene: Scene) -> list[str]:
    """In an older campaign, that is whoever came up in it."""
    if scene.in_view is not None:
        return scene.in_view
    return [who.id for who in campaign.characters.values() if who.last_scene == scene.id]


def is_present(campaign: Campaign, key: str) -> bool:
    """A PC, or one who is in a cast or a fight that the players see, or has come before them."""
    if (who := campaign.characters.get(key)) and who.pc:
        return True
    scene = campaign.scene_of(key)
    if scene and campaign.is_on_stage(scene) and (scene.cast or campaign.contention_of(key)):
        return True
    on_stage = filter(campaign.is_on_stage, campaign.scenes)
    return key in campaign.in_view or any(key in in_view_of(campaign, each) for each in on_stage)


def is_offstage(campaign: Campaign, who: Character, *, table_stays: bool = True) -> bool:
    """Not present, or drawn into a scene with no PC because the table is playing there."""
    if not is_present(campaign, who.id):
        return True
    playing_offstage = table_stays and not campaign.is_on_stage(campaign.current_scene)
    return playing_offstage and not (who.pc or campaign.contention_of(who.id))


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
    if ref.known_as:
        return True
    if character := campaign.characters.get(ref.id):
        return character.known
    charts = (campaign.map, *reversed(campaign.old_maps))
    if node := next((each.nodes[ref.id] for each in charts if ref.id in each.nodes), None):
        return node.shown == "known" or (node.shown == "unknown" and ref.shown == "known")
    return ref.shown == "known" or not city_of(ref.id)


def public_name(who: Character) -> str:
    if who.known_as or not who.number:
        return who.known_as or who.name
    return f"{who.known_group or who.group} {who.public_number or who.number}"


def public_group(who: Character) -> str:
    """Another name for one member must not say which group they are of."""
    group = who.known_group or who.group
    is_one_of_them = who.known_group or public_name(who).startswith(f"{group} ")
    return group if is_one_of_them or not who.known_as else ""


def their_name(campaign: Campaign, key: str) -> str:
    """What the players call a person or a node, or are to call them; nothing if it is a secret."""
    who, node = campaign.characters.get(key), campaign.map.nodes.get(key)
    if who and (who.known or who.known_as or who.known_group):
        return public_name(who)
    return node.known_as or node.name if node and node.shown == "known" else ""


def remembered_name(campaign: Campaign, key: str) -> str:
    """What they still call someone who was merged or removed off stage."""
    gone, mask = campaign.remembered[key], campaign.map.masks.get(key)
    return (gone.sheet or (mask.node if mask else gone)).name


def stand_in_names(campaign: Campaign) -> dict[str, str]:
    """The players' names for masked groups and for the remembered, by the GM's."""
    people = campaign.characters.values()
    names = {who.group: who.known_group for who in people if who.known_group}
    for key, gone in campaign.remembered.items():
        name = remembered_name(campaign, key)
        names |= {gone.name: name, name: name}
    return names


def _named(campaign: Campaign, ref: Ref) -> Ref:
    if not may_name(campaign, ref):
        return SOMEONE
    name = ref.known_as or their_name(campaign, ref.id) or ref.name
    return Ref(id=ref.known_id or ref.id, name=name, shown="known")


# Sheets.


def as_players_see(campaign: Campaign, adjective: Adjective) -> Adjective:
    """It points at `someone`, however many secret people it names."""
    toward = [_named(campaign, ref) for ref in adjective.toward if may_name(campaign, ref)]
    if adjective.toward and not toward:
        toward = [SOMEONE]
    return adjective.model_copy(update={"toward": toward})


def as_last_seen(who: Character) -> Character:
    """An NPC's sheet, with no more on it than the players have."""
    seen = who.believed
    return Character(
        id=who.id,
        name=public_name(who),
        order=who.order,
        group=public_group(who),
        shown="known",
        gone=who.gone and who.seems == DEAD,
        adjectives=seen.adjectives,
        objects=seen.objects,
    )


def _public_sheet(campaign: Campaign, who: Character, known: Container[str]) -> Character:
    sheet = as_last_seen(who)
    sheet.pc, sheet.retired, sheet.away = who.pc, who.retired, who.away
    sheet.adjectives = [as_players_see(campaign, each) for each in sheet.adjectives]
    sheet.objects = [_public_object(thing, known) for thing in sheet.objects]
    if who.pc:
        sheet.player, sheet.programs, sheet.kreds = who.player, who.programs, who.kreds
        sheet.verbs, sheet.primed, sheet.push = who.verbs, who.primed, _public_dice(who.push)
        sheet.connections = [key for key in _connections(campaign, who) if key in known]
        sheet.debts = [Debt(to=_named(campaign, each.to), kreds=each.kreds) for each in who.debts]
        sheet.owes_lethal = who.owes_lethal_openly
        for thing in sheet.objects:  # it may have been boarded off stage
            thing.aboard = [
                key for key in thing.aboard if campaign.is_on_stage(campaign.scene_of(key))
            ]
    return sheet


def _public_dice(held: PushDice) -> PushDice:
    return PushDice(
        charged=max(held.charged - held.unseen_charged, 0),
        discharged=max(held.discharged - held.unseen_discharged, 0),
    )


def _connections(campaign: Campaign, pc: Character) -> list[str]:
    """With those who have gone off stage back in their places, the last to go first."""
    keys = list(pc.connections)
    for key, gone in reversed(campaign.remembered.items()):
        if pc.id in gone.passed_on_to:
            keys = [each for each in keys if each != campaign.merged.get(key)]
        if pc.id in gone.connection_of and key not in keys:
            keys.insert(gone.connection_of[pc.id], key)
    return keys


def _public_object(thing: Object, known: Container[str]) -> Object:
    return Object(
        id=thing.id,
        name=thing.name,
        tags=thing.tags,
        category=thing.category,
        vehicle=thing.vehicle,
        implant=thing.implant,
        crew=[key for key in thing.crew if key in known],
        aboard=[key for key in thing.aboard if key in known],
    )


def public_favors(campaign: Campaign, known: Container[str]) -> list[Favor]:
    """Those that the players have had, from the connection whom they know."""
    remembered = [each for gone in campaign.remembered.values() for each in gone.favors]
    favors = (
        Favor(
            pc=each.pc,
            connection=each.known_from or each.connection,
            kind=each.kind,
            limit=each.limit,
            open=each.open,
        )
        for each in campaign.favors + remembered
    )
    return [each for each in favors if each.pc in known and each.connection in known]


# The map.


def is_public_link(chart: PlotMap, link: Link) -> bool:
    ends = (chart.nodes[link.start], chart.nodes[link.end])
    return link.revealed and all(node.shown == "known" for node in ends)


def known_map(chart: PlotMap, people: Iterable[Character] = ()) -> PlotMap:
    """Format 2 kept the players' number for a group's member only on its sheet, in `people`."""
    names = {who.id: public_name(who) for who in people if who.public_number}
    masks = {key: each.node for key, each in chart.masks.items()}
    nodes = {
        key: Node(
            name=node.known_as or names.get(key) or node.name,
            kind=node.kind,
            order=node.order,
            shown="known",
        )
        for key, node in (chart.nodes | masks).items()
        if node.shown == "known"
    }
    links = {key: link for each in chart.masks.values() for key, link in each.links.items()}
    links |= {key: link for key, link in chart.links.items() if link.revealed}
    # The GM's numbers have gaps and are reused, so these are numbered afresh, oldest first.
    shown = [key for key, link in links.items() if nodes.keys() >= {link.start, link.end}]
    oldest_first = enumerate(sorted(shown, key=lambda key: (len(key), key)), 1)
    return PlotMap(nodes=nodes, links={key: _as_heard(links[key], n) for n, key in oldest_first})


def _as_heard(link: Link, number: int) -> Link:
    heard = link.as_heard
    start, end = (link.end, link.start) if heard.start == link.end else (link.start, link.end)
    return Link(
        number=number, start=start, end=end, label=heard.words, mutual=heard.mutual, revealed=True
    )


# The whole.


def public_campaign(campaign: Campaign) -> Campaign:
    known = {key: who for key, who in campaign.characters.items() if who.known}
    known |= {key: gone.sheet for key, gone in campaign.remembered.items() if gone.sheet}
    sheets = {key: _public_sheet(campaign, who, known) for key, who in known.items()}
    _lend_strangers_vehicles(campaign, sheets)
    scenes = [
        Scene(id=scene.id, title=public_title(scene), contention=_public_fight(scene, known))
        for scene in filter(None, [watched(campaign)])
    ]
    unseen_dice = sum(who.push.total - sheets[who.id].push.total for who in campaign.pcs)
    return Campaign(
        name=campaign.name,
        session=campaign.session,
        in_session=campaign.in_session,
        settings=campaign.settings,
        # Whether the GM's dice are charged would tell of hidden rolls.
        gm=PushDice(charged=campaign.gm.total + unseen_dice),
        scene=scenes[0].id if scenes else "",
        scenes=scenes,
        characters=sheets,
        favors=[
            each.model_copy(update={"limit": ""})
            for each in public_favors(campaign, known)
            if each.open
        ],
        map=known_map(campaign.map, campaign.characters.values()),
        withdrawn=campaign.withdrawn,
    )


def _lend_strangers_vehicles(campaign: Campaign, sheets: dict[str, Character]) -> None:
    """One that a PC is in is on that PC's sheet, while the players do not know its owner."""
    for owner, thing in campaign.objects():
        if owner.id in sheets:
            continue
        if not (riders := [sheets[e] for e in thing.riders if e in sheets and sheets[e].pc]):
            continue
        marks = (each for each in owner.outward.adjectives if each.on == thing.id)
        riders[0].objects.append(_public_object(thing, sheets))
        riders[0].adjectives += [as_players_see(campaign, each) for each in marks]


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


# One move.


@dataclass
class Audience:
    """The players, as they watch one move."""

    before: Campaign
    after: Campaign
    unseen: set[str]  # the ids of those who were off stage
    _aliases: dict[str, Alias] = field(default_factory=dict)

    def sheet(self, party: Party) -> Character | None:
        return self.after.characters.get(party.id) or self.before.characters.get(party.id)

    def knows(self, *parties: Party) -> bool:
        return all(map(self._knows, parties))

    def _knows(self, party: Party) -> bool:
        if isinstance(party, Alias):
            return True
        if isinstance(party, Character):
            return party.known
        if isinstance(party, Node):
            return party.shown == "known"
        ref = party if isinstance(party, Ref) else Ref(id=party.id, name=party.name)
        return may_name(self.after, ref)

    def known(self, parties: Iterable[Party]) -> tuple[Alias, ...]:
        return tuple(self.alias(each) for each in parties if self.knows(each))

    def alias(self, party: Party) -> Alias:
        return self.name_for(party) if self.knows(party) else Alias(SOMEONE.name)

    def name_for(self, party: Party) -> Alias:
        """The same one each time, so that a sentence can tell when two are one person."""
        if isinstance(party, Ref) and party.known_as:
            return Alias(party.known_as)
        if not (who := self.sheet(party)):
            return Alias(their_name(self.after, party.id) or party.name)
        alias = Alias(public_name(who), who.pc, public_group(who))
        return self._aliases.setdefault(who.id, alias)

    def sees(self, *parties: Party) -> bool:
        """Whether they know them all, and none is off stage."""
        return self.knows(*parties) and self.unseen.isdisjoint(each.id for each in parties)

    def sees_act(self, actor: Party, exposure: Exposure) -> bool:
        return exposure == "open" and self.sees(actor)

    def copy(self, fact: F, **changes: Any) -> F | None:
        """The fact in the players' names, if they see all whom it is about."""
        return self.in_their_names(replace(fact, **changes)) if self.sees(*fact.about) else None

    def heard(self, fact: F, **changes: Any) -> F | None:
        """The same, for what they learn wherever its people are."""
        return self.in_their_names(replace(fact, **changes)) if self.knows(*fact.about) else None

    def in_their_names(self, fact: F) -> F:
        values = {each.name: self._seen(getattr(fact, each.name)) for each in fields(fact)}
        return replace(fact, **values | {"mentions": ()})

    def _seen(self, value: Any) -> Any:
        if isinstance(value, Alias):
            return value
        if isinstance(value, Party):
            return self.alias(value)
        if isinstance(value, Adjective):
            return as_players_see(self.after, value)
        if isinstance(value, tuple):
            parts = [self._seen(each) for each in value]
            return type(value)(*parts) if hasattr(value, "_fields") else tuple(parts)
        return value

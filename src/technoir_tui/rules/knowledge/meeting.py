"""How the players come to know people, nodes and links: by meeting them, or by the GM's word."""

from typing import Literal

from technoir_tui.errors import MalformedError
from technoir_tui.rules.facts.fights import Boarded, FightBegun, FighterMove
from technoir_tui.rules.facts.mystery import (
    Appeared,
    Hidden,
    LeadGiven,
    LeadTold,
    LinkChange,
    NodeChange,
    Revealed,
    StoryTurn,
)
from technoir_tui.rules.facts.people import (
    AdjectiveChange,
    ConnectionChange,
    Departure,
    Disguised,
    NpcsMade,
)
from technoir_tui.rules.facts.rolls import Acted, Defended, Treated
from technoir_tui.rules.facts.story import PlanChange, SceneTurn, SessionTurn
from technoir_tui.rules.knowledge import offstage, secrecy
from technoir_tui.rules.model.campaign import Campaign, Scene
from technoir_tui.rules.model.character import Adjective, Character, Likeness, Object, Ref, Shown
from technoir_tui.rules.model.city import StatBlock
from technoir_tui.rules.model.fact import Fact, Party
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.plot_map import Link, Node, PlotMap
from technoir_tui.rules.model.world import Thing, World, city_of, thing_of

# Meeting.


def follow(play: Play, before: Campaign) -> None:
    """After a move: whom it brought before the players, and what they keep of what it changed."""
    campaign = play.campaign
    _keep_view(campaign, before, play.facts)
    for fact in play.facts:
        witness(play, fact)
        match fact:
            case NpcsMade():
                _keep_back(campaign, fact)
            case LeadTold():
                _hear_of(campaign, fact)
            case Departure(how="removed", who=Character() as who):
                _outlive(campaign, who.id, secrecy.public_name(who) if who.known else "")
            case NodeChange(how="removed", node=Node() as node):
                if node.id not in campaign.characters:
                    _outlive(campaign, node.id, secrecy.their_name(before, node.id))
            case StoryTurn(how="removed"):
                _outlive_story(campaign, next(e for e in before.old_maps if e.story == fact.number))
    _keep_words_of_links(campaign.map, before.map)


def _keep_back(campaign: Campaign, made: NpcsMade) -> None:
    """New NPCs are hidden if the GM said so, and go by the players' name for their group."""
    guises = {who.group: who.known_group for who in campaign.characters.values() if who.known_group}
    for who in secrecy.sheets_of(campaign, made.people):
        if made.hidden and not who.pc:
            who.shown = "hidden"
        if made.how == "new" and not (who.known_as or who.known_group):
            who.known_group = guises.get(who.group, "")


def witness(play: Play, fact: Fact) -> None:
    """The players come to know each NPC that a fact brings before them, unless the GM hid them."""
    campaign = play.campaign
    for who in secrecy.sheets_of(campaign, _brought_before_them(campaign, fact)):
        is_new = not who.pc and who.shown == "unknown"
        if is_new:
            fact.met += () if offstage.is_familiar(campaign, who) else (who,)
            come_to_know(campaign, who)
        if is_new and isinstance(fact, ConnectionChange):
            _know_by_repute(play, who)
        if who.known and _makes_present(fact, is_new=is_new):
            bring_into_view(campaign, who.id, _scene_of_the_pcs(campaign, fact))


def _brought_before_them(campaign: Campaign, fact: Fact) -> tuple[Party, ...]:
    match fact:
        case Acted(exposure="open") | Boarded(how="aboard", riders=[_, *_]) | Treated():
            people = secrecy.sheets_of(campaign, fact.about)
            seen = any(who.known and not secrecy.is_offstage(campaign, who) for who in people)
            return fact.about if seen and not offstage.is_secret_treatment(fact) else ()
        case Defended(helper=Character() as helper, verdict=[Character() as target, *_]):
            seen = target.known and not secrecy.is_offstage(campaign, target)
            return (helper,) if seen and fact.exposure != "secret" else ()
        case FighterMove(how="joins", who=Character(pc=True) as pc):
            fight = campaign.contention_of(pc.id)
            return tuple(campaign.characters[each.id] for each in fight.fighters) if fight else ()
        case FightBegun() | FighterMove(how="joins"):
            return fact.about if fact.on_stage else ()
        case LeadGiven(connection=Character() as connection):
            return (connection,)
        case ConnectionChange(how="connected" | "introduced", by_a_bond=False):
            return (fact.other,)
    return ()


def _makes_present(fact: Fact, *, is_new: bool) -> bool:
    """A roll or a lead with a PC does. So does a first sight of someone in the flesh."""
    if isinstance(fact, Acted | Defended | Treated | LeadGiven):
        return is_new or any(isinstance(each, Character) and each.pc for each in fact.about)
    return is_new and isinstance(fact, Boarded)


def _scene_of_the_pcs(campaign: Campaign, fact: Fact) -> Scene | None:
    pcs = (who for who in secrecy.sheets_of(campaign, fact.about) if who.pc)
    return campaign.scene_of(pc.id) if (pc := next(pcs, None)) else secrecy.watched(campaign)


def bring_into_view(campaign: Campaign, key: str, scene: Scene | None) -> None:
    if (who := campaign.characters.get(key)) and who.pc:
        return
    if scene:
        scene.in_view = list(dict.fromkeys([*secrecy.in_view_of(campaign, scene), key]))
    elif key not in campaign.in_view:
        campaign.in_view.append(key)


def _keep_view(campaign: Campaign, before: Campaign, facts: list[Fact]) -> None:
    """Presence ends with its scene, or on joining the cast of another."""
    if any(_ends_play_with_no_scene(each) for each in facts):
        campaign.in_view = []
    if not any(each.about for each in facts):
        return
    was_cast = {(scene.id, key) for scene in before.scenes for key in scene.cast or ()}
    cast = {(scene.id, key) for scene in campaign.scenes for key in scene.cast or ()}
    joined = {key: scene for scene, key in cast - was_cast}
    campaign.in_view = [key for key in campaign.in_view if key not in joined]
    for scene in campaign.scenes:
        in_view = secrecy.in_view_of(campaign, scene)
        scene.in_view = [key for key in in_view if joined.get(key, scene.id) == scene.id]
    for fact in facts:
        if isinstance(fact, PlanChange) and campaign.is_on_stage(campaign.current_scene):
            for who in (who for who in secrecy.sheets_of(campaign, fact.about) if who.known):
                bring_into_view(campaign, who.id, campaign.current_scene)


def _ends_play_with_no_scene(fact: Fact) -> bool:
    is_scene = isinstance(fact, SceneTurn) and fact.how in ("begins", "ends")
    return is_scene or isinstance(fact, SessionTurn)


def _know_by_repute(world: World, who: Character) -> None:
    """They get what the city's file says of a connection, and none of the GM's prep."""
    block = _as_the_city_has_them(world, who) or StatBlock(name=who.name, adjectives=who.traits)
    held = {thing.name: thing.id for thing in who.objects}
    objects = [
        Object.of_kit(kit, held.get(kit.name, f"{who.id}.{index}"), who.id)
        for index, kit in enumerate(block.objects)
    ]
    traits = {each.text: each for each in who.adjectives if each.text in who.traits}
    adjectives = [traits.get(text) or Adjective.trait(text) for text in block.adjectives]
    offstage.conceal([each for each in who.outward.adjectives if each not in adjectives])
    offstage.believe(who, Likeness(adjectives=adjectives, objects=objects))


def _as_the_city_has_them(world: World, who: Character) -> StatBlock | None:
    """As its file does or, if the GM added them to the city, as the GM wrote them."""
    if not isinstance(edited := world.in_city(who.id), StatBlock):
        return None
    copy = next(each for each in world.campaign.cities if each.id == city_of(who.id))
    written = (each for each in world.as_written(copy).connections if each.id == edited.id)
    return next(written, edited)


def come_to_know(campaign: Campaign, who: Character) -> None:
    who.public_number = _number_to_meet_by(campaign, who)
    who.shown = "known"


def _number_to_meet_by(campaign: Campaign, who: Character) -> int:
    """A gap in a group's numbers would betray a hidden member. 0 keeps their own number."""
    if not who.number:
        return 0
    members = (each for each in campaign.characters.values() if each.group == who.group)
    hidden = sum(each.shown == "hidden" and 0 < each.number < who.number for each in members)
    return _free_number(campaign, who, who.number - hidden)


def _free_number(campaign: Campaign, who: Character, number: int) -> int:
    """The first from this one on that gives them nobody else's name; 0 if that is their own."""
    known = [each for each in campaign.characters.values() if each.known and each is not who]
    taken = {*map(secrecy.public_name, known)}
    taken |= {gone.sheet.name for gone in campaign.remembered.values() if gone.sheet}
    while f"{who.known_group or who.group} {number}" in taken:
        number += 1
    return 0 if number == who.number else number


# The GM's word.


def reveal(play: Play, things: list[Thing]) -> None:
    """Whoever it names is then present."""
    campaign = play.campaign
    for thing in things:
        parts = _sheet_and_node(campaign, thing.id)
        if any(part.shown != "known" for part in parts):
            met = [part for part in parts if isinstance(part, Character) and not part.known]
            _show(campaign, parts, "known")
            is_back = any(offstage.is_familiar(campaign, who) for who in met)
            play.record(Appeared(parts[0]) if is_back else Revealed(parts[0], met=tuple(met)))
        elif thing.id in campaign.characters and not secrecy.is_present(campaign, thing.id):
            play.record(Appeared(parts[0]))
        else:
            continue
        bring_into_view(campaign, thing.id, secrecy.watched(campaign))


def hide(play: Play, things: list[Thing]) -> None:
    for thing in things:
        parts = _sheet_and_node(play.campaign, thing.id)
        _show(play.campaign, parts, "hidden")
        play.record(Hidden(parts[0]))


def _sheet_and_node(campaign: Campaign, key: str) -> list[Character | Node]:
    """What there is to reveal or hide of a thing."""
    who, node = campaign.characters.get(key), campaign.map.nodes.get(key)
    if who and who.pc and not node:
        raise MalformedError(f"{who.name} is a PC, and the players always see their own.")
    return [each for each in (who, node) if each]


def _show(campaign: Campaign, parts: list[Character | Node], shown: Shown) -> None:
    for part in parts:
        if isinstance(part, Character) and shown == "known" and not part.known:
            come_to_know(campaign, part)
        part.shown = shown


def _hear_of(campaign: Campaign, told: LeadTold) -> None:
    for key in told.nodes:
        _show(campaign, _sheet_and_node(campaign, key), "known")
    if link := campaign.map.links.get(told.link):
        link.revealed, link.told = True, told.their_words
        link.heard = link.as_it_reads


def reveal_link(play: Play, link: Link, words: str, *, with_ends: bool) -> None:
    """`words` are the link's, with each `@name` as the players have it."""
    chart = play.campaign.map
    ends = chart.nodes[link.start], chart.nodes[link.end]
    if with_ends:
        reveal(play, [thing_of(node) for node in ends if node.shown != "known"])
    heard = link.as_it_reads.model_copy(update={"words": words})
    if link.revealed and link.as_heard == heard:
        return
    was = link.as_heard.words if secrecy.is_public_link(chart, link) else ""
    link.revealed, link.heard = True, heard
    chart.untold = [each for each in chart.untold if each.link != link.id]
    unrevealed = tuple(node.name for node in ends if node.shown != "known")
    how: Literal["waiting", "revealed"] = "waiting" if unrevealed else "revealed"
    play.record(LinkChange(how, link.number, ends, words, link.mutual, unrevealed, was))


def hide_link(play: Play, link: Link) -> None:
    link.revealed, link.heard = False, None
    ends = tuple(play.campaign.map.nodes[key] for key in (link.start, link.end))
    play.record(LinkChange("hidden", link.number, ends, link.label, link.mutual))


def _keep_words_of_links(chart: PlotMap, before: PlotMap) -> None:
    """New words that are told reach the players. A new label or direction is the GM's."""
    for key, link in chart.links.items():
        was = before.links.get(key)
        if not (was and was.revealed and link.revealed) or link.heard != was.heard:
            continue
        if link.told and link.told != was.told:
            link.heard = was.as_heard.model_copy(update={"words": link.told})
        elif link.as_it_reads != was.as_it_reads:
            link.heard = was.as_heard


def give_guise(play: Play, people: list[Character], name: str, *, as_a_group: bool) -> None:
    """The name that the players know them by. A group's members keep their numbers."""
    for who in people:
        if who.pc:
            raise MalformedError(f"{who.name} is a PC, whom the players know. Use `rename`.")
        old = secrecy.public_name(who)
        if as_a_group and who.number:
            who.known_as, who.known_group = "", name
        else:
            who.known_as, who.known_group = "" if name == who.name else name, ""
        if who.known and who.known_group:
            who.public_number = _free_number(play.campaign, who, who.public_number or who.number)
        play.record(Disguised(who, old, secrecy.public_name(who), who.known_group))


# What the GM takes back.


def note_withdrawals(play: Play, before: Campaign) -> None:
    """A recap leaves out what the GM has made a secret again, until it comes out once more."""
    campaign = play.campaign
    taken_back = (_withdrawn_by(fact, before) for fact in play.facts)
    if not (withdrawn := campaign.withdrawn + [each for each in taken_back if each and all(each)]):
        return
    keys = before.characters.keys() | before.map.nodes.keys()
    now = {secrecy.their_name(before, key): secrecy.their_name(campaign, key) for key in keys}
    renamed = ([now.get(name) or name for name in each] for each in withdrawn)
    shown = _shown(secrecy.public_campaign(campaign))
    campaign.withdrawn = [each for each in renamed if frozenset(each) not in shown]


def _withdrawn_by(fact: Fact, before: Campaign) -> list[str]:
    match fact:
        case Hidden() if secrecy.may_name(before, Ref(id=fact.who.id, name=fact.who.name)):
            return [secrecy.their_name(before, fact.who.id)]
        case LinkChange(how="hidden"):
            return _withdrawn_link(fact, before)
        case AdjectiveChange(was=Adjective(secret=False) as was) if fact.adjective.secret:
            who = before.characters.get(fact.who.id)
            label = secrecy.as_players_see(before, was).label
            return [secrecy.public_name(who), label] if who and who.known else []
    return []


def _withdrawn_link(hidden: LinkChange, before: Campaign) -> list[str]:
    """Its ends, and its words too if they see another link between the two."""
    links = before.map.between(*(each.id for each in hidden.ends))
    seen = {each.number: each.as_heard.words for each in links if each.revealed}
    if hidden.number not in seen:
        return []
    ends = [secrecy.their_name(before, each.id) for each in hidden.ends]
    return [*ends, seen[hidden.number]] if len(seen) > 1 else ends


def _shown(public: Campaign) -> set[frozenset[str]]:
    people, nodes = public.characters.values(), public.map.nodes
    shown = [[each.name] for each in people] + [[each.name] for each in nodes.values()]
    shown += [[who.name, each.label] for who in people for each in who.adjectives]
    for link in public.map.links.values():
        ends = [nodes[link.start].name, nodes[link.end].name]
        shown += [ends, [*ends, link.label]]
    return set(map(frozenset, shown))


# What is gone.


def _outlive(campaign: Campaign, key: str, their_name: str) -> None:
    """With the thing gone, each mention of it must itself say what the players call it, if so."""
    if not their_name and city_of(key):
        return  # it is secret as it stands, and may yet come back from its city
    for ref in campaign.refs():
        if ref.id != key or ref.stands_apart:
            continue
        ref.shown = "known" if their_name else "hidden"
        if their_name != ref.name:
            ref.known_as = their_name


def _outlive_story(campaign: Campaign, old: PlotMap) -> None:
    charts = (campaign.map, *campaign.old_maps)
    elsewhere = set(campaign.characters).union(*(chart.nodes for chart in charts))
    for key in old.nodes.keys() - elsewhere:
        node = old.nodes[key]
        _outlive(campaign, key, node.known_as or node.name if node.shown == "known" else "")

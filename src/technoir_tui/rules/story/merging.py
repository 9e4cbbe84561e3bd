"""Two entries prove to be one person."""

from collections.abc import Iterator, Sequence

from technoir_tui.errors import MalformedError
from technoir_tui.rules.conflict import contention
from technoir_tui.rules.facts.people import Merged
from technoir_tui.rules.goods import favors
from technoir_tui.rules.knowledge import meeting, offstage, secrecy
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.character import DEAD, DYING, Character, Leads, Likeness
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.plot_map import MaskedNode, Node, PlotMap
from technoir_tui.rules.model.vocabulary import VERBS
from technoir_tui.rules.model.world import Thing
from technoir_tui.rules.mystery import leads
from technoir_tui.rules.people import roster, staging


def _is_known(campaign: Campaign, thing: Thing) -> bool:
    who, node = campaign.characters.get(thing.id), campaign.map.nodes.get(thing.id)
    return bool((who and who.known) or (node and node.shown == "known"))


def _is_in_view(campaign: Campaign, thing: Thing) -> bool:
    if who := campaign.characters.get(thing.id):
        return not secrecy.is_offstage(campaign, who)
    return secrecy.is_present(campaign, thing.id)


def _keep_the_mask_on(play: Play, mask: Thing, real: Thing) -> None:
    """The players go on knowing the mask, with his sheet, his node and all that pointed at him."""
    campaign, name = play.campaign, secrecy.their_name(play.campaign, mask.id)
    kept = offstage.remember(campaign, campaign, mask)
    kept.passed_on_to = [
        key for key in kept.connection_of if real.id not in campaign.characters[key].connections
    ]
    for ref in campaign.refs():
        if ref.id == mask.id and not ref.stands_apart and secrecy.may_name(campaign, ref):
            ref.known_id, ref.known_as = mask.id, name
    for favor in campaign.favors:
        if favor.connection == mask.id:
            favor.known_from = favor.known_from or mask.id
    chart = campaign.map
    if (node := chart.nodes.get(mask.id)) and node.shown == "known":
        links = [each for each in chart.links_of(mask.id) if secrecy.is_public_link(chart, each)]
        seen = Node(name=name, kind=node.kind, order=node.order, shown="known")
        chart.masks[mask.id] = MaskedNode(node=seen, links={e.id: e.model_copy() for e in links})
        node.shown, node.known_as = "unknown", ""
    # If they have never met the real one, he is the mask to them when he next comes on.
    if (who := campaign.characters.get(real.id)) and not _is_known(campaign, real):
        who.known_as = name


def merge(play: Play, mask: Thing, real: Thing) -> None:
    """`mask` goes on as `real`, with all that both had.

    If the mask is in front of the players, this unmasks him. If not, they learn nothing of it.
    """
    campaign = play.campaign
    _check(play, mask, real)
    known = _is_known(campaign, mask)
    unmasked = known and _is_in_view(campaign, mask)
    if real.kind == "connection" or mask.id in campaign.characters:
        roster.summon(play, real)
    if real.id in campaign.characters and not campaign.characters[real.id].pc:
        _inherit_services(play, mask, campaign.characters[real.id])
    if known and not unmasked:
        _keep_the_mask_on(play, mask, real)
    _repoint(campaign, mask, real, unmasked=unmasked)
    if mask.id in campaign.characters:
        _merge_sheets(play, campaign.characters[mask.id], campaign.characters[real.id], unmasked)
    for chart in (campaign.map, *campaign.old_maps):
        if mask.id in chart.nodes:
            _merge_nodes(chart, mask, real, play.description(mask.id))
    campaign.merged = {
        old: real.id if new == mask.id else new for old, new in campaign.merged.items()
    }
    campaign.merged[mask.id] = real.id
    names = [*campaign.former_names.pop(mask.id, []), mask.name]
    campaign.former_names[real.id] = [*campaign.former_names.get(real.id, []), *names]
    _record(play, mask, real, unmasked=unmasked)


def _check(play: Play, mask: Thing, real: Thing) -> None:
    campaign = play.campaign
    who, other = campaign.characters.get(mask.id), campaign.characters.get(real.id)
    if mask.id == real.id:
        raise MalformedError(f"Both of these are {mask.name}. Name two entries.")
    if (who and who.pc) or (who and other and other.pc):
        raise MalformedError("A PC's sheet merges with no other. Only a node can prove to be a PC.")
    if campaign.action and mask.id in campaign.action.parties:
        raise MalformedError(f"An action waits on {mask.name}. `apply` or `cancel` it first.")
    if who and other and other.known and not who.known:
        _check_unnoticed(campaign, who, other)


def _check_unnoticed(campaign: Campaign, mask: Character, real: Character) -> None:
    if giveaway := next(_giveaways(campaign, mask), None):
        place, way = giveaway
        raise MalformedError(
            f"The players would see {real.name} {place}. `reveal` {mask.name} first, or {way}."
        )


def _giveaways(campaign: Campaign, mask: Character) -> Iterator[tuple[str, str]]:
    """Where someone known would show by taking a stranger's place, and the way round it."""
    if campaign.contention_of(mask.id):
        yield "in the fight", "have them `leave`"
    for owner, thing in campaign.objects():
        if owner.known and mask.id in thing.aboard + thing.crew:
            yield f"aboard {thing.name}", "get them out with `board` or `crew`"
    for pc in (each for each in campaign.characters.values() if mask.id in each.connections):
        yield f"as {pc.name}'s connection", "`remove connection`"
    if any(favor.connection == mask.id for favor in campaign.favors):
        yield "behind a favor", "`remove favor`"


def _repoint(campaign: Campaign, mask: Thing, real: Thing, *, unmasked: bool) -> None:
    """Relationships, debts and favors. The players' `someone` must not turn into a name."""
    veiled = not unmasked and _is_known(campaign, real)
    for ref in campaign.refs():
        if ref.id == mask.id:
            ref.id, ref.name = real.id, real.name
            ref.shown = "hidden" if veiled and not ref.known_id else "unknown"
    for favor in campaign.favors:
        if favor.connection == mask.id:
            favor.connection = real.id
    for who in campaign.characters.values():
        _name_once(campaign, who, real.id)
        who.knows = {city: real.id if key == mask.id else key for city, key in who.knows.items()}
        if not who.leads:
            continue
        for column in (who.leads.unconnected, who.leads.connected):
            column[:] = [real.id if key == mask.id else key for key in column]


def _name_once(campaign: Campaign, who: Character, key: str) -> None:
    """Someone may have felt the same toward both, or owed both."""
    for adjective in who.adjectives:
        both = [ref for ref in adjective.toward if ref.id == key and not ref.known_id]
        if len(both) > 1:
            spare = max(both, key=lambda ref: ref.veiled)
            adjective.toward = [ref for ref in adjective.toward if ref is not spare]
    if sum(debt.to.id == key for debt in who.debts) > 1:
        who.owe(campaign.characters[key].ref, 0)


def _inherit_services(play: Play, mask: Thing, real: Character) -> None:
    """Favors and a lead table may be written only in the mask's city, which he leaves behind."""
    if offered := favors.written(play, mask.id):
        real.favors = list(dict.fromkeys(favors.written(play, real.id) + offered))
    rows = leads.lead_rows(play, mask.id)
    if leads.lead_rows(play, real.id) == Leads() != rows:
        real.leads = rows


def _merge_sheets(play: Play, mask: Character, real: Character, unmasked: bool) -> None:
    seen = [real, mask] if unmasked else [real]
    if mask.known and not (unmasked or real.known):
        seen = [mask]
    believed = _as_one(real.id, [each.believed for each in seen])
    own = real.adjectives
    whole = _as_one(real.id, [real, mask])
    real.adjectives, real.objects, mask.objects = whole.adjectives, whole.objects, []
    real.end_dying()
    if real.known and not unmasked:
        offstage.conceal([each for each in real.adjectives if not (each.secret or each in own)])
    elif any(each.fate == DEAD for each in believed.adjectives):
        believed.adjectives = [each for each in believed.adjectives if each.fate != DYING]
    real.verbs = {verb: max(real.rating(verb), mask.rating(verb)) for verb in VERBS}
    real.notes = _both(real.notes, mask.notes)
    real.knows = mask.knows | real.knows
    real.threat = real.threat or mask.threat
    real.gone = real.gone or mask.gone
    if unmasked or real.known or mask.known:
        offstage.believe(real, believed)
    _take_the_place_of(play, mask, real)
    del play.campaign.characters[mask.id]


def _as_one(key: str, sheets: Sequence[Character | Likeness]) -> Likeness:
    """A copy of all that they hold, but for a second of anything and feelings for each other."""
    one = Likeness()
    for sheet in sheets:
        one.adjectives += [each for each in sheet.adjectives if each not in one.adjectives]
        one.objects += sheet.objects
    one.adjectives = [
        each
        for each in one.adjectives
        if [(ref.id, ref.veiled) for ref in each.toward] != [(key, False)]
    ]
    return one.model_copy(deep=True)


def _take_the_place_of(play: Play, mask: Character, real: Character) -> None:
    """He is where the mask was, unless he is already fighting under his own name."""
    campaign = play.campaign
    if campaign.contention_of(real.id) and campaign.contention_of(mask.id):
        contention.leave(play, [mask])
    scene = campaign.scene_of(mask.id)
    if scene and not campaign.contention_of(real.id):
        staging.enter(campaign, real, scene, move=True)
    if scene and scene.cast:
        scene.cast.remove(mask.id)
    for fight in campaign.fights:
        if fighter := fight.fighter(mask.id):
            fighter.id = real.id
    for ids in campaign.lists_of_people():
        ids[:] = dict.fromkeys(real.id if key == mask.id else key for key in ids)
    campaign.scenes = [each for each in campaign.scenes if each is not scene or each.cast != []]


def _merge_nodes(chart: PlotMap, mask: Thing, real: Thing, description: str) -> None:
    for link in chart.between(mask.id, real.id):
        del chart.links[link.id]
    old, node = chart.nodes[mask.id], chart.nodes.get(real.id)
    # A link that was only waiting for one of them to be revealed must not show now.
    for link in chart.links_of(mask.id) + chart.links_of(real.id):
        link.revealed = secrecy.is_public_link(chart, link)
    for link in chart.links_of(mask.id):
        if link.start == mask.id:
            link.start = real.id
        else:
            link.end = real.id
    del chart.nodes[mask.id]
    if node:
        node.notes = _both(node.notes, description, old.notes)
        node.owes += old.owes
        node.shown = "known" if old.shown == "known" else node.shown
    else:
        became = {"id": real.id, "name": real.name, "known_as": "", "description": description}
        chart.nodes[real.id] = old.model_copy(update=became)
    chart.seeded = list(dict.fromkeys(real.id if key == mask.id else key for key in chart.seeded))


def _both(*texts: str) -> str:
    return "\n".join(text for text in texts if text)


def _record(play: Play, mask: Thing, real: Thing, *, unmasked: bool) -> None:
    who, node = play.campaign.characters.get(real.id), play.campaign.map.nodes.get(real.id)
    if unmasked and who and not who.known:
        meeting.come_to_know(play.campaign, who)
    if unmasked:
        meeting.bring_into_view(play.campaign, real.id, secrecy.watched(play.campaign))
    play.record(Merged(mask, who or node or real, unmasked))

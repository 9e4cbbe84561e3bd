"""The campaign that a seat's line is judged against: the players' own, and what it takes to play.

That is the action that waits in front of them, the favors that they have had or can ask for, and
the connections on offer to a new PC. Like the players' campaign, it is built up from what is
public.
"""

from technoir_tui.errors import RuleError
from technoir_tui.rules.conflict import pools
from technoir_tui.rules.conflict.attempts import usual_answer
from technoir_tui.rules.conflict.pools import Stance
from technoir_tui.rules.goods import favors
from technoir_tui.rules.knowledge import secrecy
from technoir_tui.rules.model.campaign import Action, Campaign, Reaction
from technoir_tui.rules.model.character import Adjective, Character
from technoir_tui.rules.model.handbook import House
from technoir_tui.rules.model.plot_map import Node
from technoir_tui.rules.model.world import Thing, World

STAND_IN = "someone"  # the id of an unseen actor, which no list shows and no line can name


def from_the_seats(world: World) -> Campaign:
    """It shares parts with the true campaign, so copy it before any change."""
    campaign = world.campaign
    seen = with_open_action(campaign)
    seen.favors = secrecy.public_favors(campaign, seen.characters)
    for pc in campaign.pcs:
        sheet = seen.characters[pc.id]
        sheet.making, sheet.purchases = pc.is_being_made, pc.purchases
    if not campaign.session:
        seen.house = campaign.house
    elif any(pc.is_being_made for pc in campaign.pcs):
        seen.house = House(programs=campaign.house.programs)  # gear made in play may be a clue
    _add_connections(world, seen)
    return seen


def own_adjectives(pc: Character) -> list[Adjective]:
    """Those that its player knows of."""
    return [each for each in pc.adjectives if not each.secret]


def label_of(campaign: Campaign, adjective: Adjective) -> str:
    """As the players read it; nothing, if they do not know of it."""
    return "" if adjective.secret else secrecy.as_players_see(campaign, adjective).label


def is_on_their_map(node: Node) -> bool:
    return node.shown == "known"


def title_for(campaign: Campaign, pc: Character) -> str:
    """Of a PC's own scene, which is not the one being played if the party has split."""
    scene = campaign.scene_of(pc.id)
    return secrecy.public_title(scene) if scene else ""


def with_open_action(campaign: Campaign) -> Campaign:
    seen = secrecy.public_campaign(campaign)
    scene, lag = secrecy.watched(campaign), 0
    if scene and scene.contention and seen.contention:
        lag = scene.contention.turns.round - scene.contention.seen.round
        objects = {thing.id for _, thing in seen.objects()}
        seen.contention.served = {
            key: round_ - lag
            for key, round_ in scene.contention.served.items()
            if key.partition(".")[0] in objects
        }
    if campaign.action and is_open(campaign, campaign.action):
        seen.action = _open_action(campaign, seen, campaign.action, lag)
    return seen


def true_person(world: World, seen: Character) -> Character | None:
    """Whom the players mean by one who was merged or removed off stage. None for anyone else."""
    campaign = world.campaign
    if seen.id not in campaign.remembered:
        return None
    who = campaign.characters.get(world.same(seen.id))
    if not who or secrecy.public_name(who) != seen.name:
        raise RuleError(f"{seen.name} was merged or removed off stage.")
    return who


# The waiting action.


def parties(campaign: Campaign, action: Action) -> list[Character]:
    return [campaign.characters[key] for key in action.parties]


def targets_seen(campaign: Campaign, action: Action) -> list[Character]:
    targets = (campaign.characters[each.target] for each in action.reactions)
    return [who for who in targets if _is_in_view(campaign, action, who)]


def _is_in_view(campaign: Campaign, action: Action, who: Character) -> bool:
    with_a_pc = any(each.pc for each in parties(campaign, action))
    return who.known and (with_a_pc or secrecy.is_present(campaign, who.id))


def _shows_its_actor(campaign: Campaign, action: Action) -> bool:
    """A hidden one may have been revealed since, or one who was off stage have come on."""
    actor = campaign.characters[action.actor]
    if action.exposure == "someone" and not secrecy.is_present(campaign, actor.id):
        return False
    return _is_in_view(campaign, action, actor)


def is_open(campaign: Campaign, action: Action) -> bool:
    """Whether the players have seen this action succeed. They see an unseen one's on a PC."""
    targets = targets_seen(campaign, action)
    if action.exposure == "secret" or not targets:
        return False
    is_marked_secret = action.intent and action.intent.secret  # all that format 2 had
    on_a_pc = any(who.pc for who in targets) and not is_marked_secret
    return _shows_its_actor(campaign, action) or on_a_pc


def _open_action(campaign: Campaign, seen: Campaign, action: Action, lag: int) -> Action:
    """An NPC's faces stay secret, and so does their result unless a PC is to answer it."""
    targets = {who.id for who in targets_seen(campaign, action)}
    reactions = [each for each in action.reactions if each.target in targets]
    public = Action(
        actor=action.actor,
        verb=action.verb,
        helping=action.helping,
        reactions=[_open_reaction(campaign, seen, action, each) for each in reactions],
    )
    if not _shows_its_actor(campaign, action):
        public.actor = STAND_IN
        name = secrecy.SOMEONE.name.capitalize()
        seen.characters[STAND_IN] = Character(id=STAND_IN, name=name, shown="hidden")
    if campaign.characters[action.actor].pc:
        public.faces, public.called, public.pushed = action.faces, action.called, action.pushed
        public.spent, public.suggestion = action.spent, action.suggestion
    elif action.roll and any(who.pc for who in parties(seen, public)):
        public.called = action.roll.result
    if action.roll and public.roll:
        public.tags, public.round = action.tags, max(action.round - lag, 0)
    return public


def _open_reaction(campaign: Campaign, seen: Campaign, action: Action, real: Reaction) -> Reaction:
    helper = real.by if real.by in seen.characters else ""
    defender = campaign.characters[real.defender]
    if not defender.pc:
        # An NPC's defence is secret, and so is a hidden one's stepping in.
        usual = usual_answer(seen, action.verb, seen.characters[real.target])
        return Reaction(target=real.target, verb=usual, by=helper)
    keys = public_keys(campaign, seen, defender)
    return Reaction(
        target=real.target,
        verb=real.verb,
        by=helper,
        raised=real.raised,
        sources=[keys[key] for key in real.sources if key in keys],
        accepted=real.accepted,
    )


def public_keys(campaign: Campaign, seen: Campaign, pc: Character) -> dict[str, str]:
    """Each push source's key in the seats' campaign, by its true one. A secret one has none."""
    adjectives = pools.adjectives_at_work(campaign, pc)
    ours = pools.sources(campaign, pc, Stance())
    theirs = pools.sources(seen, seen.characters[pc.id], Stance())
    told = [source for source, each in zip(ours, adjectives, strict=False) if not each.secret]
    keys = {real.key: public.key for real, public in zip(told, theirs, strict=False)}
    return keys | {each.key: each.key for each in ours[len(adjectives) :]}


# Connections.


def shows_the_city(campaign: Campaign) -> bool:
    """Its text and its connections are on the seats' pages while any PC is being made."""
    return not campaign.session or any(pc.is_being_made for pc in campaign.pcs)


def is_on_offer(campaign: Campaign, who: Character) -> bool:
    """Once play has begun, the players know many whom nobody would call a connection."""
    return not who.down and bool(who.favors or not who.known or not campaign.session)


def connections_on_offer(world: World) -> list[Thing]:
    """Those of the city where the story is, but for the hidden."""
    campaign = world.campaign
    return [
        thing
        for key, (kind, _) in world.city_nodes.items()
        if kind == "connection" and (thing := world.thing(key)) and thing.id == key
        if thing.city == campaign.city and not _is_hidden(campaign, thing)
    ]


def _add_connections(world: World, seen: Campaign) -> None:
    """The favors of the PCs' connections. While a PC is being made, the city's unmet ones too."""
    campaign = world.campaign
    is_choosing = shows_the_city(campaign)
    of_the_city = connections_on_offer(world) if is_choosing else []
    # After the sheets, and in the city's order, whichever of them the GM has used already.
    last = max((who.order for who in seen.characters.values()), default=0)
    strangers = [thing for thing in of_the_city if thing.id not in seen.characters]
    for order, thing in enumerate(strangers, last + 1):
        name = secrecy.their_name(campaign, thing.id) or thing.name
        seen.characters[thing.id] = Character(id=thing.id, name=name, order=order)
    own = [key for pc in seen.pcs for key in pc.connections]
    for key in [*(thing.id for thing in of_the_city), *own]:
        seen.characters[key].favors = campaign.offers_believed.get(key, _offers(world, key))


def _offers(world: World, key: str) -> list[str]:
    offers = favors.offers(world, Thing(key, key, "connection")).items()
    return [f"{kind}: {limit}" if limit else kind for kind, limit in offers]


def keep_offers_as_believed(world: World, before: Campaign) -> None:
    """In play, a change to a connection's favors is unknown until they are present again."""
    campaign = world.campaign
    believed = campaign.offers_believed
    if campaign.session and _source_of_offers(before) != _source_of_offers(campaign):
        earlier = World(before, world.shelf)
        for key in before.characters.keys() | earlier.city_nodes.keys():
            if (was := _offers(earlier, key)) != _offers(world, key):
                believed.setdefault(key, was)
    for key in [key for key in believed if secrecy.is_present(campaign, key)]:
        del believed[key]


def _source_of_offers(campaign: Campaign) -> object:
    sheets = {key: who.favors for key, who in campaign.characters.items() if who.favors}
    return sheets, campaign.cities, campaign.city_edits


def _is_hidden(campaign: Campaign, thing: Thing) -> bool:
    shown = campaign.characters.get(thing.id) or campaign.map.nodes.get(thing.id)
    return shown is not None and shown.shown == "hidden"

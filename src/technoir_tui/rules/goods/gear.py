"""Objects: what they cost, how they change hands, and which can talk to each other."""

from dataclasses import dataclass

from technoir_tui.errors import MalformedError
from technoir_tui.rules.facts.goods import HandedOver, ObjectChange, Payment
from technoir_tui.rules.goods import favors, money
from technoir_tui.rules.model.campaign import Campaign, Favor
from technoir_tui.rules.model.character import STOLEN, Character, Object, Purchase, Tag
from technoir_tui.rules.model.city import Kit
from technoir_tui.rules.model.handbook import Gear
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.vocabulary import FavorKind
from technoir_tui.rules.model.world import World
from technoir_tui.rules.people import roster
from technoir_tui.text import name_key

VEHICLE_PRICE = 10
INSTALLATION = 5
FIX_DISCOUNT = 2
LINKS = frozenset({"linked", "derma-linked", "nerve-linked"})
CEREBRAL = "cerebral input"


@dataclass(frozen=True)
class Terms:
    """The favors that a purchase draws on, and the GM's own price, if any."""

    favors: frozenset[FavorKind] = frozenset()
    price: int | None = None

    @property
    def lack_a_price(self) -> bool:
        """What a chop or a deal sells has no list price."""
        return bool(self.favors & {"chop", "deal"}) and self.price is None


def best_terms(campaign: Campaign, pc: Character) -> Terms:
    return Terms(frozenset(favor.kind for favor in favors.open_to(campaign, pc, "splice")))


def catalogue(world: World) -> list[Gear]:
    return [item for item in world.handbook.gear if world.campaign.settings.allow(item.rule)]


def tag_price(tags: list[str]) -> int:
    return sum(tag.casefold() != STOLEN for tag in tags)


def list_price(kit: Kit) -> int:
    return tag_price(kit.tags) + (VEHICLE_PRICE if kit.vehicle else 0)


def price(kit: Kit, terms: Terms) -> int:
    cost = list_price(kit) if terms.price is None else terms.price
    if "fix" in terms.favors:
        cost = max(cost - FIX_DISCOUNT, 0)
    if kit.implant and "splice" not in terms.favors:
        cost += INSTALLATION
    return cost


def _draw_on(play: Play, pc: Character, kind: FavorKind, category: str = "") -> Favor | None:
    """An open favor that covers these goods. Made-up goods have no category: the GM judges."""
    taken = favors.open_to(play.campaign, pc, kind)
    play.forbid(not taken, f"{pc.name} has no {kind} to draw on. Take the `favor` first.")
    fitting = _covering(play, taken, category)
    if taken and not fitting:
        play.forbid(True, f"{pc.name}'s {kind} covers {taken[0].limit}, not {category}.")
    return next(iter(fitting or taken), None)


def _covering(world: World, taken: list[Favor], category: str) -> list[Favor]:
    known = {name_key(item.category) for item in world.handbook.gear} if taken else set()
    return [favor for favor in taken if not category or _covers(favor, category, known)]


def deals(world: World, pc: Character, item: Gear) -> dict[FavorKind, int]:
    """The open favors that suit an object, and its price with each."""
    suited: dict[FavorKind, bool] = {"fix": True, "splice": item.implant, "stable": item.vehicle}
    return {
        kind: price(item, Terms(frozenset({kind})))
        for kind, suits in suited.items()
        if suits and _covering(world, favors.open_to(world.campaign, pc, kind), _category(item))
    }


def _category(item: Gear) -> str:
    return item.category or ("cybernetics" if item.implant else "")


def _covers(favor: Favor, category: str, known: set[str]) -> bool:
    """A limit that is no category of the catalogue is for the GM to judge."""
    limits = {name_key(limit) for limit in favor.limit.split(",")}
    return not favor.limit or name_key(category) in limits or not limits <= known


def as_bought(item: Gear, terms: Terms) -> Gear:
    """A splice makes it an implant, and a chop makes made-up goods a vehicle unless told not to."""
    implant = item.implant or "splice" in terms.favors
    decided = item.category or "vehicle" in item.model_fields_set
    vehicle = item.vehicle if decided else "chop" in terms.favors
    return item.model_copy(update={"implant": implant, "vehicle": vehicle})


def buy(play: Play, pc: Character, item: Gear, terms: Terms) -> None:
    item = as_bought(item, terms)
    if terms.lack_a_price:
        raise MalformedError("The GM sets the price of a chop or a deal: add price=N.")
    play.forbid(terms.favors & {"chop", "stable"} and not item.vehicle, "That is for vehicles.")
    drawn = {kind: _draw_on(play, pc, kind, _category(item)) for kind in sorted(terms.favors)}
    cost = price(item, terms)
    thing = roster.equip(play.campaign, pc, item, item.category)
    if terms.favors & {"fix", "chop"} and not thing.has(STOLEN):
        thing.tags.append(Tag(name=STOLEN))
    if splice := drawn.get("splice"):
        splice.open = False
    if stable := drawn.get("stable"):
        stable.open, stable.covers = False, thing.id
    had = pc.kreds
    payment = _pay(play, pc, cost, stable)
    if item.implant and "splice" not in terms.favors and had - pc.kreds == cost:
        thing.fitted_in = play.campaign.session
    if play.campaign.is_making(pc):
        paid = cost if stable else had - pc.kreds  # a ruling may have let them pay less
        pc.purchases[thing.id] = Purchase(kreds=paid, favors=sorted(terms.favors))
    play.record(ObjectChange("bought", pc, thing.name, _tags(thing), payment, implant=item.implant))


def _tags(thing: Object) -> tuple[str, ...]:
    return tuple(tag.name for tag in thing.tags)


def give(play: Play, taker: Character, item: Gear) -> None:
    thing = roster.equip(play.campaign, taker, item, item.category)
    play.record(ObjectChange("given", taker, thing.name, _tags(thing)))


@dataclass(frozen=True)
class ObjectEdit:
    """None leaves a part as it is."""

    name: str | None = None
    vehicle: bool | None = None
    implant: bool | None = None
    tags: list[str] | None = None


def edit(play: Play, who: Character, thing: Object, change: ObjectEdit) -> None:
    was = thing.name
    thing.name = change.name or was
    if change.vehicle is not None and change.vehicle != thing.vehicle:
        make_vehicle(who, thing, vehicle=change.vehicle)
    if change.implant is not None:
        thing.implant = change.implant
    if change.tags is not None:
        thing.tags = _retagged(thing.tags, change.tags)
    play.record(ObjectChange("edited", who, thing.name, _tags(thing), was=was))


def make_vehicle(owner: Character, thing: Object, *, vehicle: bool) -> None:
    """Its owner pilots it."""
    thing.vehicle, thing.aboard = vehicle, []
    thing.crew = [owner.id] if vehicle else []


def _retagged(old: list[Tag], names: list[str]) -> list[Tag]:
    """A tag that stays keeps its damage."""
    left, tags = list(old), []
    for name in names:
        kept = next((index for index, each in enumerate(left) if each.name == name), None)
        tags.append(Tag(name=name) if kept is None else left.pop(kept))
    return tags


def take_away(play: Play, who: Character, thing: Object) -> None:
    discard(who, thing)
    play.record(ObjectChange("lost", who, thing.name, _tags(thing)))


def _pay(play: Play, pc: Character, cost: int, stable: Favor | None) -> Payment:
    if stable:
        pc.owe(play.campaign.characters[stable.connection].ref, cost)
        return Payment(cost, on_credit=True)
    money.charge(play, pc, cost)
    return Payment(cost, pc.kreds if pc.pc else None)


def _add_to_purchase(pc: Character, thing: Object, paid: Payment) -> None:
    """So that it comes back too, if a PC who is being made returns the object."""
    purchase = pc.purchases.get(thing.id)
    if purchase and paid.on_credit == ("stable" in purchase.favors):
        purchase.kreds += paid.kreds


def upgrade(play: Play, pc: Character, thing: Object, tags: list[str], *, stable: bool) -> None:
    patron = next((each for each in play.campaign.favors if each.covers == thing.id), None)
    play.forbid(stable and not patron, f"No stable covers {thing.name}.")
    for tag in tags:
        repeats = thing.vehicle and tag.casefold() == "armor"
        play.forbid(thing.has(tag.casefold()) and not repeats, f"{thing.name} is already {tag}.")
        thing.tags.append(Tag(name=tag))
    paid = _pay(play, pc, tag_price(tags), patron if stable else None)
    _add_to_purchase(pc, thing, paid)
    play.record(ObjectChange("upgraded", pc, thing.name, tuple(tags), paid))


def install(play: Play, pc: Character, thing: Object, *, splice: bool) -> None:
    if splice and thing in just_fitted(play.campaign, pc):
        _pay_back_fitting(play, pc, thing)
        return
    if thing.implant:
        raise MalformedError(f"{thing.name} is already installed.")
    if splice and (favor := _draw_on(play, pc, "splice")):
        favor.open = False
    thing.implant = True
    if not splice and pc.kreds >= INSTALLATION:
        thing.fitted_in = play.campaign.session
    paid = _pay(play, pc, 0 if splice else INSTALLATION, None)
    _add_to_purchase(pc, thing, paid)
    play.record(ObjectChange("installed", pc, thing.name, _tags(thing), paid))


def just_fitted(campaign: Campaign, pc: Character) -> list[Object]:
    """The implants that they paid to have installed this session, which a splice may yet cover."""
    return [each for each in pc.objects if each.implant and each.fitted_in == campaign.session]


def _pay_back_fitting(play: Play, pc: Character, thing: Object) -> None:
    if favor := _draw_on(play, pc, "splice"):
        favor.open = False
    thing.fitted_in = None
    pc.kreds += INSTALLATION
    if (purchase := pc.purchases.get(thing.id)) and purchase.kreds >= INSTALLATION:
        purchase.kreds -= INSTALLATION
        purchase.favors.append("splice")
    play.record(ObjectChange("spliced", pc, thing.name, (), Payment(INSTALLATION, pc.kreds)))


def sell(play: Play, pc: Character, thing: Object, amount: int) -> None:
    if thing.has(STOLEN):
        _draw_on(play, pc, "chop" if thing.vehicle else "fence", thing.category)
    discard(pc, thing)
    pc.kreds += amount
    play.record(ObjectChange("sold", pc, thing.name, _tags(thing), Payment(amount, pc.kreds)))


def discard(who: Character, thing: Object) -> None:
    who.objects = [each for each in who.objects if each is not thing]
    who.adjectives = [each for each in who.adjectives if each.on != thing.id]
    who.review_injuries()


def hand_over(play: Play, giver: Character, taker: Character, thing: Object) -> None:
    """An object takes its adjectives with it."""
    marks = [each for each in giver.adjectives if each.on == thing.id]
    discard(giver, thing)
    thing.fitted_in = None
    taker.objects.append(thing)
    taker.adjectives += marks
    make_vehicle(taker, thing, vehicle=thing.vehicle)
    play.record(HandedOver(giver, taker, thing.name, _tags(thing)))


def networks(who: Character) -> list[list[Object]]:
    """Someone's devices, in groups that can talk. An object with two links bridges them."""
    groups: list[list[Object]] = []
    for thing in who.objects:
        if links := thing.working_tags & LINKS:
            joined = [group for group in groups if any(links & e.working_tags for e in group)]
            groups = [group for group in groups if not any(group is each for each in joined)]
            groups.append([*(device for group in joined for device in group), thing])
    return groups


def lacks_for_interface(who: Character) -> list[str]:
    """What keeps someone off the net; nothing, if they can reach it."""
    for group in networks(who):
        tags = set().union(*(thing.working_tags for thing in group))
        if "linked" in tags:
            display = bool(tags & {"display", CEREBRAL})
            has_input = any(tag.endswith("input") for tag in tags)
            parts = {"a display": display, "an input": has_input}
            return [part for part, present in parts.items() if not present]
    return ["a linked device"]

"""The kinds of argument that several families of commands share."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from technoir_tui.commands.language import crowds, literals
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.names import Choice, Reach
from technoir_tui.commands.language.registry import ArgumentType, Param, Values, option, text, word
from technoir_tui.commands.language.tokens import split_list
from technoir_tui.dice import parse_faces
from technoir_tui.errors import MalformedError
from technoir_tui.rules.model.character import Adjective, Character, Object
from technoir_tui.rules.model.vocabulary import MAX_NAME, SEVERITIES, VERBS
from technoir_tui.rules.model.world import Thing, thing_of
from technoir_tui.rules.mystery import plot
from technoir_tui.rules.people import roster, whereabouts
from technoir_tui.rules.people.whereabouts import Nearness
from technoir_tui.text import clean_name

MAX_KREDS = 1_000_000


def short_text(said: str) -> str:
    """A name, an adjective or a tag."""
    name = clean_name(said)
    if not 0 < len(name) <= MAX_NAME:
        raise MalformedError(f"A name, an adjective or a tag has 1 to {MAX_NAME} characters.")
    return name


def short_texts(said: str) -> list[str]:
    return [short_text(item) for item in split_list(said)]


def number(low: int, high: int, noun: str = "n") -> ArgumentType:
    def read(said: str) -> int:
        if not re.fullmatch(r"-?[0-9]{1,9}", said) or not low <= int(said) <= high:
            raise MalformedError(f"Give a whole number from {low} to {high:,}, not {said[:20]!r}.")
        return int(said)

    return ArgumentType(noun, literal=read, free=True, whole=True)


def unless_a_word(kind: ArgumentType) -> Callable[[str], object]:
    """Reads a number, and leaves whatever starts with a letter to be looked up."""
    return lambda said: kind.literal(said) if kind.literal and not said[:1].isalpha() else None


def one_of(noun: str, words: Iterable[str]) -> ArgumentType:
    return ArgumentType(noun, lambda *_: [Choice(each, each) for each in words])


def prefixes(*words: str) -> str:
    """A pattern for the start of any of these words."""
    return "|".join(each[:length] for each in words for length in range(1, len(each) + 1))


def choices_of(desk: Desk, things: Iterable[Thing], near: Callable[[Thing], bool]) -> list[Choice]:
    """Those in play first."""
    campaign = desk.campaign
    cities = {copy.id: copy.name for copy in campaign.cities}

    def choice(thing: Thing) -> Choice:
        sheet = campaign.characters.get(thing.id)
        reach = Reach.IN_PLAY if near(thing) else Reach.FARTHER
        guises = [sheet.known_as] if sheet and sheet.known_as else []
        return Choice(
            thing.name,
            thing,
            detail="" if sheet else thing.kind,
            group=sheet.group if sheet else "",
            city=cities.get(thing.city, ""),
            reach=Reach.UNFIT if sheet and sheet.away else reach,
            other_names=(*campaign.former_names.get(thing.id, ()), *guises),
        )

    return sorted(map(choice, things), key=lambda each: each.reach)


def _people(desk: Desk, _: Values) -> list[Choice]:
    """Fighters first, then the rest of the scene's cast, then whoever was seen this session."""
    campaign = desk.campaign
    fighting = {each.id for fight in campaign.fights for each in fight.fighters}

    # A group is as near as its nearest member, and keeps its own order.
    nearness: dict[str, Nearness] = {}
    for who in campaign.characters.values():
        band = who.group or who.id
        nearness[band] = min(
            nearness.get(band, Nearness.ABSENT), whereabouts.nearness(campaign, who)
        )

    def distance(thing: Thing) -> tuple[bool, Nearness]:
        who = campaign.characters.get(thing.id)
        return thing.id not in fighting, nearness[who.group or who.id] if who else Nearness.ABSENT

    things = sorted(filter(desk.is_person, desk.things()), key=distance)
    return choices_of(desk, things, lambda thing: at_the_table(desk, thing))


def at_the_table(desk: Desk, thing: Thing) -> bool:
    return thing.id in desk.campaign.characters or thing.id in desk.campaign.map.nodes


def people(noun: str, pick: Callable[[Desk, Values], Iterable[Character]]) -> ArgumentType:
    def choices(desk: Desk, values: Values) -> list[Choice]:
        things = (thing_of(who) for who in pick(desk, values))
        return choices_of(desk, things, lambda _: True)

    return ArgumentType(noun, choices, convert=roster.summon, otherwise=crowds.members)


def _others(desk: Desk, values: Values) -> list[Choice]:
    """Anyone but the PC, who may share a first name with a connection."""
    pc = values["pc"]
    return [each for each in _people(desk, values) if not pc or each.value.id != pc.id]


def _own_connections(desk: Desk, values: Values) -> list[Choice]:
    """Only the PC's own are offered; the rules say what is wrong with the rest."""
    own, found = values["pc"].connections if values["pc"] else (), _others(desk, values)
    for choice in found:
        choice.reach = Reach.IN_PLAY if choice.value.id in own else Reach.UNFIT
    return found


def things(noun: str, accept: Callable[[Desk, Thing], bool] = lambda *_: True) -> ArgumentType:
    def choices(desk: Desk, _: Values) -> list[Choice]:
        found = (thing for thing in desk.things() if accept(desk, thing))
        return choices_of(desk, found, lambda thing: at_the_table(desk, thing))

    return ArgumentType(noun, choices, otherwise=crowds.members)


def _plottable(desk: Desk, _: Values) -> list[Choice]:
    return choices_of(desk, desk.things(), lambda thing: thing.id in desk.campaign.map.nodes)


def _nodes(desk: Desk, _: Values) -> list[Choice]:
    nodes = desk.campaign.map.nodes.values()
    return choices_of(desk, (thing_of(each) for each in nodes), bool)


def adjective_choices(adjectives: Iterable[Adjective]) -> list[Choice]:
    return [Choice(each.label, each, each.severity) for each in adjectives]


def adjectives_of(key: str) -> ArgumentType:
    def choices(_: Desk, values: Values) -> list[Choice]:
        return adjective_choices(values[key].adjectives if values[key] else ())

    return ArgumentType("adjective", choices)


def object_choices(objects: Iterable[Object]) -> list[Choice]:
    return [Choice(each.name, each, ", ".join(tag.name for tag in each.tags)) for each in objects]


def objects_of(key: str) -> ArgumentType:
    def choices(_: Desk, values: Values) -> list[Choice]:
        return object_choices(values[key].objects if values[key] else ())

    return ArgumentType("object", choices)


def _link_choices(desk: Desk, _: Values) -> list[Choice]:
    chart = desk.campaign.map
    return [
        Choice(str(link.number), link, plot.sentence(chart, link)) for link in chart.links.values()
    ]


CHARACTER = ArgumentType("character", _people, convert=roster.summon, otherwise=crowds.members)
ACTOR = replace(CHARACTER, otherwise=crowds.first_up)
SHEET = people("character", lambda desk, _: desk.campaign.characters.values())
PC = people("PC", lambda desk, _: (e for e in desk.campaign.characters.values() if e.pc))
OTHER = ArgumentType("character", _others, convert=roster.summon)
OWN_CONNECTION = ArgumentType("connection", _own_connections, convert=roster.summon)
BELOVED = things(
    "person or faction", lambda desk, thing: desk.is_person(thing) or thing.kind == "faction"
)
ANYTHING = things("person or node")
PLOTTABLE = ArgumentType("node", _plottable)
NODE = ArgumentType("node", _nodes, convert=lambda desk, thing: desk.campaign.map.nodes[thing.id])
LINK = ArgumentType("link number", _link_choices, exact=True, listing="The map's legend has them.")
VERB = ArgumentType("verb", one_of("verb", VERBS).choices, literal=literals.verb)
NAME = ArgumentType("name", literal=short_text, free=True)
SHOWN_NAME = replace(NAME, shown=True)
SHORT = ArgumentType("text", literal=short_text, free=True, shown=True)
LIST = ArgumentType("list", literal=short_texts, free=True, shown=True)
AS_TYPED = ArgumentType("text", literal=str, free=True, whole=True)
SHOWN_WORDS = replace(AS_TYPED, shown=True)
KREDS = number(0, MAX_KREDS)
ENTRY = number(1, 999_999_999)
FACES = ArgumentType("faces", literal=parse_faces, free=True, whole=True)

ADJECTIVES: Param = text("adjectives", kind=LIST, meta="ADJ, ...")
DICE: Param = option("dice", FACES, "Real dice")
SEVERITY: Param = word("severity", one_of("severity", SEVERITIES), pattern=prefixes(*SEVERITIES))

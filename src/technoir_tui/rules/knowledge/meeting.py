"""How the players come to know people, nodes and links: by meeting them, or by the GM's word."""

from typing import Literal

from technoir_tui.errors import MalformedError
from technoir_tui.rules.facts.fights import Boarded, FightBegun, FighterMove
from technoir_tui.rules.facts.goods import DebtChange
from technoir_tui.rules.facts.mystery import (
    Hidden,
    LeadGiven,
    LeadTold,
    LinkChange,
    NodeChange,
    Revealed,
    StoryTurn,
)
from technoir_tui.rules.facts.people import AdjectiveChange, ConnectionChange, Departure, NpcsMade
from technoir_tui.rules.facts.rolls import Acted, Defended, Treated
from technoir_tui.rules.knowledge import secrecy
from technoir_tui.rules.model.campaign import Campaign, Link, Node, PlotMap
from technoir_tui.rules.model.character import Character, Shown
from technoir_tui.rules.model.fact import Fact, Party
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.world import Thing, city_of, thing_of

# Meeting.


def follow(play: Play, before: Campaign) -> None:
    """After a move: the players meet whom it brought before them, and keep the names they had."""
    campaign = play.campaign
    for fact in play.facts:
        witness(campaign, fact)
        match fact:
            case NpcsMade(hidden=True):
                for who in secrecy.sheets_of(campaign, fact.people):
                    who.shown = who.shown if who.pc else "hidden"
            case LeadTold():
                _hear_of(campaign, fact)
            case Departure(how="removed", who=Character() as who):
                _outlive(campaign, who.id, known=who.known)
                _forget_secret_debts(campaign, who)
            case NodeChange(how="removed", node=Node() as node):
                if node.id not in campaign.characters:
                    _outlive(campaign, node.id, known=node.shown == "known")
            case StoryTurn(how="removed"):
                _outlive_story(campaign, next(e for e in before.old_maps if e.story == fact.number))


def witness(campaign: Campaign, fact: Fact) -> None:
    """The players come to know each NPC that a fact brings before them, unless the GM hid them."""
    for who in secrecy.sheets_of(campaign, _brought_before_them(campaign, fact)):
        if not who.pc and who.shown == "unknown":
            come_to_know(campaign, who)
            fact.met += (who,)


def _brought_before_them(campaign: Campaign, fact: Fact) -> tuple[Party, ...]:
    match fact:
        case Acted() | Boarded(how="aboard", riders=[_, *_]):
            people = secrecy.sheets_of(campaign, fact.about)
            return fact.about if secrecy.in_sight(campaign, *people) else ()
        case Defended(helper=Character() as helper, verdict=[Character() as target, *_]):
            return (helper,) if target.known and secrecy.in_sight(campaign, target) else ()
        case FightBegun() | FighterMove(how="joins"):
            return fact.about if fact.on_stage else ()
        case Treated() if fact.patient.pc:
            return (fact.healer,)
        case LeadGiven():
            return (fact.connection,)
        case ConnectionChange(how="connected" | "introduced"):
            return (fact.other,)
        case DebtChange(repaid=None):
            return (fact.creditor,)
        case AdjectiveChange(how="gained" | "revised") if fact.who.pc:
            pointed_at = fact.adjective.pointed_at
            return tuple(ref for ref in fact.adjective.toward if ref.id in pointed_at)
    return ()


def come_to_know(campaign: Campaign, who: Character) -> None:
    who.public_number = _number_to_meet_by(campaign, who)
    who.shown = "known"


def _number_to_meet_by(campaign: Campaign, who: Character) -> int:
    """A gap in a group's numbers would betray a hidden member. 0 keeps their own number."""
    if not who.number:
        return 0
    others = [
        each
        for each in campaign.characters.values()
        if each.group == who.group and each.number and each is not who
    ]
    taken = {each.public_number or each.number for each in others if each.known}
    hidden = sum(each.shown == "hidden" and each.number < who.number for each in others)
    number = who.number - hidden
    while number in taken:
        number += 1
    return 0 if number == who.number else number


# The GM's word.


def reveal(play: Play, things: list[Thing]) -> None:
    for thing in things:
        parts = _sheet_and_node(play.campaign, thing.id)
        if all(part.shown == "known" for part in parts):
            continue
        met = [part for part in parts if isinstance(part, Character) and not part.known]
        _show(play.campaign, parts, "known")
        play.record(Revealed(parts[0], met=tuple(met)))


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
        link.revealed, link.told = True, told.words


def would_hear_of(chart: PlotMap, link: Link | None, nodes: list[Node]) -> list[str]:
    """What telling a lead with this link and these nodes would reveal."""
    names = [each.name for each in nodes if each.shown != "known"]
    if link and not secrecy.is_public_link(chart, link):
        names.append(f"link {link.number}")
    return names


def reveal_link(play: Play, link: Link, *, with_ends: bool) -> None:
    chart = play.campaign.map
    ends = chart.nodes[link.start], chart.nodes[link.end]
    if with_ends:
        reveal(play, [thing_of(node) for node in ends if node.shown != "known"])
    if link.revealed:
        return
    link.revealed = True
    chart.untold = [each for each in chart.untold if each.link != link.id]
    unrevealed = tuple(node.name for node in ends if node.shown != "known")
    label = link.told or link.label
    how: Literal["waiting", "revealed"] = "waiting" if unrevealed else "revealed"
    play.record(LinkChange(how, link.number, ends, label, link.mutual, unrevealed))


def hide_link(play: Play, link: Link) -> None:
    link.revealed = False
    ends = tuple(play.campaign.map.nodes[key] for key in (link.start, link.end))
    play.record(LinkChange("hidden", link.number, ends, link.label, link.mutual))


# What is gone.


def _outlive(campaign: Campaign, key: str, *, known: bool) -> None:
    """With the thing gone, each mention of it must itself say whether the name is public."""
    if not known and city_of(key):
        return  # it is secret as it stands, and may yet come back from its city
    for ref in campaign.refs():
        if ref.id == key and not ref.veiled:
            ref.shown = "known" if known else "hidden"


def _forget_secret_debts(campaign: Campaign, creditor: Character) -> None:
    for debtor in campaign.characters.values():
        debtor.debts = [
            each for each in debtor.debts if creditor.known or each.to.id != creditor.id
        ]


def _outlive_story(campaign: Campaign, old: PlotMap) -> None:
    charts = (campaign.map, *campaign.old_maps)
    elsewhere = set(campaign.characters).union(*(chart.nodes for chart in charts))
    for key in old.nodes.keys() - elsewhere:
        _outlive(campaign, key, known=old.nodes[key].shown == "known")

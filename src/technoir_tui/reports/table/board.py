"""A contention as plain values, from which every screen and page draws it."""

from typing import NamedTuple

from technoir_tui.reports.table import portraits
from technoir_tui.reports.table.portraits import Belonging, Portrait, Trait
from technoir_tui.rules.conflict import contention, vehicles
from technoir_tui.rules.conflict.optional import cards
from technoir_tui.rules.conflict.vehicles import Ride
from technoir_tui.rules.knowledge import secrecy
from technoir_tui.rules.model.campaign import Campaign, Contention, Fighter
from technoir_tui.rules.model.character import Character
from technoir_tui.text import in_runs


class Contender(NamedTuple):
    place: int  # among the contention's fighters
    who: Portrait  # its conditions leave out a vehicle's damage
    side: str  # crew, opposition, side 1 or side 2
    turn: str  # down, acted, up, waiting or surprised
    card: str
    group: str
    hidden: bool
    known_as: str  # the players' name for them, if that is another
    known_group: str  # theirs for the group, if they take them for one of it
    gear: tuple[Belonging, ...]  # with any vehicle that they are in
    stands_for: tuple[int, ...] = ()  # on a folded board, the places of all who share this row

    @property
    def up(self) -> bool:
        return self.turn == "up"


class Vehicle(NamedTuple):
    thing: Belonging
    damage: tuple[Trait, ...]
    people: tuple[str, ...]  # the driver first
    place: int  # of the first fighter aboard, whose side it is on


class Board(NamedTuple):
    round: int
    title: str  # such as "Round 2"
    by_cards: bool
    sides: tuple[str, str]
    fighters: tuple[Contender, ...]  # side by side, or in the order of their cards
    vehicles: tuple[Vehicle, ...]

    @property
    def up(self) -> list[str]:
        return [each.who.name for each in self.fighters if each.up]

    @property
    def columns(self) -> list[list[Contender]]:
        """Each side, or with cards, everyone."""
        if self.by_cards:
            return [list(self.fighters)]
        return [[each for each in self.fighters if each.side == side] for side in self.sides]


def board_of(campaign: Campaign, fight: Contention) -> Board:
    rides, sides = vehicles.rides_in(campaign, fight), _side_names(campaign, fight)
    turns, by_cards = _turns(campaign, fight), campaign.settings.cards

    def contender(fighter: Fighter) -> Contender:
        who = campaign.characters[fighter.id]
        name = secrecy.public_name(who)
        return Contender(
            place=fight.fighters.index(fighter),
            who=apart_from(rides, campaign, who),
            side=sides[fighter.side - 1],
            turn=turns[who.id],
            card=cards.card_name(fighter.card) if by_cards else "",
            group=who.group,
            hidden=who.shown == "hidden",
            known_as="" if name == who.name else name,
            known_group=secrecy.public_group(who),
            gear=tuple(portraits.belonging(campaign, who, e) for e in campaign.equipment(who)),
        )

    in_order = sorted(fight.fighters, key=cards.place if by_cards else lambda each: each.side)
    return Board(
        round=fight.turns.round,
        title=_title(campaign, fight),
        by_cards=by_cards,
        sides=sides,
        fighters=tuple(map(contender, in_order)),
        vehicles=tuple(_vehicle(campaign, fight, ride) for ride in rides),
    )


def folded(board: Board, apart: int | None = None) -> Board:
    """With one row for the members of a group who are alike, but for the one in place `apart`."""
    singled = {apart, *(each.place for each in board.vehicles)}
    rows: dict[object, list[Contender]] = {}
    for each in board.fighters:
        look = (each.group, each.side, each.turn, each.card, each.hidden, each.known_group)
        is_masked_alike = each.known_group != each.group or not each.known_as
        is_one_of_many = each.known_group and is_masked_alike and each.place not in singled
        key = (look, each.who.verbs, each.who.conditions) if is_one_of_many else each.place
        rows.setdefault(key, []).append(each)
    return board._replace(fighters=tuple(map(_as_one, rows.values())))


def _as_one(alike: list[Contender]) -> Contender:
    first = alike[0]
    if len(alike) == 1:
        return first
    names = [each.who.name for each in alike]
    runs = in_runs(names, dict.fromkeys(names, first.group))
    name = runs[0] if len(runs) == 1 else f"{first.group} ×{len(alike)}"
    if len(runs) > 1 and len(alike) <= 3:  # a count would pass for a member's number
        name = f"{first.group} " + ",".join(e.removeprefix(f"{first.group} ") for e in names)
    places = tuple(each.place for each in alike)
    known_as = first.known_as and first.known_group
    return first._replace(who=first.who._replace(name=name), known_as=known_as, stands_for=places)


def apart_from(rides: list[Ride], campaign: Campaign, who: Character) -> Portrait:
    """Someone's portrait, where the damage to these vehicles is shown on its own."""
    whole = portraits.portrait(campaign, who)
    theirs = {ride.vehicle.name for ride in rides if ride.owner is who}
    return whole._replace(conditions=tuple(e for e in whole.conditions if e.on not in theirs))


def _side_names(campaign: Campaign, fight: Contention) -> tuple[str, str]:
    crews = {each.side for each in fight.fighters if campaign.characters[each.id].pc}
    if len(crews) != 1:
        return "side 1", "side 2"
    return ("crew", "opposition") if 1 in crews else ("opposition", "crew")


def _turns(campaign: Campaign, fight: Contention) -> dict[str, str]:
    up = {each.id for each in contention.up_next(campaign, fight)}
    waiting = {each.id for each in contention.waiting(campaign, fight)}

    def turn(key: str) -> str:
        if campaign.characters[key].down:
            return "down"
        if key in fight.turns.acted:
            return "acted"
        if key in up:
            return "up"
        return "waiting" if key in waiting else "surprised"

    return {each.id: turn(each.id) for each in fight.fighters}


def _title(campaign: Campaign, fight: Contention) -> str:
    action, turns = campaign.action, fight.turns
    if action and 0 < action.round < turns.round:
        return f"End of round {action.round}"
    if contention.is_surprise_round(campaign, fight, turns):
        return "Surprise round"
    return f"Round {turns.round}"


def _vehicle(campaign: Campaign, fight: Contention, ride: Ride) -> Vehicle:
    marks = (each for each in ride.owner.adjectives if each.on == ride.vehicle.id)
    first = next(fighter for who in ride.people if (fighter := fight.fighter(who.id)))
    return Vehicle(
        thing=portraits.belonging(campaign, ride.owner, ride.vehicle),
        damage=tuple(portraits.trait(campaign, each) for each in marks),
        people=tuple(who.name for who in ride.people),
        place=fight.fighters.index(first),
    )

"""Sentences for contention and for vehicles."""

from technoir_tui.rules.conflict.optional.cards import card_name
from technoir_tui.rules.facts.fights import (
    Ambushed,
    AnnouncedAsWritten,
    Boarded,
    CardDrawn,
    CardsDealt,
    FightBegun,
    FightEnded,
    FighterMove,
    LeftBehind,
    RoundBegun,
    TagChange,
)
from technoir_tui.rules.goods.money import kreds
from technoir_tui.rules.model.fact import Party, Person, mob, names_of
from technoir_tui.rules.people.roster import names
from technoir_tui.text import listed
from technoir_tui.wording.catalogue import words
from technoir_tui.wording.people import paid, subject

_MOVES = {
    "joins": ("joins the contention", "join the contention"),
    "changes sides": ("changes sides", "change sides"),
    "stays": ("stays on their side", "stay on their side"),
    "leaves": ("leaves the contention", "leave the contention"),
    "passes": ("passes", "pass"),
}


@words(FightBegun)
def _begun(fact: FightBegun) -> str:
    sides = " against ".join(mob(side) for side in (fact.ones, fact.others) if side)
    return f"Contention: {sides}. A surprise round." if fact.ambush else f"Contention: {sides}."


@words(FightEnded)
def _ended(fact: FightEnded) -> str:
    return "Nobody is left, so the contention ends." if fact.deserted else "The contention ends."


@words(FighterMove)
def _move(fact: FighterMove) -> str:
    return f"{subject(fact.who, fact, *_MOVES[fact.how])}."


@words(RoundBegun)
def _round(fact: RoundBegun) -> str:
    skipped = f" Skipped: {listed(fact.skipped)}." if fact.skipped else ""
    return f"Round {fact.number}.{skipped}"


def _hand_name(who: Party) -> str:
    """A group shares a card."""
    return who.group if isinstance(who, Person) and who.group else who.name


@words(CardsDealt)
def _dealt(fact: CardsDealt) -> str:
    if not fact.hands:
        return "A joker was out, so the deck is reshuffled."
    hands = (f"{_hand_name(who)} {card_name(card)}" for who, card in fact.hands)
    return f"Cards: {', '.join(hands)}."


@words(CardDrawn)
def _drawn(fact: CardDrawn) -> str:
    holders = dict.fromkeys(map(_hand_name, fact.people))
    return f"{', '.join(holders)} draws {card_name(fact.card)}."


@words(AnnouncedAsWritten)
def _as_written(fact: AnnouncedAsWritten) -> str:
    return fact.held.text


@words(Ambushed)
def _ambushed(fact: Ambushed) -> str:
    return f"Surprise: {fact.who.name} has {fact.harm} harm, and can take {fact.threshold}."


@words(Boarded)
def _boarded(fact: Boarded) -> str:
    if fact.how == "crew":
        return f"Aboard {fact.vehicle}: {', '.join(names_of(fact.riders)) or 'nobody'}."
    if not fact.riders:
        return f"{fact.vehicle} stands empty."
    driver, *passengers = fact.riders
    riding = f", with {names(passengers)} aboard" if passengers else ""
    return f"{driver.name} is at the controls of {fact.vehicle}{riding}."


@words(LeftBehind)
def _left_behind(fact: LeftBehind) -> str:
    return f"Not named, so no longer aboard: {names(fact.people)}."


@words(TagChange)
def _tag(fact: TagChange) -> str:
    cost = f" Parts cost {kreds(fact.parts)}." if fact.parts else paid(fact.price)
    return f"{fact.who.name}'s {fact.vehicle}: {fact.tag} is {fact.state}.{cost}"

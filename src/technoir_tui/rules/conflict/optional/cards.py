"""Card initiative, adapted from Justin Alexander's rule for d20 games."""

import random
from typing import NamedTuple

from technoir_tui.errors import MalformedError
from technoir_tui.rules.facts.fights import CardDrawn
from technoir_tui.rules.model.campaign import (
    Announcement,
    Campaign,
    Contention,
    Deck,
    Fighter,
    HeldCard,
)
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.vocabulary import JOKER, RANKS, SUIT_SIGNS, SUITS, card_of

# From the first to act to the last.
DECK = (JOKER, JOKER, *(rank + suit for rank in RANKS for suit in SUITS))
EVEN_MOVE = 2
MOST_KEPT_OUT = 40  # of a reshuffle, so that a crowd cannot use up the deck


class Pile(NamedTuple):
    """Fighters who are dealt to together."""

    fighters: list[Fighter]
    apart: bool  # from a deck of their own, so that they change nobody's cards


def parse_card(text: str) -> str:
    try:
        return card_of(text)
    except ValueError as error:
        raise MalformedError(f"{error}.") from None


def card_name(card: str) -> str:
    if card in ("", JOKER):
        return card
    return card[0].replace("T", "10") + SUIT_SIGNS[SUITS.index(card[1])]


def card_code(card: str) -> str:
    """As it can be typed."""
    return card.replace("T", "10").lower()


def place(fighter: Fighter) -> int:
    return DECK.index(fighter.card) if fighter.card else len(DECK)


def keep(hand: list[str], bonus: int) -> str:
    if JOKER in hand:
        return JOKER
    return (max if bonus < 0 else min)(hand, key=DECK.index)


def extra_dice(campaign: Campaign, who: Character) -> int:
    fight = campaign.contention_of(who.id) if campaign.settings.cards else None
    fighter = fight.fighter(who.id) if fight else None
    return int(bool(fighter and fighter.card == JOKER))


def new_deck(play: Play) -> None:
    play.campaign.deck = Deck(shuffles=play.rng.getrandbits(32))
    _shuffle(play.campaign.deck, [])


def _shuffle(deck: Deck, on_table: list[str]) -> None:
    deck.shuffles += 1
    deck.cards = list(DECK)
    for card in on_table:
        if card in deck.cards:
            deck.cards.remove(card)
    random.Random(deck.shuffles).shuffle(deck.cards)


def _hand_key(who: Character) -> str:
    """An NPC group shares a card."""
    return who.group or who.id


def new_round(
    play: Play, fight: Contention, pile: Pile, *, again: bool = False
) -> list[Announcement]:
    """Take in these fighters' cards, and deal afresh."""
    campaign = play.campaign
    if not campaign.settings.cards or (campaign.settings.dealonce and not again):
        return []
    for fighter in pile.fighters:
        fighter.card = ""
    reshuffled = return_jokers(campaign) if pile.fighters and not pile.apart else []
    return reshuffled + deal(play, fight, pile)


def return_jokers(campaign: Campaign) -> list[Announcement]:
    """The deck tells, since a joker's holder may have left, or the contention ended."""
    if not campaign.settings.cards or campaign.deck.cards.count(JOKER) >= DECK.count(JOKER):
        return []
    _shuffle(campaign.deck, [])
    return [Announcement(topic="cards")]


def deal(play: Play, fight: Contention, pile: Pile) -> list[Announcement]:
    """Give a card to each of these fighters who has none."""
    campaign = play.campaign
    if not campaign.settings.cards or campaign.settings.realdice:
        return []
    people = [(each, campaign.characters[each.id]) for each in pile.fighters]
    held = {_hand_key(who): each.card for each, who in people if each.card}
    deck = _private_deck(campaign, fight) if pile.apart else campaign.deck
    takers: dict[str, Character] = {}
    for _, who in people:
        if (key := _hand_key(who)) not in held:
            held[key] = _draw(deck, who.rating("move") - EVEN_MOVE, list(held.values()))
            takers[key] = who
    _deal_as_before(play, deck, held, takers)
    for fighter, who in people:
        fighter.card = fighter.card or held[_hand_key(who)]
    hands = [HeldCard(holder=who.ref, card=held[key]) for key, who in takers.items()]
    return [Announcement(topic="cards", hands=hands)] if hands else []


def _deal_as_before(
    play: Play, deck: Deck, held: dict[str, str], takers: dict[str, Character]
) -> None:
    """When a mend deals again, each trades what they drew for the card that they first had."""
    settled = held.keys() - takers.keys()
    for key, who in takers.items():
        card = play.recall(f"card {who.id}")
        if [held[each] for each in settled].count(card) >= DECK.count(card):
            continue  # they had none, or it is now someone else's
        settled.add(key)
        if card == held[key]:
            continue
        if other := next((each for each in held if held[each] == card and each not in settled), ""):
            held[other] = held[key]
        elif card in deck.cards:
            deck.cards[deck.cards.index(card)] = held[key]
        held[key] = card
    for key, who in takers.items():
        play.keep(f"card {who.id}", held[key])


def _private_deck(campaign: Campaign, fight: Contention) -> Deck:
    deck = Deck(shuffles=-campaign.deck.shuffles * 1000 - fight.turns.round)
    _shuffle(deck, [each.card for each in fight.fighters])
    return deck


def _draw(deck: Deck, bonus: int, on_table: list[str]) -> str:
    hand: list[str] = []
    for _ in range(1 + abs(bonus)):
        if not deck.cards:
            _shuffle(deck, on_table + hand if len(on_table) < MOST_KEPT_OUT else [])
        hand.append(deck.cards.pop(0))
    return keep(hand, bonus)


def set_card(
    play: Play, fight: Contention, people: list[Character], card: str, *, apart: bool
) -> None:
    """Take a real card for someone, and so for their whole group."""
    keys = {_hand_key(who) for who in people}
    others = {}
    for fighter in fight.fighters:
        key = _hand_key(play.campaign.characters[fighter.id])
        if key in keys:
            fighter.card = card
        elif fighter.card == card:
            others[key] = fighter
    # The program's deal gives way to the real one.
    for fighter in fight.fighters:
        if card != JOKER and _hand_key(play.campaign.characters[fighter.id]) in others:
            fighter.card = ""
    if card in play.campaign.deck.cards and not apart:
        play.campaign.deck.cards.remove(card)
    play.record(CardDrawn(tuple(people), card))

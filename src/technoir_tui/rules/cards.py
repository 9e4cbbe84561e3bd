"""Card initiative, adapted from Justin Alexander's rule for d20 games."""

import random
import re

from technoir_tui.errors import MalformedError
from technoir_tui.rules.campaign import Campaign, Contention, Deck, Fighter
from technoir_tui.rules.character import Character
from technoir_tui.rules.play import Play

JOKER = "Joker"
RANKS, SUITS = "AKQJT98765432", "SHDC"
SUIT_SIGNS = "♠♥♦♣"
# From the first to act to the last.
DECK = (JOKER, JOKER, *(rank + suit for rank in RANKS for suit in SUITS))
EVEN_MOVE = 2


def parse_card(text: str) -> str:
    if JOKER.casefold().startswith(text.casefold()) and len(text) > 1:
        return JOKER
    card = text.upper().replace("10", "T").translate(str.maketrans(SUIT_SIGNS, SUITS))
    if not re.fullmatch(f"[{RANKS}][{SUITS}]", card):
        raise MalformedError(f"{text} is no card. Write one as QS, 10H or joker.")
    return card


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


def new_round(play: Play, fight: Contention, *, known: bool, again: bool = False) -> None:
    """Take in the cards of the known fighters, or of the hidden ones, and deal afresh."""
    campaign = play.campaign
    if not campaign.settings.cards or (campaign.settings.dealonce and not again):
        return
    fighters = [each for each in fight.fighters if campaign.characters[each.id].known == known]
    for fighter in fighters:
        fighter.card = ""
    if known:
        return_jokers(play)
    deal(play, fight, known=known)


def return_jokers(play: Play) -> None:
    """The deck tells, since a joker's holder may have left, or the contention ended."""
    campaign = play.campaign
    if campaign.settings.cards and campaign.deck.cards.count(JOKER) < DECK.count(JOKER):
        _shuffle(campaign.deck, [])
        play.tell("A joker was out, so the deck is reshuffled.", topic="cards")


def deal(play: Play, fight: Contention, *, known: bool) -> None:
    """Give a card to each fighter who has none."""
    campaign = play.campaign
    if not campaign.settings.cards or campaign.settings.realdice:
        return
    people = [(each, campaign.characters[each.id]) for each in fight.fighters]
    people = [(each, who) for each, who in people if who.known == known]
    held = {_hand_key(who): each.card for each, who in people if each.card}
    deck = campaign.deck
    if not known:
        # Hidden fighters draw from a deck of their own, so that they change nobody's cards.
        deck = Deck(shuffles=-deck.shuffles * 1000 - fight.turns.round)
        _shuffle(deck, [each.card for each in fight.fighters])
    dealt = []
    for fighter, who in people:
        if _hand_key(who) not in held:
            bonus = who.rating("move") - EVEN_MOVE
            hand: list[str] = []
            for _ in range(1 + abs(bonus)):
                if not deck.cards:
                    _shuffle(deck, [*held.values(), *hand] if len(held) < 40 else [])
                hand.append(deck.cards.pop(0))
            held[_hand_key(who)] = keep(hand, bonus)
            dealt.append(f"{who.group or who.name} {card_name(held[_hand_key(who)])}")
        fighter.card = fighter.card or held[_hand_key(who)]
    if dealt:
        (play.tell if known else play.note)(f"Cards: {', '.join(dealt)}.", topic="cards")


def set_card(play: Play, fight: Contention, people: list[Character], card: str) -> None:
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
    if card in play.campaign.deck.cards and all(who.known for who in people):
        play.campaign.deck.cards.remove(card)
    holders = dict.fromkeys(who.group or who.name for who in people)
    play.tell(f"{', '.join(holders)} draws {card_name(card)}.", *people, topic="cards")

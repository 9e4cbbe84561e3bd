"""Sentences for the campaign's cities, and for the GM's edits to them."""

from technoir_tui.rules.facts.cities import (
    CityChange,
    CityEdited,
    CityRemark,
    FavorsWritten,
    LeadsWritten,
    MemberChange,
    SlotChange,
    Stats,
    StatsWritten,
)
from technoir_tui.rules.model.kits import kit_text
from technoir_tui.rules.people.roster import ratings_in_words
from technoir_tui.text import counted, listed
from technoir_tui.wording.catalogue import words

_CITIES = {
    "taken up": "{} is on the table.",
    "elsewhere": "{} is on the table. Travel to take the story there.",
    "put away": "{} is put away.",
    "reloaded": "{} is read again.",
    "unchanged": "{} has not changed.",
}
_REMARKS = {
    "rules": "{city} is written for {names}.",
    "orphans": "Still in play, and no longer in the city: {names}.",
    "overwritten": "Overwritten: your edits of {names}.",
    "own text": "The map keeps the text that you gave the node there.",
    "own favors": "The favors on their sheet still apply, until you clear them with “set”.",
    "own leads": "The lead table that you wrote for them still applies, until “remove leads”.",
}
_SLOTS = {
    "added": "{city}, {kind} {slot}: {name}. {words}",
    "renamed": "{name} is now called {words}.",
    "moved": "{name} is {kind} {slot}.",
    "removed": "{name} is out of {city} and its lead tables.",
    "left in play": "{name} is out of {city} and its lead tables. What is in play stays.",
}
_MEMBERS = {
    "added": "{threat} has a new member: {member}.",
    "edited": "{threat}: {member}.",
    "removed": "{threat} no longer has {member}.",
}


@words(CityChange)
def _city(fact: CityChange) -> str:
    return _CITIES[fact.how].format(fact.city)


@words(CityRemark)
def _remark(fact: CityRemark) -> str:
    items = map(_rule_title, fact.names) if fact.of == "rules" else fact.names
    return _REMARKS[fact.of].format(city=fact.city, names=listed(items))


def _rule_title(rule: str) -> str:
    return "MechNoir" if rule == "mechnoir" else f"the rule {rule}"


@words(CityEdited)
def _edited(fact: CityEdited) -> str:
    value = ", ".join(fact.values)
    if fact.key == "name":
        return f"{fact.city} is now called {value}."
    return f"{fact.city}, {fact.key}: {value or 'none'}"


@words(SlotChange)
def _slot(fact: SlotChange) -> str:
    if fact.how == "described":
        return f"{fact.name}: {fact.words or 'no description.'}"
    return _SLOTS[fact.how].format_map(vars(fact)).strip()


def _parts(stats: Stats) -> list[str]:
    said = []
    if stats.verbs is not None:
        said.append(ratings_in_words(stats.verbs))
    if stats.adjectives is not None:
        said.append(f"Adjectives: {', '.join(stats.adjectives) or 'none'}.")
    if stats.objects is not None:
        said.append(f"Objects: {'; '.join(map(kit_text, stats.objects)) or 'none'}.")
    return said


@words(StatsWritten)
def _stats(fact: StatsWritten) -> str:
    follows = " The sheet in play follows." if fact.sheet else ""
    return f"{fact.name}: {' '.join(_parts(fact.stats))}{follows}"


@words(FavorsWritten)
def _favors(fact: FavorsWritten) -> str:
    return f"{fact.name} offers {', '.join(fact.favors) or 'no favor'}."


@words(LeadsWritten)
def _leads(fact: LeadsWritten) -> str:
    if fact.filled:
        return f"{fact.name}, leads: filled in {counted(fact.filled, 'empty row')}."
    rows = (f"{number} {name or 'empty'}" for number, name in fact.rows)
    return f"{fact.name}, {fact.column} leads: {', '.join(rows)}."


@words(MemberChange)
def _member(fact: MemberChange) -> str:
    opening = _MEMBERS[fact.how].format(threat=fact.threat, member=fact.member)
    return " ".join([opening, *_parts(fact.stats)])

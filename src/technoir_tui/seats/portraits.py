"""The sheets and the turn order of the seats' campaign, as an outlook holds them."""

from technoir_tui.reports.table import sheets
from technoir_tui.rules.conflict import contention
from technoir_tui.rules.conflict.optional import cards
from technoir_tui.rules.goods import favors
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.character import Adjective, Character, Object
from technoir_tui.rules.model.vocabulary import VERBS
from technoir_tui.rules.people import adjectives
from technoir_tui.rules.story import creation
from technoir_tui.seats.outlook import Belonging, Contender, Portrait, RatedVerb, Trait, TurnOrder


def portrait(seen: Campaign, who: Character) -> Portrait:
    traits = tuple(_trait(seen, each) for each in sheets.in_order(who.adjectives))
    objects = tuple(map(_belonging, who.objects))
    if not who.pc:
        return Portrait(who.name, False, _state(who), traits, objects)
    people = seen.characters
    return Portrait(
        name=who.name,
        pc=True,
        state=_state(who),
        adjectives=traits,
        objects=objects,
        player=who.player,
        verbs=tuple(RatedVerb(verb, who.rating(verb), verb in who.primed) for verb in VERBS),
        charged=who.push.charged,
        discharged=who.push.discharged,
        kreds=who.kreds,
        programs=tuple(who.programs),
        connections=tuple(people[key].name for key in who.connections),
        debts=tuple((debt.to.name, debt.kreds) for debt in who.debts),
        favors=tuple((e.kind, people[e.connection].name) for e in favors.open_to(seen, who)),
        owes_lethal=who.owes_lethal,
        lacks=() if seen.session else tuple(creation.lacks(seen, who)),
    )


def _state(who: Character) -> str:
    states = {"gone": who.gone, "retired": who.retired, "away": who.away}
    return next((name for name, holds in states.items() if holds), who.down)


def _trait(seen: Campaign, adjective: Adjective) -> Trait:
    on = adjectives.object_name(seen, adjective)
    return Trait(adjective.label, adjective.severity, adjective.polarity, adjective.injury, on)


def _belonging(thing: Object) -> Belonging:
    tags = tuple((tag.name, tag.state) for tag in thing.tags)
    return Belonging(thing.name, tags, thing.vehicle, thing.implant)


def turn_order(seen: Campaign) -> TurnOrder | None:
    if not (fight := seen.contention):
        return None
    up = contention.up_next(seen, fight)
    fighters = (
        Contender(
            name=seen.characters[each.id].name,
            pc=seen.characters[each.id].pc,
            side=sheets.side_name(seen, fight, each.side),
            acted=each.id in fight.turns.acted,
            up=each in up,
            card=cards.card_name(each.card) if seen.settings.cards else "",
        )
        for each in sheets.in_turn_order(seen, fight)
    )
    surprise = contention.is_surprise_round(seen, fight, fight.turns)
    return TurnOrder(fight.turns.round, surprise, tuple(fighters))

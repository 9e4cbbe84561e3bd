"""`show --json`. These keys are a public contract: add to them, never rename or remove one."""

from typing import Any

from technoir_tui.reports.views import View
from technoir_tui.rules.conflict import actions, contention, outcomes
from technoir_tui.rules.conflict.optional import cards
from technoir_tui.rules.goods import favors, gear
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.character import Adjective, Character, Object, PushDice
from technoir_tui.rules.model.prep import Plan
from technoir_tui.rules.model.vocabulary import VERBS
from technoir_tui.rules.seat.suspense import Suspense
from technoir_tui.rules.story import plans

Json = dict[str, Any]


def as_json(view: View) -> Json:
    campaign = view.campaign
    scene, city = campaign.current_scene, view.world.cities.get(campaign.city)
    return {
        "name": campaign.name,
        "session": campaign.session,
        "scene": scene.title if scene and scene.title else None,
        "city": city.name if city else None,
        "rules": campaign.settings.model_dump(),
        "gm": _dice(campaign.gm),
        "gm_dice": campaign.gm.total,
        "characters": [_character(view, who) for who in campaign.characters.values()],
        "contention": _contention(campaign),
        "action": _action(campaign),
        "waiting": _waiting(view.waiting),
        "map": _map(view),
        "truth": campaign.map.truth or None,
        "plans": [_plan(view, each) for each in campaign.prep.plans.values()],
    }


def _plan(view: View, plan: Plan) -> Json:
    return {
        "number": plan.number,
        "text": plan.text,
        "about": plans.names_in(view.world, plan.about),
        "cast": plans.names_in(view.world, plan.cast),
        "steps": plan.steps or None,
        "done": plan.done,
    }


def _names(campaign: Campaign, keys: list[str]) -> list[str]:
    return [campaign.characters[key].name for key in keys]


def _character(view: View, who: Character) -> Json:
    campaign = view.campaign
    secret = view.players and not who.pc
    return {
        "name": who.name,
        "pc": who.pc,
        "group": who.group or None,
        "revealed": who.known,
        "retired": who.retired,
        "gone": who.gone,
        "away": who.away,
        "down": bool(who.down),
        "programs": [name.lower() for name in who.programs],
        "verbs": {} if secret else {verb: who.rating(verb) for verb in VERBS},
        "primed": who.primed,
        "kreds": who.kreds,
        "debts": [{"to": debt.to.name, "kreds": debt.kreds} for debt in who.debts],
        "favors": [favor.kind for favor in favors.open_to(campaign, who)],
        "push": _dice(who.push),
        "owes_lethal": who.owes_lethal,
        "interface": not gear.lacks_for_interface(who),
        "connections": [{"name": name} for name in _names(campaign, who.connections)],
        "adjectives": [_adjective(who, each) for each in who.adjectives],
        "objects": [_object(campaign, thing) for thing in who.objects],
    }


def _adjective(who: Character, adjective: Adjective) -> Json:
    return {
        "text": adjective.text,
        "severity": adjective.severity,
        "polarity": adjective.polarity,
        "injury": adjective.injury,
        "part": adjective.body_part or None,
        "on": next((thing.name for thing in who.objects if thing.id == adjective.on), None),
        "toward": [ref.name for ref in adjective.toward],
        "secret": adjective.secret,
    }


def _object(campaign: Campaign, thing: Object) -> Json:
    return {
        "name": thing.name,
        "tags": [tag.model_dump() for tag in thing.tags],
        "vehicle": thing.vehicle,
        "implant": thing.implant,
        "crew": _names(campaign, thing.crew),
        "aboard": _names(campaign, thing.aboard),
    }


def _contention(campaign: Campaign) -> Json | None:
    if not (fight := campaign.contention):
        return None
    return {
        "round": fight.turns.round,
        "acted": _names(campaign, [key for key in fight.turns.acted if fight.fighter(key)]),
        "waiting": _names(campaign, [each.id for each in contention.waiting(campaign, fight)]),
        "next": _names(campaign, [each.id for each in contention.up_next(campaign, fight)]),
        "sides": [
            _names(campaign, [each.id for each in fight.fighters if each.side == side])
            for side in (1, 2)
        ],
        "cards": {
            campaign.characters[each.id].name: cards.card_code(each.card)
            for each in fight.fighters
            if each.card and campaign.settings.cards
        },
    }


def _action(campaign: Campaign) -> Json | None:
    if not (action := campaign.action):
        return None
    return {
        "actor": campaign.characters[action.actor].name,
        "verb": action.verb,
        "result": action.roll.result if action.roll else None,
        "spendable": outcomes.spendable(campaign),
        "targets": [
            {
                "name": campaign.characters[each.target].name,
                "verb": each.verb,
                "rating": actions.rating(campaign, each),
                "by": campaign.characters[each.by].name if each.by else None,
            }
            for each in action.reactions
        ],
    }


def _waiting(waiting: Suspense | None) -> Json | None:
    if not waiting:
        return None
    return {
        "actor": waiting.actor,
        "verb": waiting.verb,
        "result": waiting.result,
        "suggestion": waiting.suggestion or None,
        "deciding": list(waiting.deciding),
        "targets": [
            {
                "name": each.name,
                "verb": each.answer,
                "rating": each.rating if each.answer else None,
                "needed": each.needed if each.answer else None,
                "accepted": each.accepted,
            }
            for each in waiting.targets
        ],
    }


def _map(view: View) -> Json:
    chart = view.campaign.map
    return {
        "nodes": [
            {
                "name": node.name,
                "kind": node.kind,
                "description": view.world.description(key),
                "notes": node.notes,
                "revealed": node.shown == "known",
                "resolved": node.resolved,
                "owes": node.owes,
            }
            for key, node in chart.nodes.items()
        ],
        "links": [
            {
                "number": link.number,
                "from": chart.nodes[link.start].name,
                "to": chart.nodes[link.end].name,
                "label": link.label,
                "mutual": link.mutual,
                "revealed": link.revealed,
                "told": link.told,
            }
            for link in chart.links.values()
        ],
    }


def _dice(held: PushDice) -> dict[str, int]:
    return {"charged": held.charged, "discharged": held.discharged}

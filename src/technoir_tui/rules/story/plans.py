"""Making plans, and using them up."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from technoir_tui.errors import MalformedError
from technoir_tui.rules.facts.story import PlanChange, PlanMove
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.character import Character, Ref
from technoir_tui.rules.model.city import Threat
from technoir_tui.rules.model.fact import Alias
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.prep import MAX_PLANS, Plan
from technoir_tui.rules.model.world import Thing, World
from technoir_tui.rules.people import roster, staging, whereabouts
from technoir_tui.rules.story import scenes
from technoir_tui.text import listed


@dataclass(frozen=True)
class Draft:
    """None leaves a part as it is."""

    text: str | None
    mentions: list[str]  # of the text
    about: list[Thing] | None
    cast: list[Thing] | None
    steps: int | None = None


def names_in(world: World, refs: list[Ref]) -> list[str]:
    """As they are called now, or else as they last were."""
    return list(dict.fromkeys((world.thing(ref.id) or ref).name for ref in refs))


def heading(world: World, plan: Plan) -> str:
    """Such as `about Tidewall; with Strake`."""
    return heading_of(names_in(world, plan.about), names_in(world, plan.cast))


def heading_of(about: Sequence[str], cast: Sequence[str]) -> str:
    parts = {"about": about, "with": cast}
    return "; ".join(f"{word} {listed(names)}" for word, names in parts.items() if names)


def subjects(world: World, plan: Plan) -> list[str]:
    """The ids of all that it has to do with."""
    keys = [*(ref.id for ref in plan.about + plan.cast), *plan.mentions]
    return list(dict.fromkeys(map(world.same, keys)))


def concerning(world: World, key: str) -> list[Plan]:
    return [plan for plan in world.campaign.prep.plans.values() if key in subjects(world, plan)]


def called_up(world: World, keys: Collection[str]) -> list[tuple[Plan, Thing]]:
    """The plans that matter once these are in play, each with the thing that calls it up.

    A threat's member stands for the threat. A PC in a cast does not count, being always there.
    """
    people = world.campaign.characters
    in_play = {*keys, *(people[key].threat for key in keys if key in people)}
    found = []
    for plan in world.campaign.prep.plans.values():
        pcs = {ref.id for ref in plan.cast if ref.id in people and people[ref.id].pc}
        pcs -= {*(ref.id for ref in plan.about), *plan.mentions}
        fits = (key for key in subjects(world, plan) if key in in_play and key not in pcs)
        if thing := next(filter(None, map(world.thing, fits)), None):
            found.append((plan, thing))
    return found


def add(play: Play, draft: Draft) -> None:
    prep = play.campaign.prep
    if len(prep.plans) >= MAX_PLANS:
        raise MalformedError(f"A campaign holds {MAX_PLANS} plans at most. Resolve some.")
    prep.numbered = max([prep.numbered, *(each.number for each in prep.plans.values())]) + 1
    plan = Plan(id=play.campaign.new_id("p"), number=prep.numbered, text="")
    prep.plans[plan.id] = plan
    edit(play, plan, draft)


def edit(play: Play, plan: Plan, draft: Draft) -> None:
    if draft.text is not None:
        plan.text, plan.mentions = draft.text, draft.mentions
    if draft.about is not None:
        plan.about = [each.ref for each in draft.about]
    if draft.cast is not None:
        plan.cast = [each.ref for each in draft.cast]
    if draft.steps is not None:
        plan.done = min(plan.done, draft.steps)
        plan.steps = draft.steps
    about, cast = (tuple(names_in(play, refs)) for refs in (plan.about, plan.cast))
    play.record(replace(_fact(play, plan, "written"), subjects=about, cast=tuple(map(Alias, cast))))


def tick(play: Play, plan: Plan, *, back: bool) -> None:
    number = plan.number
    if not plan.steps:
        raise MalformedError(
            f"Plan {number} has no steps. Give it some: edit plan {number} steps=4"
        )
    if back and not plan.done:
        raise MalformedError(f"Plan {number} has taken no step yet.")
    if not back and plan.is_due:
        raise MalformedError(f"Plan {number} has taken its last step. {ways_on(plan)}")
    plan.done += -1 if back else 1
    play.record(_fact(play, plan, "unticked" if back else "ticked"))


def ways_on(plan: Plan) -> str:
    """For one that is due."""
    return f"`scene plan={plan.number}` plays it, and `resolve plan {plan.number}` closes it."


def close(play: Play, plan: Plan, fate: Literal["resolved", "dropped"]) -> None:
    """Take it off the list. The log keeps its words."""
    del play.campaign.prep.plans[plan.id]
    play.record(_fact(play, plan, fate))


def _fact(world: World, plan: Plan, how: PlanMove) -> PlanChange:
    tied = tuple(subjects(world, plan))
    return PlanChange(how, plan.number, plan.text, steps=plan.steps, done=plan.done, mentions=tied)


def start_scene(play: Play, plan: Plan, title: str, apart: list[Character]) -> None:
    """The whole table plays it, unless its cast has some of the PCs and leaves others out."""
    campaign = play.campaign
    cast = list({who.id: who for who in [*apart, *_cast(play, plan)]}.values())
    keys = {who.id for who in cast}
    splits = any(who.pc for who in cast) and any(who.id not in keys for who in campaign.pcs_tonight)
    scenes.start_scene(play, title, cast if apart or splits else None)
    scene = staging.stage(campaign)
    scene.plan = plan.text
    for who in cast:
        if not campaign.contention_of(who.id):
            staging.enter(campaign, who, scene, move=True)
    del campaign.prep.plans[plan.id]
    play.record(replace(_fact(play, plan, "played"), cast=tuple(cast)))


def _cast(play: Play, plan: Plan) -> list[Character]:
    """With their sheets ready. Whoever has left the game since is left out."""
    cast: list[Character] = []
    for thing in filter(None, (play.thing(ref.id) for ref in plan.cast)):
        if play.is_person(thing):
            cast.append(roster.summon(play, thing))
        elif members := whereabouts.members_of(play, thing.id):
            cast += members
        elif has_members(play, thing):
            cast += roster.bring_in(play, thing, hidden=False)
    return [who for who in cast if not who.absent]


def has_members(world: World, thing: Thing) -> bool:
    written = world.in_city(thing.id)
    return isinstance(written, Threat) and bool(written.members)


def is_first_night(campaign: Campaign) -> bool:
    """Whether a crew, a seed and a plan are there, and play has not begun."""
    is_ready = campaign.pcs and campaign.map.seeded and campaign.prep.plans
    return bool(is_ready) and not (campaign.session or campaign.scenes)

"""Sentences for sessions, scenes and plans, and for what the table writes."""

from technoir_tui.rules.facts.story import (
    CampaignBegun,
    CampaignRenamed,
    PlanChange,
    Rewritten,
    RuleSwitched,
    SceneTurn,
    SessionTurn,
    Travelled,
    Whispered,
    Written,
)
from technoir_tui.rules.model.fact import names_of
from technoir_tui.rules.people.roster import names
from technoir_tui.rules.story.plans import heading_of
from technoir_tui.rules.story.variants import setting
from technoir_tui.text import counted
from technoir_tui.wording.catalogue import words


@words(CampaignBegun)
def _campaign_begun(fact: CampaignBegun) -> str:
    return f"The campaign begins, in {fact.city}." if fact.city else "The campaign begins."


@words(CampaignRenamed)
def _campaign_renamed(fact: CampaignRenamed) -> str:
    return f"The campaign is now called {fact.new}."


@words(RuleSwitched)
def _rule(fact: RuleSwitched) -> str:
    return f"Rule: {setting(fact.name, fact.value)}."


@words(SessionTurn)
def _session(fact: SessionTurn) -> str:
    return f"Session {fact.number}" if fact.how == "begins" else f"Session {fact.number} ends."


@words(SceneTurn)
def _scene(fact: SceneTurn) -> str:
    if fact.how == "ends":
        return "The scene ends."
    if fact.how == "retitled":
        return f"The scene is now: {fact.title}"
    if fact.how == "begins":
        title = fact.title or "A new scene"
        return f"{title} ({names(fact.cast)})" if fact.cast else title
    return f"{fact.how.title()} to: {fact.title or 'the others'}"


@words(Travelled)
def _travelled(fact: Travelled) -> str:
    return f"The story moves to {fact.city}."


@words(Written)
def _written(fact: Written) -> str:
    if not fact.author:
        return fact.words
    if fact.how == "journal":
        return f"{fact.author.name}'s journal: {fact.words}"
    if fact.on:
        return f"{fact.author.name}, on {fact.on}: {fact.words}"
    return f"{fact.author.name}: {fact.words}"


@words(Rewritten)
def _rewritten(fact: Rewritten) -> str:
    if fact.what == "entry":
        return f"On entry {fact.number}: {fact.words}"
    subject = {
        "note": f"Note {fact.number}",
        "remark": "The remark",
        "recap": f"The summary of session {fact.number}",
    }[fact.what]
    return f"{subject} now reads: {fact.words}" if fact.words else f"{subject} is removed."


@words(Whispered)
def _whispered(fact: Whispered) -> str:
    return f"To {names(fact.pcs)} alone: {fact.words}"


@words(PlanChange)
def _plan(fact: PlanChange) -> str:
    if fact.how in ("ticked", "unticked"):
        moves = "moves on" if fact.how == "ticked" else "goes back"
        step = f"Plan {fact.number} {moves} to step {fact.done} of {fact.steps}"
        return f"{step}, and is due." if fact.done == fact.steps else f"{step}: {fact.words}"
    parts = [
        f"Plan {fact.number}" if fact.how == "written" else f"Plan {fact.number} is {fact.how}"
    ]
    if fact.how == "written" and fact.steps:
        parts.append(f"in {counted(fact.steps, 'step')}")
    opening = ", ".join(filter(None, [*parts, heading_of(fact.subjects, names_of(fact.cast))]))
    # The answer to the line that plays it has its words.
    return f"{opening}." if fact.how == "played" else f"{opening}: {fact.words}"

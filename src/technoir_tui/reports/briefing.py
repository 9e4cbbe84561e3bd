"""For the GM between sessions: how one went, how things stand, and what is prepared."""

import shlex
from collections.abc import Iterable

from technoir_tui.reports import chronicle, leads
from technoir_tui.reports.at_names import for_the_gm
from technoir_tui.reports.chronicle import Passage
from technoir_tui.reports.map import maps
from technoir_tui.reports.replies import Reply
from technoir_tui.reports.table import sheets
from technoir_tui.reports.views import View
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.prep import Plan
from technoir_tui.rules.model.world import World
from technoir_tui.rules.story import plans
from technoir_tui.storage.log.queries import Query
from technoir_tui.storage.log.reader import Log
from technoir_tui.text import counted, listed

BEATS_SHOWN = 8


def state_of_play(campaign: Campaign) -> list[tuple[str, str]]:
    pcs = campaign.pcs
    dice = [f"{who.name} {who.push.total}" for who in pcs]
    rows = {
        "Hurt": "; ".join(
            f"{who.name}: {', '.join(each.label for each in who.harm)}" for who in pcs if who.harm
        ),
        "Debts": "; ".join(
            f"{who.name} owes {debt.to.name} {debt.kreds}" for who in pcs for debt in who.debts
        ),
        "Primed": "; ".join(
            f"{who.name}: {', '.join(map(str.title, who.primed))}" for who in pcs if who.primed
        ),
        "Dice": ", ".join([*dice, f"GM {campaign.gm.total}"]) if pcs else "",
        "Owed": listed(sheets.owed(campaign)),
    }
    return [(title, text) for title, text in rows.items() if text]


def scene_titles(passages: Iterable[Passage]) -> list[str]:
    """A cut back to a scene is a heading too, but no new scene."""
    titles: dict[str, str] = {}
    for each in passages:
        if each.kind == "scene" and not each.undone:
            titles.setdefault(each.scene, each.text)
    return list(titles.values())


def summary(view: View) -> list[Reply]:
    campaign = view.campaign
    passages = [
        each for each in chronicle.of_session(view.passages(), campaign.session) if not each.undone
    ]
    scenes = scene_titles(passages)
    pcs = {who.id for who in campaign.pcs}
    beats = [each.text for each in passages if each.kind == "beat" and set(each.about) <= pcs]
    counts = (
        counted(len(scenes), "scene"),
        counted(sum(each.kind == "roll" for each in passages), "roll"),
        counted(sum(each.kind in chronicle.NOTES for each in passages), "note"),
    )
    return [
        Reply(f"Session {campaign.session} had {listed(counts)}."),
        *([Reply(f"{'; '.join(scenes)}.", "Scenes")] if scenes else []),
        *([Reply(" ".join(beats[-BEATS_SHOWN:]), "Of note")] if beats else []),
        *(Reply(f"{text}.", title) for title, text in state_of_play(campaign)),
        *maps.loose_lines(campaign.map, brief=True),
    ]


def plan_in_words(world: World, plan: Plan) -> str:
    whom = plans.heading(world, plan)
    words = with_its_clock(world, plan)
    return f"{words} ({whom})" if whom else words


def with_its_clock(world: World, plan: Plan) -> str:
    """A scheme's words come after its steps, such as `■■□□ 2/4`."""
    words = for_the_gm(world, plan.text, plan.mentions)
    if not plan.steps:
        return words
    dial = "■" * plan.done + "□" * (plan.steps - plan.done)
    return f"{dial} {'due:' if plan.is_due else f'{plan.done}/{plan.steps}'} {words}"


def plan_lines(world: World) -> list[Reply]:
    kept = world.campaign.prep.plans.values()
    return [Reply(plan_in_words(world, plan), f"Plan {plan.number}") for plan in kept]


def untold_lines(world: World, log: Log) -> list[Reply]:
    owed = reversed(leads.owed(world, log))
    said = [f"entry {each.seq} ({leads.described(world, each.lead)})" for each in owed]
    return [Reply(f"{listed(said)}.", "Untold")] if said else []


def summary_of(log: Log, session: int) -> Passage | None:
    """What the GM wrote with `recap`."""
    written = chronicle.newest_first(log, Query(topics=("recap",)), undone=False)
    return next(reversed(chronicle.of_session(written, session)), None)


def recap_line(log: Log, session: int) -> Reply:
    verb = "rewrites" if summary_of(log, session) else "writes"
    return Reply(f"`recap: TEXT` {verb} a summary, which the players read first.", "Recap")


def sending_lines(campaign: str) -> list[Reply]:
    """How to send a session's recap. `campaign` is as the shell takes it."""
    export = f"technoir export {shlex.quote(campaign)}"
    return [
        Reply(
            "`copy recap` puts the recap on the clipboard, for a chat.",
            "To send",
            offer="copy recap",
        ),
        Reply(f"{export} --players --format html -o case.html", "Case file"),
    ]

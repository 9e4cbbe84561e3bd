"""For the GM between sessions: how one went, what is prepared, and "previously"."""

import shlex
from collections.abc import Iterable
from itertools import islice

from technoir_tui.reports import chronicle, leads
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

SCENES_SHOWN = 3
BEATS_SHOWN = 8
# "Previously" is drawn at start-up, which must not cost more as the log grows.
LOOK_BACK = 400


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


def previously(world: World, log: Log) -> list[tuple[str, str]]:
    campaign = world.campaign
    entries = chronicle.backward(log, Query(kinds=("scene",)))
    recent = [each for entry in islice(entries, LOOK_BACK) for each in reversed(entry)]
    titles = _scene_titles(reversed(recent))[-SCENES_SHOWN:]
    scenes = [("Scenes", "; ".join(titles))] if titles else []
    loose = " ".join(map(str, maps.loose_lines(campaign.map, brief=True)))
    truth = [("Truth", campaign.map.truth)] if campaign.map.truth else []
    prepared = [(each.heading, each.text) for each in plan_lines(world)]
    rows = scenes + truth + state_of_play(campaign) + prepared
    return rows + ([("Loose", loose)] if loose else [])


def _scene_titles(passages: Iterable[Passage]) -> list[str]:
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
    scenes = _scene_titles(passages)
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
    return f"{plan.text} ({whom})" if whom else plan.text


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
    return Reply(f"`recap: TEXT` {verb} your own summary, which the players read first.", "Recap")


def sending_lines(campaign: str) -> list[Reply]:
    """How to send a session's recap. `campaign` is as the shell takes it."""
    export = f"technoir export {shlex.quote(campaign)}"
    return [
        Reply(f"{export} --format chat", "To send"),
        Reply(f"{export} --players --format html -o case.html", "Case file"),
    ]

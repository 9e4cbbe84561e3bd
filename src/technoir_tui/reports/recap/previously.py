"""What a GM needs to take the game up again, a week later."""

from dataclasses import replace
from itertools import groupby, islice
from operator import itemgetter

from technoir_tui.reports import at_names, briefing, chronicle
from technoir_tui.reports.chronicle import Passage
from technoir_tui.reports.map import maps
from technoir_tui.reports.views import players_view
from technoir_tui.rules.model.world import World
from technoir_tui.storage.log.queries import Query
from technoir_tui.storage.log.reader import Log

SCENES_SHOWN = 3
NOTES_SHOWN = 3
MOMENTS_SHOWN = 12
MOMENTS_TO_BEGIN = 5  # with fewer, the last night still comes first
MOMENTS_IN_A_FIGHT = 2  # the board needs the room, and says the rest
# It is drawn at start-up, which must not cost more as the log grows.
LOOK_BACK = 400
WRITINGS_READ = 100
PASSAGES_A_MOMENT = 12


def previously(world: World, log: Log) -> list[tuple[str, str]]:
    """What happened comes first, in words that can be read to the players."""
    campaign = world.campaign
    recent = [at_names.named(world, each) for each in _lately(log)]
    nights = _nights(world, log, recent)
    since = min(nights, default=campaign.session - 1)
    notes = [e.text for e in recent if e.topic == "note" and e.session >= since][-NOTES_SHOWN:]
    tonight = campaign.session if campaign.in_session else None
    # A scheme moves while nobody looks, so it comes before the plans that only wait.
    planned = zip(campaign.prep.plans.values(), briefing.plan_lines(world), strict=True)
    plans = [(plan.steps, (line.heading, line.text)) for plan, line in planned]
    rows = [
        *(("So far" if each == tonight else "Last time", nights[each]) for each in nights),
        ("Your notes", "\n".join(notes)),
        *(row for steps, row in plans if steps),
        ("Truth", at_names.for_the_gm(world, campaign.map.truth)),
        *briefing.state_of_play(campaign),
        *(row for steps, row in plans if not steps),
        ("Scenes", "; ".join(briefing.scene_titles(recent)[-SCENES_SHOWN:])),
        ("Loose", " ".join(map(str, maps.loose_lines(campaign.map, brief=True)))),
    ]
    return [(title, text) for title, text in rows if text]


def _lately(log: Log) -> list[Passage]:
    """Its scenes and its writings, in the order of play."""
    query = Query(kinds=("scene", "note", "say"))
    found = filter(None, islice(chronicle.backward(log, query, undone=False), LOOK_BACK))
    entries = list(islice(found, WRITINGS_READ))
    return [each for entry in reversed(entries) for each in entry]


def _nights(world: World, log: Log, recent: list[Passage]) -> dict[int, str]:
    """This session's recap or story and, while it has hardly begun, the one before's."""
    now = world.campaign.session
    summaries = {each.session: each.public for each in recent if each.topic == "recap"}
    nights: dict[int, str] = {}
    for session in range(now, max(now - 2, -1), -1):
        told = [("", summaries[session])] if session in summaries else _told_of(world, log, session)
        if told:
            nights[session] = at_names.spelt_out(world.campaign, _in_paragraphs(world, told))
        is_enough = told and (world.campaign.contention or not world.campaign.in_session)
        if is_enough or session in summaries or len(told) >= MOMENTS_TO_BEGIN:
            break
    return dict(sorted(nights.items()))


def _most(world: World) -> int:
    return MOMENTS_IN_A_FIGHT if world.campaign.contention else MOMENTS_SHOWN


def _told_of(world: World, log: Log, session: int) -> list[tuple[str, str]]:
    """How it ended, as the players saw it: each moment, after the title of its scene."""
    from technoir_tui.reports.recap import recap

    view, depth = players_view(world, {}, log), _most(world) * PASSAGES_A_MOMENT
    lately = replace(view, skim=lambda skipped: islice(view.skim(skipped), depth))
    if not (chapters := recap.build(lately, session, mechanics=False).chapters):
        return []
    if summary := chapters[-1].summary:
        return [("", summary)]
    episodes = chapters[-1].episodes
    moments = ((e.title, each) for e in episodes for each in e.moments if each.kind != "aside")
    return [(title, " ".join(each.text.split())) for title, each in moments]


def _in_paragraphs(world: World, told: list[tuple[str, str]]) -> str:
    """One to a scene."""
    most, paragraphs = _most(world), []
    for title, moments in groupby(told[-most:], itemgetter(0)):
        words = " ".join(text for _, text in moments)
        paragraphs.append(f"{title} — {words}" if title else words)
    return ("… " if len(told) > most else "") + "\n".join(paragraphs)

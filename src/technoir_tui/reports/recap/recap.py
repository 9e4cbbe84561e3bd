"""The recap, as values: sessions and their scenes. Formats write it out."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from technoir_tui.reports import briefing, chronicle
from technoir_tui.reports.chronicle import HEADINGS, Passage
from technoir_tui.reports.recap.chapters import NO_STORY, OWN_WORDS, Chapter, Episode, Storyteller
from technoir_tui.reports.views import View
from technoir_tui.rules.model.events import LoggedFacts
from technoir_tui.wording.recap import Moment

# The next heading says as much.
_CLOSINGS = ("scene-ends", "session-ends", "campaign-begins")


@dataclass(frozen=True)
class Recap:
    name: str
    crew: list[str]
    chapters: list[Chapter]
    standing: list[tuple[str, str]]  # with the mechanics: wounds, debts and dice, as they are now


def build(view: View, session: int | None, *, mechanics: bool) -> Recap:
    """Of one session, or of all."""
    campaign = view.campaign
    newest_first = view.passages() if mechanics else view.skim(NO_STORY)
    passages = [each for each in chronicle.of_session(newest_first, session) if not each.undone]
    if view.withdrawn:
        passages = list(_without(view.withdrawn, passages[::-1]))[::-1]
    crew = [f"{who.name} ({who.player})" if who.player else who.name for who in campaign.pcs]
    if mechanics:
        chapters = [_record(each) for each in _sessions(passages)]
        return Recap(campaign.name, crew, chapters, briefing.state_of_play(campaign))
    stories = (Storyteller(campaign, each[0]).tell(each) for each in _sessions(passages))
    chapters = [each for each in stories if not each.is_empty]
    return Recap(campaign.name, crew, chapters, [])


def _without(withdrawn: list[list[str]], newest_first: list[Passage]) -> Iterator[Passage]:
    """What the GM has since made a secret is left out. A scene keeps its title."""
    for passage in newest_first:
        facts = passage.facts or LoggedFacts()
        named = {facts.who, facts.what, facts.about, facts.words}
        named.update(facts.whom, facts.foes, facts.ends)
        named |= {name for name, *_ in withdrawn if f"({name})" in facts.what}  # a relationship
        if passage.kind in OWN_WORDS or not any(named.issuperset(each) for each in withdrawn):
            yield _with_no_part_for(withdrawn, passage)
        elif passage.kind == "scene":
            yield replace(passage, text=facts.what)
        elif facts.severity and facts.about:  # an adjective goes under its earlier wording too
            withdrawn = [*withdrawn, [facts.who, facts.about]]


def _with_no_part_for(withdrawn: list[list[str]], passage: Passage) -> Passage:
    """A wound is still told, though not who dealt it, nor who else shared it."""
    if not (withdrawn and (facts := passage.facts)):
        return passage
    alike = tuple(name for name in facts.alike if [name] not in withdrawn)
    by = "" if [facts.by] in withdrawn else facts.by
    return replace(passage, facts=replace(facts, alike=alike, by=by))


def _sessions(passages: list[Passage]) -> Iterator[list[Passage]]:
    """After `recover`, one number may be played twice."""
    session: list[Passage] = []
    for passage in passages:
        if session and (passage.kind == "session" or passage.session != session[0].session):
            yield session
            session = []
        if passage.topic not in _CLOSINGS:
            session.append(passage)
    if session:
        yield session


def _record(passages: list[Passage]) -> Chapter:
    """Every sentence of a session, as the log has it."""
    chapter = Chapter(passages[0].session, passages[0].time.date(), episodes=[Episode("")])
    following = [*(each.kind for each in passages[1:]), "session"]
    for passage, then in zip(passages, following, strict=True):
        if passage.topic == "recap":
            chapter.summary = passage.text
        elif passage.kind not in HEADINGS:
            kind = OWN_WORDS.get(passage.kind, "record")
            chapter.episodes[-1].moments.append(Moment(kind, passage.text, passage.ruling))
        elif passage.kind == "scene" and not (
            passage.topic == "scene-resumes" and then in HEADINGS
        ):
            chapter.episodes.append(Episode(passage.text))
    return chapter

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
        passages = list(_without(view, passages[::-1], as_written=mechanics))[::-1]
    crew = [f"{who.name} ({who.player})" if who.player else who.name for who in campaign.pcs]
    if mechanics:
        chapters = [_record(each) for each in _sessions(passages)]
        return Recap(campaign.name, crew, chapters, briefing.state_of_play(campaign))
    stories = (Storyteller(campaign, each[0]).tell(each) for each in _sessions(passages))
    chapters = [each for each in stories if not each.is_empty]
    return Recap(campaign.name, crew, chapters, [])


def _without(view: View, newest_first: list[Passage], *, as_written: bool) -> Iterator[Passage]:
    """What the GM has since made a secret is left out. A scene keeps its title."""
    withdrawn = view.withdrawn
    for whole in newest_first:
        passage, facts = whole, whole.facts or LoggedFacts()
        if facts.ends and view.withdraws_link(set(facts.ends), facts.words):
            continue
        if facts.alike:
            rest = _of_the_rest(withdrawn, facts)
            # Its sentence names them all, so only a story can be told of the rest.
            if not rest or (as_written and rest != facts):
                continue
            passage, facts = replace(passage, facts=rest), rest
        if passage.kind in OWN_WORDS or not _is_withdrawn(withdrawn, facts):
            yield _with_no_cause(passage) if [facts.by] in withdrawn else passage
        elif passage.kind == "scene":
            yield replace(passage, text=facts.what)
        elif facts.severity and facts.about:  # an adjective goes under its earlier wording too
            withdrawn = [*withdrawn, [facts.who, facts.about]]


def _is_withdrawn(withdrawn: list[list[str]], facts: LoggedFacts) -> bool:
    named = {facts.who, facts.what, facts.about, facts.words}
    named.update(facts.whom, facts.foes, facts.ends)
    named |= {name for name, *_ in withdrawn if f"({name})" in facts.what}  # a relationship
    return any(named.issuperset(each) for each in withdrawn)


def _of_the_rest(withdrawn: list[list[str]], facts: LoggedFacts) -> LoggedFacts | None:
    """What a mob shares, of those of them for whom it is no secret."""

    def of(name: str) -> LoggedFacts:
        return replace(facts, who=name, what=name if facts.what == facts.who else facts.what)

    left = [name for name in (facts.who, *facts.alike) if not _is_withdrawn(withdrawn, of(name))]
    return replace(of(left[0]), alike=tuple(left[1:])) if left else None


def _with_no_cause(passage: Passage) -> Passage:
    """A wound is still told, though not who dealt it."""
    return replace(passage, facts=passage.facts and replace(passage.facts, by=""))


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

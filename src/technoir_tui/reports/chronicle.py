"""The log as a story: what was undone is marked, and corrections stand where the note stood."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from technoir_tui.rules.facts.story import Whispered, Written
from technoir_tui.rules.model.events import Event, LoggedFacts, Topic
from technoir_tui.rules.model.fact import Alias
from technoir_tui.storage.log import queries
from technoir_tui.storage.log.entries import Entry
from technoir_tui.storage.log.phrases import Phrase
from technoir_tui.storage.log.queries import EVERYTHING, Found, Query
from technoir_tui.storage.log.reader import Log

NOTES = ("note", "say")
HEADINGS = ("session", "scene")


@dataclass(frozen=True, slots=True)  # thousands are kept
class Passage:
    kind: str  # an event's, or "remark" for an annotation
    text: str
    time: datetime
    session: int
    seq: int = 0
    scene: str = ""
    public: str = ""
    about: tuple[str, ...] = ()
    mentions: tuple[str, ...] = ()
    ruling: bool = False
    undone: bool = False
    topic: Topic = ""
    facts: LoggedFacts | None = None
    public_facts: LoggedFacts | None = None
    author: str = ""  # the id of the PC whose seat typed it; empty for the GM
    signed: str = ""  # that PC's name, on the entry's first sentence
    reached: int = 0  # the highest session that the campaign had come to by then
    remark: int = 0  # of a remark: the number of the entry that made it


def passages_of(found: Found) -> list[Passage]:
    entry = found.entry
    # The line that starts a session also ends the one before.
    heading = next((n for n, each in enumerate(entry.events) if each.kind == "session"), 0)

    def passage(index: int, event: Event) -> Passage:
        return Passage(
            kind=event.kind,
            text=event.text,
            time=entry.time,
            session=entry.session - 1 if index < heading else entry.session,
            seq=entry.seq,
            scene=entry.scene,
            public=event.public,
            about=event.about,
            mentions=event.mentions,
            ruling=entry.ruling and index == 0,
            undone=found.undone,
            author=entry.author,
            signed=entry.signed if index == 0 else "",
            reached=found.reached,
            topic=event.topic,
            facts=event.facts,
            public_facts=event.public_facts,
        )

    return [passage(index, event) for index, event in enumerate(entry.events)]


def backward(
    log: Log, query: Query = EVERYTHING, *, undone: bool = True
) -> Iterator[list[Passage]]:
    """The passages that fit, in one list for each entry of the log, the newest entry first.

    Most lists may be empty, so that a caller can stop or pause after so many entries.
    """
    fits = _test_for(query)
    shows_undone = query.withdrawn or (undone and not query.public)
    for found in queries.search(log, query):
        if not found or (found.undone and not shows_undone):
            yield []
            continue
        passages = _amended(passages_of(found), found.amendments)
        if query.withdrawn and not passages:
            passages = [replace(each, undone=True) for each in passages_of(found)]
        if query.public:
            passages = _for_players(passages)
        yield passages if query is EVERYTHING else [each for each in passages if fits(each)]


def _test_for(query: Query) -> Callable[[Passage], bool]:
    text, name = Phrase(query.text), Phrase(query.name, whole_words=True)

    def is_about(passage: Passage) -> bool:
        tied = bool(query.about) and query.about in passage.about + passage.mentions
        return tied or bool(query.name and name.is_in(passage.text))

    def fits(passage: Passage) -> bool:
        return (
            (not query.kinds or passage.kind in query.kinds)
            and (not query.topics or passage.topic in query.topics)
            and (not query.scene or passage.scene == query.scene)
            and (not query.author or passage.author == query.author)
            and (not query.rulings or passage.ruling)
            and (not query.text or text.is_in(passage.text))
            and (not (query.about or query.name) or is_about(passage))
        )

    return fits


def _for_players(passages: list[Passage]) -> list[Passage]:
    """Built afresh from the public parts, so that a new field starts secret."""
    told = [each for each in passages if each.public]
    return [
        Passage(
            kind=each.kind,
            text=each.public,
            time=each.time,
            session=each.session,
            # On the first sentence that they read, whatever secret ones came before it.
            ruling=passages[0].ruling and each is told[0],
            topic=each.topic if each.public_facts else "",
            facts=each.public_facts,
            signed=passages[0].signed if each is told[0] else "",
            reached=each.reached,
        )
        for each in told
    ]


def _amended(passages: list[Passage], amendments: list[Entry]) -> list[Passage]:
    if not passages:
        return []
    for change in amendments:
        first = passages[0]
        if change.amends == "remove":
            return []
        if change.amends == "correct":
            passages[0] = replace(_corrected(first, change), mentions=_ties(change))
        else:
            passages.append(_remark(first, change))
    return passages


def _corrected(note: Passage, change: Entry) -> Passage:
    """What a player wrote stays under their name, and a whisper stays for the same PCs."""
    words, theirs = change.text, _their_words(change)
    if not (note.signed or note.topic == "whisper"):
        return replace(note, text=words, public=theirs if note.public else "")
    from technoir_tui.wording.events import event

    if note.topic == "whisper" and note.facts:
        new = event(Whispered(tuple(map(Alias, note.facts.whom)), words, theirs))
        return replace(note, text=new.text, facts=new.facts)
    author, on = Alias(note.signed, pc=True), note.facts.what if note.facts else ""
    said = Written("say" if note.public else "journal", words, author, on=on)
    new = event(said, said if note.public else None)
    return replace(
        note, text=new.text, public=new.public, facts=new.facts, public_facts=new.public_facts
    )


def _their_words(correction: Entry) -> str:
    facts = correction.events[0].facts if correction.events else None
    return (facts.words if facts else "") or correction.text


def _ties(amendment: Entry) -> tuple[str, ...]:
    return amendment.events[0].mentions if amendment.events else ()


def _remark(on: Passage, made: Entry) -> Passage:
    return Passage(
        kind="remark",
        text=made.text,
        remark=made.seq,
        time=on.time,
        session=on.session,
        seq=on.seq,
        scene=on.scene,
        about=on.about,
        mentions=on.mentions + _ties(made),
        undone=on.undone,
        reached=on.reached,
    )


def newest_first(log: Log, query: Query = EVERYTHING, *, undone: bool = True) -> Iterator[Passage]:
    """Lazy: the log is read and parsed only as far as the passages are taken."""
    return (each for entry in backward(log, query, undone=undone) for each in reversed(entry))


def of_session(passages: Iterator[Passage], session: int | None) -> list[Passage]:
    """In the order of play, from passages that come newest first."""
    found: list[Passage] = []
    for passage in passages:
        # After `recover`, entries of this session may lie behind those of an earlier one.
        if session is not None and passage.reached < session:
            break
        if session in (None, passage.session):
            found.append(passage)
    return found[::-1]

"""One session's recap as plain text that fits in a chat message."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass

from technoir_tui.errors import TechnoirError
from technoir_tui.reports.recap.chapters import Chapter
from technoir_tui.reports.recap.narration import Moment
from technoir_tui.reports.recap.recap import Recap
from technoir_tui.rules.model.vocabulary import MAX_CHAT
from technoir_tui.text import listed

_SHORTENED = "(Cut short to fit. Ask for the full recap.)"
# The order in which they give way. Within a kind, the longest go first.
_DISPENSABLE = ("aside", "said", "note", "record", "event", "clue")


@dataclass(frozen=True)
class Message:
    text: str
    left_out: int = 0  # lines


def as_chat(recap: Recap, session: int) -> Message:
    """The GM's own summary is never cut."""
    title = f"{recap.name}: session {session}"
    if not recap.chapters:
        return Message(f"{title}\n\nNothing has happened yet.")
    chapter = recap.chapters[-1]
    opening = "\n\n".join(filter(None, [title, chapter.summary]))
    moments = [moment for episode in chapter.episodes for moment in episode.moments]
    moments.sort(key=lambda each: (_DISPENSABLE.index(each.kind), -len(each.text)))
    endings = _endings(chapter, recap.questions)

    def without(count: int) -> str:
        scenes = _scenes(chapter, moments[:count])
        kept = endings[max(count - len(moments), 0) :]
        return "\n\n".join([opening, *scenes, *kept, *([_SHORTENED] if count else [])])

    most = len(moments) + len(endings)
    if _fits(without(0)):
        return Message(without(0))
    count = bisect_left(range(most + 1), True, lo=1, key=lambda each: _fits(without(each)))
    if count <= most:
        return Message(without(count), count)
    if bare := next(filter(_fits, (opening, chapter.summary)), ""):
        return Message(bare, most)
    raise TechnoirError(
        f"Your summary of session {session} has {len(chapter.summary):,} characters, and a chat "
        f"message holds {MAX_CHAT:,}. Shorten it with `recap: TEXT`, or send all of it with "
        "--players --no-mechanics --format markdown."
    )


def _fits(text: str) -> bool:
    """With its last line end, and counted as the strictest chats do: an emoji is two."""
    return len(text.encode("utf-16-le", "replace")) // 2 < MAX_CHAT


def _scenes(chapter: Chapter, dropped: list[Moment]) -> Iterator[str]:
    gone = set(map(id, dropped))
    for episode in chapter.episodes:
        lines = [_line(each) for each in episode.moments if id(each) not in gone]
        if lines:
            yield "\n".join([f"— {episode.title} —", *lines] if episode.title else lines)


def _line(moment: Moment) -> str:
    return moment.text if moment.kind == "said" else f"• {moment.text}"


def _endings(chapter: Chapter, questions: list[str]) -> list[str]:
    blocks = []
    if chapter.met:
        blocks.append(f"New faces: {listed(chapter.met)}.")
    if chapter.toll:
        blocks.append(_list("The cost:", chapter.toll))
    if questions:
        blocks.append(_list("Open questions:", questions))
    return blocks


def _list(heading: str, items: list[str]) -> str:
    return "\n".join([heading, *(f"• {each}" for each in items)])

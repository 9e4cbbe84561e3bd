"""One session's recap for a chat: cut to fit one message, or whole in several."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass

from technoir_tui.errors import TechnoirError
from technoir_tui.reports.formats.chat_markup import escaped, in_pieces, length
from technoir_tui.reports.recap.chapters import Chapter
from technoir_tui.reports.recap.recap import Recap
from technoir_tui.rules.model.vocabulary import MAX_CHAT
from technoir_tui.text import listed
from technoir_tui.wording.recap import Moment

_SHORTENED = "(Cut short to fit. Ask for the full recap.)"
_HEADING = "# Recap of "  # sets it apart from the play above it in a channel
# The order in which they give way. Within a kind, the longest go first.
_DISPENSABLE = ("aside", "said", "note", "record", "event", "clue")


@dataclass(frozen=True)
class Message:
    text: str
    left_out: int = 0  # lines


def as_chat(recap: Recap, session: int) -> Message:
    """The GM's own summary is never cut."""
    if not recap.chapters:
        return Message(escaped(f"{_title(recap, session)}\n\nNothing has happened yet."))
    chapter = recap.chapters[-1]
    opening = _opening(recap, session)
    moments = [moment for episode in chapter.episodes for moment in episode.moments]
    moments.sort(key=lambda each: (_DISPENSABLE.index(each.kind), -len(each.text)))
    endings = _endings(chapter)

    def without(count: int) -> str:
        scenes = _scenes(chapter, moments[:count])
        kept = endings[max(count - len(moments), 0) :]
        return escaped("\n\n".join([opening, *scenes, *kept, *([_SHORTENED] if count else [])]))

    most = len(moments) + len(endings)
    if _fits(without(0)):
        return Message(without(0))
    count = bisect_left(range(most + 1), True, lo=1, key=lambda each: _fits(without(each)))
    if count <= most:
        return Message(without(count), count)
    summary = escaped(chapter.summary)
    if bare := next(filter(_fits, (escaped(opening), summary)), ""):
        return Message(bare, most)
    raise TechnoirError(
        f"Your summary of session {session} takes {length(summary):,} characters, and a chat "
        f"message holds {MAX_CHAT:,}. Shorten it with `recap: TEXT`, or send all of it with "
        "--players --no-mechanics --format markdown."
    )


def as_messages(recap: Recap, session: int) -> list[str]:
    """With nothing left out. There are none if nothing has happened."""
    if not recap.chapters:
        return []
    chapter = recap.chapters[-1]
    blocks = [_opening(recap, session), *_scenes(chapter, []), *_endings(chapter)]
    first, *others = in_pieces("\n\n".join(blocks), MAX_CHAT - len(_HEADING))
    return [_HEADING + first, *others]


def _title(recap: Recap, session: int) -> str:
    return f"{recap.name}: session {session}"


def _opening(recap: Recap, session: int) -> str:
    return "\n\n".join(filter(None, [_title(recap, session), recap.chapters[-1].summary]))


def _fits(message: str) -> bool:
    """With its last line end."""
    return length(message) < MAX_CHAT


def _scenes(chapter: Chapter, dropped: list[Moment]) -> Iterator[str]:
    gone = set(map(id, dropped))
    for episode in chapter.episodes:
        lines = [_line(each) for each in episode.moments if id(each) not in gone]
        if lines:
            yield "\n".join([f"— {episode.title} —", *lines] if episode.title else lines)


def _line(moment: Moment) -> str:
    return moment.text if moment.kind == "said" else f"• {moment.text}"


def _endings(chapter: Chapter) -> list[str]:
    blocks = []
    if chapter.met:
        blocks.append(f"New faces: {listed(chapter.met)}.")
    if chapter.toll:
        blocks.append(_list("The cost:", chapter.toll))
    return blocks


def _list(heading: str, items: list[str]) -> str:
    return "\n".join([heading, *(f"• {each}" for each in items)])

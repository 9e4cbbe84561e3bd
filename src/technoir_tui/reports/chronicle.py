"""The log as a story: what was undone is marked, and corrections stand where the note stood."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from rich.text import Text

from technoir_tui.rules.events import Event
from technoir_tui.storage.campaign.log import Entry, Log, Record, quoted, told_in

NOTES = ("note", "say")
HEADINGS = ("session", "scene")


@dataclass(frozen=True)
class Passage:
    kind: str  # an event's, or "remark" for an annotation
    text: str
    time: datetime
    session: int
    seq: int = 0
    scene: str = ""
    public: str = ""
    about: tuple[str, ...] = ()
    ruling: bool = False
    undone: bool = False


def passages_of(entry: Entry, *, undone: bool = False) -> list[Passage]:
    # The line that starts a session also ends the one before.
    heading = next((n for n, each in enumerate(entry.events) if each.kind == "session"), 0)

    def passage(index: int, event: Event) -> Passage:
        return Passage(
            kind=event.kind,
            text=event.text,
            time=entry.time,
            session=entry.session - (index < heading),
            seq=entry.seq,
            scene=entry.scene,
            public=event.public,
            about=event.about,
            ruling=entry.ruling and index == 0,
            undone=undone,
        )

    return [passage(index, event) for index, event in enumerate(entry.events)]


def backward(
    log: Log,
    wanted: Callable[[Record], bool] | None = None,
    *,
    holding: str = "",
    undone: bool = True,
) -> Iterator[list[Passage]]:
    """Each entry's passages, the newest entry first; an empty list for one with nothing to show.

    An entry stands if the undo pointers lead to it, so one pass from the end tells what is
    undone, and meets each amendment before its target. `wanted` spares the parsing of the rest,
    and `holding`, a casefolded text to search for, spares even that look.
    """
    amendments: dict[int, list[Entry]] = {}
    standing, needle = None, quoted(holding)[1:-1]
    for path, raw in log.raw_backward():
        missed = needle not in told_in(raw).decode(errors="replace").casefold() if needle else False
        # Only an entry with a target bears on others.
        if missed and not amendments and b"\ntarget = " not in raw:
            yield []
            continue
        record = Record(path, raw)
        if standing is None or standing > record.seq:  # passed over, or damaged and cut out
            standing = record.undo
        stands = record.seq == standing or record.kind == "start"
        if stands:
            standing = None
        amends = record.amends
        if amends and stands:
            amendments.setdefault(record.entry.target, []).insert(0, record.entry)
        amended = amendments.pop(record.seq, [])
        skipped = not (stands or undone) or (
            not amended and (missed or (wanted and not wanted(record)))
        )
        if skipped or amends or record.kind in ("undo", "redo"):
            yield []
        else:
            yield _amended(passages_of(record.entry, undone=not stands), amended)


def _amended(passages: list[Passage], amendments: list[Entry]) -> list[Passage]:
    for change in amendments if passages else ():
        first = passages[0]
        if change.amends == "remove":
            return []
        if change.amends == "correct":
            public = change.text if first.public else ""
            passages[0] = replace(first, text=change.text, public=public)
        else:
            passages.append(
                replace(first, kind="remark", text=change.text, public="", ruling=False)
            )
    return passages


def newest_first(log: Log, wanted: Callable[[Record], bool] | None = None) -> Iterator[Passage]:
    return (passage for entry in backward(log, wanted) for passage in reversed(entry))


def of_session(passages: Iterator[Passage], session: int | None) -> list[Passage]:
    """In the order of play, from passages that come newest first."""
    found: list[Passage] = []
    for passage in passages:
        if found and session is not None and passage.session < session and not passage.undone:
            break
        if session in (None, passage.session):
            found.append(passage)
    return found[::-1]


_STYLES = {"session": "heading", "scene": "heading", "note": "", "say": "", "roll": "roll"}
_MARKS = {"session": "══ ", "scene": "── ", "note": ". ", "say": "» ", "remark": "  ↳ "}


def styled(passage: Passage) -> Text:
    """Notes in front, mechanics quieter. Marks repeat whatever a colour says."""
    text = Text()
    if passage.undone:
        text.append("undone: ", "quiet")
    if passage.ruling:
        text.append("! ruling: ", "warning")
    style = "undone" if passage.undone else _STYLES.get(passage.kind, "quiet")
    return text.append(_MARKS.get(passage.kind, "") + passage.text, style)


def stamp(passage: Passage) -> str:
    return f"{passage.time:%H:%M}"


def plain_line(passage: Passage, *, numbered: bool) -> str:
    """The players get no entry numbers, whose gaps would count the secrets."""
    margin = (f"{passage.seq:>4} " if numbered else "") + stamp(passage) + " "
    return margin + styled(passage).plain.replace("\n", "\n" + " " * len(margin))

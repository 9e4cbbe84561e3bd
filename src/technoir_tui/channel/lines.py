"""The players' log as the lines of a channel: what a listener needs, and how it looks."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from technoir_tui.reports.at_names import spelt_out
from technoir_tui.reports.formats.chat_markup import escaped, in_pieces, length
from technoir_tui.rules.conflict import contention
from technoir_tui.rules.model.events import LoggedFacts, Topic
from technoir_tui.rules.model.vocabulary import MAX_CHAT
from technoir_tui.seats.onlooker import Passage, View
from technoir_tui.storage.seats.channel import Place
from technoir_tui.text import listed

CALL_ROOM = 200  # of a message's characters, kept for saying who is up
ROOM = MAX_CHAT - CALL_ROOM
_MARK_ROOM = 10  # for what goes before a sentence
_MOST_CALLED = 4  # names

_OUTCOMES: frozenset[Topic] = frozenset(
    ("adjective-gained", "adjective-changed", "adjective-lost", "harmed", "dying", "died")
)
_CLUES: frozenset[Topic] = frozenset(
    ("lead", "told", "revealed", "link-revealed", "offstage-revealed", "merged")
)
# Beside these, the channel has headings, speech, rolls and beats. The rest is bookkeeping.
_NEWS: frozenset[Topic] = frozenset(
    (
        *("contention-ends", "fighter-joins", "fighter-leaves", "lethal-owed", "stabilised"),
        *("introduced", "favor", "aboard", "renamed", "travel", "scene-retitled", "session-ends"),
    )
)
_MARKS: dict[Topic, str] = {
    "session-begins": "# ",
    "scene-begins": "## ",
    "scene-resumes": "### ",
    "defence": "🛡️ ",
    "contention-begins": "⚔️ ",
    **dict.fromkeys(_CLUES, "🔎 "),
}


@dataclass(frozen=True)
class ChatLine:
    """What one entry has for the channel, or a piece of that if it is too long for a message."""

    place: Place
    text: str  # as markup
    from_a_seat: bool = False
    follows: bool = False  # it belongs in one message with the roll before it


def lines_of(view: View, told: dict[int, list[Passage]]) -> list[ChatLine]:
    lines: list[ChatLine] = []
    open_roll: int | None = None  # the index of a success that has had no outcome
    for number, passages in told.items():
        topics = {each.topic for each in passages}
        from_a_seat = any(each.signed for each in passages)
        rows = [row for each in _worth_telling(passages) for row in _rows(view, each)]
        for piece, text in enumerate(_packed(rows)):
            lines.append(ChatLine((number, piece), text, from_a_seat))
        if open_roll is not None and topics & {"defence", *_OUTCOMES} and "action" not in topics:
            _tie_to_roll(lines, open_roll)
        if topics & {"scene-begins", "scene-ends", "contention-ends", *_OUTCOMES}:
            open_roll = None
        if "action" in topics:
            open_roll = len(lines) - 1 if _is_left_open(passages) else None
    if open_roll is not None and view.waiting:
        _tie_to_roll(lines, open_roll)
    return lines


def _is_left_open(passages: list[Passage]) -> bool:
    """Whether the entry ends on a success that has no outcome yet."""
    last = next(each for each in reversed(passages) if each.topic in ("action", *_OUTCOMES))
    return last.topic == "action" and bool(last.facts and last.facts.success)


def _tie_to_roll(lines: list[ChatLine], roll: int) -> None:
    """Whatever was said in between goes with it too, so that the order holds."""
    lines[roll + 1 :] = [replace(each, follows=True) for each in lines[roll + 1 :]]


def _worth_telling(passages: list[Passage]) -> Iterator[Passage]:
    ends_a_scene = any(each.topic == "scene-ends" for each in passages)
    for passage in passages:
        is_swept_up = ends_a_scene and passage.topic == "adjective-lost"
        if _is_news(passage) and not is_swept_up:
            yield passage


def _is_news(passage: Passage) -> bool:
    topic, facts = passage.topic, passage.facts or LoggedFacts()
    if topic == "recap":
        return False  # it opens the session's recap
    if topic == "turn-passed":
        return facts.pc
    if topic == "object-gained":
        return bool(facts.whom)  # it changes hands
    if topic in ("pc-joins", "connected") or facts.polarity == "relationship":
        return passage.session > 0  # until then, it is the making of a sheet
    if passage.kind in ("session", "scene", "say", "roll", "beat"):
        return True
    return topic in _OUTCOMES or topic in _CLUES or topic in _NEWS


def _rows(view: View, passage: Passage) -> tuple[str, ...]:
    topic, facts = passage.topic, passage.facts or LoggedFacts()
    if passage.kind == "say" and facts.who and facts.words:
        speaker = f"{facts.who}, on {facts.what}" if facts.what else facts.who
        return _speech(speaker, spelt_out(view.campaign, facts.words))
    text = spelt_out(view.campaign, passage.text)
    if passage.kind == "say":
        return _marked("", text)
    if topic == "pc-joins":
        text = f"{facts.who} joins the crew."
    mark = _MARKS.get(topic, "🎲 " if passage.kind == "roll" else "• ")
    return _marked(mark, " ".join(text.split()))


@lru_cache(maxsize=2048)  # every line is worded again after each change
def _marked(mark: str, text: str) -> tuple[str, ...]:
    if not any(each.isprintable() and not each.isspace() for each in text):
        return ()  # Discord may strip such characters, and refuses an empty message
    first, *others = in_pieces(text, ROOM - _MARK_ROOM)
    return mark + first, *others


def _speech(who: str, words: str) -> tuple[str, ...]:
    """Each of a player's lines bears their name, so that none can pass for a roll or the GM's."""
    name = f"**{escaped(who)}:** "
    room = ROOM - 2 * len(name)
    return tuple(name + piece for line in words.split("\n") for piece in in_pieces(line, room))


def _packed(rows: list[str]) -> list[str]:
    pieces: list[str] = []
    for row in rows:
        if pieces and length(joined := f"{pieces[-1]}\n{row}") <= ROOM:
            pieces[-1] = joined
        else:
            pieces.append(row)
    return pieces


def call_of(view: View) -> str:
    """Whom the table waits for, to stand under the last message. Empty if it is nobody's turn."""
    campaign, waiting = view.campaign, view.waiting
    if waiting:
        return _call("Waiting for", list(waiting.deciding), "and") if waiting.deciding else ""
    if not (fight := campaign.contention):
        return ""
    up = [campaign.characters[each.id].name for each in contention.up_next(campaign, fight)]
    return _call(f"Round {fight.turns.round}. Up:", up, "or") if up else ""


def _call(opening: str, names: list[str], last: str) -> str:
    if len(names) > _MOST_CALLED:
        names = [*names[: _MOST_CALLED - 1], f"{len(names) - _MOST_CALLED + 1} others"]
    words = next(in_pieces(f"{opening} {listed(names, last)}", CALL_ROOM - _MARK_ROOM))
    return f"**▸ {words}**"

"""The next request that brings a channel nearer to the players' log.

It compares what each message was sent as with what its lines say now. So an undo, a mend, a
correction and a withdrawal are all alike to it, and it can start again after any request.
"""

import math
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256
from itertools import takewhile

from technoir_tui.channel.lines import ROOM, ChatLine
from technoir_tui.reports.formats.chat_markup import length
from technoir_tui.storage.seats.channel import Ledger, Place, Posted

PAUSE = 5.0  # seconds in which an undo publishes nothing
GATHER = 2.0  # a line waits for those that come within so many seconds of it
FULL = 1_400  # a message this long takes only the rest of its roll, and leaves room for mends


class Pause:
    """When each line may go out, and the call, which says who is up. Times are monotonic."""

    def __init__(self) -> None:
        self._lines: dict[Place, tuple[str, float]] = {}
        self._call = ("", -math.inf)

    def see(self, lines: list[ChatLine], call: str, now: float) -> None:
        """A seat's new line has no pause. Only the GM can change an old one."""
        before, self._lines = self._lines, {}
        for line in lines:
            text, due = before.get(line.place, ("", now))
            if text != line.text and (text or not line.from_a_seat):
                due = now + PAUSE
            self._lines[line.place] = line.text, due
        if call != self._call[0]:
            after_a_seat = lines and lines[-1].from_a_seat and lines[-1].place not in before
            self._call = call, now if after_a_seat else now + PAUSE

    def due(self, line: ChatLine) -> float:
        return self._lines[line.place][1]

    @property
    def call_due(self) -> float:
        return self._call[1]

    def next_due(self, now: float) -> float:
        times = [self.call_due, *(due for _, due in self._lines.values())]
        return min((each for each in times if each > now), default=math.inf)


@dataclass(frozen=True)
class Step:
    """A message as it is to be. With no lines, it is to be deleted."""

    old: Posted | None  # None for a new one
    lines: list[ChatLine]
    end: Place
    call: str = ""

    @property
    def content(self) -> str:
        return "\n".join(filter(None, [_body(self.lines), self.call]))

    @property
    def digest(self) -> str:
        return sha256(_body(self.lines).encode()).hexdigest()[:16]

    def record(self, message: str) -> Posted:
        return Posted(id=message, end=self.end, digest=self.digest, call=self.call)


def _body(lines: list[ChatLine]) -> str:
    return "\n".join(each.text for each in lines)


class Planner:
    def __init__(
        self, ledger: Ledger, lines: list[ChatLine], call: str, pause: Pause, now: float
    ) -> None:
        """With an infinite `now`, everything is due."""
        self._call, self._pause, self.now = call, pause, now
        rest = [each for each in lines if _is_followed(each, ledger)]
        self._held: list[tuple[Posted, list[ChatLine]]] = []
        for message in ledger.messages:
            count = bisect_right(rest, message.end, key=lambda each: each.place)
            self._held.append((message, rest[:count]))
            del rest[:count]
        self.unposted = rest

    def next_step(self) -> Step | None:
        """Deletions come first, since they may take back a slip; then edits; then a new post."""
        for message, lines in self._held:
            if not lines:
                return Step(message, [], message.end)
        for message, lines in self._held:
            step = self._revision(message, lines)
            if step and step.record(message.id) != message:
                return step
        return self._new_message()

    def _is_due(self, line: ChatLine) -> bool:
        return self._pause.due(line) <= self.now

    def _revision(self, message: Posted, lines: list[ChatLine]) -> Step | None:
        if not all(map(self._is_due, lines)):
            return None
        if length(_body(lines)) > ROOM:
            fitting = _fitting([], lines)
            return Step(message, fitting, fitting[-1].place)  # the rest fall to the next message
        if message is not self._held[-1][0]:
            return Step(message, lines, message.end)
        rest_of_roll = takewhile(lambda each: each.follows and self._is_due(each), self.unposted)
        longer = _fitting(lines, rest_of_roll)
        call = self._call_after(len(longer) - len(lines))
        step = Step(message, longer, max(message.end, longer[-1].place), call or "")
        if call is None and step.digest == message.digest:
            return None  # it keeps its call, in case what waits is undone
        return step

    def _new_message(self) -> Step | None:
        due = list(takewhile(self._is_due, self.unposted))
        if not due:
            return None
        if len(due) < len(self.unposted):
            gap = self._pause.due(self.unposted[len(due)]) - self._pause.due(due[0])
            if gap <= GATHER:
                return None
        lines = _fitting([], due, full=FULL)
        return Step(None, lines, lines[-1].place, self._call_after(len(lines)) or "")

    def _call_after(self, going: int) -> str | None:
        """Who is up, once this many more lines go out. None if any line or the call must wait."""
        is_due = going == len(self.unposted) and self._pause.call_due <= self.now
        return self._call if is_due else None


def _is_followed(line: ChatLine, ledger: Ledger) -> bool:
    is_left_out = any(start < line.place <= end for start, end in ledger.left_out)
    return line.place > ledger.start and not is_left_out


def _fitting(lines: list[ChatLine], more: Iterable[ChatLine], full: int = ROOM) -> list[ChatLine]:
    """These lines, and as many more as one message has room for."""
    lines = list(lines)
    for line in more:
        if lines and length(_body([*lines, line])) > (ROOM if line.follows else full):
            break
        lines.append(line)
    return lines

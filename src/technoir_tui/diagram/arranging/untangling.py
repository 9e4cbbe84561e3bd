"""The gentle tidy: undo what crossings it can by moving a few boxes, and leave the rest still."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from technoir_tui.diagram.arranging.editing import update
from technoir_tui.diagram.arranging.estimate import crossed, length, segment
from technoir_tui.diagram.arranging.layout_draft import LayoutDraft
from technoir_tui.diagram.arranging.router import CROSSING, crossings, price
from technoir_tui.diagram.geometry import HOME_REACH, Slot, bounds, in_reach
from technoir_tui.diagram.graph import Graph, MapLine
from technoir_tui.diagram.layout import Layout

MOST_MOVED = 3
# One crossing fewer is not worth the GM's bearings.
_WORTH_OFFERING = 2
# For each move, so many of the most tangled boxes are looked at, and so many guesses are routed.
_SUSPECTS, _TRIALS, _TRIALS_PER_BOX = 12, 8, 2
_REPAIRS = 10
# In a guess, a crossing and a new row or column each count as so many slots of length.
_CROSSING_GUESS, _GROWTH_GUESS = 3.0, 1.0
# A link in stubs, or only listed, is as hard to follow as so many crossings.
_BROKEN = 4

_Move = dict[str, Slot]  # of one box, or of two that change places


class Untangling(NamedTuple):
    layout: Layout
    moved: list[str]
    before: int  # crossings
    after: int
    mended: int  # links that were stubs or listed, and now are whole

    @property
    def gain(self) -> int:
        return self.before - self.after + _BROKEN * self.mended


def untangle(
    layout: Layout, graph: Graph, progress: Callable[[float], None] | None = None
) -> Untangling:
    """With nothing to gain, the layout stays as it is. `progress` may raise to cancel."""
    layout = update(layout, graph)
    start = _copy(graph, layout)
    draft = _repaired(_copy(graph, layout))
    moved: set[str] = set()
    for turn in range(MOST_MOVED):
        trials = []
        for number, move in enumerate(_promising(draft, layout.pins, moved)):
            trials.append((_after(draft, move), move))
            if progress:
                progress((turn + (number + 1) / _TRIALS) / MOST_MOVED)
        if not trials:
            break
        best, move = min(trials, key=lambda trial: _score(trial[0]))
        if _tangle(_repaired(best)) >= _tangle(draft):
            break
        draft = best
        moved.update(move)
    if _tangle(draft) >= _tangle(start):
        draft = start
    return Untangling(
        draft.layout(layout.pins),
        [box.id for box in graph.boxes if draft.places.get(box.id) != layout.places.get(box.id)],
        _crossings(start),
        _crossings(draft),
        _broken(start) - _broken(draft),
    )


def worth_untangling(
    layout: Layout, graph: Graph, progress: Callable[[float], None] | None = None
) -> Untangling | None:
    """What `untangle` would do, if that is enough to offer it unasked."""
    if _tangle(_copy(graph, update(layout, graph))) < _WORTH_OFFERING:
        return None
    result = untangle(layout, graph, progress)
    return result if result.gain >= _WORTH_OFFERING else None


def _copy(graph: Graph, layout: Layout) -> LayoutDraft:
    return LayoutDraft.keeping(graph, layout.places, layout.routes)


def _crossings(draft: LayoutDraft) -> int:
    return sum(len(crossings(draft.board, line.id)) for line in draft.graph.lines) // 2


def _broken(draft: LayoutDraft) -> int:
    return sum(map(draft.broken, draft.graph.lines))


def _tangle(draft: LayoutDraft) -> int:
    return _crossings(draft) + _BROKEN * _broken(draft)


def _score(draft: LayoutDraft) -> int:
    """The price of all the lines, with crossings weighing more than they do in one route."""
    lines = sum(price(draft.board, line.id) for line in draft.graph.lines)
    return lines + CROSSING * _tangle(draft)


def _trouble(draft: LayoutDraft, line: MapLine) -> int:
    return _BROKEN if draft.broken(line) else len(crossings(draft.board, line.id))


def _worst_lines(draft: LayoutDraft) -> list[MapLine]:
    troubled = [line for line in draft.graph.lines if _trouble(draft, line)]
    return sorted(troubled, key=lambda line: -_trouble(draft, line))[:_REPAIRS]


def _repaired(draft: LayoutDraft) -> LayoutDraft:
    """Lines were laid one by one, and some have better ways now."""
    for line in _worst_lines(draft):
        draft.improve(line)
    return draft


def _after(draft: LayoutDraft, move: _Move) -> LayoutDraft:
    """A new draft with this move made, and the lines that it upsets routed again."""
    trial = LayoutDraft.keeping(draft.graph, draft.places | move, draft.routes())
    trial.connect(trial.waiting())
    return trial


def _promising(draft: LayoutDraft, pins: frozenset[str], moved: set[str]) -> list[_Move]:
    """The moves most likely to help, judging each line as if it were straight."""
    blame: Counter[str] = Counter()
    for line in draft.graph.lines:
        if trouble := _trouble(draft, line):
            blame.update({line.start: trouble, line.end: trouble})
    guesses = []
    for box_id, _ in blame.most_common(_SUSPECTS):
        moves = [
            move
            for move in _moves(draft, box_id)
            if pins.isdisjoint(move) and len(moved.union(move)) <= MOST_MOVED
        ]
        judged = [(_guess(draft, move), move) for move in moves]
        guesses += sorted(judged, key=lambda pair: pair[0])[:_TRIALS_PER_BOX]
    return [move for _, move in sorted(guesses, key=lambda pair: pair[0])[:_TRIALS]]


def _moves(draft: LayoutDraft, box_id: str) -> Iterator[_Move]:
    """To each slot near one of its neighbours, changing places with any box that is there."""
    owners = {slot: other for other, slot in draft.places.items()}
    left, _, right, _ = bounds(owners)
    near = {
        (x + dx, y + dy)
        for line in draft.graph.lines
        if box_id in (line.start, line.end)
        for x, y in [draft.places[line.other(box_id)]]
        for dx in range(-2, 3)
        for dy in range(abs(dx) - 2, 3 - abs(dx))
    }
    for slot in sorted(near - {draft.places[box_id]}):
        if not (in_reach(slot) and min(left, -HOME_REACH) <= slot[0] <= max(right, HOME_REACH)):
            continue
        if slot in owners:
            yield {box_id: slot, owners[slot]: draft.places[box_id]}
        else:
            yield {box_id: slot}


def _guess(draft: LayoutDraft, move: _Move) -> float:
    """How much worse the move would make the map; below zero for better."""
    places = draft.places | move
    upset, staying = [], []
    for line in draft.graph.lines:
        if line.start in move or line.end in move:
            upset.append(line)
        else:
            staying.append(segment(places[line.start], places[line.end]))
    change = 0.0
    for line in upset:
        start, end = places[line.start], places[line.end]
        change += length(start[0] - end[0], start[1] - end[1]) - draft.span(line)
        change += _CROSSING_GUESS * (crossed(segment(start, end), staying) - _trouble(draft, line))
    return change + _GROWTH_GUESS * (_girth(places) - _girth(draft.places))


def _girth(places: dict[str, Slot]) -> int:
    left, top, right, bottom = bounds(places.values())
    return right - left + bottom - top

"""The checker must fail on a bad picture, or the tests that lean on it prove nothing."""

from types import SimpleNamespace

import pytest

from benchmarks.readback import Misread, read
from technoir_tui.diagram import Graph, Rect

PAIR = """\
╭ threat ────────╮       ╭ event ─────────╮
│ A              {}│ B              │
╰────────────────╯{}╰────────────────╯"""


def reading(middle: str, below: str = " " * 7):
    boxes = {"a": Rect(0, 0, 18, 3), "b": Rect(25, 0, 18, 3)}
    return read(SimpleNamespace(text=lambda: PAIR.format(middle, below), boxes=boxes), Graph())


def test_it_reads_number_and_direction():
    assert reading("├─ 12 ─►").links == {12: {("a", False), ("b", True)}}
    assert reading("│◄─ 7 ─►").links == {7: {("a", True), ("b", True)}}


@pytest.mark.parametrize(
    ("middle", "complaint"),
    [
        ("├──────►", "has the numbers"),
        ("├─ 1 2 ►", "has the numbers"),
        ("├──12──►", "no blank"),
        ("├ 1 ─ ─►", "breaks off"),
        ("├─ 1 ┬─►", "runs into"),
        ("├─ 1 ┼─►", "is on 1 lines"),
        ("├─ 1 ─○ ", "has the ends"),
    ],
)
def test_it_rejects_an_unclear_line(middle, complaint):
    with pytest.raises(Misread, match=complaint):
        reading(middle)


def test_it_rejects_a_stray_mark():
    with pytest.raises(Misread, match="is on 0 lines"):
        reading("├─ 12 ─►", "   │   ")


TWO_LINES = """\
╭ threat ────────┬──────────────►╭ event ─────────╮
│ A              │{}│ B              │
│                │{}│                │
╰────────────────┴───── 2 ──────►╰────────────────╯"""


def reading_of_two(upper: str, lower: str):
    text = TWO_LINES.format(upper.center(15), lower.center(15))
    boxes = {"a": Rect(0, 0, 18, 4), "b": Rect(33, 0, 18, 4)}
    return read(SimpleNamespace(text=lambda: text, boxes=boxes), Graph())


def test_it_reads_a_label_by_its_line():
    ends = frozenset({("a", False), ("b", True)})
    assert reading_of_two("is hunting", "").labels == {("ishunting", ends): 1}


def test_it_rejects_a_label_between_two_lines():
    with pytest.raises(Misread, match="could be another line's"):
        reading_of_two("is hunting", "again, now")


def test_it_rejects_a_name_in_a_border():
    broken = PAIR.format("├─ 12 ─►", " " * 7).replace("╰─────", "╰ Bao ")
    with pytest.raises(Misread, match="broken through"):
        read(SimpleNamespace(text=lambda: broken, boxes={}), Graph())

"""What a terminal sends, read as keys, pastes and clicks. None is lost, reordered or made up."""

import re
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_SEQUENCE = re.compile(
    r"\x1b(?:\[\[[A-E]|\[M.{3}|\[[1-8][$^]|\[[0-?]*[ -/]*[@-~]|O.|[\t\x08\x7fbf]|\x1b[\[O][CD])",
    re.DOTALL,
)
_UNFINISHED = re.compile(r"\x1b(?:\[\[|\[M.{0,2}|\[[0-?]*[ -/]*|O)?", re.DOTALL)
# The focus, the mouse, an answer to a query: never something that was typed.
_REPORT = re.compile(r"\x1b\[(?:[IO]|M.{3}|[0-?].*)", re.DOTALL)
_MOUSE = re.compile(r"\x1b\[<(\d{1,5});(\d{1,5});(\d{1,5})M")
_OLD_MOUSE = re.compile(r"\x1b\[M([ -~][!-~][!-~])")
_LONGEST_TYPING = 64  # characters in one read; more than that was not typed

Gesture = Literal["click", "wheel up", "wheel down"]
_GESTURES: dict[int, Gesture] = {0: "click", 64: "wheel up", 65: "wheel down"}


class Pasted(NamedTuple):
    text: str


class Pointed(NamedTuple):
    gesture: Gesture
    x: int
    y: int


Input = str | Pasted | Pointed


class Decoder:
    """On a slow link Escape arrives with the next key, so the pair is never read as Alt."""

    def __init__(self, sequences: Mapping[str, str]) -> None:
        self._sequences = sequences
        self._held = ""
        self._paste_broke_off = False

    @property
    def in_paste(self) -> bool:
        return self._held.startswith(_PASTE_START)

    @property
    def undecided(self) -> bool:
        """Whether only a pause can tell Escape from the start of another key."""
        return bool(self._held) and not self.in_paste

    def end_paste(self) -> Pasted:
        """Stop waiting for the end mark, which may never come."""
        pasted = Pasted(self._held.removeprefix(_PASTE_START))
        self._held, self._paste_broke_off = "", True
        return pasted

    def read(self, text: str, *, paused: bool = False) -> Iterator[Input]:
        text, at = self._held + self._resumed(text), 0
        while at < len(text):
            if text.startswith(_PASTE_START, at):
                if (end := text.find(_PASTE_END, at)) < 0:
                    break
                yield Pasted(text[at + len(_PASTE_START) : end])
                at = end + len(_PASTE_END)
            elif not paused and _UNFINISHED.fullmatch(text, at):
                break
            else:
                piece = self._piece(text, at)
                if meant := self._meaning(piece):
                    yield meant
                at += len(piece)
        self._held = text[at:]

    def _resumed(self, text: str) -> str:
        """After a stall, the rest of a paste is still a paste: its line breaks are not Enter."""
        if not (self._paste_broke_off and text):
            return text
        self._paste_broke_off = False
        goes_on = _PASTE_END in text or len(text) > _LONGEST_TYPING
        return _PASTE_START + text if goes_on and _PASTE_START not in text else text

    def _piece(self, text: str, at: int) -> str:
        found = _SEQUENCE.match(text, at)
        if found and (found[0] in self._sequences or _REPORT.fullmatch(found[0])):
            return found[0]
        return text[at]

    def _meaning(self, piece: str) -> Input | None:
        if piece in self._sequences:
            return self._sequences[piece]
        return piece if len(piece) == 1 else _pointed(piece)


def _pointed(report: str) -> Pointed | None:
    if found := _MOUSE.fullmatch(report):
        button, column, row = map(int, found.groups())
    elif found := _OLD_MOUSE.fullmatch(report):
        button, column, row = (ord(each) - ord(" ") for each in found[1])
    else:
        return None
    return Pointed(_GESTURES[button], column - 1, row - 1) if button in _GESTURES else None

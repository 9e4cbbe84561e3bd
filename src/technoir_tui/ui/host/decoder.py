"""What a terminal sends, read as keys and pastes. None is lost, reordered or made up."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_SEQUENCE = re.compile(r"\x1b(?:\[\[[A-E]|\[M.{3}|\[[0-?]*[ -/]*[@-~]|O.|\t)", re.DOTALL)
_UNFINISHED = re.compile(r"\x1b(?:\[\[|\[M.{0,2}|\[[0-?]*[ -/]*|O)?", re.DOTALL)
# The focus, the mouse, an answer to a query: never something that was typed.
_REPORT = re.compile(r"\x1b\[(?:[IO]|M.{3}|[0-?].*)", re.DOTALL)


@dataclass(frozen=True)
class Pasted:
    text: str


class Decoder:
    """On a slow link Escape arrives with the next key, so the pair is never read as Alt."""

    def __init__(self, sequences: Mapping[str, tuple[str, ...]]) -> None:
        self._sequences = sequences
        self._held = ""

    @property
    def undecided(self) -> bool:
        """Whether only a pause can tell Escape from the start of another key."""
        return bool(self._held) and not self._held.startswith(_PASTE_START)

    def read(self, text: str, *, paused: bool = False) -> Iterator[str | Pasted]:
        text, at = self._held + text, 0
        while at < len(text):
            if text.startswith(_PASTE_START, at):
                if (end := text.find(_PASTE_END, at)) < 0:
                    break
                yield Pasted(text[at + len(_PASTE_START) : end])
                at = end + len(_PASTE_END)
            elif not paused and _UNFINISHED.fullmatch(text, at):
                break
            else:
                found = _SEQUENCE.match(text, at)
                if found and (found[0] in self._sequences or _REPORT.fullmatch(found[0])):
                    piece = found[0]
                    yield from self._sequences.get(piece, ())
                else:
                    piece = text[at]
                    yield from self._sequences.get(piece, (piece,))
                at += len(piece)
        self._held = text[at:]

"""A city as an importer gathers it, with a list of what found no place."""

from dataclasses import dataclass

from technoir_tui.rules.city import SLOTS, City
from technoir_tui.rules.vocabulary import KINDS, MAX_NAME, NodeKind
from technoir_tui.storage.faults import shown
from technoir_tui.text import clean_name, fold

KIND_WORDS: dict[str, NodeKind] = {word: kind for kind in KINDS for word in (kind, f"{kind}s")}


@dataclass(frozen=True)
class Imported:
    city: City
    # Also what was placed on a guess. Each line is whole: where, what and why.
    unplaced: list[str]


class Draft:
    """Places in the file are numbered in `unit`s, such as lines; 0 is the file as a whole."""

    def __init__(self, unit: str, name: str) -> None:
        self.name = clean_name(name)[:MAX_NAME] or "Unnamed City"
        self.paragraphs: dict[str, str] = {}
        self.taken: dict[str, int] = {}
        self._unit = unit
        self._nodes: dict[NodeKind, list[dict[str, str]]] = {kind: [] for kind in KINDS}
        self._notes: list[tuple[int, str]] = []

    def note(self, number: int, text: str) -> None:
        self._notes.append((number, f"{self._unit} {number}: {text}" if number else text))

    def leave_out(self, number: int, what: object, why: str) -> None:
        self.note(number, f"left out {shown(what)}: {why}.")

    def set_title(self, number: int, title: str) -> None:
        if 0 < len(name := clean_name(title)) <= MAX_NAME:
            self.name = name
        else:
            self.leave_out(number, title, f"a title has 1 to {MAX_NAME} characters")

    def add(self, number: int, kind: NodeKind, name: str, description: str) -> None:
        name = clean_name(name)
        if not name:
            self.leave_out(number, description, "it has no name")
        elif len(name) > MAX_NAME:
            self.leave_out(number, name, f"a name has {MAX_NAME} characters at most")
        elif fold(name) in self.taken:
            self.leave_out(number, name, f"{self._unit} {self.taken[fold(name)]} has that name")
        elif len(self._nodes[kind]) == SLOTS:
            self.leave_out(number, name, f"there are {SLOTS} {kind}s already")
        else:
            self.taken[fold(name)] = number
            self._nodes[kind].append({"name": name, "description": description})

    def finish(self) -> Imported:
        nodes = {f"{kind}s": nodes for kind, nodes in self._nodes.items()}
        city = City.model_validate({"name": self.name, **self.paragraphs, **nodes})
        return Imported(city, [text for _, text in sorted(self._notes, key=lambda note: note[0])])

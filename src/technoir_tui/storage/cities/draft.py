"""A city as an importer gathers it, with a list of what found no place."""

import re
from dataclasses import dataclass

from technoir_tui.rules.model.city import SLOTS, City, CityNode, Connection, new_node
from technoir_tui.rules.model.vocabulary import KINDS, MAX_NAME, NodeKind
from technoir_tui.storage.faults import nearest, shown
from technoir_tui.text import clean_name, name_key, name_words

KIND_WORDS: dict[str, NodeKind] = {word: kind for kind in KINDS for word in (kind, f"{kind}s")}

_KIND_IN_FRONT = re.compile(rf"^(?:{'|'.join(KINDS)})\s*(?::|[-–—] )\s*", re.IGNORECASE)
_REMARK_BEHIND = re.compile(r"\s*(?:\([^()]*\)|\.|: .*| [-–—] .*)$")
_MOST_COMMAS = 3  # in one name


@dataclass(frozen=True)
class Imported:
    city: City
    # Also what was placed on a guess. Each line is whole: where, what and why.
    unplaced: list[str]


def _key(kind: NodeKind, name: str) -> tuple[NodeKind, str]:
    """A master table may leave out the article."""
    return kind, name_key(name.lower().removeprefix("the "))


class CityDraft:
    """Places in the file are numbered in `unit`s, such as lines; 0 is the file as a whole."""

    def __init__(self, unit: str, name: str) -> None:
        self.name = clean_name(name)[:MAX_NAME] or "Unnamed City"
        self.paragraphs: dict[str, str] = {}
        self.taken: dict[str, int] = {}
        self._unit = unit
        self._placed: dict[tuple[NodeKind, str], CityNode] = {}  # and not yet described
        self._city = City(name=self.name)
        self._notes: list[tuple[int, str]] = []

    def note(self, number: int, text: str) -> None:
        self._notes.append((number, f"{self._unit} {number}: {text}" if number else text))

    def leave_out(self, number: int, what: object, why: str, last: int = 0) -> None:
        extent = f" (it runs to {self._unit} {last})" if last > number else ""
        self.note(number, f"left out {shown(what)}: {why}{extent}.")

    def guess(self, number: int, what: str, taken_as: str) -> None:
        self.note(number, f"took {shown(what)} as {taken_as}.")

    def set_title(self, number: int, title: str) -> None:
        if 0 < len(name := clean_name(title)) <= MAX_NAME:
            self.name = name
        else:
            self.leave_out(number, title, f"a title has 1 to {MAX_NAME} characters")

    def add(self, number: int, kind: NodeKind, name: str, description: str) -> CityNode | None:
        name, nodes = clean_name(name), self._city.of_kind(kind)
        if placed := self._placed.pop(_key(kind, name), None):
            placed.description = description or placed.description
            return placed
        if not name:
            self.leave_out(number, description, "it has no name")
        elif len(name) > MAX_NAME:
            self.leave_out(number, name, f"a name has {MAX_NAME} characters at most")
        elif name_key(name) in self.taken:
            self.leave_out(number, name, f"{self._unit} {self.taken[name_key(name)]} has that name")
        elif len(nodes) == SLOTS:
            self.leave_out(number, name, f"there are {SLOTS} {kind}s already")
        else:
            self.taken[name_key(name)] = number
            node = new_node(kind, name, description)
            node.slot = min(set(range(1, SLOTS + 1)) - {each.slot for each in nodes})
            nodes.append(node)
            return node
        return None

    def place(self, number: int, kind: NodeKind, slot: int, name: str, description: str) -> None:
        """A node of a master table, which the text may describe further on."""
        if _key(kind, name) in self._placed:
            self.leave_out(number, name, "the master table has that name twice")
        elif node := self.add(number, kind, name, description):
            self._placed[_key(kind, name)] = node
            if slot <= SLOTS and not self._city.at(kind, slot):
                node.slot = slot

    def finish(self) -> Imported:
        nodes = self._city.model_dump(exclude_defaults=True)
        city = City.model_validate(nodes | {"name": self.name, **self.paragraphs})
        return Imported(city, [text for _, text in sorted(self._notes, key=lambda note: note[0])])

    def add_leads(self, number: int, owner: Connection, label: str, face: int, text: str) -> None:
        """Once every node has been added. With a `face` of 0, the rows follow those before."""
        column = owner.leads.connected if label == "connected" else owner.leads.unconnected
        if label == "leads" and not column:
            self.note(number, f"took these leads as the unconnected column of {shown(owner.name)}.")
        # Markdown lets every item of a list be numbered 1.
        column += [""] * (face - 1 - len(column))
        for row in [text] if face else self._rows(text):
            if len(column) == SLOTS:
                self.leave_out(number, row, f"a column of leads has {SLOTS} rows")
            else:
                column.append(self._node_meant(number, row))

    def _rows(self, text: str) -> list[str]:
        """Commas part the names, but for one that is part of a name."""
        parts = [part.strip() for part in re.split(r"[,;|·•]| / ", text, maxsplit=10 * SLOTS)]
        rows = []
        while parts:
            sizes = range(min(len(parts), _MOST_COMMAS + 1), 1, -1)
            whole = (n for n in sizes if all(parts[:n]) and self._city.named(", ".join(parts[:n])))
            size = next(whole, 1)
            rows.append(", ".join(parts[:size]))
            del parts[:size]
        return rows

    def _node_meant(self, number: int, text: str) -> str:
        if not text.strip("-–—. "):
            return ""
        bare = _REMARK_BEHIND.sub("", _KIND_IN_FRONT.sub("", text)).removeprefix("and ")
        if node := self._city.lead_to(text) or self._city.lead_to(bare):
            return node.name
        names = [node.name for _, node in self._city.nodes()]
        words = set(name_words(bare)) - {"the"}
        fits = [name for name in names if words <= set(name_words(name))]
        fits = fits or list(filter(None, [nearest(bare, names)]))
        if len(fits) == 1:
            self.note(number, f"took the lead {shown(text)} as {shown(fits[0])}.")
            return fits[0]
        why = "it fits several nodes" if fits else "no node has that name"
        self.leave_out(number, text, f"{why}, so its row of the lead table is empty")
        return ""

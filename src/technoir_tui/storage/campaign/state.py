"""The contents of `campaign.toml`: reading, checking and writing them."""

import json
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from technoir_tui.errors import StorageError
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.vocabulary import MAX_CHARACTERS
from technoir_tui.storage.faults import validate
from technoir_tui.storage.files import parse_toml, read_text
from technoir_tui.storage.log.patches import digest
from technoir_tui.storage.log.targets import Recent
from technoir_tui.storage.log.version import FORMAT, refuse_newer

Document = dict[str, Any]
_UNSOUND = "That would leave the campaign unsound"


@dataclass(frozen=True)
class State:
    """A campaign with the drawings of its maps. Nothing changes it; a command works on a copy."""

    document: Document
    campaign: Campaign

    @classmethod
    def read(cls, document: Document, source: str) -> "State":
        if not _is_texts(document.get("drawing", {}), depth=3):
            raise StorageError(
                f"{source}, drawing: it holds something that is no place or route. "
                "Remove that, or the whole drawing to have it made afresh."
            )
        return cls(document, validate(Campaign, _game(document), source))

    @classmethod
    def of(cls, campaign: Campaign, drawing: Document) -> "State":
        """Goes through the same checks as a file, so that whatever is saved will load."""
        checked = validate(Campaign, _dump(campaign), _UNSOUND)
        return cls(_dump(checked), checked).with_drawing(drawing)

    def followed_by(self, campaign: Campaign, drawing: Document) -> "State":
        """Like `of`, but the sheets and maps that are as they were are shared, and not checked."""
        parts, old = _dump(campaign), _game(self.document)
        if parts == old and drawing == self.drawing:
            return self
        maps = _unchanged(old, parts) & {"map", "old_maps"}
        sheets = _unchanged(old.get("characters", {}), parts.get("characters", {}))
        parts |= {key: getattr(self.campaign, key) for key in maps}
        for key in sheets:
            parts["characters"][key] = self.campaign.characters[key]
        checked = validate(Campaign, parts, _UNSOUND)
        document = _dump_beside(checked, old, maps, sheets)
        # In the order of a whole dump, so that the file's parts keep their places.
        document = {key: document[key] for key in parts if key in document} | document
        return State(document, checked).with_drawing(drawing)

    def with_drawing(self, drawing: Document) -> "State":
        kept = {key: layout for key, layout in drawing.items() if layout and any(layout.values())}
        document = _game(self.document)
        if kept:
            document["drawing"] = kept
        return State(document, self.campaign)

    def working_copy(self) -> Campaign:
        return Campaign.model_validate(_game(self.document))

    @property
    def drawing(self) -> Document:
        drawing: Document = self.document.get("drawing", {})
        return drawing

    @cached_property
    def hash(self) -> str:
        return digest(self.document)


def _dump(campaign: Campaign, without: dict[str, Any] | None = None) -> Document:
    document = campaign.model_dump(
        mode="json", exclude=without, exclude_defaults=True, warnings=False
    )
    return document | {"settings": campaign.settings.model_dump(warnings=False)}


def _dump_beside(campaign: Campaign, old: Document, maps: set[str], sheets: set[str]) -> Document:
    """These maps and sheets are taken from the old document."""
    document = _dump(campaign, dict.fromkeys(maps, True) | {"characters": sheets})
    if sheets:
        every = old["characters"] | document["characters"]
        document["characters"] = {key: every[key] for key in campaign.characters}
    return document | {key: old[key] for key in maps}


def _unchanged(old: Document, new: Document) -> set[str]:
    return {key for key, value in old.items() if new.get(key) == value}


def _is_texts(value: object, depth: int) -> bool:
    if not depth:
        return isinstance(value, str)
    return isinstance(value, dict) and all(_is_texts(each, depth - 1) for each in value.values())


def _game(document: Document) -> Document:
    return {key: value for key, value in document.items() if key != "drawing"}


@dataclass(frozen=True)
class Reading:
    """A state file as it was read."""

    text: str
    version: int
    seq: int  # of the entry that last wrote it
    document: Document
    taken_back: Recent

    @classmethod
    def of(cls, path: Path) -> "Reading":
        text = read_text(path)
        document = parse_toml(text, str(path))
        version, seq = document.pop("format", None), document.pop("seq", 0)
        refuse_newer(version, str(path))
        if type(version) is not int or version < 1:
            raise StorageError(f"{path}: its first line must be format = {FORMAT}, with no quotes.")
        seq = seq if isinstance(seq, int) else 0
        # Earlier formats did not note it.
        noted = document.pop("taken_back", 0 if version > 2 else seq)
        return cls(text, version, seq, document, Recent.read(noted, seq))

    @property
    def has_comments(self) -> bool:
        """A # may also be part of a name, and then the file is just as we would write it."""
        if "#" not in self.text:
            return False
        taken_back = self.taken_back if self.version > 2 else None
        return self.text.encode() != encode(self.document, self.seq, self.version, taken_back)


def encode(
    document: Document, seq: int, version: int = FORMAT, taken_back: Recent | None = None
) -> bytes:
    """Part by part, since a line changes few of them, and writing TOML is slow."""
    parts: list[str] = []
    heading: Document = {"format": version, "seq": seq}
    if taken_back and taken_back != Recent():
        heading["taken_back"] = str(taken_back)
    for key, value in (heading | document).items():
        if key == "characters" and value:
            parts += (_sheet(json.dumps({key: {who: sheet}})) for who, sheet in value.items())
        else:
            parts.append(_part(json.dumps({key: value})))
    keys = "".join(each for each in parts if not each.startswith("["))
    tables = (each for each in parts if each.startswith("["))
    return "\n".join([keys, *tables]).encode()


def _as_toml(text: str) -> str:
    import tomli_w

    return tomli_w.dumps(json.loads(text))


_sheet = lru_cache(maxsize=2 * MAX_CHARACTERS)(_as_toml)
_part = lru_cache(maxsize=2 * len(Campaign.model_fields))(_as_toml)

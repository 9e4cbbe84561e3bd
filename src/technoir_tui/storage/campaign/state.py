"""The contents of `campaign.toml`: reading them, and telling two versions apart."""

import hashlib
import json
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from technoir_tui.errors import StorageError
from technoir_tui.rules.campaign import Campaign
from technoir_tui.rules.vocabulary import MAX_CHARACTERS
from technoir_tui.storage.campaign.log import Patch
from technoir_tui.storage.faults import validate

FORMAT = 1
MISFIT = "The log has been changed there, and no longer fits campaign.toml."

Document = dict[str, Any]


class NewerFormatError(StorageError):
    """The file is a later release's, and must be left as it is."""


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
        checked = validate(Campaign, _dump(campaign), "That would leave the campaign unsound")
        return cls(_dump(checked), checked).with_drawing(drawing)

    def holds(self, campaign: Campaign, drawing: Document) -> bool:
        return drawing == self.drawing and _dump(campaign) == _game(self.document)

    def with_drawing(self, drawing: Document) -> "State":
        kept = {key: layout for key, layout in drawing.items() if layout and any(layout.values())}
        return State(_game(self.document) | ({"drawing": kept} if kept else {}), self.campaign)

    def working_copy(self) -> Campaign:
        return Campaign.model_validate(_game(self.document))

    @property
    def drawing(self) -> Document:
        drawing: Document = self.document.get("drawing", {})
        return drawing

    @cached_property
    def hash(self) -> str:
        return digest(self.document)


def _dump(campaign: Campaign) -> Document:
    document = campaign.model_dump(mode="json", exclude_defaults=True, warnings=False)
    return document | {"settings": campaign.settings.model_dump(warnings=False)}


def _is_texts(value: object, depth: int) -> bool:
    if not depth:
        return isinstance(value, str)
    return isinstance(value, dict) and all(_is_texts(each, depth - 1) for each in value.values())


def _game(document: Document) -> Document:
    return {key: value for key, value in document.items() if key != "drawing"}


def unwrap(table: Document, source: str) -> tuple[Document, int]:
    """A file's table without its format, and the number of the entry that last changed it."""
    document = dict(table)
    version, seq = document.pop("format", None), document.pop("seq", 0)
    if isinstance(version, int) and version > FORMAT:
        raise NewerFormatError(
            f"{source} has format {version}, and this release reads {FORMAT}. Upgrade technoir-tui."
        )
    if type(version) is not int or version != FORMAT:
        raise StorageError(f"{source}: its first line must be format = {FORMAT}, with no quotes.")
    return document, seq if isinstance(seq, int) else 0


def encode(document: Document, seq: int) -> bytes:
    import tomli_w

    # The sheets are most of the file, and a line changes few of them.
    sheets = "\n".join(_sheet(json.dumps(each)) for each in document.get("characters", {}).items())
    rest: Document = {"format": FORMAT, "seq": seq, **document} | (
        {"characters": {}} if sheets else {}
    )
    text = tomli_w.dumps(rest)
    return (text.replace("\n[characters]\n", f"\n{sheets}") if sheets else text).encode()


@lru_cache(maxsize=2 * MAX_CHARACTERS)
def _sheet(item: str) -> str:
    import tomli_w

    return tomli_w.dumps({"characters": dict([json.loads(item)])})


def digest(document: Document) -> str:
    text = json.dumps(document, sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def difference(old: Document, new: Document, path: str = "") -> Patch:
    """A JSON Patch that goes by keys and replaces lists whole, so it never hits the wrong item.

    jsonpatch's own `make_patch` moves list items by index, and visits every unchanged value.
    """
    patch: Patch = []
    for key in old | new:
        place = f"{path}/{key.replace('~', '~0').replace('/', '~1')}"
        if key not in new:
            patch.append({"op": "remove", "path": place})
        elif key not in old or old[key] != new[key]:
            if isinstance(old.get(key), dict) and isinstance(new[key], dict):
                patch += difference(old[key], new[key], place)
            else:
                patch.append({"op": "add", "path": place, "value": new[key]})
    return patch


def patched(document: Document, patch: Patch, *, in_place: bool = False) -> Document:
    import jsonpatch

    try:
        result: Document = jsonpatch.apply_patch(document, patch, in_place=in_place)
    except (jsonpatch.JsonPatchException, jsonpatch.JsonPointerException, TypeError):
        raise StorageError(MISFIT) from None
    return result

"""Telling two versions of a campaign apart: by a hash, and by a JSON Patch between them."""

import hashlib
import json
from collections.abc import Sequence
from typing import Any

from technoir_tui.errors import StorageError

MISFIT = "The log has been changed there, and no longer fits campaign.toml."

# Our one addition to JSON Patch. Notes grow a line at a time, and are not written again for each.
_NEW_ENDING = "new-ending"
_LONG_TEXT = 100  # characters
_WRONG_SHAPE = (LookupError, TypeError, ValueError, AttributeError)

Patch = list[dict[str, Any]]


def digest(document: dict[str, Any]) -> str:
    text = json.dumps(document, sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def difference(old: object, new: object, path: str = "") -> Patch:
    """A patch whose size follows what changed, and not the size of what holds it.

    jsonpatch's own `make_patch` visits every unchanged value, which is too slow for each line.
    """
    if old == new:
        return []
    if isinstance(old, dict) and isinstance(new, dict):
        return _between_tables(old, new, path)
    if isinstance(old, str) and isinstance(new, str) and (kept := _shared(old, new)) > _LONG_TEXT:
        return [{"op": _NEW_ENDING, "path": path, "after": kept, "value": new[kept:]}]
    whole = [{"op": "replace", "path": path, "value": new}]
    if isinstance(old, list) and isinstance(new, list):
        return min(whole, _between_lists(old, new, path), key=lambda each: len(json.dumps(each)))
    return whole


def _between_tables(old: dict[str, Any], new: dict[str, Any], path: str) -> Patch:
    patch: Patch = []
    for key in old | new:
        place = f"{path}/{key.replace('~', '~0').replace('/', '~1')}"
        if key not in new:
            patch.append({"op": "remove", "path": place})
        elif key not in old:
            patch.append({"op": "add", "path": place, "value": new[key]})
        else:
            patch += difference(old[key], new[key], place)
    return patch


def _between_lists(old: list[Any], new: list[Any], path: str) -> Patch:
    """Items go by index. That is safe: a patch only meets the state that it was made for."""
    from difflib import SequenceMatcher

    # Matching is slow among many equal items, so it gets only the stretch that differs.
    start = _shared(old, new)
    end = _shared(old[start:][::-1], new[start:][::-1])
    old, new = old[start : len(old) - end], new[start : len(new) - end]
    matcher = SequenceMatcher(a=[repr(each) for each in old], b=[repr(each) for each in new])
    patch: Patch = []
    # From the last stretch to the first, so that no step shifts the indexes of the next.
    for _, old_from, old_to, new_from, new_to in reversed(matcher.get_opcodes()):
        patch += _exchange(old[old_from:old_to], new[new_from:new_to], path, start + old_from)
    return patch


def _shared(old: Sequence[Any], new: Sequence[Any]) -> int:
    """How many items the two start with in common."""
    pairs = enumerate(zip(old, new, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(old), len(new)))


def _exchange(old: list[Any], new: list[Any], path: str, start: int) -> Patch:
    """Turn a run of items, from this index on, into another."""
    patch: Patch = []
    paired = min(len(old), len(new))
    for index in range(paired):
        patch += difference(old[index], new[index], f"{path}/{start + index}")
    for _ in old[paired:]:
        patch.append({"op": "remove", "path": f"{path}/{start + paired}"})
    for index, item in enumerate(new[paired:], start + paired):
        patch.append({"op": "add", "path": f"{path}/{index}", "value": item})
    return patch


def patched(document: dict[str, Any], patch: Patch) -> dict[str, Any]:
    """A new document, which shares with the old one all that the patch leaves alone."""
    import jsonpatch

    if not patch:
        return document
    result = dict(document)
    try:
        for step in patch:
            pointer = jsonpatch.JsonPointer(step["path"])
            _copy_along(result, pointer.parts[:-1])
            if step["op"] == _NEW_ENDING:
                kept = pointer.resolve(result)[: step["after"]]
                step = {"op": "replace", "path": step["path"], "value": kept + step["value"]}
            jsonpatch.apply_patch(result, [step], in_place=True)
    except (jsonpatch.JsonPatchException, jsonpatch.JsonPointerException, *_WRONG_SHAPE):
        raise StorageError(MISFIT) from None
    return result


def _copy_along(holder: Any, names: list[str]) -> None:
    """Put a copy in place of each table and list on the way to a change."""
    for name in names:
        key = int(name) if isinstance(holder, list) else name
        holder[key] = holder[key].copy()
        holder = holder[key]

"""Making a hand edit again, on a campaign that has changed since: a three-way merge."""

from typing import Any

from technoir_tui.errors import ForbiddenError
from technoir_tui.storage.campaign.state import Document

_ABSENT: Any = object()


def grafted(was: Document, edited: Document, now: Document, *, forced: bool) -> Document:
    """`now`, with what turned `was` into `edited`. If `forced`, the edit wins where both differ."""
    apart = {"drawing": _ABSENT, "serial": _ABSENT}
    result: Document = _merged(was | apart, edited | apart, now | apart, [], forced)
    result["serial"] = max(now.get("serial", 0), edited.get("serial", 0))
    # A drawing is always brought in step with its map, so no clash in it is worth a refusal.
    drawn, redrawn, ours = (each.get("drawing", {}) for each in (was, edited, now))
    result["drawing"] = _merged(drawn, redrawn, ours, [], forced=True)
    return result


def _merged(was: Any, edited: Any, now: Any, place: list[str], forced: bool) -> Any:
    if edited in (was, now):
        return now
    if now == was:
        return edited
    sides = (was, edited, now)
    # A table or list that is empty is left out of the file, but a sheet that is gone is gone.
    if isinstance(edited, dict) and isinstance(now, dict):
        return _merged_tables({} if was is _ABSENT else was, edited, now, place, forced)
    if all(isinstance(each, list) or each is _ABSENT for each in sides):
        items = _merged_lists(*([] if each is _ABSENT else each for each in sides))
        if items is not None:
            return items
    if not forced:
        raise ForbiddenError(f"It sets {'.'.join(place)}, which the mending changes too.")
    return edited


def _merged_tables(
    was: Document, edited: Document, now: Document, place: list[str], forced: bool
) -> Document:
    merged = {}
    for key in now | edited:
        before, after, ours = (each.get(key, _ABSENT) for each in (was, edited, now))
        if (value := _merged(before, after, ours, [*place, key], forced)) is not _ABSENT:
            merged[key] = value
    return merged


def _merged_lists(was: list[Any], edited: list[Any], now: list[Any]) -> list[Any] | None:
    """Items go by their value. None if the edit only reordered, or changed one that is gone."""
    removed, added = _without(was, edited), _without(edited, was)
    if not (removed or added) or _without(removed, now):
        return None
    items = list(now)
    for old in removed:
        index = items.index(old)
        items[index : index + 1] = [added.pop(0)] if added else []
    return items + added


def _without(items: list[Any], others: list[Any]) -> list[Any]:
    left = list(items)
    for each in others:
        if each in left:
            left.remove(each)
    return left

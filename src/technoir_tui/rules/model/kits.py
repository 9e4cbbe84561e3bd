"""A stat block's objects in words, as in `Trauma kit (sutures, foam); Van (quiet, vehicle)`."""

import re

from technoir_tui.rules.model.city import Kit

_MARKS = ("vehicle", "implant")


def split_outside_brackets(text: str, separators: str) -> list[str]:
    items = re.findall(rf"(?:\([^()]*\)|\[[^\[\]]*\]|[^{separators}])+", text)
    return [item.strip() for item in items if item.strip()]


def split_kits(text: str) -> list[str]:
    """Semicolons part the objects or, where there are none, commas do."""
    items = split_outside_brackets(text, ";\n")
    return items if len(items) > 1 or ";" in text[-1:] else split_outside_brackets(text, ",;")


def kit_parts(text: str) -> tuple[str, list[str]]:
    """An object's name and its tags, which are in brackets or after a colon or a dash."""
    found = re.fullmatch(r"(.+?) ?[(\[]((?:[^()\[\]]|\([^()]*\))*)[)\]]", text)
    found = found or re.fullmatch(r"(.+?)(?::| [-–—] )(.*)", text)
    if not found:
        return text, []
    return found[1].strip(), split_outside_brackets(found[2], ",;")


def kit_of(name: str, words: list[str]) -> Kit:
    """Among the tags, `vehicle` and `implant` say what the object is."""
    marks = {word.lower() for word in words}
    tags = [word for word in words if word.lower() not in _MARKS]
    return Kit(name=name, tags=tags, vehicle="vehicle" in marks, implant="implant" in marks)


def kit_text(kit: Kit) -> str:
    words = [*kit.tags, *(mark for mark in _MARKS if getattr(kit, mark))]
    if words or re.search(r"[:,)\]]| [-–—] ", kit.name):
        return f"{kit.name} ({', '.join(words)})"
    return kit.name

"""A passage of the log as a line of text, for a screen or for the shell."""

from rich.text import Text

from technoir_tui.reports.chronicle import NOTES, Passage

_STYLES = {"session": "heading", "scene": "heading", "note": "", "say": "", "roll": "roll"}
_MARKS = {"session": "══ ", "scene": "── ", "note": ". ", "say": "» ", "remark": "  ↳ "}


def styled(passage: Passage) -> Text:
    """Notes in front, mechanics quieter. Marks repeat whatever a colour says."""
    text = Text()
    if passage.undone:
        text.append("undone: ", "quiet")
    if passage.ruling:
        text.append("! ruling: ", "warning")
    if passage.signed and passage.kind not in NOTES:
        text.append(f"[{passage.signed}] ", "quiet")
    style = "undone" if passage.undone else _STYLES.get(passage.kind, "quiet")
    return text.append(_MARKS.get(passage.kind, "") + passage.text, style)


def stamp(passage: Passage) -> str:
    return f"{passage.time:%H:%M}"


def plain_line(passage: Passage, *, numbered: bool) -> str:
    """The players get no entry numbers, whose gaps would count the secrets."""
    margin = f"{stamp(passage)} "
    if numbered:
        margin = f"{passage.seq:>4} {margin}"
    return margin + styled(passage).plain.replace("\n", "\n" + " " * len(margin))

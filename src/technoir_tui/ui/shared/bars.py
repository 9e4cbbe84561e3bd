"""What is on the screen whichever tab is up: the top line, the tabs and the last of the log."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rich.text import Text

from technoir_tui.reports import chronicle, sheets
from technoir_tui.reports.chronicle import Passage
from technoir_tui.reports.views import View
from technoir_tui.ui.toolkit.layout import Rows, cut, spread, wrap


def top_line(view: View, width: int) -> Text:
    campaign = view.campaign
    name, *rest = sheets.whereabouts(campaign)
    others = len(campaign.scenes) - 1
    left = Text.assemble(" ", (name, "strong"), *((f" · {each}", "") for each in rest))
    right = Text(f"  +{others} open" if others > 0 else "", "quiet")
    right = Text.assemble(right, ("  GM ", "quiet"), sheets.pips(campaign.gm), " ")
    if owed := sheets.owed(campaign):
        right.append(f" owed: {', '.join(owed)} ", "warning")
    return spread(left, right, width)


def tab_bar(titles: Sequence[str], current: int, width: int, *, focused: bool) -> Text:
    short = sum(len(title) + 4 for title in titles) > width
    row = Text()
    for index, title in enumerate(titles):
        label = f"{index + 1} {title[:4] if short and index != current else title}"
        if index == current:
            row.append(f"[{label}]", "accent" if focused else "strong")
        else:
            row.append(f" {label} ", "quiet")
    return row


def paragraph(passages: Sequence[Passage], width: int, height: int) -> Rows:
    """A row for each sentence, or where that takes too many, all run on."""
    margin = Text(f" {chronicle.stamp(passages[0])} ", "quiet")
    texts = [chronicle.styled(each) for each in passages]
    rows = wrap(Text("\n").join(texts), width - 1, margin)
    if len(rows) > height:
        for text in texts[:-1]:
            text.remove_suffix(".")
        rows = wrap(Text(" · ").join(texts), width - 1, margin)
    return cut(rows, height, width)


def log_tail(entries: Iterable[list[Passage]], width: int, height: int, most: int) -> Rows:
    """The last entries, newest first. The very last may take up to `most` rows."""
    rows: Rows = []
    for passages in entries:
        if len(rows) >= height:
            break
        if passages:
            if rows:
                rows = paragraph(passages, width, height - len(rows)) + rows
            else:
                rows = paragraph(_in_front(passages), width, most)
    return [Text() for _ in range(height - len(rows))] + rows


def _in_front(passages: list[Passage]) -> list[Passage]:
    """What has just happened is not dimmed."""
    return [
        replace(each, kind="roll") if each.kind in ("beat", "change", "plot") else each
        for each in passages
    ]

"""What is on the screen whichever tab is up: the top line, the tabs and the last of the log."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from rich.cells import cell_len
from rich.text import Text

from technoir_tui.reports.chronicle import Passage
from technoir_tui.reports.formats import log_text
from technoir_tui.reports.table import sheets
from technoir_tui.reports.views import View
from technoir_tui.rules.goods import economy
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.ui.toolkit.layout import Rows, cut, pad, spread, wrap
from technoir_tui.ui.toolkit.marks import clickable

LEAST_TITLE = 12  # columns of a scene's title, by which it can still be known


def top_line(view: View, width: int, company: Text | str = "", scene: str | None = None) -> Text:
    campaign = view.campaign
    right = Text()
    if (others := len(campaign.scenes) - 1) > 0:
        right.append(f"  +{others} open", "quiet")
    right = Text.assemble(right, company, ("  GM ", "quiet"), _gm_dice(view), " ")
    if owed := sheets.owed(campaign):
        right.append(f" owed: {', '.join(owed)} ", "warning")
    return spread(_whereabouts(campaign, scene, width - right.cell_len), right, width)


def _gm_dice(view: View) -> Text | str:
    """Which of them are charged is not for the players to know."""
    held = view.campaign.gm
    return economy.dice(held.total) if view.players else sheets.pips(held)


def _whereabouts(campaign: Campaign, title: str | None, room: int) -> Text:
    """The campaign's name, which never changes, goes before the scene's title is crowded out."""
    name, session, *scene = sheets.whereabouts(campaign)
    if title is not None:
        scene = [title] if title else []
    rest = " · ".join([session, *scene])
    whole = Text.assemble(" ", (name, "strong"), f" · {rest}")
    can_be_cut = max(sum(map(cell_len, scene)) - LEAST_TITLE, 0)
    return Text(f" {rest}") if scene and whole.cell_len - can_be_cut > room else whole


def tab_bar(
    titles: Mapping[str, str],
    current: str,
    width: int,
    go_to: Callable[[str], object],
    *,
    focused: bool,
) -> Text:
    """`titles` has each tab's by its name. Where they do not all fit, the others' are cut short."""
    crowded = sum(len(title) + 4 for title in titles.values()) > width
    row = Text()
    for number, (name, title) in enumerate(titles.items(), 1):
        if name == current:
            label = Text(f"[{number} {title}]", "focus" if focused else "strong")
        else:
            label = Text(f" {number} {title[:4] if crowded else title} ", "quiet")
        row.append(clickable(label, partial(go_to, name)))
    return row


def _paragraph(passages: Sequence[Passage], width: int, height: int) -> Rows:
    """A row for each sentence, or where that takes too many, all run on."""
    margin = Text(f" {log_text.stamp(passages[0])} ", "quiet")
    texts = [log_text.styled(each) for each in passages]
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
        if not passages:
            continue
        if rows:
            rows = _paragraph(passages, width, height - len(rows)) + rows
        else:
            rows = _paragraph(_in_front(passages), width, most)
    return pad([], height - len(rows)) + rows


def _in_front(passages: list[Passage]) -> list[Passage]:
    """What has just happened is not dimmed."""
    dimmed = ("beat", "change", "plot")
    return [replace(each, kind="roll") if each.kind in dimmed else each for each in passages]

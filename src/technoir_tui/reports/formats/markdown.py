"""Recaps and printable sheets in Markdown."""

import re
from collections.abc import Iterator

from technoir_tui.reports.formats import graphs
from technoir_tui.reports.recap.chapters import Chapter
from technoir_tui.reports.recap.recap import Recap
from technoir_tui.reports.table import sheets
from technoir_tui.reports.table.portraits import portrait
from technoir_tui.reports.views import View
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.model.plot_map import PlotMap
from technoir_tui.rules.model.vocabulary import VERBS
from technoir_tui.text import listed
from technoir_tui.wording.recap import Moment

# A bracket is escaped only where it could make a link, so that dice read well in the source too.
_SYNTAX = r"[\\`*_<>#|~&$]|^\[|\[(?=\[)|\](?=[(:])"
# An address runs to a space, less the sentence's last marks and any bracket that it did not open.
URL = r"\b(?:https?|ftp)://(?:[^\s<>()\"]|\([^\s<>()]*\))+(?<![.,;:!?'*\]’”])"
_URL_OR_SYNTAX = re.compile(rf"(?P<url>{URL})|{_SYNTAX}", re.IGNORECASE)


def _escape(found: re.Match[str]) -> str:
    """A backslash would break an address. In angle brackets it is a link, and needs none."""
    return f"<{found[0]}>" if found["url"] else f"\\{found[0]}"


def escaped(text: str) -> str:
    """What a user typed stays text, with its paragraphs and line breaks."""

    def line(words: str) -> str:
        words = _URL_OR_SYNTAX.sub(_escape, words.strip())
        return re.sub(r"^(\d*)([-+=.):])", r"\1\\\2", words)

    paragraphs = re.split(r"\n\s*\n", text.strip())
    return "\n\n".join("\\\n".join(map(line, each.split("\n"))) for each in paragraphs)


def _one_line(text: str) -> str:
    return escaped(" ".join(text.split()))


def _block(moment: Moment) -> str:
    text = escaped(moment.text)
    if moment.kind == "said":
        return text
    if moment.kind == "note":
        return "> **GM:** " + text.replace("\n", "\n> ")
    ruling = "**Ruling:** " if moment.ruling else ""
    return f"- {ruling}" + text.replace("\n", "\n  ")


def _chapter(chapter: Chapter) -> Iterator[str]:
    yield f"## Session {chapter.number}"
    if chapter.summary:
        yield escaped(chapter.summary)
    for episode in chapter.episodes:
        if episode.title:
            yield f"### {_one_line(episode.title)}"
        yield from map(_block, episode.moments)
    if chapter.met:
        yield "### New faces"
        yield f"{_one_line(listed(chapter.met))}."
    if chapter.toll:
        yield "### The cost"
        yield from (f"- {_one_line(each)}" for each in chapter.toll)


def _blocks(recap: Recap, chart: PlotMap) -> Iterator[str]:
    if recap.crew:
        yield f"With {_one_line(listed(recap.crew))}."
    for chapter in recap.chapters:
        yield from _chapter(chapter)
    if recap.standing:
        yield "## Where things stand now"
        yield from (f"- **{title}:** {_one_line(text)}" for title, text in recap.standing)
    if chart.nodes:
        yield f"## The plot map\n\n```mermaid\n{graphs.as_mermaid(chart)}\n```"


def recap_page(recap: Recap, chart: PlotMap) -> str:
    parts, in_list = [f"# {_one_line(recap.name)}"], False
    for block in _blocks(recap, chart):
        parts += ["\n" if in_list and block.startswith("- ") else "\n\n", block]
        in_list = block.startswith("- ")
    return "".join(parts)


def sheet_pages(view: View) -> str:
    people = sorted(view.campaign.characters.values(), key=lambda who: not who.pc)
    pages = [_sheet(view, who) for who in people if not who.retired]
    return "\n\n".join([f"# {_one_line(view.campaign.name)}: sheets", *pages])


def _sheet(view: View, who: Character) -> str:
    standing = _one_line(sheets.standing(who, players=view.players))
    blocks = [f"## {_one_line(who.name)}", f"*{standing}*"]
    if who.pc or not view.players:
        rows = [
            [verb.title() for verb in VERBS],
            [":-:"] * len(VERBS),
            [sheets.rated(each) for each in portrait(view.campaign, who).verbs],
        ]
        blocks.append("\n".join(f"| {' | '.join(row)} |" for row in rows))
    facts = (_fact(row) for row in sheets.sheet(view, who) if row.kind not in ("verbs", "lacks"))
    return "\n\n".join(filter(None, [*blocks, "\n".join(facts)]))


def _fact(row: sheets.Row) -> str:
    said = f"{row.words} – {row.aside}" if row.aside else str(row.words)
    return f"- **{row.title}:** {_one_line(said)}"

"""Recaps and printable sheets in Markdown."""

import re

from technoir_tui.reports import chronicle, recap, sheets
from technoir_tui.reports.chronicle import HEADINGS, Passage
from technoir_tui.reports.formats import graphs
from technoir_tui.reports.views import View
from technoir_tui.rules.character import Character
from technoir_tui.rules.vocabulary import VERBS
from technoir_tui.text import listed

MECHANICS = ("roll", "change")
# The next heading says as much.
_CLOSINGS = ("scene-ends", "session-ends", "campaign-begins")
# A bracket is escaped only where it could make a link, so that dice read well in the source too.
_SYNTAX = r"[\\`*_<>#|~&$]|^\[|\[(?=\[)|\](?=[(:])"
# An address runs to a space, less the sentence's last marks and any bracket that it did not open.
_URL = r"\b(?:https?|ftp)://(?:[^\s<>()\"]|\([^\s<>()]*\))+(?<![.,;:!?'*\]’”])"
_URL_OR_SYNTAX = re.compile(rf"(?P<url>{_URL})|{_SYNTAX}", re.IGNORECASE)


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


def _block(passage: Passage) -> str:
    text = escaped(passage.text)
    match passage.kind:
        case "session":
            return f"## {_one_line(passage.text)}"
        case "scene":
            return f"### {_one_line(passage.text)}"
        case "say":
            return text
        case "note" | "remark":
            return "> **GM:** " + text.replace("\n", "\n> ")
    ruling = "**Ruling:** " if passage.ruling else ""
    return f"- {ruling}" + text.replace("\n", "\n  ")


def recap_page(view: View, session: int | None, *, mechanics: bool) -> str:
    campaign = view.campaign
    page = f"# {_one_line(campaign.name)}"
    if campaign.pcs:
        cast = (f"{who.name} ({who.player})" if who.player else who.name for who in campaign.pcs)
        page += f"\n\nWith {_one_line(listed(cast))}."
    passages = [
        each
        for each in chronicle.of_session(view.passages(), session)
        if not each.undone
        and (mechanics or each.kind not in MECHANICS)
        and each.topic not in _CLOSINGS
    ]
    following = [*(each.kind for each in passages[1:]), "session"]
    pairs = zip(passages, following, strict=False)
    passages = [
        each for each, then in pairs if not (each.topic == "scene-resumes" and then in HEADINGS)
    ]
    if passages and not passages[0].session:
        page += "\n\n## Session 0"
    in_list = False
    for block in map(_block, passages):
        page += ("\n" if in_list and block.startswith("- ") else "\n\n") + block
        in_list = block.startswith("- ")
    if mechanics and (rows := recap.state_of_play(campaign)):
        page += "\n\n## Where things stand now\n\n"
        page += "\n".join(f"- **{title}:** {_one_line(text)}" for title, text in rows)
    if campaign.map.nodes:
        page += f"\n\n## The plot map\n\n```mermaid\n{graphs.as_mermaid(campaign.map)}\n```"
    return page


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
            [sheets.rated(who, verb) for verb in VERBS],
        ]
        blocks.append("\n".join(f"| {' | '.join(row)} |" for row in rows))
    facts = (
        f"- **{title}:** {_one_line(text.plain.strip().replace('  ', ' – '))}"
        for kind, title, text in sheets.sheet(view, who)
        if kind != "verbs"
    )
    return "\n\n".join(filter(None, [*blocks, "\n".join(facts)]))

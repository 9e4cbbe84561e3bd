"""An outline's Markdown, read by markdown-it-py into lines of plain text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise, takewhile

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

from technoir_tui.rules.model.city import PARAGRAPHS
from technoir_tui.storage.cities.draft import CityDraft
from technoir_tui.storage.cities.outline.lines import OutlineLine

TITLE_KEYS = ("title", "name", "city", "transmission")
_LEAVES = ("inline", "tr_open", "front_matter", "fence")
_PROSE_FENCES = ("", "md", "markdown", "text", "txt")  # a chat's way to quote a whole outline
# What people and their editors write that is not Markdown, and the Markdown for it.
_DIALECTS = {
    r"\[\[[^\[\]|]{1,300}\|([^\[\]]{1,300})\]\]": r"\1",  # [[page|words]]
    r"\[\[(?:[^\[\]#/]*+/)*+([^\[\]#]++)[^\[\]]*+\]\]": r"\1",  # [[folder/page#part]]
    r"==(\w[^=]{0,300})==|\[([^\[\]]{1,300})\]\{\.\w+\}": r"\1\2",  # highlighted; underlined
    r"</?(?:details|summary|aside)>|(?<=\w:):(?= )": "",  # a folded block; a field:: of a vault
    r"\{[#.][^{}]{1,300}\}|(?<= )\^[\w-]+$|(?<=> )\[!\w+\][-+]?": "",  # anchors; a callout's kind
    r"^([^*]*\*\*[^*]*[^*\s])(?:(?<=\W)|\s+)\*\*(?=\w)": r"\1** ",  # **Name:**text
    r"^\s*(#{1,6})(?=[^#\d\s])": r"\1 ",  # ##Events
    r"(?i)<br ?/?>": "\u2028",  # a line's end that ends no row of a table
}


def read_markdown(draft: CityDraft, source: Sequence[str]) -> list[OutlineLine]:
    """Indents and underlines are left as text: in notes they are layout, not code or headings."""
    parser = MarkdownIt("js-default", {"maxNesting": 16}).disable(["code", "lheading"])
    parser.use(front_matter_plugin).use(tasklists_plugin)
    parser.use(footnote_plugin, inline=False, always_match_refs=True)
    for pattern, markdown in _DIALECTS.items():
        source = [re.sub(pattern, markdown, line) for line in source]
    tokens = parser.parse("\n".join(source))
    parser.disable("front_matter")
    if tokens and tokens[0].type == "front_matter" and not _take_front_matter(draft, tokens[0]):
        tokens = parser.parse("\n".join(source))
    tokens = list(_prose(draft, tokens, parser.disable("fence")))
    leaves = (each.map for each in tokens if each.type in _LEAVES and each.map)
    read = {index for start, end in leaves for index in range(start, end)}
    for index, line in enumerate(source):
        if index not in read and re.search(r"[^\W\d]", line):
            why = "it is a footnote or a link's address, or is nested too deep"
            draft.leave_out(index + 1, line, why)
    return list(_lines(tokens))


def _take_front_matter(draft: CityDraft, token: Token) -> bool:
    """A rule at the top of the notes, with a title under it, is no front matter."""
    lines = enumerate(token.content.split("\n"), 2)
    keys = {number: line for number, line in lines if line[:1].strip(" \t-")}
    if not all(re.match(r"[\w -]+:", line) for line in keys.values()):
        return False
    for number, line in keys.items():
        key, value = (part.strip(" \"'") for part in line.split(":", 1))
        if key.lower() in TITLE_KEYS and value:
            draft.set_title(number, value)
        elif key.lower() in PARAGRAPHS and len(value) > 2:
            draft.paragraphs[key.lower()] = value
        else:
            draft.leave_out(number, line, "it is front matter")
    return True


def _prose(draft: CityDraft, tokens: list[Token], parser: MarkdownIt) -> Iterator[Token]:
    """Without code and queries, or the footnotes, which their plugin has moved to the end."""
    for token in takewhile(lambda each: each.type != "footnote_block_open", tokens):
        yield token
        if token.type != "fence" or not token.map:
            continue
        if token.info.strip().lower() in _PROSE_FENCES:
            yield from parser.parse("\n" * (token.map[0] + 1) + token.content)
        else:
            draft.leave_out(token.map[0] + 1, token.content, "it is code or a query")


def _lines(tokens: list[Token]) -> Iterator[OutlineLine]:
    """A table's row is one line, and carries its table's head."""
    items = {each.map[0] + 1 for each in tokens if each.type == "list_item_open" and each.map}
    texts = ((above.tag, each) for above, each in pairwise(tokens) if each.type == "inline")
    tagged = ((tag, line) for tag, text in texts for line in _inline(text))
    for (tag, number), group in groupby(tagged, lambda each: (each[0], each[1].number)):
        lines = [line for _, line in group]
        cells = tuple(line.text.strip() for line in lines)
        if tag == "th":
            head = cells
        elif tag == "td":
            yield OutlineLine(number, "\t".join(cells), listed=True, cells=cells, columns=head)
        else:
            level = int(tag[1]) if tag.startswith("h") else 0
            yield replace(lines[0], level=level, listed=number in items)


def _inline(token: Token) -> list[OutlineLine]:
    """Links give their words, and pictures nothing."""
    lines = [OutlineLine(token.map[0] + 1 if token.map else 0, "")]
    opens_bold = False
    for child in token.children or ():
        line = lines[-1]
        if child.type in ("softbreak", "hardbreak"):
            lines.append(OutlineLine(line.number + 1, ""))
            opens_bold = False
        elif child.type == "strong_open":
            opens_bold = not re.search(r"[^\W\d]", line.text)
        elif child.type == "strong_close" and opens_bold:
            lines[-1], opens_bold = replace(line, bold=line.text), False
        elif child.type in ("text", "code_inline"):
            lines[-1] = replace(line, text=line.text + child.content)
    return lines

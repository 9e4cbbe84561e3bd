"""An outline's Markdown, read by markdown-it-py into rows of plain text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.front_matter import front_matter_plugin

_WIKI_LINK = re.compile(r"\[\[([^\[\]|]{1,300}?)(?:\\?\|([^\[\]]{1,300}))?\]\]")
_YAML_KEY = re.compile(r"([\w -]+):(.*)")
# Markdown sees no bold in "**Name:**text" or in "**Name: **text".
_CRAMPED_BOLD = re.compile(r"^([^*]*\*\*[^*]*[^*\s])(?:(?<=\W)|\s+)\*\*(?=\w)")
_LINE_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)


@dataclass(frozen=True)
class TextRow:
    """What is left of a line of the file without its Markdown."""

    number: int
    text: str
    bold: str = ""  # the start of the text, if that is bold
    level: int = 0  # of a heading
    listed: bool = False
    cells: tuple[str, ...] = ()  # of a table's row
    columns: tuple[str, ...] = ()  # the head of its table


@dataclass
class Markdown:
    rows: list[TextRow] = field(default_factory=list)
    front_matter: list[tuple[int, str, str]] = field(default_factory=list)  # line, key, value
    unread: list[int] = field(default_factory=list)  # lines that the parser gave nothing for


def read_markdown(lines: Sequence[str]) -> Markdown:
    """Indents and underlines are left as text: in notes they are layout, not code or headings."""
    parser = MarkdownIt("js-default", {"maxNesting": 16}).disable(["code", "lheading", "fence"])
    source = "\n".join(_prepared(line) for line in lines)
    found = Markdown()
    if _opens_with_front_matter(lines):
        parser.use(front_matter_plugin)
    tokens = parser.parse(source)
    if tokens and tokens[0].type == "front_matter":
        keys = enumerate(map(_YAML_KEY.fullmatch, tokens[0].content.split("\n")), 2)
        found.front_matter = [(n, key[1], key[2].strip(" \"'")) for n, key in keys if key]
    found.rows = list(_rows(tokens))
    read = {n for token in tokens if token.map and _is_leaf(token) for n in range(*token.map)}
    found.unread = [
        index + 1
        for index, line in enumerate(source.split("\n"))
        if index not in read and re.search(r"[^\W\d]", line)
    ]
    return found


def _is_leaf(token: Token) -> bool:
    return token.type in ("inline", "tr_open", "front_matter")


def _prepared(line: str) -> str:
    """Without a wiki's links, which are not Markdown, and the fences of a chat's code block."""
    line = line.replace("\0", "")  # which the parser would turn into a visible mark
    if re.fullmatch(r"|(```|~~~)\w*|<!--.*-->", line.strip()):
        return ""
    line = _WIKI_LINK.sub(lambda link: link[2] or link[1].split("/")[-1].split("#")[0], line)
    return _LINE_BREAK.sub(" ", _CRAMPED_BOLD.sub(r"\1** ", line))


def _opens_with_front_matter(lines: Sequence[str]) -> bool:
    """A rule at the top of the notes, with a title under it, is none."""
    ruled = [line.strip() == "---" for line in lines]
    if len(lines) < 3 or not ruled[0] or not any(ruled[1:]):
        return False
    block = lines[1 : ruled.index(True, 1)]
    keys = [line for line in block if line.strip() and line[0] not in " \t-"]
    return all(_YAML_KEY.fullmatch(line) for line in keys)


def _rows(tokens: list[Token]) -> Iterator[TextRow]:
    level, item_line = 0, -1
    columns: tuple[str, ...] = ()
    cells: list[TextRow] | None = None
    for token in tokens:
        if token.type == "tr_open":
            cells = []
        elif token.type == "inline" and cells is not None:
            cells += _inline(token)
        elif token.type == "inline":
            for row in _inline(token):
                yield replace(row, level=level, listed=row.number == item_line)
        elif token.type == "tr_close" and cells:
            if columns:
                yield _table_row(cells, columns)
            columns, cells = columns or tuple(cell.text for cell in cells), None
        elif token.type == "table_close":
            columns = ()
        elif token.type == "list_item_open" and token.map:
            item_line = token.map[0] + 1
        level = int(token.tag[1]) if token.type == "heading_open" else 0


def _table_row(cells: list[TextRow], columns: tuple[str, ...]) -> TextRow:
    texts = tuple(cell.text.strip() for cell in cells)
    text = "\t".join(texts).strip()
    return TextRow(cells[0].number, text, listed=True, cells=texts, columns=columns)


def _inline(token: Token) -> list[TextRow]:
    """One row for each line. Links give their words, and pictures nothing."""
    first = token.map[0] + 1 if token.map else 0
    rows = [TextRow(first, "")]
    opens_bold = False
    for child in token.children or ():
        row = rows[-1]
        if child.type in ("softbreak", "hardbreak"):
            rows.append(TextRow(row.number + 1, ""))
            opens_bold = False
        elif child.type == "strong_open":
            opens_bold = not re.search(r"[^\W\d]", row.text)
        elif child.type == "strong_close" and opens_bold:
            rows[-1], opens_bold = replace(row, bold=row.text), False
        elif child.type in ("text", "code_inline"):
            rows[-1] = replace(row, text=row.text + child.content)
    return rows

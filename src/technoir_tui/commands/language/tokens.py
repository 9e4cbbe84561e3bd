"""A line, cut into words, lists and free text."""

import re
from dataclasses import dataclass, field

from technoir_tui.errors import MalformedError

ARROWS = ("<>", ">", "<")

QUOTED = r'"(?:[^"]|"")*+"|["“”„][^"“”]*+["“”]'
_PIECE = re.compile(
    rf"(?P<quoted>{QUOTED})|(?P<open>[\"“”„].*)|(?P<comma>\s*+,\s*)|(?P<space>\s+)"
    r"|(?P<colon>:)|(?P<arrow><->|<>|->|<-|[<>→↔←])|(?P<word>(?:(?!->)[^\s\"“”„,:<>→↔←])+)",
    re.DOTALL,
)
_ITEM = re.compile(r"(?:\([^()]*\)|（[^（）]*）|[^,，、])+")
_ARROW_SPELLINGS = {"<->": "<>", "↔": "<>", "->": ">", "→": ">", "<-": "<", "←": "<"}


@dataclass
class Token:
    """A word, or a list such as `a,"b c"`, perhaps after `key=` or `+`."""

    start: int
    end: int
    parts: list[str] = field(default_factory=lambda: [""])
    key: str = ""
    plus: bool = False
    quoted: bool = False
    part_start: int = 0  # where its last part starts, for completion

    @property
    def text(self) -> str:
        return ",".join(self.parts)

    @property
    def word(self) -> str:
        """What it is as a keyword: nothing, if it is quoted or marked."""
        return "" if self.quoted or self.key or self.plus else self.text.casefold()


@dataclass
class Words:
    tokens: list[Token]
    text: str | None = None  # after the colon
    colon: int | None = None


def split(line: str, *, unfinished: bool = False) -> Words:
    tokens: list[Token] = []
    token: Token | None = None
    for found in _PIECE.finditer(line):
        kind, piece = found.lastgroup, found[0]
        if kind == "colon":
            return Words(tokens, line[found.end() :].strip(), found.start())
        if kind == "space":
            token = None
        elif kind == "arrow":
            arrow = _ARROW_SPELLINGS.get(piece, piece)
            tokens.append(Token(*found.span(), [arrow], part_start=found.start()))
            token = None
        elif kind == "open" and not unfinished:
            raise MalformedError(f'The quote before {piece[1:21]} is not closed. Add a ".')
        else:
            if not token:
                token = Token(*found.span(), part_start=found.start())
                tokens.append(token)
            _extend(token, str(kind), piece, found.end())
    return Words(tokens)


def _extend(token: Token, kind: str, piece: str, end: int) -> None:
    token.end = end
    if kind == "comma":
        token.parts.append("")
        token.part_start = end
    elif kind == "word":
        if token.parts == [""] and not token.quoted:
            if piece.startswith("+"):
                token.plus, piece = True, piece[1:]
            elif option := re.match(r"(\w+)=(.*)", piece):
                token.key, piece = option[1].casefold(), option[2]
            token.part_start = end - len(piece)
        token.parts[-1] += piece
    else:
        token.quoted = True
        token.parts[-1] += piece[1:] if kind == "open" else piece[1:-1].replace('""', '"')


def quote(name: str, keywords: frozenset[str] = frozenset()) -> str:
    """A name as it must be typed to stay one name."""
    if re.fullmatch(r"\w[\w'’.@-]*", name) and name.casefold() not in keywords:
        return name
    return '"' + name.replace('"', '""') + '"'


def split_list(text: str) -> list[str]:
    """Free text that lists adjectives or tags. A comma inside brackets is part of its item."""
    return [item.strip() for item in _ITEM.findall(text) if item.strip()]

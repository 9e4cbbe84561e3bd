"""Text for a chat that reads markup, as Discord does: it stays text, pings nobody, and fits."""

import re
from collections.abc import Iterator

from technoir_tui.reports.formats.markdown import URL

# A backslash hides a mention's markup, but may not stop its ping. This space has no width.
_NO_PING = "@\u200b"
_CROWD = "@(?=everyone|here)"
_MENTION = rf"{_CROWD}|(?<!\w)@(?=\S)"
# Emphasis, code, spoilers, a link's words, whatever is in angle brackets, and an :emoji:.
_INLINE = r"[\\`*_~|<\[]|\](?=\()|:(?=[\w+-]+:)"
_MARKUP = re.compile(rf"(?P<url>{URL})|(?P<mention>{_MENTION})|{_INLINE}", re.IGNORECASE)
_LIVE_IN_A_URL = re.compile(rf"{_CROWD}|[\\`*|]", re.IGNORECASE)
# A heading, a quote or a list.
_LINE_START = re.compile(r"^([^\S\n]*(?:(?=[#>+-])|\d+(?=[.)]\s)))", re.MULTILINE)
_BREAKS = ("\n\n", "\n", ". ", " ")  # where to part a long text, the best first


def escaped(text: str) -> str:
    return _LINE_START.sub(r"\1\\", _MARKUP.sub(_escape, text))


def _escape(found: re.Match[str]) -> str:
    """A backslash would break an address. In angle brackets it needs none, and has no preview."""
    if found["url"]:
        return f"<{_LIVE_IN_A_URL.sub(lambda mark: f'%{ord(mark[0]):02X}', found[0])}>"
    return _NO_PING if found["mention"] else f"\\{found[0]}"


def length(message: str) -> int:
    """As the strictest chats count it: an emoji is two."""
    return len(message.encode("utf-16-le", "replace")) // 2


def in_pieces(text: str, room: int) -> Iterator[str]:
    """All of a text, escaped, in pieces that are at most `room` long."""
    while text := text.strip():
        most = room
        while length(piece := escaped(head := _head(text, most))) > room:
            most = most * 9 // 10
        yield piece
        text = text[len(head) :]


def _head(text: str, most: int) -> str:
    if len(text) <= most:
        return text
    for mark in _BREAKS:
        if (at := text.rfind(mark, most // 2, most)) > 0:
            return text[: at + len(mark)].rstrip()
    return text[:most]

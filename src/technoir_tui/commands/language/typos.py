"""What a line with words left over may have been meant to be. The GM is asked, never overruled."""

from collections.abc import Iterator

from technoir_tui.commands.language import parser
from technoir_tui.commands.language.tokens import quote


def guesses(source: str) -> Iterator[str]:
    """The line with a forgotten pair of quotes, or a forgotten colon, put in."""
    line = parser.parse(source, unfinished=True)
    if not line or not line.strays:
        return
    source = line.source
    first, last = line.strays[0], line.strays[-1]
    before = [token for token in line.words.tokens if token.end <= first.start]
    if before and not any(
        len(each.parts) > 1 or each.quoted for each in (before[-1], *line.strays)
    ):
        start = before[-1].part_start
        yield source[:start] + quote(source[start : last.end]) + source[last.end :]
    if line.words.colon is None:
        yield f"{source[: first.start].rstrip()}: {source[first.start :]}"

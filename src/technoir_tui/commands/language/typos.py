"""What a line with words left over may have been meant to be. The GM is asked, never overruled."""

from collections.abc import Iterator

from technoir_tui.commands.language import parser
from technoir_tui.commands.language.parser import Line
from technoir_tui.commands.language.registry import GM, Language, Shape
from technoir_tui.commands.language.tokens import Token, quote


def guesses(source: str, language: Language = GM) -> Iterator[str]:
    """The line with a forgotten pair of quotes, or a forgotten colon, put in."""
    line = parser.parse(source, unfinished=True, language=language)
    if not line or not (spare := line.strays or _extras(line)):
        return
    source, first = line.source, spare[0]
    before = [token for token in line.words.tokens if token.end <= first.start]
    if before and not any(len(each.parts) > 1 or each.quoted for each in (before[-1], *spare)):
        start = before[-1].part_start
        ends = spare[-1:] if line.strays else spare
        for last in ends:
            yield source[:start] + quote(source[start : last.end]) + source[last.end :]
    if line.words.colon is None:
        yield f"{source[: first.start].rstrip()}: {source[first.start :]}"


def _extras(line: Line) -> list[Token]:
    """Words that went to an optional run of arguments, such as an NPC's programs."""
    runs = [each for each in line.command.of_shape(Shape.ARG) if each.spread and not each.required]
    return [token for token in line.words.tokens if line.landed.get(token.start) in runs]

"""Lines to offer in a refused one's place. The GM is asked, never overruled."""

import re
from collections.abc import Iterator
from functools import partial

from technoir_tui.commands.language import parser, playing, resolver
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.names import Reach, TypoError
from technoir_tui.commands.language.parser import Line
from technoir_tui.commands.language.registry import GM, Language, Shape
from technoir_tui.commands.language.tokens import Token, quote
from technoir_tui.errors import ForbiddenError, MalformedError, TechnoirError

USUAL_RATING = 3  # of a thing, until the GM names another
_WIDE = ("spread", "burst", "wide area")  # tags that are made for crowds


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


def with_a_way_on(error: TechnoirError, line: Line, desk: Desk) -> TechnoirError:
    """The refusal, with a line that would run if there is one. `desk` is a scratch one."""
    if isinstance(error, TypoError) and _would_run(offer := _respelled(line, error), desk):
        error.offer = offer
        return error
    for advice, offer in _ways_on(error, line, desk):
        if not _would_run(offer, desk):
            continue
        if isinstance(error, ForbiddenError):
            error = ForbiddenError(f"{error.reason} {advice} “{offer}”.")
        else:
            error = MalformedError(f"{error} {advice} “{offer}”.")
        error.offer = offer
        break
    return error


def _respelled(line: Line, typo: TypoError) -> str:
    word = re.compile(rf"(?<=[ =,+]){re.escape(typo.said)}(?![^ ,:])")
    return word.sub(lambda _: quote(typo.meant), line.source, count=1)


def _ways_on(error: TechnoirError, line: Line, desk: Desk) -> Iterator[tuple[str, str]]:
    name, keys = line.command.name, [each.key for each in line.command.params]
    if isinstance(error, ForbiddenError) and "via" in keys and "via" not in line.typed:
        for source in _sources_for_a_crowd(line, desk):
            yield "This would do:", line.with_words(f"via={quote(source)}")
    elif isinstance(error, MalformedError) and name == "act" and _names_nobody(line, desk):
        ruling = "! " + line.with_words(f"vs {USUAL_RATING}").lstrip("! ")
        advice = "One rolls against people, and the rest simply happens. To roll all the same:"
        yield advice, ruling
    elif isinstance(error, MalformedError) and name == "lead" and "dice" not in line.typed:
        faces = "".join(line.typed.get("connection", ()))
        if faces.isdecimal():
            yield "A clue's faces need dice=:", line.without("connection", line.with_faces(faces))


def _sources_for_a_crowd(line: Line, desk: Desk) -> list[str]:
    """The likeliest first: a tag that is made for it, any other tag, and then the rest."""
    values = resolver.resolve(desk, line.command, line.typed, unfinished=True)
    kind = line.command.param("via").kind
    choices = kind.choices_for(desk, values) if kind else []
    usable = [each for each in choices if each.reach != Reach.UNFIT]
    usable.sort(key=lambda each: (each.name.casefold() not in _WIDE, not each.value.tag_of))
    return [each.label for each in usable]


def _names_nobody(line: Line, desk: Desk) -> bool:
    values = resolver.resolve(desk, line.command, line.typed, unfinished=True)
    return values.get("targets") == [] and len(line.typed["targets"]) == 1


def _would_run(source: str, desk: Desk) -> bool:
    try:
        line = parser.parse(source)
        return bool(line and playing.play(line, partial(desk.spare, ruling=line.ruling)))
    except TechnoirError:
        return False

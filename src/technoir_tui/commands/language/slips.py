"""A second reading for a line that makes no sense as typed: full-width marks and spare commas.

A name may hold a full-width mark, so a line that can be read as it stands always is.
"""

import re

from technoir_tui.commands.language.tokens import QUOTED

# Each full-width form lies at a fixed distance from its ASCII twin. Quotes are left as they are.
_NARROW = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1) if chr(code) != '"'}
_NARROW[ord("、")] = ord(",")
_PROSE = re.compile(r"\s*!?\s*(?:[.。]|say(?:[\s:]|$))|\s*#", re.IGNORECASE)
_PIECE = re.compile(rf"(?P<quoted>{QUOTED})|(?P<text>[:：].*)|(?P<words>[^:：\"“”„]+|.)", re.DOTALL)
_BEFORE_AN_OPTION = re.compile(r",(?=\s*+[a-zA-Z]++=)")
_AFTER_A_NUMBER = re.compile(r"(=[0-9]++\s*+),(?!\s*+[0-9])")


def straightened(source: str) -> str:
    """The line in ASCII marks, with no commas between options. Every letter keeps its place.

    What is in quotes, and free text, stay as they were typed.
    """
    if prose := _PROSE.match(source.translate(_NARROW)):
        return prose[0].replace("。", ".") + source[prose.end() :]
    return _PIECE.sub(_straighten, source)


def _straighten(piece: re.Match[str]) -> str:
    if piece.lastgroup == "quoted":
        return piece[0]
    if piece.lastgroup == "text":
        return ":" + piece[0][1:]
    words = _BEFORE_AN_OPTION.sub(" ", piece[0].translate(_NARROW))
    return _AFTER_A_NUMBER.sub(r"\1 ", words)

"""Finding the entries in one file of the log, without reading the rest of it."""

import os
import re
import shlex
from codecs import BOM_UTF8
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from technoir_tui.storage.files import ConflictError
from technoir_tui.storage.log.entries import END, HEADER, not_utf8

# An editor may drop the blank line that a file starts with, or put a byte-order mark there.
_FIRST_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\[\[entry\]\]")
_NUMBERED_HEADER = re.compile(re.escape(HEADER) + rb"\s+seq = (\d+)\s")
_LAST_LINE = END + b"\n"
_BLOCK = 32 * 1024


def backward(path: Path, start: int | None = None) -> Iterator[bytes]:
    """The finished entries, from the last, or from about the one numbered `start`, to the first."""
    with open(path, "rb") as file:
        end = file.seek(0, os.SEEK_END)
        if start is not None:
            end = _offset_after(file, end, start)
        for raw in _pieces(path, file, end):
            if raw.endswith(_LAST_LINE) or END in raw:
                yield raw


def entries_in(path: Path, data: bytes) -> list[bytes]:
    """The finished entries in one version of a file, in order."""
    return [raw for raw in _pieces(path, BytesIO(data), len(data)) if END in raw][::-1]


def conflict(problem: str, campaign: Path) -> ConflictError:
    return ConflictError(
        f"{problem}\nTwo copies of the campaign were both played, and cannot be joined. To go on "
        "with this one, and keep the other in backups, run: "
        f"technoir recover {shlex.quote(str(campaign))}"
    )


def unfinished_end(path: Path) -> bytes:
    """What a crash left of the last entry, which must go before another is added."""
    with open(path, "rb") as file:
        size = file.seek(0, os.SEEK_END)
        last = next(_pieces(path, file, size), None)
        if last is not None and END not in last:
            start = size - len(HEADER + last)
            file.seek(start if start > len(BOM_UTF8) else 0)
            return file.read()
        file.seek(0)
        rest = file.read() if last is None else last.partition(END)[2]
    scrap = rest.lstrip(b"\r\n")
    # A piece of a header or, after a power cut, zeros. Anything else is a person's.
    return scrap if b"\0" in scrap or HEADER[1:].startswith(scrap) else b""


def _pieces(path: Path, file: BinaryIO, end: int) -> Iterator[bytes]:
    """What follows each header, from the last before `end` to the first."""
    carried, last = b"", end
    while end > 0:
        size = min(end, max(_BLOCK, len(carried)))
        end -= size
        file.seek(end)
        block = file.read(size) + carried
        # Both copies only added to the file, so a conflict is at its end.
        if end + size == last and b"\n>>>>>>> " in block:
            raise conflict(f"{path}: git left a merge conflict here.", path.parent.parent)
        carried, *pieces = block.split(HEADER)
        yield from reversed(pieces)
    if first := _FIRST_HEADER.match(carried):
        yield carried[first.end() :]
    elif _holds_entries(carried):
        raise not_utf8(path)


def _holds_entries(preamble: bytes) -> bool:
    """Whether what lies before a file's first header is really entries, as in UTF-16."""
    letters = preamble.replace(b"\0", b"")
    return HEADER.strip() in letters and END.strip() in letters


def _offset_after(file: BinaryIO, size: int, seq: int) -> int:
    """Where the first entry above `seq` starts, found by bisection."""
    first = _next_header(file, 0, size)[1]
    low, high = 0, size
    if not first or first > seq:
        high = 0
    while low < high:
        middle = (low + high) // 2
        start, found = _next_header(file, middle, size)
        if found is None or found > seq:
            high = middle
        else:
            low = start + 1
    return _next_header(file, low, size)[0]


def _next_header(file: BinaryIO, offset: int, size: int) -> tuple[int, int | None]:
    """Where the next entry starts, and its number; or the file's end."""
    step, overlap = 4096, 64
    for start in range(offset, size, step):
        file.seek(start)
        if found := _NUMBERED_HEADER.search(file.read(step + overlap)):
            return start + found.start(), int(found[1])
    return size, None

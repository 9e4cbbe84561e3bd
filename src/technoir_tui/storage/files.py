"""Reading the files that a GM writes, with errors that say where to look."""

import json
import math
import re
import stat
from pathlib import Path
from typing import Any

import tomli

from technoir_tui.errors import StorageError

_PACKAGE = Path(__file__).parent.parent
DATA = _PACKAGE / "data"

MAX_BYTES = 5 * 1024 * 1024
MAX_DEPTH = 32
_MAX_NUMBER = 2**64

_TOO_DEEP = f"is nested more than {MAX_DEPTH} levels deep. Look for a run of brackets or dots."
_TOO_BIG = "holds a number that is too large or is no number at all. Put a smaller one there."

# Closing quotes are optional, so that a string left open is scanned once.
_STRING_OR_COMMENT = (
    r'(?s)"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+"
)
_DEEP_KEY = rf"\.(?:[\w \t-]++\.){{{MAX_DEPTH}}}"
_LONG_NUMBER = r"[=\[,\n][ \t]*+[+-]?\d[\w.]{200}"

# What tomli says, and what usually lies behind it.
_TOML_HINTS = {
    "Cannot overwrite": "This key is given twice. Remove one, or add the header that is missing.",
    "Cannot declare": "This header is given twice. Each item of a list has double brackets: [[ ]].",
    "Invalid value": 'Text goes in straight double quotes: "like this".',
    "Illegal character '\\n'": 'Close the quote, or put text of several lines between """ marks.',
    "Unterminated string": "Close the quote.",
    "Unescaped": "Write a backslash twice: \\\\.",
    "Unclosed": "Look for a missing comma or closing bracket, here or on the line before.",
    "Expected newline": 'Put one key on a line, and write a quote inside a text as \\".',
    "Expected '='": 'A line reads key = "value", and a comment starts with #.',
    "Invalid statement": "Remove this line, or start it with # to make it a comment.",
}


class ConflictError(StorageError):
    """Git could not merge two versions of a file, and left both in it."""


def shipped(folder: str) -> Path:
    """The build copies these folders into the package; a checkout has them at its top."""
    packaged = _PACKAGE / "shipped" / folder
    return packaged if packaged.is_dir() else _PACKAGE.parent.parent / folder


def read_text(path: Path, *, zipped: bool = False) -> str:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise StorageError(f"{path} is a folder. Give the path of a file.")
        # A pipe or a device could keep us waiting for ever.
        if not stat.S_ISREG(status.st_mode):
            raise StorageError(f"{path} is not a regular file. Save the text to a file first.")
        if status.st_size > MAX_BYTES:
            raise StorageError(f"{path} is over the limit of 5 MB. Is it the right file?")
        return _unzipped(path) if zipped else path.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        raise StorageError(f"{path} does not exist. Check its name and folder.") from None
    except OSError as error:
        raise StorageError(f"{path} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise StorageError(
            f"{path}, line {line}: this is not UTF-8 text. "
            "Save the file again as plain text, with the encoding UTF-8."
        ) from None


def _unzipped(path: Path) -> str:
    """No more is unpacked than the limit allows, however small the file is."""
    import gzip
    import zlib

    try:
        with gzip.open(path, "rt", encoding="utf-8-sig") as file:
            text = file.read(MAX_BYTES + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise StorageError(
            f"{path} is not a whole gzip file. Download it again or, if it is unpacked already, "
            "take .gz off its name."
        ) from None
    if len(text) > MAX_BYTES:
        raise StorageError(f"{path} is over the limit of 5 MB once unpacked. Leave out pictures.")
    return text


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_text(path), str(path))


def parse_toml(text: str, source: str) -> dict[str, Any]:
    # A TOML parser spends minutes and gigabytes on a key such as a.a.a..., so look before it does.
    bare = re.sub(_STRING_OR_COMMENT, "s", text)
    if re.search(_DEEP_KEY, bare):
        raise StorageError(f"{source} {_TOO_DEEP}")
    if re.search(_LONG_NUMBER, bare):
        raise StorageError(f"{source} {_TOO_BIG}")
    try:
        data = tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        _refuse_conflict(text, source)
        raise _toml_error(text, source, error) from None
    except RecursionError:
        raise StorageError(f"{source} {_TOO_DEEP}") from None
    except ValueError:
        raise StorageError(f"{source} {_TOO_BIG}") from None
    _check_limits(data, source)
    return data


def _refuse_conflict(text: str, source: str) -> None:
    if found := re.search(r"(?m)^(<{7}|>{7}) ", text):
        line = text.count("\n", 0, found.start()) + 1
        raise ConflictError(
            f"{source}, line {line}: git left a merge conflict here, between <<<<<<< and >>>>>>>."
        )


def parse_json(text: str, source: str) -> Any:
    def table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        # Left to itself, json keeps the last of two equal keys and drops the other.
        found: dict[str, Any] = {}
        for key, value in pairs:
            if found.setdefault(key, value) is not value:
                raise StorageError(f"{source} gives {key[:40]!r} twice in one place. Remove one.")
        return found

    try:
        data = json.loads(text, object_pairs_hook=table)
    except json.JSONDecodeError as error:
        hint = "Look for a missing or extra comma, quote or bracket, here or just before."
        problem = error.msg.removesuffix(" at").removesuffix(" starting")
        raise _syntax_error(text, source, error.lineno, error.colno, problem, hint) from None
    except RecursionError:
        raise StorageError(f"{source} {_TOO_DEEP}") from None
    except ValueError:
        raise StorageError(f"{source} {_TOO_BIG}") from None
    _check_limits(data, source)
    return data


def _check_limits(value: object, source: str, depth: int = 0) -> None:
    if isinstance(value, dict | list):
        if depth > MAX_DEPTH:
            raise StorageError(f"{source} {_TOO_DEEP}")
        items = value.values() if isinstance(value, dict) else value
        for item in items:
            if not isinstance(item, str):
                _check_limits(item, source, depth + 1)
    elif isinstance(value, int | float) and (abs(value) > _MAX_NUMBER or math.isnan(value)):
        raise StorageError(f"{source} {_TOO_BIG}")


def _toml_error(text: str, source: str, error: tomli.TOMLDecodeError) -> StorageError:
    hint = next(
        (hint for start, hint in _TOML_HINTS.items() if error.msg.startswith(start)),
        "Check the quotes, commas and brackets there.",
    )
    return _syntax_error(text, source, error.lineno, error.colno, error.msg[:100], hint)


def _syntax_error(
    text: str, source: str, line: int, column: int, problem: str, hint: str
) -> StorageError:
    row = text.split("\n", line)[line - 1]
    culprit = row[column - 1 : column]
    closes_text = re.search(r"[“”][\s,\]}]*$", row) and row.count('"') % 2
    if culprit in ("“", "”", "„", "‘", "’") or closes_text:
        hint = 'Replace the curly quotes around the text with straight ones (").'
    elif culprit.isspace() and not culprit.isascii():
        hint = "That is a no-break or other special space. Replace it with an ordinary one."
    return StorageError(f"{source}, line {line}, column {column}: {problem}. {hint}")

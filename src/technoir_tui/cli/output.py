"""What the shell prints and writes, errors included."""

from collections.abc import Iterable
from pathlib import Path

import click

from technoir_tui.errors import StorageError, TechnoirError


def explained(error: Exception, doing: str) -> str:
    if isinstance(error, TechnoirError):
        return f"{error.label} {error}"
    if isinstance(error, OSError) and error.strerror:
        return f"{StorageError.label} {error.strerror}."
    from technoir_tui.storage.bugs import report_bug

    return report_bug(error, doing)


def print_lines(lines: Iterable[str]) -> None:
    if lines := list(lines):
        click.echo("\n".join(lines))


def write_file(path: Path, text: str, force: bool) -> None:
    try:
        with path.open("w" if force else "x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise StorageError(f"{path} exists. Add --force to write over it.") from None
    except OSError as error:
        raise StorageError(f"{path} cannot be written: {error.strerror}.") from None

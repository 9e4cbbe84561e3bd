"""What the shell prints and writes, errors included."""

import os
import sys
from base64 import b64encode
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from time import monotonic

import click

from technoir_tui.errors import StorageError, TechnoirError

SAVED_BUT_UNTOLD = 3  # an exit status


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


def acknowledge(lines: Iterable[str], done: str) -> None:
    """Print the answer to a change that is saved. A failure here must not pass for a refusal."""
    try:
        print_lines(lines)
    except OSError as error:
        # Python would try the same bytes again as it exits, and change the status.
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):  # as after `| head`, which is no news
            with suppress(OSError):
                click.echo(f"{done}, but the answer was not printed: {error.strerror}.", err=True)
        sys.exit(SAVED_BUT_UNTOLD)


def to_the_clipboard(text: str) -> None:
    """By OSC 52, which a terminal obeys at the far end of SSH too. A pipe gets nothing."""
    if sys.stdout.isatty():
        click.echo(f"\x1b]52;c;{b64encode(text.encode()).decode()}\a", nl=False)


def write_file(path: Path, text: str, force: bool) -> None:
    from technoir_tui.storage import disk

    try:
        disk.write_file(path, text.encode(errors="replace"), replace=force)
    except FileExistsError:
        raise StorageError(f"{path} exists. Add --force to write over it.") from None
    except OSError as error:
        raise StorageError(f"{path} cannot be written: {error.strerror}.") from None


class ProgressLine:
    """Tells standard error how long work is going, once it has taken a second."""

    def __init__(self, doing: str) -> None:
        self._doing = doing
        self._due: float | None = None  # when to speak next; None between two jobs
        self._spoken = False

    def __call__(self, done: float) -> None:
        now, on_terminal = monotonic(), sys.stderr.isatty()
        if self._due is None:
            self._due = now + 1
        if done >= 1:
            if self._spoken and on_terminal:
                click.echo("\r\x1b[K", err=True, nl=False)
            self._due, self._spoken = None, False
        elif now >= self._due:
            text = f"{self._doing}: {done:.0%}"
            click.echo(f"\r{text}" if on_terminal else text, err=True, nl=not on_terminal)
            self._due, self._spoken = now + (0.2 if on_terminal else 5), True

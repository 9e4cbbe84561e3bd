"""Taking turns: one program at a time may change a campaign's folder."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from technoir_tui.errors import StorageError

LOCK_SECONDS = 3.0


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Held for one command, never while waiting on a terminal. It explains a failed write."""
    from filelock import FileLock, Timeout

    holder = folder / ".holder"
    try:
        if not folder.is_dir():
            raise StorageError(f"{folder} is gone. Put it back, and try again.")
        with FileLock(folder / ".lock").acquire(LOCK_SECONDS, poll_interval=0.004):
            with suppress(OSError):
                holder.write_text(str(os.getpid()))
            yield
    except Timeout:
        raise StorageError(
            f"The campaign is held by {_process(holder)}, which seems stopped. "
            "Resume it or end it, and try again."
        ) from None
    except OSError as error:
        raise StorageError(
            f"Not saved: {error.strerror or error} at {error.filename or folder}. "
            "Free some space or allow writing there, and try again."
        ) from None


def _process(holder: Path) -> str:
    try:
        return f"process {int(holder.read_text())}"
    except (OSError, ValueError):
        return "another process"

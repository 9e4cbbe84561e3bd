"""Handing a long note to the GM's own editor. Its file is kept until the text is safely back."""

import os
import shlex
import signal
import subprocess
import tempfile
import time
from pathlib import Path

from technoir_tui.errors import StorageError
from technoir_tui.storage.files import read_text
from technoir_tui.storage.places import data_folder
from technoir_tui.text import clean_text
from technoir_tui.ui.toolkit.page import Host

AT_ONCE_SECONDS = 1.5  # nobody opens a file, looks, and quits so soon


def edit_text(host: Host, text: str) -> str:
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or "vi"
    draft, started = _new_draft(text), time.monotonic()
    # An exception inside the suspension would leave the screen suspended.
    with host.suspend():
        status = _run(editor, draft)
    if status is None:
        draft.unlink()
        raise StorageError(f"The editor {editor} did not start. Set $EDITOR to one you have.")
    if status:
        raise StorageError(
            f"The editor {editor} failed with status {status}, so the line is as it was. "
            f"What you saved there is in {draft}"
        )
    try:
        written = clean_text(read_text(draft))
    except StorageError as error:
        raise StorageError(f"{error} The file is kept.") from None
    if written == clean_text(text) and time.monotonic() - started < AT_ONCE_SECONDS:
        raise StorageError(
            f"The editor {editor} returned at once. If it opens a window, add --wait to $EDITOR. "
            f"What you write there now stays in {draft}"
        )
    draft.unlink()
    return written


def _new_draft(text: str) -> Path:
    folder = data_folder() / "drafts"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        descriptor, name = tempfile.mkstemp(".txt", "note-", folder)
        with open(descriptor, "w", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise StorageError(f"{folder} cannot be written: {error.strerror}.") from None
    return Path(name)


def _run(editor: str, draft: Path) -> int | None:
    """Its exit status, or None if it did not start."""
    # Ctrl+C is the editor's. An ignored signal would be ignored in the editor too.
    before = signal.signal(signal.SIGINT, lambda *_: None)
    try:
        return subprocess.run([*shlex.split(editor), str(draft)], check=False).returncode
    except (OSError, ValueError):
        return None
    finally:
        signal.signal(signal.SIGINT, before)

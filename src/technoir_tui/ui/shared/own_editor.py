"""Handing a long note to the GM's own editor."""

import os
import shlex
import signal
import subprocess
import tempfile
from pathlib import Path

from technoir_tui.errors import StorageError
from technoir_tui.storage.files import read_text
from technoir_tui.text import clean_text
from technoir_tui.ui.toolkit.page import Host


def edit_text(host: Host, text: str) -> str:
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or "vi"
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "note.txt")
        path.write_text(text, encoding="utf-8")
        failure = None
        # An exception inside the suspension would leave the screen suspended.
        with host.suspend():
            # Ctrl+C is the editor's. An ignored signal would be ignored in the editor too.
            before = signal.signal(signal.SIGINT, lambda *_: None)
            try:
                subprocess.run([*shlex.split(editor), str(path)], check=False)
            except (OSError, ValueError) as error:
                failure = error
            signal.signal(signal.SIGINT, before)
        if failure:
            raise StorageError(f"The editor {editor} did not start. Set $EDITOR to one you have.")
        return clean_text(read_text(path))

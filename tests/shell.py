"""The shell, as a test calls it: in this process for speed, or in one of its own."""

import io
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from unittest.mock import patch

from technoir_tui import cli

COMMAND = [sys.executable, "-m", "technoir_tui"]


def technoir(*words, stdin="", status=0):
    """Check the exit status, and give standard output followed by standard error."""
    out, err = io.StringIO(), io.StringIO()
    typed = io.TextIOWrapper(io.BytesIO(stdin.encode() if isinstance(stdin, str) else stdin))
    with (
        patch.multiple(sys, argv=["technoir", *map(str, words)], stdin=typed),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            cli.main()
        except SystemExit as exit:
            code = exit.code
    if isinstance(code, str):
        err.write(f"{code}\n")
        code = 1
    assert (code or 0) == status, err.getvalue()
    return out.getvalue() + err.getvalue()


def start(*words, **streams):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*COMMAND, *map(str, words)], text=True, **pipes | streams)

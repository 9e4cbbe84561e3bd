"""The `--players` flag."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import wraps
from typing import Any

import click


def players_option(command: Callable[..., None]) -> Callable[..., None]:
    """The flag also keeps the command's errors from quoting the files."""

    @wraps(command)
    def guarded(**options: Any) -> None:
        from technoir_tui.reports.discretion import discreetly

        with discreetly() if options["players"] else nullcontext():
            command(**options)

    return click.option("--players", is_flag=True, help="Only what the players may see.")(guarded)

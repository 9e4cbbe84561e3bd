"""The arguments and flags that several shell commands share."""

from collections.abc import Callable
from typing import Any

import click


def names_or(paths: str) -> Callable[[click.Context, click.Parameter, str], list[Any]]:
    """Completion: the campaigns that fit, or else the shell's own `dir` or `file` paths."""

    def complete(_: click.Context, __: click.Parameter, start: str) -> list[Any]:
        from click.shell_completion import CompletionItem

        from technoir_tui.storage.places import saved_campaigns

        names = [path.name for path in saved_campaigns() if path.name.startswith(start)]
        return [*names] or [CompletionItem(start, type=paths)]

    return complete


def _here_or_before(context: click.Context, flag: click.Parameter, given: bool) -> bool:
    """A flag counts on either side of the command's name."""
    return given or bool(context.parent and context.parent.params.get(str(flag.name)))


campaign_argument = click.argument("campaign", shell_complete=names_or("dir"))
ascii_option = click.option(
    "--ascii", is_flag=True, callback=_here_or_before, help="Draw with ASCII characters only."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
session_option = click.option(
    "--session", type=click.IntRange(0), metavar="N", help="One session only."
)
force_option = click.option("--force", is_flag=True, help="Write over the file if it is there.")

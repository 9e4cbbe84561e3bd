"""The shell command that links a Discord channel, and keeps it in step."""

import sys
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from technoir_tui.cli.options import campaign_argument, session_option
from technoir_tui.cli.output import acknowledge, print_lines
from technoir_tui.errors import MalformedError
from technoir_tui.text import counted

if TYPE_CHECKING:
    from technoir_tui.channel.poster import Poster


@click.command(context_settings={"allow_extra_args": True})
@campaign_argument
@click.option("--link", is_flag=True, help="Read a webhook's address from standard input.")
@click.option("--unlink", is_flag=True, help="Forget the address.")
@click.option("--once", is_flag=True, help="Send all that is due, without the pause, and stop.")
@click.option("--recap", is_flag=True, help="Post a session's recap, whole.")
@session_option
@click.pass_context
def discord(context: click.Context, /, campaign: str, session: int | None, **modes: bool) -> None:
    """Keep a Discord channel in step with the players' log."""
    from technoir_tui.storage import places

    # Click's own refusal would print a misplaced address.
    if context.args or "://" in campaign:
        raise click.UsageError("Name only the campaign. --link then asks for the address.")
    if len(given := [name for name, is_given in modes.items() if is_given]) > 1:
        raise click.UsageError(f"--{given[0]} and --{given[1]} do not go together.")
    if session is not None and not modes["recap"]:
        raise click.UsageError("--session goes with --recap.")
    path = places.find(campaign)
    if modes["link"]:
        _link(path)
    elif modes["unlink"]:
        _unlink(path)
    else:
        _post(path, session, once=modes["once"], recap=modes["recap"])


def _link(campaign: Path) -> None:
    from technoir_tui.channel import poster
    from technoir_tui.channel.webhook import LONGEST_ADDRESS

    if sys.stdin.isatty():
        pasted = click.prompt("The webhook's address (it is not shown)", hide_input=True, err=True)
    else:
        pasted = sys.stdin.buffer.read(2 * LONGEST_ADDRESS).decode("utf-8-sig", "replace")
    if "\0" in pasted:
        raise MalformedError("This is not UTF-8 text. Save the file again as UTF-8.")
    said = (
        f"Linked to {poster.link(campaign, pasted)}. The players' log goes there from now on, "
        "while `technoir play` or `technoir discord` runs on this campaign."
    )
    acknowledge([said], "The channel was linked")


def _unlink(campaign: Path) -> None:
    from technoir_tui.storage.seats import channel, private

    if not private.channel_file(campaign).exists():
        print_lines(["No channel is linked."])
        return
    channel.replace_link(campaign, None)
    acknowledge(["The address is forgotten. What was posted stays."], "It was unlinked")


def _post(campaign: Path, session: int | None, *, once: bool, recap: bool) -> None:
    from technoir_tui.channel.poster import Poster

    with closing(Poster(campaign)) as poster:
        if recap:
            count = poster.order_recap(session)
            _send_all(poster)
            acknowledge([f"Posted the recap, in {counted(count, 'message')}."], "It was posted")
        elif once:
            _send_all(poster)
            acknowledge([_in_words(poster)], "It was sent")
        else:
            _keep_in_step(poster)


def _send_all(poster: "Poster") -> None:
    from technoir_tui.channel.webhook import ChannelError

    try:
        poster.send_all()
    except ChannelError as error:
        if poster.status.dead or not poster.status.linked:
            raise
        raise ChannelError(f"{error} Nothing is lost: --once sends what waits.") from None


def _keep_in_step(poster: "Poster") -> None:
    """It speaks when something goes wrong or comes right, and not for each line."""
    from threading import Event

    from technoir_tui.channel.poster import NOT_LINKED
    from technoir_tui.channel.webhook import ChannelError

    said = ""

    def tell() -> None:
        nonlocal said
        status = poster.status
        if status.dead or not status.linked:
            raise ChannelError(status.trouble or NOT_LINKED)
        if (news := _in_words(poster)) != said:
            print_lines([news if said else f"{news} Ctrl+C stops."])
            said = news

    with suppress(KeyboardInterrupt):
        poster.keep_in_step(Event(), tell)


def _in_words(poster: "Poster") -> str:
    if poster.status.trouble:
        return f"{poster.status.trouble} It will be tried again."
    return "The channel is in step." if poster.status.on else "Posting is off, until `post on`."

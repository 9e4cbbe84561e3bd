"""The shell commands that open the interface."""

from typing import Any

import click

from technoir_tui.cli.options import ascii_option, campaign_argument
from technoir_tui.cli.serving import beside_the_interface, serve_options


@click.command()
@ascii_option
@serve_options
def demo(ascii: bool, **serving: Any) -> None:
    """Open a fresh copy of the sample campaign."""
    from technoir_tui.ui import launch

    with beside_the_interface(**serving) as opened:
        launch.demo(ascii=ascii, opened=opened)


@click.command()
@ascii_option
def tutorial(ascii: bool) -> None:
    """Learn the program in five minutes, on a scratch campaign."""
    from technoir_tui.ui import launch

    launch.tutorial(ascii=ascii)


@click.command()
@campaign_argument
@ascii_option
@serve_options
def play(campaign: str, ascii: bool, **serving: Any) -> None:
    """Run a game in the interface."""
    from technoir_tui.ui import launch

    with beside_the_interface(**serving) as opened:
        launch.play(campaign, ascii=ascii, opened=opened)


@click.command()
@campaign_argument
@ascii_option
@click.option("--seat", metavar="PC", help="Play this PC: roll, defend and write.")
def watch(campaign: str, ascii: bool, seat: str | None) -> None:
    """Show the players' live screen, which only reads unless it is a seat."""
    from technoir_tui.ui import launch

    if seat is None:
        launch.watch(campaign, ascii=ascii)
    else:
        launch.sit(campaign, seat, ascii=ascii)

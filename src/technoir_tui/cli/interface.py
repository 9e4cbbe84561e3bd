"""The shell commands that open the interface."""

import click

from technoir_tui.cli.options import ascii_option, campaign_argument


@click.command()
@ascii_option
def demo(ascii: bool) -> None:
    """Open a fresh copy of the sample campaign."""
    from technoir_tui.ui import launch

    launch.demo(ascii=ascii)


@click.command()
@ascii_option
def tutorial(ascii: bool) -> None:
    """Learn the program in five minutes, on a scratch campaign."""
    from technoir_tui.ui import launch

    launch.tutorial(ascii=ascii)


@click.command()
@campaign_argument
@ascii_option
def play(campaign: str, ascii: bool) -> None:
    """Run a game in the interface."""
    from technoir_tui.ui import launch

    launch.play(campaign, ascii=ascii)


@click.command()
@campaign_argument
@ascii_option
def watch(campaign: str, ascii: bool) -> None:
    """Show the players' live screen, which is read-only."""
    from technoir_tui.ui import launch

    launch.watch(campaign, ascii=ascii)

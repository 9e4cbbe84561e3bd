"""The shell commands that roll dice and give odds."""

import json
import random
from typing import Any

import click

from technoir_tui import dice
from technoir_tui.cli.options import json_option
from technoir_tui.cli.output import print_lines
from technoir_tui.errors import MalformedError

COUNT = click.IntRange(0, dice.MAX_DICE)


def pool_arguments(command: Any) -> Any:
    for name in ("hurt", "push"):
        command = click.argument(name, type=COUNT, default=0)(command)
    return click.argument("action", type=COUNT)(command)


@click.command()
@pool_arguments
@click.option("--dice", "faces", metavar="FACES", help="Real dice, as 521/64/3.")
@json_option
def roll(action: int, push: int, hurt: int, faces: str | None, as_json: bool) -> None:
    """Roll action, push and hurt dice."""
    pool = dice.Pool(action, push, hurt)
    rolled = pool.roll(random.Random()) if faces is None else dice.Roll.of(dice.parse_faces(faces))
    if rolled.pool != pool:
        raise MalformedError(f"The roll is {pool}, but the faces are {rolled.pool}.")
    answer = {"result": rolled.result, **vars(rolled)}
    click.echo(json.dumps(answer) if as_json else f"{rolled.result:g} [{rolled}]")


@click.command()
@pool_arguments
@click.option("--vs", "rating", type=click.IntRange(0), required=True, help="The rating to beat.")
@json_option
def odds(action: int, push: int, hurt: int, rating: int, as_json: bool) -> None:
    """Give the exact odds of success, and of having dice left for sticky and locked."""
    chances = vars(dice.odds(dice.Pool(action, push, hurt), rating))
    if as_json:
        click.echo(json.dumps({name: float(chance) for name, chance in chances.items()}))
    else:
        print_lines(f"{name:<8}{float(chance):7.1%}" for name, chance in chances.items())

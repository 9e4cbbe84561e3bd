"""The shell. Each command imports what it needs, so that `roll` and `--help` are instant."""

import gc
import io
import json
import os
import random
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from technoir_tui import __version__, dice
from technoir_tui.errors import MalformedError, StorageError, TechnoirError

if TYPE_CHECKING:
    from technoir_tui.reports.players import View


def _names_or(paths: str) -> Callable[[click.Context, click.Parameter, str], list[Any]]:
    """Completion: the campaigns that fit, or else the shell's own `dir` or `file` paths."""

    def complete(_: click.Context, __: click.Parameter, start: str) -> list[Any]:
        from click.shell_completion import CompletionItem

        from technoir_tui.storage.places import saved_campaigns

        names = [path.name for path in saved_campaigns() if path.name.startswith(start)]
        return [*names] or [CompletionItem(start, type=paths)]

    return complete


campaign_argument = click.argument("campaign", shell_complete=_names_or("dir"))
players_option = click.option("--players", is_flag=True, help="Only what the players may see.")
ascii_option = click.option("--ascii", is_flag=True, help="Draw with ASCII characters only.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
session_option = click.option(
    "--session", type=click.IntRange(0), metavar="N", help="One session only."
)
force_option = click.option("--force", is_flag=True, help="Write over the file if it is there.")
COUNT = click.IntRange(0, dice.MAX_DICE)


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="technoir")
@ascii_option
@click.pass_context
def technoir(context: click.Context, ascii: bool) -> None:
    """A game master's table for Technoir. Alone, it offers your campaigns, or a new one.

    CAMPAIGN is a name in your data folder, or the path of a campaign's folder.
    """
    if not context.invoked_subcommand:
        from technoir_tui.ui import launch

        launch.play(None, ascii=ascii)


@technoir.command()
@ascii_option
def demo(ascii: bool) -> None:
    """Open a fresh copy of the sample campaign."""
    from technoir_tui.ui import launch

    launch.demo(ascii=ascii)


@technoir.command()
@ascii_option
def tutorial(ascii: bool) -> None:
    """Learn the program in five minutes, on a scratch campaign."""
    from technoir_tui.ui import launch

    launch.tutorial(ascii=ascii)


@technoir.command()
@click.argument("campaign")
@click.option("--city", metavar="NAME_OR_FILE", help="A shipped city, or a transmission file.")
def new(campaign: str, city: str | None) -> None:
    """Make a campaign."""
    import shlex

    from technoir_tui.table import Table

    table = Table.create(campaign, city)
    click.echo(f"Made {table.path}\nOpen it with: technoir play {shlex.quote(campaign)}")


@technoir.command()
@campaign_argument
@ascii_option
def play(campaign: str, ascii: bool) -> None:
    """Run a game in the interface."""
    from technoir_tui.ui import launch

    launch.play(campaign, ascii=ascii)


@technoir.command()
@campaign_argument
@ascii_option
def watch(campaign: str, ascii: bool) -> None:
    """Show the players' live screen, which is read-only."""
    from technoir_tui.ui import launch

    launch.watch(campaign, ascii=ascii)


@technoir.command()
@campaign_argument
@click.argument("file", type=click.File("rb"), default="-")
def run(campaign: str, file: BinaryIO) -> None:
    """Run lines from a file or standard input, and stop at the first that is refused."""
    from technoir_tui.rules.words import MAX_LINE
    from technoir_tui.table import Table

    table = Table.open(campaign)
    text = io.TextIOWrapper(file, encoding="utf-8-sig", errors="surrogateescape")
    for number, line in enumerate(iter(lambda: text.readline(MAX_LINE + 2), ""), 1):
        try:
            if any("\udc80" <= char <= "\udcff" or char == "\0" for char in line):
                raise MalformedError("This is not UTF-8 text. Save the file again as UTF-8.")
            result = table.run(line.removesuffix("\n"))
        except Exception as error:
            sys.exit(f"Line {number}: {_explained(error, line)}")
        _print(result.lines)


def _explained(error: Exception, doing: str) -> str:
    if isinstance(error, TechnoirError):
        return f"{error.label} {error}"
    if isinstance(error, OSError) and error.strerror:
        return f"{StorageError.label} {error.strerror}."
    from technoir_tui.storage.bugs import report_bug

    return report_bug(error, doing)


def _view(campaign: str, players: bool, session: int | None = None) -> "View":
    from technoir_tui.table import Table

    view = Table.open(campaign).view(players=players)
    if session is not None and session > view.campaign.session:
        raise MalformedError(f"The campaign is only at session {view.campaign.session}.")
    return view


def _print(lines: Iterable[str]) -> None:
    if lines := list(lines):
        click.echo("\n".join(lines))


@technoir.command()
@campaign_argument
@json_option
@players_option
def show(campaign: str, as_json: bool, players: bool) -> None:
    """Print the sheets."""
    from technoir_tui.reports import sheets, state_json

    view = _view(campaign, players)
    click.echo(json.dumps(state_json.as_json(view), indent=2) if as_json else sheets.as_text(view))


@technoir.command()
@campaign_argument
@players_option
@session_option
def log(campaign: str, players: bool, session: int | None) -> None:
    """Print the log."""
    from technoir_tui.reports import chronicle

    passages = chronicle.of_session(_view(campaign, players, session).passages(), session)
    _print(chronicle.plain_line(each, numbered=not players) for each in passages)


@technoir.command("map")
@campaign_argument
@ascii_option
@players_option
@click.option("--format", "form", type=click.Choice(["text", "mermaid", "dot"]), default="text")
@click.option("--story", type=click.IntRange(1), metavar="N", help="An earlier story's map.")
def map_(campaign: str, ascii: bool, players: bool, form: str, story: int | None) -> None:
    """Print the plot map: the drawing, then its legend."""
    from technoir_tui.reports import maps
    from technoir_tui.table import Table

    table = Table.open(campaign)
    view = table.view(players=players)
    chart, drawing = view.campaign.map, view.drawing
    if story:
        charts = {each.story: each for each in (*view.campaign.old_maps, chart)}
        if players or story not in charts:
            raise MalformedError(f"There is no map of story {story} to show.")
        chart, drawing = charts[story], table.state.drawing.get(str(story), {})
    exports = {"mermaid": maps.as_mermaid, "dot": maps.as_dot}
    click.echo(
        exports[form](chart) if form in exports else maps.as_text(chart, drawing, ascii=ascii)
    )


@technoir.command()
@campaign_argument
@players_option
@session_option
@click.option("--mechanics/--no-mechanics", default=True, help="Rolls and changes, or story alone.")
@click.option("--sheets", is_flag=True, help="Character sheets to print, in place of the recap.")
@click.option("-o", "--output", type=Path, metavar="FILE", help="Write here.")
@force_option
def export(
    campaign: str,
    players: bool,
    session: int | None,
    mechanics: bool,
    sheets: bool,
    output: Path | None,
    force: bool,
) -> None:
    """Print a recap in Markdown."""
    from technoir_tui.reports import markdown

    view = _view(campaign, players, session)
    page = (
        markdown.sheet_pages(view)
        if sheets
        else markdown.recap_page(view, session, mechanics=mechanics)
    )
    if output:
        _write(output, page + "\n", force)
    else:
        click.echo(page)


def _write(path: Path, text: str, force: bool) -> None:
    try:
        with path.open("w" if force else "x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise StorageError(f"{path} exists. Add --force to write over it.") from None
    except OSError as error:
        raise StorageError(f"{path} cannot be written: {error.strerror}.") from None


@technoir.command()
@click.argument("path", shell_complete=_names_or("file"))
def check(path: str) -> None:
    """Check a transmission or a campaign, and list all its faults."""
    from technoir_tui.storage.inspection import inspect

    report = inspect(path)
    _print([*(f"fault: {e}" for e in report.faults), *(f"warning: {e}" for e in report.warnings)])
    click.echo(f"{path} {'cannot' if report.faults else 'can'} be used.")
    sys.exit(bool(report.faults))


@technoir.command("import")
@click.argument("file", type=Path)
@click.option("-o", "--output", type=Path, required=True, metavar="OUT.toml", help="Write here.")
@force_option
def import_(file: Path, output: Path, force: bool) -> None:
    """Turn an outline or a generator's JSON into a transmission."""
    from technoir_tui.storage.importers import import_city
    from technoir_tui.storage.transmissions import city_toml

    imported = import_city(file)
    _write(output, city_toml(imported.city), force)
    count = sum(1 for _ in imported.city.nodes())
    _print(
        [*imported.unplaced, f"Wrote {imported.city.name} to {output}, with {count} of 36 nodes."]
    )


@technoir.command()
def template() -> None:
    """Print a commented transmission to fill in."""
    from technoir_tui.storage import transmissions

    click.echo(transmissions.template(), nl=False)


@technoir.command()
@campaign_argument
@click.option("--session", type=click.IntRange(1), metavar="N", help="To this session's start.")
def recover(campaign: str, session: int | None) -> None:
    """Go back to the last save, or to the start of a session."""
    from technoir_tui.storage import places
    from technoir_tui.storage.folder import Folder

    folder = Folder(places.find(campaign))
    with folder.locked():
        said = folder.recover(session)
    click.echo(said)


def pool_arguments(command: Any) -> Any:
    for name in ("hurt", "push"):
        command = click.argument(name, type=COUNT, default=0)(command)
    return click.argument("action", type=COUNT)(command)


@technoir.command()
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


@technoir.command()
@pool_arguments
@click.option("--vs", "rating", type=click.IntRange(0), required=True, help="The rating to beat.")
@json_option
def odds(action: int, push: int, hurt: int, rating: int, as_json: bool) -> None:
    """Give the exact odds of success, and of having dice left for sticky and locked."""
    chances = vars(dice.odds(dice.Pool(action, push, hurt), rating))
    if as_json:
        click.echo(json.dumps({name: float(chance) for name, chance in chances.items()}))
    else:
        _print(f"{name:<8}{float(chance):7.1%}" for name, chance in chances.items())


def main() -> None:
    gc.set_threshold(20_000, 100)  # loading makes many objects and little garbage
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # spares a look at every package
    for unused in ("ssl", "bz2", "lzma"):  # asyncio and shutil load these if they can
        sys.modules.setdefault(unused, None)  # type: ignore[arg-type]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        technoir(prog_name="technoir")
    except Exception as error:
        sys.exit(_explained(error, " ".join(sys.argv[1:])))

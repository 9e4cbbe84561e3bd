"""The shell command that prints the plot map."""

from typing import TYPE_CHECKING

import click

from technoir_tui.cli.options import ascii_option, campaign_argument
from technoir_tui.cli.output import ProgressLine
from technoir_tui.cli.players import players_option
from technoir_tui.errors import MalformedError

if TYPE_CHECKING:
    from technoir_tui.rules.model.plot_map import PlotMap

FORMATS = ("text", "story", "svg", "mermaid", "dot")


@click.command("map")
@campaign_argument
@ascii_option
@players_option
@click.option("--labels", is_flag=True, help="Write the labels on the lines.")
@click.option("--format", "form", type=click.Choice(FORMATS), default="text")
@click.option("--story", type=click.IntRange(1), metavar="N", help="An earlier story's map.")
@click.option(
    "--session", type=click.IntRange(0), metavar="N", help="As it was at that session's end."
)
def map_(
    campaign: str,
    ascii: bool,
    players: bool,
    labels: bool,
    form: str,
    story: int | None,
    session: int | None,
) -> None:
    """Print the plot map: as a drawing, as an outline to read, or for another program."""
    from technoir_tui.reports.map import drawings, maps
    from technoir_tui.table import Table

    if story and session is not None:
        raise MalformedError("--story and --session each pick a map. Give one of them.")
    table = Table.open(campaign)
    view = table.view(players=players)
    chart, drawing = view.campaign.map, view.drawing
    if session is not None:
        _, chart, drawing = view.map_after(session)
    elif story:
        charts = {each.story: each for each in (*view.campaign.old_maps, chart)}
        if players or story not in charts:
            raise MalformedError(f"There is no map of story {story} to show.")
        chart, drawing = charts[story], table.state.drawing.get(str(story), {})
    if form in ("text", "svg") and drawings.is_long(chart, drawing):
        drawing = maps.layout_of(chart, drawing, ProgressLine("Laying out the map")).to_data()
    if form == "text":
        from technoir_tui.reports.formats.map_text import as_text

        click.echo(as_text(chart, drawing, ascii=ascii, labels=labels))
    elif form == "story":
        from technoir_tui.reports.formats.story_text import as_story

        click.echo(as_story(chart, ascii=ascii))
    elif form == "svg":
        from technoir_tui.reports.formats.map_svg import as_svg

        click.echo(as_svg(chart, drawing, title=f"{view.campaign.name}: the plot map"))
    else:
        _print_graph(chart, form)


def _print_graph(chart: "PlotMap", form: str) -> None:
    from technoir_tui.reports.formats import graphs

    write, check = {
        "mermaid": (graphs.as_mermaid, graphs.mermaid_warnings),
        "dot": (graphs.as_dot, graphs.dot_warnings),
    }[form]
    click.echo(write(chart))
    for warning in check(chart):
        click.echo(f"Warning: {warning} `--format svg` has no such limit.", err=True)

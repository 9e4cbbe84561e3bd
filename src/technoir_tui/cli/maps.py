"""The shell command that prints the plot map."""

import click

from technoir_tui.cli.options import ascii_option, campaign_argument, players_option
from technoir_tui.errors import MalformedError


@click.command("map")
@campaign_argument
@ascii_option
@players_option
@click.option("--format", "form", type=click.Choice(["text", "mermaid", "dot"]), default="text")
@click.option("--story", type=click.IntRange(1), metavar="N", help="An earlier story's map.")
def map_(campaign: str, ascii: bool, players: bool, form: str, story: int | None) -> None:
    """Print the plot map: the drawing, then its legend."""
    from technoir_tui.reports.formats import graphs, map_text
    from technoir_tui.table import Table

    table = Table.open(campaign)
    view = table.view(players=players)
    chart, drawing = view.campaign.map, view.drawing
    if story:
        charts = {each.story: each for each in (*view.campaign.old_maps, chart)}
        if players or story not in charts:
            raise MalformedError(f"There is no map of story {story} to show.")
        chart, drawing = charts[story], table.state.drawing.get(str(story), {})
    exports = {"mermaid": graphs.as_mermaid, "dot": graphs.as_dot}
    click.echo(
        exports[form](chart) if form in exports else map_text.as_text(chart, drawing, ascii=ascii)
    )

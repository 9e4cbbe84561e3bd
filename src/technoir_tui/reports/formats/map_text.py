"""The plot map as plain text: the drawing, then its legend."""

from technoir_tui import diagram
from technoir_tui.reports.map import maps
from technoir_tui.rules.model.plot_map import Link, PlotMap
from technoir_tui.rules.mystery import plot
from technoir_tui.storage.campaign.state import Document


def as_text(chart: PlotMap, drawing: Document, *, ascii: bool, labels: bool = False) -> str:
    """With `labels` on the lines, the legend has only those that had no room."""
    if not chart.nodes:
        return "The map is empty."
    layout, graph = maps.layout_of(chart, drawing), maps.graph_of(chart, ascii=ascii)
    if labels:
        plan = diagram.snugly_labelled(layout, graph, ascii=ascii)
        legend = [_legend_row(chart, chart.links[line.id]) for line in plan.numbered if line.label]
    else:
        plan = diagram.sketch(layout, graph, ascii=ascii)
        legend = [_legend_row(chart, link) for link in chart.links.values()]
        if floating := maps.floating(chart):
            legend.append(f"Floating: {', '.join(node.name for node in floating)}")
    picture, words = diagram.paint(plan).text(), "\n".join(legend)
    if not legend:
        return picture
    return f"{picture}\n\n{maps.in_ascii(words) if ascii else words}"


def _legend_row(chart: PlotMap, link: Link) -> str:
    return f"{link.number:>3}  {plot.sentence(chart, link)}"

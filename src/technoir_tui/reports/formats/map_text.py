"""The plot map as plain text: the drawing, then its legend."""

from technoir_tui import diagram
from technoir_tui.reports import maps
from technoir_tui.rules import plot
from technoir_tui.rules.campaign import PlotMap
from technoir_tui.storage.campaign.state import Document


def as_text(chart: PlotMap, drawing: Document, *, ascii: bool) -> str:
    if not chart.nodes:
        return "The map is empty."
    graph = maps.graph_of(chart, ascii=ascii)
    picture = diagram.draw(maps.layout_of(chart, drawing), graph, ascii=ascii)
    legend = [f"{link.number:>3}  {plot.sentence(chart, link)}" for link in chart.links.values()]
    if floating := [node.name for key, node in chart.nodes.items() if not chart.links_of(key)]:
        legend.append(f"Floating: {', '.join(floating)}")
    text = "\n".join(legend)
    return f"{picture.text()}\n\n{maps.in_ascii(text) if ascii else text}"

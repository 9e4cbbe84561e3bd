"""The case file as one HTML page, which runs no script and fetches nothing."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from technoir_tui.reports.case_file import CaseFile
from technoir_tui.reports.formats.map_svg import as_svg
from technoir_tui.reports.recap import Recap
from technoir_tui.reports.views import SessionMap, View
from technoir_tui.text import listed

_LINK = Markup('<a href="#{}">{}</a>')


def as_html(view: View, recap: Recap, stood: SessionMap, *, severities: bool) -> str:
    case = CaseFile(view, recap, stood.chart, severities=severities)

    def linked(text: str) -> Markup:
        spans = case.linked(text)
        return Markup().join(_LINK.format(e.anchor, e.text) if e.anchor else e.text for e in spans)

    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"linked": linked, "listed": listed}
    picture = ""
    if stood.chart.nodes:
        hrefs = {card.key: f"#{card.anchor}" for card in case.cards}
        picture = as_svg(stood.chart, stood.drawing, hrefs=hrefs)
    # The picture's own template has escaped what users typed.
    template = environment.get_template("case.html")
    return template.render(case=case, picture=Markup(picture), nodes=len(stood.chart.nodes))

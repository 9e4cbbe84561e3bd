"""The case file as one HTML page, which runs no script and fetches nothing."""

from html import escape

from markupsafe import Markup

from technoir_tui.reports.formats.map_svg import as_svg
from technoir_tui.reports.formats.templating import templates_of
from technoir_tui.reports.recap.case_file import CaseFile, Span
from technoir_tui.reports.recap.recap import Recap
from technoir_tui.reports.views import SessionMap, View
from technoir_tui.text import listed


def as_html(view: View, recap: Recap, stood: SessionMap, *, severities: bool) -> str:
    case = CaseFile(view, recap, stood.chart, severities=severities)

    def linked(text: str) -> Markup:
        return Markup("".join(map(_written, case.linked(text))))

    environment = templates_of(__package__, linked=linked, listed=listed)
    picture = ""
    if stood.chart.nodes:
        hrefs = {card.key: f"#{card.anchor}" for card in case.cards}
        picture = as_svg(stood.chart, stood.drawing, hrefs=hrefs)
    # The picture's own template has escaped what users typed.
    template = environment.get_template("case.html")
    return template.render(case=case, picture=Markup(picture), nodes=len(stood.chart.nodes))


def _written(span: Span) -> str:
    text = escape(span.text)
    return f'<a href="#{span.anchor}">{text}</a>' if span.anchor else text

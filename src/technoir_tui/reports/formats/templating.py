"""How every HTML and SVG template is read, so that users' text is escaped in all of them."""

from collections.abc import Callable

from jinja2 import Environment, PackageLoader, StrictUndefined


def templates_of(package: str, **filters: Callable[..., object]) -> Environment:
    """Those in the package's `templates` folder."""
    environment = Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= filters
    return environment

"""A game master's table for Technoir. The names in `__all__` are the API; all else is internal."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from technoir_tui.errors import (
        AmbiguousError,
        MalformedError,
        RuleError,
        StorageError,
        TechnoirError,
    )
    from technoir_tui.table import Table

__all__ = [
    "AmbiguousError",
    "MalformedError",
    "RuleError",
    "StorageError",
    "Table",
    "TechnoirError",
]
__version__ = "1.2.0"


def __getattr__(name: str) -> Any:
    # On demand, so that `technoir roll` does not pay for pydantic.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{'table' if name == 'Table' else 'errors'}"), name)

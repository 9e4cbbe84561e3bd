"""The command language. Importing a family of commands puts it in the registry."""

from technoir_tui.commands import (  # noqa: F401
    action,
    adjectives,
    cities,
    contention,
    gear,
    log,
    money,
    people,
    plot,
    recovery,
    story,
)

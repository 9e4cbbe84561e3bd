"""The command language. Importing a family of commands puts it in the registry."""

from technoir_tui.commands import (  # noqa: F401
    action,
    adjectives,
    cities,
    city_editing,
    contention,
    gear,
    healing,
    house,
    invitations,
    log,
    money,
    people,
    plot,
    posting,
    prep,
    requests,
    story,
)

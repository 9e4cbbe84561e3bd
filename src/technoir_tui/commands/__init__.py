"""The command language. Importing a family of commands puts it in the registry."""

# The GM's, in the order in which their commands are listed.
FAMILIES = (
    "adjectives",
    "action",
    "cities",
    "people",
    "identities",
    "city_editing",
    "contention",
    "gear",
    "healing",
    "house",
    "invitations",
    "log",
    "money",
    "plot",
    "posting",
    "prep",
    "requests",
    "story",
)

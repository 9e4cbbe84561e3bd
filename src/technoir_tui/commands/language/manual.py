"""The registry as the manual's page of commands."""

from technoir_tui.commands.language.registry import COMMANDS, Command, Language

FAMILIES = {
    "log": "Notes",
    "story": "Scenes",
    "people": "People",
    "adjectives": "Adjectives",
    "contention": "Contention",
    "action": "Actions",
    "healing": "Healing",
    "gear": "Gear",
    "money": "Money",
    "plot": "Plot map",
    "prep": "Prep",
    "cities": "Cities",
    "city_editing": "Your city",
    "house": "Your gear",
    "invitations": "Seats",
    "requests": "Requests",
    "posting": "Chat",
}


def reference(seat: Language) -> str:
    """The tables of docs/commands.md: the GM's families, and then a seat's commands."""

    def row(command: Command) -> str:
        short = "".join(f" Short: `{alias}`." for alias in command.aliases[:1])
        rule = f" Needs `rule {command.rule}=on`." if command.rule else ""
        cells = (f"`{command.usage()}`", command.summary + short + rule, f"`{command.example}`")
        return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"

    tables = {
        title: [each for each in COMMANDS.values() if each.family == family]
        for family, title in FAMILIES.items()
    }
    tables["From a seat"] = [each for each in seat.commands.values() if not each.making]
    tables["From a seat, while its PC is made"] = [e for e in seat.commands.values() if e.making]
    return "\n\n".join(
        f"### {title}\n\n| Line | Does | Example |\n|---|---|---|\n" + "\n".join(map(row, commands))
        for title, commands in tables.items()
    )

"""The order in which help, the palette and the manual list the commands."""

from technoir_tui.commands.language.registry import COMMANDS, Command, Language

FAMILIES = {
    "log": "The log",
    "story": "Scenes",
    "people": "People",
    "identities": "Names and secrets",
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
# Listed before all others, whatever their families. Each one's first sentence says when to use it.
WRITING = (".", "say", "whisper", "jot", "plan", "truth", "recap", "annotate")
MENDING = ("undo", "redo", "amend", "strike")
LEADING = (*WRITING, *MENDING)
SIMPLE = 4  # the most parameters of a command that the manual shows without its example


def reference(seat: Language) -> str:
    """The tables of docs/commands.md: the GM's commands, and then a seat's."""
    tables = {
        "Writing": [COMMANDS[name] for name in WRITING],
        "Mending": [COMMANDS[name] for name in MENDING],
    }
    others = [each for each in COMMANDS.values() if each.name not in LEADING]
    for family, title in FAMILIES.items():
        tables[title] = [each for each in others if each.family == family]
    tables["From a seat"] = [each for each in seat.commands.values() if not each.making]
    tables["From a seat, while its PC is made"] = [e for e in seat.commands.values() if e.making]
    return "\n\n".join(
        f"### {title}\n\n| Line | Does |\n|---|---|\n" + "\n".join(map(_row, commands))
        for title, commands in tables.items()
    )


def _row(command: Command) -> str:
    short = "".join(f" Short: `{alias}`." for alias in command.aliases[:1])
    rule = f" Needs `rule {command.rule}=on`." if command.rule else ""
    example = f" Example: `{command.example}`" if len(command.params) > SIMPLE else ""
    cells = (f"`{command.usage()}`", command.summary + short + rule + example)
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"

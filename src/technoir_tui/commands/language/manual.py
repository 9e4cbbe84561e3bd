"""The registry in words: `help`, and the manual's page of commands."""

from technoir_tui.commands.language import parser
from technoir_tui.commands.language.registry import BY_NAME, COMMANDS, Command, Language, available
from technoir_tui.reports.replies import Reply
from technoir_tui.rules.campaign import Settings
from technoir_tui.storage.files import DATA, read_toml

FAMILIES = {
    "log": "Notes",
    "story": "Scenes",
    "people": "People",
    "adjectives": "Adjectives",
    "contention": "Contention",
    "action": "Actions",
    "recovery": "Recovery",
    "gear": "Gear",
    "money": "Money",
    "plot": "Plot map",
    "prep": "Prep",
    "cities": "Cities",
    "city_editing": "Your city",
    "house": "Your gear",
    "invitations": "Seats",
}


def help_on(topic: str, settings: Settings) -> list[Reply]:
    if not topic:
        changes = ("edit", "remove")
        groups: dict[str, list[str]] = {title: [] for title in (*FAMILIES.values(), *changes)}
        for each in available(settings):
            first, _, rest = each.name.partition(" ")
            title, name = (first, rest) if first in changes else (FAMILIES[each.family], each.name)
            groups[title].append(name)
        lines = [Reply(", ".join(names), title, column=12) for title, names in groups.items()]
        return [Reply("`help act` explains a command, and `help game` the rules."), *lines]
    if topic == "game":
        reminders = read_toml(DATA / "rules-reminder.toml")
        return [Reply(text, topic, column=11) for topic, text in reminders.items()]
    found = [BY_NAME[topic]] if topic in BY_NAME else []
    found = found or [each for each in available(settings) if each.name.startswith(topic)]
    if not found and (line := parser.parse(topic, unfinished=True)):
        found = [line.command]
    return [line for each in found for line in explained(each, settings)]


def explained(command: Command, settings: Settings) -> list[Reply]:
    short = f" Short: {', '.join(command.aliases)}." if command.aliases else ""
    return [
        Reply(command.usage(settings)),
        Reply(command.summary + short, column=2),
        Reply(f"> {command.example}", column=2),
    ]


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
    tables["From a seat"] = [each for each in seat.commands.values() if not each.session_zero]
    tables["From a seat, in session zero"] = [e for e in seat.commands.values() if e.session_zero]
    return "\n\n".join(
        f"### {title}\n\n| Line | Does | Example |\n|---|---|---|\n" + "\n".join(map(row, commands))
        for title, commands in tables.items()
    )

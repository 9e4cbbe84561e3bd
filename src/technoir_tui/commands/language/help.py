"""What `help` says: the lines that run a night, a topic's commands, or one command."""

from technoir_tui.commands.language import parser
from technoir_tui.commands.language.manual import FAMILIES, MENDING, WRITING
from technoir_tui.commands.language.registry import BY_NAME, Command, available
from technoir_tui.reports.replies import Reply
from technoir_tui.rules.model.campaign import Settings
from technoir_tui.storage.files import DATA, read_toml

# They play in this order, given a PC called Noor who knows Marrow, and a seeded map.
A_NIGHT = {
    "session": "Start the night",
    "scene: The night ferry": "Start a scene, and end the last",
    ". The pilot is lying.": "A note; `help notes` has the other kinds",
    "lead noor marrow": "Noor asks her connection for a lead",
    "npc Guard x2 fight=2: bored": "Make up opposition, or `enter` a city's threat",
    "contend pcs vs guard": "Start a fight",
    "act noor fight guard1 +quick": "Roll, with a push die for quick",
    "apply sticky: winded": "Give a success its adjective",
    "end scene": "Then `lethal` rolls for the wounded",
    "restore marrow noor ribs": "Heal a lasting adjective",
    "undo": "Take a line back; see `help mistakes`",
    "end session": "Sum up, and offer a recap",
}
# What mends a mistake, beside the commands in MENDING.
OTHER_MENDS = {
    "edit ...": "Correct a sheet, a link or a note now, and replay nothing.",
    "remove ...": "Take a thing away now. `help edit` and `help remove` list them.",
    "! LINE": "Run a line that the rules refused, as your ruling.",
}
# No topic is the start of a command's name, since that asks for the command.
TOPICS = {
    "scenes": ("story",),
    "people": ("people", "identities", "adjectives"),
    "fights": ("contention", "action"),
    "healing": ("healing",),
    "gear": ("gear", "house"),
    "money": ("money",),
    "map": ("plot",),
    "prep": ("prep",),
    "cities": ("cities", "city_editing"),
    "seats": ("invitations", "requests", "posting"),
}
ALL_TOPICS = ("notes", "mistakes", *TOPICS)


def help_on(asked: str, settings: Settings) -> list[Reply]:
    if not asked:
        return _a_night()
    if asked == "all":
        return _every_name(settings)
    if asked == "game":
        reminders = read_toml(DATA / "rules-reminder.toml")
        return [Reply(text, topic, column=11) for topic, text in reminders.items()]
    if asked == "notes":
        correcting = Reply("To correct one: `edit note`, `edit jot`, `edit plan` or `edit remark`.")
        return [*_in_columns(_gists(WRITING)), correcting]
    if asked == "mistakes":
        return _in_columns(_gists(MENDING) | OTHER_MENDS)
    if asked in TOPICS:
        return _topic(TOPICS[asked], settings)
    found = _commands_meant(asked, settings)
    return [line for each in found for line in explained(each, settings)]


def explained(command: Command, settings: Settings) -> list[Reply]:
    short = f" Short: {', '.join(command.aliases)}." if command.aliases else ""
    return [
        Reply(command.usage(settings)),
        Reply(command.summary + short, column=2),
        Reply(f"> {command.example}", column=2),
    ]


def _a_night() -> list[Reply]:
    return [
        *_in_columns(A_NIGHT),
        Reply("`help act` explains a command, `help game` the rules, `help all` every name."),
        Reply(f"Or `help` and a topic: {', '.join(ALL_TOPICS)}. To play alone, see `help roll`."),
    ]


def _topic(families: tuple[str, ...], settings: Settings) -> list[Reply]:
    commands = [each for each in available(settings) if each.family in families]
    return _in_columns({each.name: each.gist for each in commands})


def _gists(names: tuple[str, ...]) -> dict[str, str]:
    return {name: BY_NAME[name].gist for name in names}


def _in_columns(rows: dict[str, str]) -> list[Reply]:
    column = max(map(len, rows)) + 2
    return [Reply(text, heading, column=column) for heading, text in rows.items()]


def _every_name(settings: Settings) -> list[Reply]:
    changes = ("edit", "remove")
    groups: dict[str, list[str]] = {title: [] for title in (*FAMILIES.values(), *changes)}
    for each in available(settings):
        first, _, rest = each.name.partition(" ")
        title, name = (first, rest) if first in changes else (FAMILIES[each.family], each.name)
        groups[title].append(name)
    return _in_columns({title: ", ".join(names) for title, names in groups.items()})


def _commands_meant(asked: str, settings: Settings) -> list[Command]:
    if asked in BY_NAME:
        return [BY_NAME[asked]]
    if begun := [each for each in available(settings) if each.name.startswith(asked)]:
        return begun
    line = parser.parse(asked, unfinished=True)
    return [line.command] if line else []

"""Random lines made from the registry: mostly real choices, sometimes garbage."""

from contextlib import suppress

from technoir_tui.commands.language import composer, resolver
from technoir_tui.commands.language.names import Reach
from technoir_tui.commands.language.registry import COMMANDS, Shape
from technoir_tui.errors import TechnoirError
from technoir_tui.rules.model.vocabulary import VERBS

RULES = ("relationships", "mechnoir", "cards", "dealonce", "surprise", "medicine", "anydice")

OPENING = """
pc Ines investigator courier doctor: dogged, quick, calm
pc Bao soldier soldier escort: tough, watchful, charming
npc Repo x2 fight=3 shoot=3 move=2: brawny
connect ines marrow trusting
give bao,repo1 Crawler vehicle: huge, armor, armor, winch
seed dice=61/31/11
contend ines bao vs repo
"""

GARBAGE = (
    *("", " ", "-", "'", '"', "“", ",", ":", "=", "+", ">", "<>", "/", "//", "@", "a@b", "!", "#"),
    *("0", "-1", "31", "9" * 30, "x0", "x51", "x²", "٣", "x٣", "gm", "vs", "none", "link", "dice"),
    *("x" * 99, "y" * 101, "\x1b[31m", "\x00", "\u202e", "\u0301", "a\nb", "ß", "İ", "東京", "🎲"),
    *("[bold]", "{a}", "\\", "(", "a, (b", "\ud800", "\u2063", "ǆ", "\x85"),
)
WORDS = ("dead", "dying", "loyal", "armor", "huge", "stolen", "linked", "Šakal", "O'Neil", "Repo")
LITERALS = {
    "n": ("0", "1", "1", "2", "3", "5", "12"),
    "faces": ("6", "2", "41", "66", "666", "666/66", "66/6/1", "31/21/55", "1//1", "/"),
    "xN": ("x1", "x2", "x3"),
    "card": ("QS", "10h", "joker", "2c"),
    "favor": ("ride", "fix: weapons", "stable", "-"),
    "text": WORDS,
    "list": ("armor, armor, huge", "quick, broken (arm, leg)", *WORDS),
}
# Drawn more often, so that the story gets somewhere before it is torn down.
COMMON = ("act",) * 16 + ("apply",) * 6 + ("defend", "adj", "restore", "contend", "favor") * 3


def random_line(table, rng):
    command = COMMANDS[rng.choice([*COMMANDS, *COMMON])]
    if command.name == "city export":  # a random `to=` would write anywhere
        return command.name
    if table.campaign.action and rng.random() < 0.5:
        command = COMMANDS[rng.choice(("apply", "apply", "defend"))]
    optional = sum(not param.required for param in command.params)
    typed = {}
    for param in command.params:
        offered = param.in_play(table.campaign.settings) or rng.random() < 0.1
        usual = param.shape in (Shape.TEXT, Shape.PLUS, Shape.WORD, Shape.ARG)
        if param.required or (offered and rng.random() < (0.6 if usual else 1.2 / (optional + 1))):
            count = rng.choice((1, 1, 2, 3)) if param.listed else 1
            typed[param.key] = [_word(table, rng, command, param, typed) for _ in range(count)]
    line = composer.compose(command, typed)
    if rng.random() < 0.05:
        cut = rng.randrange(len(line) + 1)
        line = line[:cut] + rng.choice(GARBAGE) + line[cut + rng.randrange(3) :]
    return f"! {line}" if rng.random() < 0.3 else line


def _word(table, rng, command, param, typed):
    if param.shape is Shape.FLAG:
        return rng.choice(("yes", "yes", "no"))
    if rng.random() < 0.03:
        return rng.choice(GARBAGE)
    if param.shape is Shape.RATINGS:
        return f"{rng.choice(VERBS)}={rng.randint(1, 5)}"
    if param.kind and param.kind.choices:
        with suppress(TechnoirError):
            desk = table.scratch()
            values = resolver.resolve(desk, command, typed, unfinished=True)
            choices = param.kind.choices_for(desk, values)
            near = [each for each in choices if each.reach == Reach.IN_PLAY]
            if choices:
                choice = rng.choice(near if near and rng.random() < 0.85 else choices)
                return rng.choice((choice.label,) * 5 + (choice.group or choice.label,))
    if param.kind and param.kind.noun in LITERALS:
        return rng.choice(LITERALS[param.kind.noun])
    return rng.choice((*WORDS, f"Name {rng.randrange(50)}", f"Thing{rng.randrange(50)}"))

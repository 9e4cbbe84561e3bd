"""Help while a line is typed: what Tab would complete, and the hint beneath the prompt."""

from dataclasses import dataclass, field

from technoir_tui.commands.language import names, parser
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.names import Reach
from technoir_tui.commands.language.parser import Line, Typed
from technoir_tui.commands.language.registry import (
    BY_NAME,
    Command,
    Param,
    Shape,
    Values,
    available,
)
from technoir_tui.commands.language.tokens import Token, quote
from technoir_tui.errors import TechnoirError
from technoir_tui.rules import staging
from technoir_tui.rules.character import Character
from technoir_tui.rules.vocabulary import VERBS
from technoir_tui.text import listed

# Stands in for the word that has not been started, to find where it would land.
_NEXT = "\u2063"


@dataclass
class Assist:
    start: int = 0  # where a completion begins
    completions: list[str] = field(default_factory=list)
    next: str = ""
    facts: list[str] = field(default_factory=list)


def assist(desk: Desk, source: str) -> Assist:
    """`desk` is a scratch one: finding a city's connection makes them a sheet."""
    commands = _commands(desk, source)
    try:
        fresh = (
            source.endswith(" ")
            and source.count('"') % 2 == 0
            and not source.rstrip().endswith(",")
        )
        line = parser.parse(source + _NEXT * fresh, unfinished=True)
    except TechnoirError as error:
        return commands if commands.completions else Assist(next=str(error))
    if not line:
        return Assist()
    if line.command.prose:
        return Assist(next=line.command.summary)
    typed = {
        key: [each.removesuffix(_NEXT).strip() for each in texts if each not in (_NEXT, "")]
        for key, texts in line.typed.items()
    }
    values = parser.resolve(desk, line.command, typed, unfinished=True)
    found = _arguments(desk, line, values)
    if commands.completions and not any(typed.values()):
        if not line.words.tokens:
            commands.next = line.command.usage(desk.campaign.settings)
            return commands
        # `reveal l` may go on to a name or to `reveal link`.
        found.completions += [name[found.start - commands.start :] for name in commands.completions]
    found.facts = _doubts(desk, line, typed, values) or facts(desk, line.command, values)
    return found


def _doubts(desk: Desk, line: Line, typed: Typed, values: Values) -> list[str]:
    """A finished word that Enter would refuse. The odds would mislead while one stands."""
    last = line.words.tokens[-1].start if line.words.tokens and line.words.colon is None else None
    unfinished = line.landed.get(last) if last is not None else None
    for param in line.command.params:
        texts = typed.get(param.key, [])
        if param is unfinished and not line.source.endswith(_NEXT):
            texts = texts[:-1]
        if texts and values[param.key] in (None, []):
            try:
                parser.value_of(desk, param, texts, values)
            except TechnoirError as error:
                return [str(error)]
    return []


def facts(desk: Desk, command: Command, values: Values) -> list[str]:
    """The odds and the like, and whom the line would reveal."""
    try:
        found = [each for each in command.preview(desk, values) if each] if command.preview else []
    except TechnoirError:
        found = []
    named = [
        each
        for value in values.values()
        for each in (value if isinstance(value, list) else [value])
    ]
    people = [each for each in named if isinstance(each, Character)]
    strangers = [who.name for who in people if not who.known and who.shown != "hidden"]
    if command.reveals and strangers and staging.in_sight(desk.campaign, *people):
        reveals = f"reveals {listed(dict.fromkeys(strangers))}"
        found[:1] = ["; ".join([*(each.rstrip(".") for each in found[:1]), reveals])]
    return found


def _commands(desk: Desk, source: str) -> Assist:
    said = source.lstrip("! ").casefold()
    offered = [each.name for each in available(desk.campaign.settings)]
    fits = sorted(
        (name for name in offered if name.startswith(said)),
        key=lambda name: (" " in name, name != said),
    )
    if said in BY_NAME and BY_NAME[said].name not in fits[:1]:
        fits = [BY_NAME[said].name, *(name for name in fits if name != BY_NAME[said].name)]
    return Assist(len(source) - len(said), fits, next=" · ".join(fits))


def _arguments(desk: Desk, line: Line, values: Values) -> Assist:
    command, tokens = line.command, line.words.tokens
    if line.words.text is not None or not tokens:
        texts = command.of_shape(Shape.TEXT)
        if line.words.colon is None or not texts:
            return Assist(next=command.usage(desk.campaign.settings))
        start = (
            len(line.source.removesuffix(_NEXT)) - len(line.words.text.removesuffix(_NEXT))
            if line.words.text
            else len(line.source)
        )
        said = line.source[start:].removesuffix(_NEXT)
        offers = _offers(desk, texts[0], values, said)
        return Assist(start, offers, " · ".join(offers))
    token = tokens[-1]
    said = token.parts[-1].removesuffix(_NEXT)
    param = line.landed.get(token.start)
    offers = _offers(desk, param, values, said) if param else []
    plain = bool(param and param.kind and param.kind.whole) or bool(
        param and param.shape is Shape.WORD
    )
    offers = [each if plain else quote(each, command.keywords) for each in offers]
    if param and (
        param.required or token.key or token.plus or param.shape is Shape.AFTER or offers
    ):
        title = param.usage.strip("[]").partition(",")[0]
        extra = _keywords(desk, line, token, said) if not param.required or param.spread else []
        shown = " · ".join(offers + extra)
        return Assist(token.part_start, offers + extra, f"{title}: {shown}" if shown else title)
    keywords = _keywords(desk, line, token, said)
    marks = [
        each.usage.strip("[]") for each in command.of_shape(Shape.PLUS, Shape.TEXT) if not said
    ]
    return Assist(token.part_start, keywords, " · ".join([*marks[:1], *keywords, *marks[1:]]))


def _offers(desk: Desk, param: Param, values: Values, said: str) -> list[str]:
    if not param.kind:
        return []
    try:
        choices = parser.choices_for(desk, param.kind, values)
    except TechnoirError:
        return []
    offered = [each for each in choices if each.reach != Reach.UNFIT]
    if param.many:
        groups = dict.fromkeys(each.group for each in offered if each.group)
        offered += [names.Choice(group, None) for group in groups]
    return list(dict.fromkeys(each.label for each in names.fitting(said, offered)))


def _keywords(desk: Desk, line: Line, token: Token, said: str) -> list[str]:
    if token.key or token.plus or token.quoted or len(token.parts) > 1:
        return []
    words = []
    for param in line.command.params:
        used = param.key in line.typed and line.landed.get(token.start) is not param
        if not param.in_play(desk.campaign.settings) or (used and param.shape is not Shape.RATINGS):
            continue
        if param.shape is Shape.OPTION:
            words.append(f"{param.name}=")
        elif param.shape in (Shape.FLAG, Shape.AFTER):
            words.append(param.name)
        elif param.shape is Shape.WORD and param.kind:
            words += [each.name for each in parser.choices_for(desk, param.kind, {})]
        elif param.shape is Shape.RATINGS:
            words += [f"{verb}=" for verb in VERBS]
    return [each for each in words if each.startswith(said.casefold())]

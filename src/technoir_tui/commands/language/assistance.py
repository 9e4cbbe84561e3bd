"""Help while a line is typed: what Tab would complete, and the hint beneath the prompt."""

from dataclasses import dataclass, field

from technoir_tui.commands.language import crowds, mentions, names, parser, resolver
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.names import Reach
from technoir_tui.commands.language.parser import Line
from technoir_tui.commands.language.registry import (
    GM,
    Command,
    Language,
    Param,
    Shape,
    Typed,
    Values,
)
from technoir_tui.commands.language.tokens import Token, quote
from technoir_tui.errors import TechnoirError
from technoir_tui.rules.model.vocabulary import VERBS
from technoir_tui.text import starts_a_word

# Stands in for the word that has not been started, to find where it would land.
_NEXT = "\u2063"


@dataclass
class Assist:
    start: int = 0  # where a completion begins
    completions: list[str] = field(default_factory=list)
    next: str = ""
    facts: list[str] = field(default_factory=list)


def assist(desk: Desk, source: str, *, nested: bool = False, language: Language = GM) -> Assist:
    """`desk` is a scratch one: finding a city's connection makes them a sheet."""
    commands = _commands(desk, source, language)
    unfinished = source + _NEXT if _between_words(source) else source
    try:
        line = parser.parse(unfinished, unfinished=True, language=language)
    except TechnoirError as error:
        return commands if commands.completions else Assist(next=str(error))
    if not line:
        return Assist()
    if nested and any(each.kind and each.kind.a_line for each in line.command.params):
        return Assist()
    if mention := _mention(desk, line, source):
        return mention
    if line.command.prose:
        return Assist(next=line.command.summary)
    typed = {
        key: [each.removesuffix(_NEXT).strip() for each in texts if each not in (_NEXT, "")]
        for key, texts in line.typed.items()
    }
    values = resolver.resolve(desk, line.command, typed, unfinished=True)
    found = _arguments(desk, line, values)
    if commands.completions and not any(typed.values()):
        if not line.words.tokens:
            commands.next = line.command.usage(desk.campaign.settings)
            return commands
        # `reveal l` may go on to a name or to `reveal link`.
        found.completions += [name[found.start - commands.start :] for name in commands.completions]
    found.facts = _doubts(desk, line, typed, values) or _headed(
        facts(desk, line.command, values), _stand_in(desk, line.command, typed, values)
    )
    if line.second and line.second.words.colon != line.words.colon:
        found.facts.append("The ： is part of the name. To start the text, put a space after it.")
    return found


def _mention(desk: Desk, line: Line, source: str) -> Assist | None:
    """Help with an `@name` that the text ends in."""
    if not (line.command.ties or line.command.writing) or not line.words.text:
        return None
    said = line.words.text.removesuffix(_NEXT)
    start, offers = mentions.completions(desk, said)
    if not offers:
        return None
    return Assist(len(source) - len(said) + start, offers, " · ".join(offers))


def _between_words(source: str) -> bool:
    in_quotes = source.count('"') % 2 == 1
    in_a_list = source.rstrip().endswith(",")
    return source.endswith(" ") and not in_quotes and not in_a_list


def _doubts(desk: Desk, line: Line, typed: Typed, values: Values) -> list[str]:
    """A finished word that Enter would refuse. The odds would mislead while one stands."""
    unfinished = None
    if line.words.tokens and line.words.colon is None:
        unfinished = line.landed.get(line.words.tokens[-1].start)
    for param in line.command.params:
        texts = typed.get(param.key, [])
        if param is unfinished and not line.source.endswith(_NEXT):
            texts = texts[:-1]
        if texts and values[param.key] in (None, []):
            try:
                resolver.value_of(desk, param, texts, values)
            except TechnoirError as error:
                return [str(error)]
    return []


def _stand_in(desk: Desk, command: Command, typed: Typed, values: Values) -> str:
    """Who will act, where the line names only a group or a crowd."""
    for param in command.params:
        who = values[param.key]
        if not (who and param.kind and param.kind.otherwise is crowds.first_up):
            continue
        said = typed[param.key][0]
        if not who.group and starts_a_word(said, who.name):
            continue  # plainly named, so nobody need be looked up again
        try:
            names.find(said, param.kind.choices_for(desk, values), "")
        except TechnoirError:
            return str(who.name)
    return ""


def _headed(said: list[str], name: str) -> list[str]:
    if not name:
        return said
    return [f"{name} acts. {said[0]}", *said[1:]] if said else [f"{name} acts"]


def facts(desk: Desk, command: Command, values: Values) -> list[str]:
    """The odds and the like."""
    if not command.preview:
        return []
    try:
        return [each for each in command.preview(desk, values) if each]
    except TechnoirError:
        return []


def _commands(desk: Desk, source: str, language: Language) -> Assist:
    said = source.lstrip(":! ").casefold()
    fits = sorted(
        (each.name for each in language.available(desk, starting=said)),
        key=lambda name: (" " in name, name != said),
    )
    if (meant := language.by_name.get(said)) and meant.name not in fits[:1]:
        fits = [meant.name, *(name for name in fits if name != meant.name)]
    return Assist(len(source) - len(said), fits, next=" · ".join(fits))


def _arguments(desk: Desk, line: Line, values: Values) -> Assist:
    """What may go on from the end of the line."""
    if line.words.colon is not None and (texts := line.command.of_shape(Shape.TEXT)):
        return _after_the_colon(desk, line, texts[0], values)
    if line.words.text is not None or not line.words.tokens:
        return Assist(next=line.command.usage(desk.campaign.settings))
    token = line.words.tokens[-1]
    said = token.parts[-1].removesuffix(_NEXT)
    if param := line.landed.get(token.start):
        offers = [_as_typed(line, param, each) for each in _offers(desk, param, values, said)]
        if offers or param.required or param.shape is Shape.AFTER or token.key or token.plus:
            if param.spread or not param.required:
                offers += _keywords(desk, line, token, said)
            return _for_parameter(param, token, list(dict.fromkeys(offers)))
    keywords = _keywords(desk, line, token, said)
    marked = [] if said else line.command.of_shape(Shape.PLUS, Shape.TEXT)
    marks = [each.spelling for each in marked]
    return Assist(token.part_start, keywords, " · ".join([*marks[:1], *keywords, *marks[1:]]))


def _after_the_colon(desk: Desk, line: Line, param: Param, values: Values) -> Assist:
    said = (line.words.text or "").removesuffix(_NEXT)
    source = line.source.removesuffix(_NEXT)
    start = len(source) - len(said)
    if param.kind and param.kind.a_line:
        return _within(desk, source, line.words.colon or 0)
    offers = _offers(desk, param, values, source[start:])
    return Assist(start, offers, " · ".join(offers))


def _within(desk: Desk, source: str, colon: int) -> Assist:
    """Help with the line after the colon. It runs in the past, so today's odds would mislead."""
    inner = assist(desk, source[colon + 1 :], nested=True)
    return Assist(colon + 1 + inner.start, inner.completions, inner.next)


def _for_parameter(param: Param, token: Token, offers: list[str]) -> Assist:
    title = param.spelling.partition(",")[0]
    hint = f"{title}: {' · '.join(offers)}" if offers else title
    return Assist(token.part_start, offers, hint)


def _as_typed(line: Line, param: Param, offer: str) -> str:
    if param.shape is Shape.WORD or (param.kind and param.kind.whole):
        return offer
    return quote(offer, line.command.keywords)


def _offers(desk: Desk, param: Param, values: Values, said: str) -> list[str]:
    if not param.kind:
        return []
    try:
        choices = param.kind.choices_for(desk, values)
    except TechnoirError:
        return []
    offered = [each for each in choices if each.reach != Reach.UNFIT]
    if param.many:
        groups = dict.fromkeys(each.group for each in offered if each.group)
        offered += [names.Choice(group, None) for group in groups]
    if param.many and said and param.kind.otherwise is crowds.members:
        offered.append(names.Choice(crowds.PCS, None))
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
            words += [each.name for each in param.kind.choices_for(desk, {})]
        elif param.shape is Shape.RATINGS:
            words += [f"{verb}=" for verb in VERBS]
    return [each for each in words if each.startswith(said.casefold())]

"""From a line to a command, and from its words to the things that they name."""

import re
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

from technoir_tui.commands.language import names
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.names import Choice
from technoir_tui.commands.language.registry import (
    BY_NAME,
    ArgumentType,
    Command,
    Param,
    Shape,
    Values,
)
from technoir_tui.commands.language.tokens import ARROWS, Token, Words, quote, split
from technoir_tui.errors import MalformedError, RuleError, TechnoirError
from technoir_tui.rules.vocabulary import MAX_LINE, MAX_RATING, VERBS, Verb
from technoir_tui.text import clean_text, listed

# What was typed for each parameter, by its key.
Typed = dict[str, list[str]]

YES, NO = ("yes", "on", "true"), ("no", "off", "false")
_ONE_TOKEN = re.compile(r"[\w=/.~-]+(,[\w=/.~-]+)*")
_FACES = re.compile(r"[\d,]*(/[\d,]*)+")


@dataclass
class Line:
    source: str
    command: Command
    ruling: bool
    words: Words
    typed: Typed = field(default_factory=dict)
    landed: dict[int, Param] = field(default_factory=dict)  # by where each token starts
    strays: list[Token] = field(default_factory=list)  # of an unfinished line: words with no place

    def with_faces(self, faces: str) -> str:
        """The line as it would be typed with the dice that the program rolled."""
        cut = len(self.source) if self.words.colon is None else self.words.colon
        return f"{self.source[:cut].rstrip()} dice={faces}{self.source[cut:]}"


def parse(source: str, *, unfinished: bool = False) -> Line | None:
    """None for a blank line or a comment. An unfinished line is read as far as it goes."""
    if len(source) > MAX_LINE:
        raise MalformedError(f"A line holds {MAX_LINE:,} characters at most. Split it in two.")
    source = source if unfinished else clean_text(source)
    mark = re.match(r"\s*(!?)\s*", source)
    start, ruling = (mark.end(), bool(mark[1])) if mark else (0, False)
    if not source[start:] or source.lstrip().startswith("#"):
        return None
    if prose := re.match(r"(\.)|(say)(?:\s|:|$)", source[start:], re.IGNORECASE):
        said = source[start + prose.end() :].strip()
        line = Line(source, BY_NAME[(prose[1] or prose[2]).lower()], ruling, Words([], said))
    else:
        words = split(" " * start + source[start:], unfinished=unfinished)
        line = Line(source, _take_command(words), ruling, words)
    try:
        _assign(line, unfinished=unfinished)
    except TechnoirError:
        if not unfinished:
            raise
    return line


def _take_command(words: Words) -> Command:
    said = [token.word for token in words.tokens[:2]]
    for length in (2, 1):
        if len(said) >= length and (found := BY_NAME.get(" ".join(said[:length]))):
            del words.tokens[:length]
            return found
    first = words.tokens[0].text[:30].casefold() if words.tokens else ":"
    if seconds := [name.split()[1] for name in BY_NAME if name.startswith(f"{first} ")]:
        raise MalformedError(f"After {first} comes {listed(seconds, 'or')}.")
    starts = {name.split()[0] for name in BY_NAME}
    close = get_close_matches(first, starts, n=1) or sorted(
        e for e in starts if e.startswith(first)
    )
    guess = f"Did you mean {close[0]}?" if close else "`help` lists them."
    raise MalformedError(f"{first} is not a command. {guess} A note starts with a dot: . TEXT")


def _assign(line: Line, *, unfinished: bool) -> None:
    command = line.command
    places = command.of_shape(Shape.ARG)
    needed = sum(each.required for each in places)
    keywords = {each.name: each for each in command.of_shape(Shape.AFTER)}
    bare: list[Token] = []
    expected: Param | None = None
    try:
        for token in line.words.tokens:
            if token.word in keywords:
                expected = keywords[token.word]
                line.typed.setdefault(expected.key, [])
            elif expected and not (line.typed[expected.key] and _is_keyword(command, token)):
                _put(line, expected, token, [f"{token.key}={token.text}"] if token.key else None)
                expected = expected if expected.spread else None
            elif token.key:
                _put_option(line, token)
            elif param := _marked(command, token, len(bare) >= needed):
                _put(line, param, token, ["yes"] if param.shape is Shape.FLAG else None)
            else:
                bare.append(token)
    finally:
        _put_in_places(line, places, bare, unfinished=unfinished)
    if line.words.text is not None:
        if not (texts := command.of_shape(Shape.TEXT)):
            raise _misuse(command, "takes no text after a colon")
        line.typed[texts[0].key] = [line.words.text] * bool(line.words.text)
    for param in command.params:
        dangling = param.shape is Shape.AFTER and param.key in line.typed
        if (param.required or dangling) and not line.typed.get(param.key):
            raise _misuse(command, f"still needs {param.usage.strip('[]: ')}")


def _is_keyword(command: Command, token: Token) -> bool:
    return (token.key or token.word) in command.keywords


def _marked(command: Command, token: Token, past_arguments: bool) -> Param | None:
    """The parameter that a word belongs to by its look, if not by its place."""
    if token.plus:
        if not (plus := command.of_shape(Shape.PLUS)):
            raise _misuse(command, "takes no +")
        return plus[0]
    for param in command.params if token.word else ():
        bare_faces = past_arguments and re.fullmatch("[1-6,]+", token.word)
        if param.key == "dice" and (bare_faces or _FACES.fullmatch(token.word)):
            return param
        if past_arguments and param.shape is Shape.FLAG and token.word == param.name:
            return param
        if past_arguments and param.shape is Shape.WORD and re.fullmatch(param.pattern, token.word):
            return param
    return None


def _put(line: Line, param: Param, token: Token, parts: list[str] | None = None) -> None:
    whole = param.kind and param.kind.whole
    parts = parts or ([token.text] if whole else token.parts)
    line.landed[token.start] = param
    line.typed[param.key] = found = line.typed.get(param.key, []) + parts
    if len(found) > 1 and not param.listed and param.shape is not Shape.RATINGS:
        raise _misuse(line.command, f"takes one {param.usage.strip('[]')}, not {len(found)}")


def _put_option(line: Line, token: Token) -> None:
    options = {each.name: each for each in line.command.of_shape(Shape.OPTION, Shape.FLAG)}
    ratings = line.command.of_shape(Shape.RATINGS)
    if token.key in options:
        _put(line, options[token.key], token)
    elif ratings and any(verb.startswith(token.key) for verb in VERBS):
        _put(line, ratings[0], token, [f"{token.key}={token.text}"])
    else:
        close = get_close_matches(token.key[:30], [*options, *(VERBS if ratings else ())], n=1)
        guess = f" (did you mean {close[0]}=?)" if close else ""
        guess = f" (write {token.key} and a space)" if token.key in line.command.keywords else guess
        raise _misuse(line.command, f"has no {token.key[:30]}={guess}")


def _put_in_places(line: Line, places: list[Param], bare: list[Token], *, unfinished: bool) -> None:
    spare = len(bare) - sum(each.required for each in places)
    for param in places:
        count = int(param.required)
        if spare > 0 and (param.spread or not param.required):
            extra = spare if param.spread else 1
            count, spare = count + extra, spare - extra
        for token in bare[:count]:
            _put(line, param, token)
        bare = bare[count:]
    line.strays = bare
    if bare and not unfinished:
        stray = bare[0].text[:30]
        raise _misuse(line.command, f"has no place for {stray} ({_advice(line, stray)})")


def _advice(line: Line, stray: str) -> str:
    """What a word with no place was most likely meant to be."""
    command = line.command
    options = [f"{each.name}=" for each in command.of_shape(Shape.OPTION)]
    options += [f"{verb}=" for verb in VERBS if command.of_shape(Shape.RATINGS)]
    words = [each for param in command.of_shape(Shape.WORD) for each in param.pattern.split("|")]
    known = [
        *command.keywords,
        *options,
        *(each for each in words if len(each) > 5 and each.isalpha()),
    ]
    if close := get_close_matches(stray.casefold(), known, n=1, cutoff=0.7):
        return f"did you mean {close[0]}?"
    advice = ["a name with spaces goes in quotes"]
    if command.of_shape(Shape.TEXT) and line.words.text is None:
        advice.insert(0, "text goes after a colon")
    return "; ".join(advice)


def _misuse(command: Command, problem: str) -> MalformedError:
    return MalformedError(f"`{command.name}` {problem}. For example: {command.example}")


def choices_for(desk: Desk, kind: ArgumentType, values: Values) -> list[Choice]:
    choices = kind.choices(desk, values) if kind.choices else []
    return choices if kind.alike else names.tell_apart(choices)


def resolve(desk: Desk, command: Command, typed: Typed, *, unfinished: bool = False) -> Values:
    """A value for every parameter. In an unfinished line, what cannot be found is left empty."""
    settings = desk.campaign.settings
    if not unfinished:
        used: list[Command | Param] = [
            command,
            *(each for each in command.params if typed.get(each.key)),
        ]
        if off := next((each for each in used if not each.in_play(settings)), None):
            raise RuleError(f"That belongs to a rule that is off. Switch it on: rule {off.rule}=on")
    values: Values = {each.key: [] if each.listed else None for each in command.params}
    for param in sorted(command.params, key=lambda each: bool(each.kind and each.kind.late)):
        try:
            values[param.key] = value_of(desk, param, typed.get(param.key, []), values)
        except TechnoirError:
            if not unfinished:
                raise
    return values


def value_of(desk: Desk, param: Param, texts: list[str], values: Values) -> Any:
    if param.shape is Shape.RATINGS:
        return dict(rating(each) for each in texts)
    if param.shape is Shape.FLAG:
        return switch(texts[0]) if texts else None
    if not (kind := param.kind):
        return texts[0] if texts else ""
    found: list[Any] = []
    choices: list[Choice] | None = None
    for each in texts:
        if kind.literal and (value := kind.literal(each)) is not None:
            found.append(value)
            continue
        choices = choices_for(desk, kind, values) if choices is None else choices
        unused = [c for c in choices if not any(c.value is old for old in found)]
        pool = unused if kind.alike and names.fitting(each, unused) else choices
        if kind.exact and not any(choice.name == each for choice in pool):
            raise MalformedError(f"There is no {kind.noun} {each[:20]}. The map's legend has them.")
        for choice in names.find(each, pool, kind.noun, many=param.many):
            if kind.alike or not param.many or not any(choice.value is old for old in found):
                found.append(choice.value)
    found = [kind.convert(desk, each) for each in found] if kind.convert else found
    return found if param.listed else next(iter(found), None)


def switch(text: str) -> bool:
    if text.casefold() not in YES + NO:
        raise MalformedError(f"{text[:30] or 'Nothing'} is neither on nor off, yes nor no.")
    return text.casefold() in YES


def verb(text: str) -> Verb:
    found = [each for each in VERBS if text and each.startswith(text.casefold())]
    if not found:
        raise MalformedError(f"{text[:30]} is not a verb. Choose from {listed(VERBS, 'or')}.")
    return found[0]  # no two verbs start with the same letter


def rating(text: str) -> tuple[Verb, int]:
    name, _, number = text.partition("=")
    if not re.fullmatch(f"[1-{MAX_RATING}]", number):
        raise MalformedError(f"A verb is rated 1 to {MAX_RATING}, as in {verb(name)}=3.")
    return verb(name), int(number)


def compose(command: Command, typed: Typed) -> str:
    """The line that `parse` would read as these arguments."""

    def written(param: Param, each: str) -> str:
        if param.shape in (Shape.RATINGS, Shape.WORD):
            return each
        if param.kind and param.kind.whole and each.casefold() not in reserved:
            by_place = param.shape is Shape.ARG
            if (by_place and each in ARROWS) or (
                _ONE_TOKEN.fullmatch(each) and not (by_place and "=" in each)
            ):
                return each
        return quote(each, reserved)

    subcommands = {name.split()[-1] for name in BY_NAME if name.startswith(command.name + " ")}
    reserved = command.keywords | subcommands
    words, ending = [command.name], ""
    for param in command.params:
        if not (texts := typed.get(param.key)):
            continue
        items = [written(param, each) for each in texts]
        joined = (" " if param.spread or param.shape is Shape.RATINGS else ",").join(items)
        match param.shape:
            case Shape.TEXT:
                ending = f"{' ' if command.prose else ': '}{texts[0]}"
            case Shape.FLAG:
                words.append(param.name if switch(texts[0]) else f"{param.name}=no")
            case Shape.OPTION:
                words.append(f"{param.name}={joined}")
            case Shape.AFTER:
                words += [param.name, joined]
            case Shape.PLUS:
                words += [f"+{item}" for item in items]
            case _:
                words.append(joined)
    return " ".join(words) + ending

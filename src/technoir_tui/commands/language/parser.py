"""From a line to a command, with each of its words given to a parameter."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches

from technoir_tui.commands.language.registry import GM, Command, Language, Param, Shape, Typed
from technoir_tui.commands.language.slips import straightened
from technoir_tui.commands.language.tokens import Token, Words, split
from technoir_tui.errors import MalformedError, TechnoirError
from technoir_tui.rules.model.vocabulary import MAX_LINE, VERBS
from technoir_tui.text import clean_text, listed

# Whoever has one can post to its channel, so it is in no line, no log and no error.
WEBHOOK = re.compile(r"https?://\S{1,300}?/webhooks/\d+/\S+")
_FACES = re.compile(r"[\d,]*(/[\d,]*)+")
# `:` is the key that goes to the prompt, so it gets typed there too.
_WAY_TO_THE_PROMPT = re.compile(r"^[\s:]+")
_CALLS_FOR_HELP = ("?", "-h", "--help")


@dataclass
class Line:
    source: str
    command: Command
    ruling: bool
    words: Words
    typed: Typed = field(default_factory=dict)
    landed: dict[int, Param] = field(default_factory=dict)  # by where each token starts
    strays: list[Token] = field(default_factory=list)  # of an unfinished line: words with no place
    second: "Line | None" = None  # its other reading, should this one name nothing
    language: Language = GM
    seat: str = ""  # the id of the PC whose line it is
    receipt: str = ""  # by which it is known if that seat sends it again

    def with_faces(self, faces: str) -> str:
        """The line as it would be typed with the dice that the program rolled."""
        return self.with_words(f"dice={faces}")

    def with_words(self, words: str) -> str:
        """They go after the others, and before any text."""
        cut = len(self.source) if self.words.colon is None else self.words.colon
        return f"{self.source[:cut].rstrip()} {words}{self.source[cut:]}"

    def without(self, key: str, text: str) -> str:
        """A text that starts as this line does, less the words given to one parameter."""
        for token in reversed(self.words.tokens):
            if (param := self.landed.get(token.start)) and param.key == key:
                text = text[: token.start].rstrip() + text[token.end :]
        return text


def parse(source: str, *, unfinished: bool = False, language: Language = GM) -> Line | None:
    """None for a blank line or a comment. An unfinished line is read as far as it goes."""
    if len(source) > MAX_LINE:
        raise MalformedError(f"A line holds {MAX_LINE:,} characters at most. Split it in two.")
    source = _WAY_TO_THE_PROMPT.sub(lambda colons: colons[0].replace(":", " "), source)
    source = source if unfinished else clean_text(source)
    if not unfinished and WEBHOOK.search(source):
        raise MalformedError(
            "A webhook's address is a secret, so no line may hold one. "
            "To link its channel: technoir discord CAMPAIGN --link"
        )
    if (straight := straightened(source)) == source:
        return _read(source, language, unfinished=unfinished)
    try:
        line = _read(source, language, unfinished=False)
    except MalformedError:
        return _read(straight, language, unfinished=unfinished)
    if not line or (unfinished and not _holds_a_new_name(line, straight)):
        return _read(straight, language, unfinished=unfinished)
    with suppress(MalformedError):
        line.second = _read(straight, language, unfinished=False)
    return line


def _holds_a_new_name(line: Line, straight: str) -> bool:
    """Whether a mark stands in a word that is taken as typed, such as a new NPC's name."""
    for token in line.words.tokens:
        param = line.landed.get(token.start)
        marked = line.source[token.start : token.end] != straight[token.start : token.end]
        if marked and param and param.kind and param.kind.free and not param.kind.whole:
            return True
    return False


def _read(source: str, language: Language, *, unfinished: bool) -> Line | None:
    mark = re.match(r"\s*(!?)\s*", source)
    start, ruling = (mark.end(), bool(mark[1])) if mark else (0, False)
    if not source[start:] or source.lstrip().startswith("#"):
        return None
    if prose := re.match(r"(\.)|(say)(?:\s|:|$)", source[start:], re.IGNORECASE):
        said = source[start + prose.end() :].strip()
        command = language.by_name[(prose[1] or prose[2]).lower()]
        line = Line(source, command, ruling, Words([], said), language=language)
    else:
        words = split(" " * start + source[start:], unfinished=unfinished)
        command = _take_command(words, language.by_name)
        line = Line(source, command.form_for(words), ruling, words, language=language)
    try:
        _assign(line, unfinished=unfinished)
    except TechnoirError:
        if not unfinished:
            raise
    return line


def _take_command(words: Words, by_name: Mapping[str, Command]) -> Command:
    said = [token.word for token in words.tokens[:2]]
    for length in (2, 1):
        if len(said) >= length and (found := by_name.get(" ".join(said[:length]))):
            if found.needs_a_number and not _has_a_number(words.tokens[length:]):
                continue  # `resolve plan` may be about Plan Nine
            del words.tokens[:length]
            return found
    first = words.tokens[0].text[:30].casefold() if words.tokens else ":"
    if first == "export" and "copy" in by_name:
        raise MalformedError(
            "`copy recap` puts the session's recap on the clipboard. "
            "For a file, run `technoir export` in the shell."
        )
    if seconds := [name.split()[1] for name in by_name if name.startswith(f"{first} ")]:
        advice = f"After {first} comes {listed(seconds, 'or')}."
        if first == "edit" and "set" in by_name:
            advice += " For a person, see `set` and `rename`."
        raise MalformedError(advice)
    starts = {name.split()[0] for name in by_name}
    longer = sorted(each for each in starts if each.startswith(first))
    close = get_close_matches(first, starts, n=1) or longer
    guess = f"Did you mean {close[0]}?" if close else "`help` lists them."
    raise MalformedError(f"{first} is not a command. {guess} A note starts with a dot: . TEXT")


def _has_a_number(tokens: list[Token]) -> bool:
    return bool(tokens) and tokens[0].text[:1].isdecimal()


def _assign(line: Line, *, unfinished: bool) -> None:
    """Give each word to its parameter: by its look if it has one, or else by its place."""
    if not unfinished and any(each.word in _CALLS_FOR_HELP for each in line.words.tokens):
        raise _how_to_use(line.command)
    bare: list[Token] = []
    try:
        _put_by_looks(line, bare)
    finally:  # an unfinished line keeps its arguments, though a later word is at fault
        _put_in_places(line, bare, unfinished=unfinished)
    _put_text(line)
    _require_complete(line)


def _put_by_looks(line: Line, bare: list[Token]) -> None:
    """Place options, flags and what follows a keyword. The other words are added to `bare`."""
    command = line.command
    needed = sum(each.required for each in command.of_shape(Shape.ARG))
    before_faces = needed + sum(each.before_faces for each in command.params)
    keywords = {each.name: each for each in command.of_shape(Shape.AFTER)}
    expected: Param | None = None
    for token in line.words.tokens:
        if token.word in keywords:
            expected = keywords[token.word]
            line.typed.setdefault(expected.key, [])
        elif expected and not (line.typed[expected.key] and _is_keyword(command, token)):
            _put(line, expected, token, [f"{token.key}={token.text}"] if token.key else None)
            expected = expected if expected.spread else None
        elif token.key:
            _put_option(line, token)
        elif len(bare) < before_faces and token.word.isdecimal():
            bare.append(token)
        elif param := _marked(command, token, len(bare) >= needed):
            _put(line, param, token, ["yes"] if param.shape is Shape.FLAG else None)
        else:
            bare.append(token)


def _put_text(line: Line) -> None:
    if (text := line.words.text) is None:
        return
    if not (params := line.command.of_shape(Shape.TEXT)):
        raise _misuse(line.command, "takes no text after a colon")
    line.typed[params[0].key] = [text] if text else []


def _require_complete(line: Line) -> None:
    for param in line.command.params:
        dangling = param.shape is Shape.AFTER and param.key in line.typed
        if (param.required or dangling) and not line.typed.get(param.key):
            raise _misuse(line.command, f"still needs {param.usage.strip('[]: ')}")


def _is_keyword(command: Command, token: Token) -> bool:
    return (token.key or token.word) in command.keywords


def _marked(command: Command, token: Token, past_arguments: bool) -> Param | None:
    """The parameter that a word belongs to by its look, if not by its place."""
    if token.plus:
        if not (plus := command.of_shape(Shape.PLUS)):
            raise _misuse(command, "takes no +")
        return plus[0]
    if not token.word:
        return None
    bare_faces = past_arguments and re.fullmatch("[1-6,]+", token.word)
    for param in command.params:
        if param.key == "dice" and (bare_faces or _FACES.fullmatch(token.word)):
            return param
        if past_arguments and param.shape is Shape.FLAG and token.word == param.name:
            return param
        if past_arguments and param.shape is Shape.WORD and re.fullmatch(param.pattern, token.word):
            return param
    return None


def _put(line: Line, param: Param, token: Token, parts: list[str] | None = None) -> None:
    if not parts:
        parts = [token.text] if param.kind and param.kind.whole else token.parts
    line.landed[token.start] = param
    line.typed[param.key] = found = line.typed.get(param.key, []) + parts
    if len(found) > 1 and not param.listed and param.shape is not Shape.RATINGS:
        raise _misuse(line.command, f"takes one {param.usage.strip('[]')}, not {len(found)}")


def _put_option(line: Line, token: Token) -> None:
    options = {each.name: each for each in line.command.of_shape(Shape.OPTION, Shape.FLAG)}
    ratings = line.command.of_shape(Shape.RATINGS)
    if token.key in options:
        _put(line, options[token.key], token)
    elif ratings and any(each.startswith(token.key) for each in VERBS):
        _put(line, ratings[0], token, [f"{token.key}={token.text}"])
    else:
        raise _no_such_option(line.command, token.key[:30])


def _no_such_option(command: Command, key: str) -> MalformedError:
    if key in command.keywords:
        return _misuse(command, f"has no {key}= (write {key} and a space)")
    known = [each.name for each in command.of_shape(Shape.OPTION, Shape.FLAG)]
    if command.of_shape(Shape.RATINGS):
        known += VERBS
    if close := get_close_matches(key, known, n=1):
        return _misuse(command, f"has no {key}= (did you mean {close[0]}=?)")
    return _misuse(command, f"has no {key}=")


def _put_in_places(line: Line, bare: list[Token], *, unfinished: bool) -> None:
    places = line.command.of_shape(Shape.ARG)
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
    if command.of_shape(Shape.RATINGS):
        options += [f"{each}=" for each in VERBS]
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


def _how_to_use(command: Command) -> MalformedError:
    error = MalformedError(f"{command.gist} For example: {command.example}\n{command.usage()}")
    error.label = "Help:"
    return error


def _misuse(command: Command, problem: str) -> MalformedError:
    return MalformedError(f"`{command.name}` {problem}. For example: {command.example}")

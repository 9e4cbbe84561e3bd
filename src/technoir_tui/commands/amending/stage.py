"""Playing one line of the past again, so that it keeps its meaning, its ids and its faces."""

import random
from contextlib import suppress
from dataclasses import dataclass, replace

from technoir_tui.commands.amending.memory import Meaning, Memory, SpareIds, rematched
from technoir_tui.commands.language import composer, parser, playing, resolver
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.parser import Line
from technoir_tui.dice import Faces, parse_faces
from technoir_tui.errors import ForbiddenError, MalformedError, TechnoirError
from technoir_tui.storage.campaign.shelf import FolderShelf
from technoir_tui.storage.campaign.state import State
from technoir_tui.storage.log.entries import Entry
from technoir_tui.storage.log.reader import Log


@dataclass(frozen=True)
class Take:
    """A line that has been played again."""

    line: Line
    desk: Desk
    source: str  # as the log is to hold it
    new_dice: bool  # it rolled faces that the past did not have


@dataclass(frozen=True)
class Stage:
    """The moment of the past at which a line is played."""

    state: State
    log: Log
    shelf: FolderShelf
    rng: random.Random
    spare: SpareIds
    ruling: bool = False  # a line that now breaks a rule stands as a ruling

    def replay(self, entry: Entry, meaning: Meaning) -> Take:
        return self._take(read(entry.line, entry.author), meaning, [])

    def play_instead(self, line: Line, old: Entry, meaning: Meaning) -> Take:
        """The new line has words of its own, and takes over the old one's ids, faces and cards."""
        take = self._take(line, replace(meaning, names=[]), _faces_of(old, line))
        desk = take.desk
        if desk.rewind or desk.mend or desk.only_a_preview or not desk.events:
            raise MalformedError(f"That line makes no entry. To take one out: strike {old.seq}")
        return take

    def learn(self, entry: Entry) -> Meaning:
        """What the words of an entry that stored nothing meant, on the state that it met."""
        try:
            return self._play(read(entry.line, entry.author), Meaning(), None, [])[1].meaning()
        except TechnoirError:  # the rules have been corrected since
            return Meaning()

    def adjectives_named(self, line: Line, meaning: Meaning) -> dict[str, tuple[str, int]]:
        """For each parameter that names one: whose it is, and its place on their sheet."""
        desk = Desk(self.state, self.shelf, self.log, self.rng, ruling=True)
        desk.remember_in(Memory(meaning))
        values = resolver.resolve(desk, line.command, line.typed, unfinished=True)
        places = {
            id(adjective): (who.id, place)
            for who in desk.campaign.characters.values()
            for place, adjective in enumerate(who.adjectives)
        }
        return {key: places[id(each)] for key, each in values.items() if id(each) in places}

    def _take(self, line: Line, meaning: Meaning, faces: list[Faces]) -> Take:
        try:
            line, desk = self._play(line, meaning, self.spare, faces)
        except ForbiddenError:
            if not self.ruling or line.ruling:
                raise
            ruled = read(f"! {line.source}", line.seat)
            line, desk = self._play(ruled, meaning, self.spare, faces)
        made = desk.meaning().made
        if (ids := rematched(meaning.made, made, self.spare)) != made:
            line, desk = self._play(line, replace(meaning, made=ids), self.spare, faces)
        new_dice = any(each and each not in faces for each in desk.rolled)
        return Take(line, desk, playing.as_played(_reworded(line, desk), desk), new_dice)

    def _play(
        self, line: Line, meaning: Meaning, spare: SpareIds | None, faces: list[Faces]
    ) -> tuple[Line, Desk]:
        def new_desk() -> Desk:
            desk = Desk(self.state, self.shelf, self.log, self.rng, ruling=line.ruling)
            desk.remember_in(Memory(meaning, spare, list(faces)))
            return desk

        return playing.play(line, new_desk)


def read(source: str, seat: str = "") -> Line:
    if seat:
        from technoir_tui.commands.seat import language

        line = language.parse(source, seat)
    else:
        line = parser.parse(source)
    if not line:
        raise MalformedError("That is a comment, and no command.")
    return line


def read_in_place_of(source: str, old: Entry) -> Line:
    """A seat's entry is amended in the seat's words or, where they make no sense, in the GM's."""
    if not old.author:
        return read(source)
    try:
        theirs = read(source, old.author)
    except MalformedError:
        return read(source)
    with suppress(MalformedError):
        theirs.second = read(source)
    if theirs.second and _is_the_gms_writing(theirs.second, old):
        return theirs.second
    return theirs


def _is_the_gms_writing(line: Line, old: Entry) -> bool:
    """A note always is. Other words stay the player's only in correcting words of that kind."""
    command = line.command
    if command.prose and command.writing == "private":
        return True
    writes = command.writing or command.ties
    return bool(writes) and read(old.line, old.author).command.name != command.name


def _faces_of(old: Entry, line: Line) -> list[Faces]:
    """The old line's faces, if the new one is the same command."""
    try:
        was = read(old.line, old.author)
        same = was.command.name == line.command.name
        return parse_faces(was.typed["dice"][0]) if same and "dice" in was.typed else []
    except MalformedError:
        return []


def _reworded(line: Line, desk: Desk) -> Line:
    """The line in words that still say what it does, as when link 7 has become link 6."""
    if not desk.memory or not (words := desk.memory.reworded):
        return line
    typed = {
        key: [words.get((key, each), each) for each in texts] for key, texts in line.typed.items()
    }
    source = composer.compose(line.command, typed)
    return read(f"! {source}" if line.ruling else source, line.seat)

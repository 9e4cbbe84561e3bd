"""Playing the entries from a mended one onward, beside the campaign as they first left it."""

import random
from contextlib import suppress
from dataclasses import dataclass, replace

from technoir_tui.commands import waiting
from technoir_tui.commands.amending import old_lines
from technoir_tui.commands.amending.hand_edits import grafted
from technoir_tui.commands.amending.memory import Meaning, SpareIds
from technoir_tui.commands.amending.origins import Origins, namesakes_in
from technoir_tui.commands.amending.outcome import Mending, Obstacle, Retelling
from technoir_tui.commands.amending.publicity import Publicity
from technoir_tui.commands.amending.redrawing import redrawn
from technoir_tui.commands.amending.script import Script, Turn
from technoir_tui.commands.amending.stage import Stage, Take, read, read_in_place_of
from technoir_tui.commands.language import playing
from technoir_tui.commands.language.desk import Mend
from technoir_tui.errors import MalformedError, TechnoirError
from technoir_tui.reports.map.drawings import Progress
from technoir_tui.rules.model.events import Event
from technoir_tui.storage.campaign import past
from technoir_tui.storage.campaign.shelf import FolderShelf
from technoir_tui.storage.campaign.state import State
from technoir_tui.storage.log.entries import Entry, Record
from technoir_tui.storage.log.patches import difference
from technoir_tui.storage.log.version import FORMAT

QUICK_ENTRIES = 30  # so many are played again without a noticeable wait


@dataclass(frozen=True)
class _Played:
    """An entry as it now goes."""

    entry: Entry
    state: State
    new_dice: bool = False
    blocked: bool = False  # it is left out, as it no longer runs


class Replay:
    """Works a mend out, and saves nothing. Unless it is to `draw`, the maps' drawings lag."""

    def __init__(
        self, mend: Mend, script: Script, shelf: FolderShelf, rng: random.Random, *, draw: bool
    ) -> None:
        self._mend, self._script, self._draw = mend, script, draw
        self._shelf, self._rng = shelf, rng
        self._spare = SpareIds(script.serial)
        self._revised = dict(script.standing)
        self._mending = Mending(mend, script.start)
        self._origins = Origins()
        self._publicity = Publicity(shelf)

    @property
    def is_long(self) -> bool:
        """Whether there is much to play, or a map may have to be laid out afresh."""
        turns = self._script.turns
        lines = [self._mend.line, *(each.entry.line for each in turns)]
        return len(turns) > QUICK_ENTRIES or any(_is_slow(each) for each in lines)

    def run(self, progress: Progress | None = None) -> Mending:
        turns = self._script.turns
        for done, turn in enumerate(turns, 1):
            played = self._again(turn)
            if turn is turns[-1]:
                played = replace(played, state=_with_serial(played.state, self._spare.serial))
            self._keep(turn, played)
            if not (played.blocked or turn.entry.seq in self._script.struck):
                self._retell(turn.entry, played)
            if progress:
                progress(done / len(turns))
        return self._mending

    def _again(self, turn: Turn) -> _Played:
        entry, mending = turn.entry, self._mending
        if entry.seq == self._mend.seq and self._mend.line:
            played = self._replaced(turn)
            self._publicity.allow(turn, played.entry, played.state)
            return played
        if self._is_left_out(turn):
            return self._struck(entry)
        if entry.struck or entry.amends:  # these change the log alone
            return _Played(entry, mending.state)
        mending.later += 1
        if mending.state.document == turn.before:  # nothing is different yet, or any more
            same = turn.after is turn.before
            return _Played(entry, mending.state if same else State.read(turn.after, "The log"))
        played, obstacle = self._tried(turn)
        if not obstacle:
            return played
        if self._mend.seat and self._publicity.was_secret_from(self._mend.seat, turn):
            return self._giving_way(turn)
        (mending.exposures if obstacle.publishes else mending.obstacles).append(obstacle)
        return played

    def _tried(self, turn: Turn) -> tuple[_Played, Obstacle | None]:
        entry = turn.entry
        try:
            played = self._repeated(turn)
        except TechnoirError as error:
            return replace(self._struck(entry), blocked=True), Obstacle.of(entry, error)
        if news := self._publicity.gained(turn, played.entry, self._mending.state, played.state):
            return played, Obstacle(entry.seq, entry.line, news, can_be_ruled=True, publishes=True)
        return played, None

    def _giving_way(self, turn: Turn) -> _Played:
        """A secret line, in the way of a seat's undo. A note or a whisper stays as it was."""
        entry = turn.entry
        if all(each.kind == "note" for each in entry.events):
            return _Played(entry, self._mending.state)
        dropped = self._struck(entry)
        if entry.author:
            return dropped
        said = f"Dropped, since a player took back what it rested on: {entry.line}"
        notice = replace(dropped.entry, undone=False, events=[Event("change", said, topic="other")])
        return replace(dropped, entry=notice)

    def _is_left_out(self, turn: Turn) -> bool:
        entry, mend = turn.entry, self._mend
        if entry.seq in (mend.seq, *mend.drop) or entry.seq in self._script.struck:
            return True
        if entry.amends in ("correct", "remove"):
            return entry.target == mend.seq
        # A seat's answer goes with an action that is undone.
        is_waiting = turn.origins.of_action(turn.before) == mend.seq
        return mend.undoes and is_waiting and bool(entry.author) and _is_an_answer(entry)

    def _struck(self, entry: Entry) -> _Played:
        """It keeps its line and its meaning, so that `amend` can put it back."""
        struck = replace(entry, struck=True, events=[], target=0, amends="", text="")
        # One that was out already stays as it was marked.
        struck.undone = entry.undone if entry.struck else self._mend.undoes
        return _Played(struck, self._mending.state)

    def _replaced(self, turn: Turn) -> _Played:
        """The new line is played under the house rules of today."""
        stage = replace(self._stage(turn, self._mending.state), shelf=self._shelf)
        line = read_in_place_of(self._mend.line, turn.entry)
        take = stage.play_instead(line, turn.entry, self._meaning(turn))
        return self._played(turn, take)

    def _repeated(self, turn: Turn) -> _Played:
        if turn.entry.kind == "edit":
            return self._grafted(turn, forced=self._mend.ruling or bool(self._mend.seat))
        meaning = self._meaning(turn)
        self._check_action(turn)
        self._check_adjectives(turn, meaning)
        stage = self._stage(turn, self._mending.state)
        if turn.entry.format <= 2:
            if old_lines.is_unaffected(turn, meaning, stage):
                with suppress(TechnoirError):
                    return self._grafted(turn, forced=False)
            stage = replace(stage, shelf=old_lines.house_rules(turn, meaning, stage))
        return self._played(turn, stage.replay(turn.entry, meaning))

    def _grafted(self, turn: Turn, *, forced: bool) -> _Played:
        """It keeps its words, and makes the change that it first made."""
        document = grafted(turn.before, turn.after, self._mending.state.document, forced=forced)
        edited = State.read(document, "The campaign")
        return _Played(turn.entry, State.of(edited.campaign, edited.drawing))

    def _check_action(self, turn: Turn) -> None:
        action = self._origins.of_action(self._mending.state.document)
        is_another = action and action != turn.origins.of_action(turn.before)
        if is_another and _is_an_answer(turn.entry):
            raise MalformedError("It answered an action that would not be the one waiting.")

    def _check_adjectives(self, turn: Turn, meaning: Meaning) -> None:
        """An adjective is pinned by its name alone, which a namesake has too."""
        state = self._mending.state
        labels = [pin.label for pin in meaning.names if pin.label and not pin.ids]
        if not labels or turn.entry.author:
            return
        namesakes = tuple(namesakes_in(turn.before) | namesakes_in(state.document))
        if not any(label.startswith(namesakes) for label in labels):
            return
        line, first_state = read(turn.entry.line), State.read(turn.before, "The log")
        meant = self._stage(turn, first_state).adjectives_named(line, meaning)
        for key, (who, place) in self._stage(turn, state).adjectives_named(line, meaning).items():
            whose, old_place = meant.get(key, ("", 0))
            if whose != who:
                continue
            origin = self._origins.of_adjectives(who, state.document)[place]
            if origin != turn.origins.of_adjectives(who, turn.before)[old_place]:
                label = first_state.campaign.characters[who].adjectives[old_place].label
                raise MalformedError(f"It meant another {label} than the one that it would take.")

    def _stage(self, turn: Turn, state: State) -> Stage:
        entry = turn.entry
        log = past.EarlierLog(self._script.log, entry.seq - 1, self._revised)
        shelf = self._shelf.under(entry.house) if entry.format > 2 else self._shelf
        return Stage(state, log, shelf, self._rng, self._spare, self._mend.ruling)

    def _meaning(self, turn: Turn) -> Meaning:
        entry = turn.entry
        if entry.kind != "line":
            return Meaning()
        if entry.format > 1 and (stored := Meaning.from_data(entry.resolved)):
            return stored
        stage = self._stage(turn, State.read(turn.before, "The log"))
        return replace(stage, rng=random.Random(0)).learn(entry)

    def _played(self, turn: Turn, take: Take) -> _Played:
        desk, state = take.desk, self._mending.state
        target, amends, text = desk.amendment or (0, "", "")
        entry = replace(
            turn.entry,
            kind="line",
            format=FORMAT,
            author=take.line.seat,
            signed=playing.signature(take.line, desk),
            line=take.source,
            ruling=take.line.ruling,
            house=desk.shelf.house_mark,
            target=target,
            amends=amends,
            text=text,
            struck=False,
            undone=False,
            events=desk.events,
            resolved=desk.meaning().to_data(),
        )
        if not desk.events:  # such a line is not saved
            return _Played(entry, state)
        after = state.followed_by(desk.campaign, desk.drawings)
        if self._draw and (after is not state or take.line.command.slow):
            after = redrawn(take, state, after, turn.before, turn.after)
        return _Played(entry, after, take.new_dice)

    def _keep(self, turn: Turn, played: _Played) -> None:
        mending, state = self._mending, played.state
        campaign = state.campaign
        entry = replace(played.entry, session=campaign.session, scene=campaign.scene)
        entry.state = state.hash
        was, now = mending.state.document, state.document
        copy = Record.of(turn.path, entry, difference(was, now), difference(now, was))
        if copy != self._script.standing.get(entry.seq):
            mending.copies.append(copy)
            self._revised[entry.seq] = copy
        self._origins = self._origins.after(entry, was, now)
        mending.state = state
        mending.cities += [each for each in campaign.cities if each not in mending.cities]

    def _retell(self, old: Entry, played: _Played) -> None:
        before, after = ([event.text for event in each.events] for each in (old, played.entry))
        ruling = played.entry.ruling and not old.ruling
        in_public = _public_sentences(old) != _public_sentences(played.entry)
        if before != after or ruling or in_public or old.seq == self._mend.seq:
            retelling = Retelling(old.seq, before, after, ruling, played.new_dice, in_public)
            self._mending.retold.append(retelling)


def _public_sentences(entry: Entry) -> list[str]:
    return [each.public for each in entry.events if each.public]


def _is_slow(source: str) -> bool:
    try:
        return read(source).command.slow
    except MalformedError:
        return False


def _is_an_answer(entry: Entry) -> bool:
    return not entry.struck and read(entry.line, entry.author).command.name in waiting.ANSWERS


def _with_serial(state: State, serial: int) -> State:
    """No id of the past, struck or not, may be given out again."""
    if state.campaign.serial >= serial:
        return state
    return State.read(state.document | {"serial": serial}, "The campaign")

"""Playing the entries from a mended one onward, beside the campaign as they first left it."""

import random
from dataclasses import dataclass, replace

from technoir_tui.commands.amending.hand_edits import grafted
from technoir_tui.commands.amending.memory import Meaning, SpareIds
from technoir_tui.commands.amending.outcome import Mending, Obstacle, Retelling
from technoir_tui.commands.amending.redrawing import redrawn
from technoir_tui.commands.amending.stage import Stage, Take, read, read_in_place_of
from technoir_tui.commands.language import playing
from technoir_tui.commands.language.desk import Mend
from technoir_tui.errors import MalformedError, TechnoirError
from technoir_tui.reports.map.drawings import Progress
from technoir_tui.storage.campaign import past
from technoir_tui.storage.campaign.shelf import FolderShelf
from technoir_tui.storage.campaign.state import Document, State
from technoir_tui.storage.log.entries import Entry, Record
from technoir_tui.storage.log.patches import difference
from technoir_tui.storage.log.reader import Log
from technoir_tui.storage.log.version import FORMAT


@dataclass(frozen=True)
class _Turn:
    """An entry as it was first played."""

    entry: Entry
    before: Document
    after: Document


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
        self,
        mend: Mend,
        present: State,
        log: Log,
        shelf: FolderShelf,
        rng: random.Random,
        *,
        draw: bool,
    ) -> None:
        self._mend, self._log, self._draw = mend, log, draw
        self._shelf, self._rng = shelf, rng
        self._session = present.campaign.session
        self._spare = SpareIds(_highest_id(present))
        self._past = past.before(log, present, mend.seq)
        self._revised = dict(self._past.revised)
        self._mending = Mending(mend, self._past.state)
        self._check()

    def _check(self) -> None:
        first, *later = self._past.records
        if first.entry.struck and not self._mend.line:
            raise MalformedError(f"Entry {first.seq} is already struck.")
        numbers = {each.seq for each in later if not each.entry.struck}
        if unknown := [each for each in self._mend.drop if each not in numbers]:
            raise MalformedError(
                f"drop= takes entries that stand after entry {first.seq}, and {unknown[0]} is none."
            )

    @property
    def length(self) -> int:
        return len(self._past.records)

    @property
    def tidies(self) -> bool:
        """Whether a map may have to be laid out afresh."""
        lines = [self._mend.line, *(each.entry.line for each in self._past.records)]
        return any(_is_slow(each) for each in lines)

    def run(self, progress: Progress | None = None) -> Mending:
        records, documents = self._past.records, self._past.documents
        for done, record in enumerate(records, 1):
            played = self._again(_Turn(record.entry, documents[done - 1], documents[done]))
            if record is records[-1]:
                played = replace(played, state=_with_serial(played.state, self._spare.serial))
            self._keep(record, played)
            if not played.blocked:
                self._retell(record.entry, played)
            if progress:
                progress(done / len(records))
        if self._mending.state.campaign.session > self._session:
            raise MalformedError("A session cannot be started in the past. Start it now: session")
        return self._mending

    def _again(self, turn: _Turn) -> _Played:
        entry, mend = turn.entry, self._mend
        if entry.seq == mend.seq and mend.line:
            return self._replaced(turn)
        corrects_it = entry.target == mend.seq and entry.amends in ("correct", "remove")
        if entry.seq == mend.seq or entry.seq in mend.drop or corrects_it:
            return self._struck(entry)
        if entry.struck or entry.amends:  # these change the log alone
            return _Played(entry, self._mending.state)
        self._mending.later += 1
        try:
            return self._repeated(turn)
        except TechnoirError as error:
            self._mending.obstacles.append(Obstacle.of(entry, error))
            return replace(self._struck(entry), blocked=True)

    def _struck(self, entry: Entry) -> _Played:
        """It keeps its line and its meaning, so that `amend` can put it back."""
        struck = replace(entry, struck=True, events=[], target=0, amends="", text="")
        return _Played(struck, self._mending.state)

    def _replaced(self, turn: _Turn) -> _Played:
        stage = self._stage(turn, self._mending.state)
        line = read_in_place_of(self._mend.line, turn.entry)
        take = stage.play_instead(line, turn.entry, self._meaning(turn))
        return self._played(turn, take)

    def _repeated(self, turn: _Turn) -> _Played:
        state = self._mending.state
        if state.document == turn.before:  # nothing is different yet, or any more
            same = turn.after is turn.before
            return _Played(turn.entry, state if same else State.read(turn.after, "The log"))
        if turn.entry.kind == "edit":
            document = grafted(turn.before, turn.after, state.document, forced=self._mend.ruling)
            edited = State.read(document, "The campaign")
            return _Played(turn.entry, State.of(edited.campaign, edited.drawing))
        return self._played(turn, self._stage(turn, state).replay(turn.entry, self._meaning(turn)))

    def _stage(self, turn: _Turn, state: State) -> Stage:
        log = past.EarlierLog(self._log, turn.entry.seq - 1, self._revised)
        return Stage(state, log, self._shelf, self._rng, self._spare, self._mend.ruling)

    def _meaning(self, turn: _Turn) -> Meaning:
        entry = turn.entry
        if entry.kind != "line":
            return Meaning()
        if entry.format > 1 and (stored := Meaning.from_data(entry.resolved)):
            return stored
        stage = self._stage(turn, State.read(turn.before, "The log"))
        return replace(stage, rng=random.Random(0)).learn(entry)

    def _played(self, turn: _Turn, take: Take) -> _Played:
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
            target=target,
            amends=amends,
            text=text,
            struck=False,
            events=desk.events,
            resolved=desk.meaning().to_data(),
        )
        if not desk.events:  # such a line is not saved
            return _Played(entry, state)
        after = state.followed_by(desk.campaign, desk.drawings)
        if self._draw and (after is not state or take.line.command.slow):
            after = redrawn(take, state, after, turn.before, turn.after)
        return _Played(entry, after, take.new_dice)

    def _keep(self, record: Record, played: _Played) -> None:
        mending, state = self._mending, played.state
        campaign = state.campaign
        entry = replace(played.entry, session=campaign.session, scene=campaign.scene)
        entry.state = state.hash
        was, now = mending.state.document, state.document
        copy = Record.of(record.path, entry, difference(was, now), difference(now, was))
        if copy != record:
            mending.copies.append(copy)
            self._revised[entry.seq] = copy
        mending.state = state
        mending.cities += [each for each in campaign.cities if each not in mending.cities]

    def _retell(self, old: Entry, played: _Played) -> None:
        before, after = ([event.text for event in each.events] for each in (old, played.entry))
        ruling = played.entry.ruling and not old.ruling
        if before != after or ruling or old.seq == self._mend.seq:
            self._mending.retold.append(Retelling(old.seq, before, after, ruling, played.new_dice))


def _is_slow(source: str) -> bool:
    try:
        return read(source).command.slow
    except MalformedError:
        return False


def _highest_id(state: State) -> int:
    """The serial, unless a hand edit has used a number beyond it."""
    campaign = state.campaign
    keys = [*campaign.characters, *campaign.map.nodes, *campaign.map.links]
    numbers = [int(key[1:]) for key in keys if key[1:].isdecimal() and len(key) < 10]
    return max([campaign.serial, *numbers])


def _with_serial(state: State, serial: int) -> State:
    """No id of the past, struck or not, may be given out again."""
    if state.campaign.serial >= serial:
        return state
    return State.read(state.document | {"serial": serial}, "The campaign")

"""What a mend comes to: the entries that would read differently, and those in its way."""

from dataclasses import dataclass, field, replace

from technoir_tui.commands.language.desk import Mend
from technoir_tui.errors import ForbiddenError, RuleError, TechnoirError
from technoir_tui.reports.replies import Reply
from technoir_tui.rules.model.campaign import CityCopy
from technoir_tui.rules.model.events import Event
from technoir_tui.storage.campaign.history import Draft
from technoir_tui.storage.campaign.state import State
from technoir_tui.storage.log.entries import Entry, Record
from technoir_tui.text import counted, listed


@dataclass(frozen=True)
class Retelling:
    """An entry whose sentences change."""

    seq: int
    before: list[str]
    after: list[str]  # none, if it is struck
    ruling: bool = False  # it stands only because the mend is a ruling
    new_dice: bool = False  # it rolls afresh, so a preview's faces will not be the real ones
    in_public: bool = False  # the players' sentences change too


@dataclass(frozen=True)
class Obstacle:
    """A later entry that no longer runs, or that would tell the players more than it did."""

    seq: int
    line: str  # empty for a hand edit
    reason: str
    can_be_ruled: bool  # `!` would let it stand
    publishes: bool = False

    @property
    def trouble(self) -> str:
        return f"would {'become public.' if self.publishes else 'no longer run:'} {self.reason}"

    @classmethod
    def of(cls, entry: Entry, error: TechnoirError) -> "Obstacle":
        if isinstance(error, ForbiddenError):
            return cls(entry.seq, entry.line, error.reason, can_be_ruled=True)
        return cls(entry.seq, entry.line, str(error), can_be_ruled=False)


@dataclass
class Mending:
    """A mend, worked out and not saved. Entries after an obstacle were played without it."""

    mend: Mend
    state: State
    retold: list[Retelling] = field(default_factory=list)
    obstacles: list[Obstacle] = field(default_factory=list)
    exposures: list[Obstacle] = field(default_factory=list)  # these were played all the same
    later: int = 0  # how many entries of the story come after the mended one
    copies: list[Record] = field(default_factory=list)  # for the log: `Entry.revised`
    cities: list[CityCopy] = field(default_factory=list)  # all that its states depend on

    @property
    def way_on(self) -> str:
        """The line that would drop every obstacle too."""
        drop = sorted({*self.mend.drop, *(each.seq for each in self.obstacles)})
        return line_for(replace(self.mend, drop=tuple(drop)))

    def refusal(self) -> TechnoirError | None:
        if self.obstacles:
            said = f"{refusal_of(self.obstacles)} To drop what cannot run: `{self.way_on}`."
            return ForbiddenError(said) if self.obstacles[0].can_be_ruled else RuleError(said)
        if self.exposures and not self.mend.ruling:
            return ForbiddenError(refusal_of(self.exposures))
        return None

    def event(self) -> Event:
        """It quotes nothing that was struck, and is never public."""
        mend = self.mend
        said = f"Entry {mend.seq} is {'amended' if mend.line else 'struck'}."
        if mend.drop:
            said += f" Dropped with it: {listed(map(str, mend.drop))}."
        if self.later:
            said += f" Played again: {counted(self.later, 'later entry', 'later entries')}."
        return Event("change", said, topic="other")


@dataclass
class Revision:
    """A mend, an undo or a redo, with the entries that it adds, ready to be saved."""

    draft: Draft
    targets: list[Entry] = field(default_factory=list)  # those taken back or put back
    retold: list[Retelling] = field(default_factory=list)
    obstacles: list[Obstacle] = field(default_factory=list)
    cities: list[CityCopy] = field(default_factory=list)

    def take_in(self, mending: Mending, *, but: int = 0) -> None:
        self.retold += [each for each in mending.retold if each.seq != but]
        self.obstacles += mending.obstacles or mending.exposures
        self.cities += mending.cities

    def replies(self) -> list[Reply]:
        """How each entry that has changed now reads."""
        return [Reply(_as_told(each), str(each.seq)) for each in self.retold]


def refusal_of(obstacles: list[Obstacle]) -> str:
    first, *others = obstacles
    what = f"`{first.line[:60]}`" if first.line else "a change to campaign.toml"
    said = f"Entry {first.seq}, {what}, {first.trouble}"
    if not said.endswith((".", "!", "?")):
        said += "."
    if others:
        more = "So would" if first.publishes else "Without it, nor would"
        said += f" {more} {listed(str(each.seq) for each in others)}."
    return f"{said} Nothing has changed."


def _as_told(entry: Retelling) -> str:
    if not entry.after:
        return f"Gone: {' '.join(entry.before)}"
    told = " ".join(entry.after)
    return f"Ruling: {told}" if entry.ruling else told


def line_for(mend: Mend) -> str:
    words = ["amend" if mend.line else "strike", str(mend.seq)]
    if mend.ruling:
        words.insert(0, "!")
    if mend.drop:
        words.append(f"drop={','.join(map(str, mend.drop))}")
    return f"{' '.join(words)}: {mend.line}" if mend.line else " ".join(words)

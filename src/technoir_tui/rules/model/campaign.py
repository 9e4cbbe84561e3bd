"""The whole state of a game."""

from collections.abc import Callable, Iterator
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from technoir_tui.dice import CalledRoll, Roll
from technoir_tui.rules.model.character import Adjective, Character, Object, PushDice, Ref
from technoir_tui.rules.model.city import Offer
from technoir_tui.rules.model.city_edits import CityEdits
from technoir_tui.rules.model.handbook import House
from technoir_tui.rules.model.plot_map import PlotMap
from technoir_tui.rules.model.prep import Prep
from technoir_tui.rules.model.vocabulary import (
    MAX_CHARACTERS,
    NO_SWITCH,
    Card,
    CardOrNone,
    Count,
    Face,
    FavorKind,
    Model,
    Name,
    Severity,
    Text,
    Verb,
    Whole,
    empty_dict,
    empty_list,
)

Side = Annotated[Literal[1, 2], NO_SWITCH]
Damage = Literal["disable", "destroy"]
# How much the players get of an action: all, all but who does it, or nothing.
Exposure = Literal["open", "someone", "secret"]
Asked = Literal["lead", "restore", "favor", "buy"]  # the GM's command that a request is for


class Settings(Model):
    relationships: bool = Field(True, description="any adjective can point at someone")
    mechnoir: bool = Field(False, description="rigs, armor and damage to tags")
    cards: bool = Field(False, description="turn order by playing cards")
    dealonce: bool = Field(False, description="one deal lasts a whole contention")
    surprise: bool = Field(False, description="surprise rounds and takedowns")
    medicine: bool = Field(False, description="hard medicine in mid-scene")
    anydice: bool = Field(False, description="any of the actor's dice can be spent")
    realdice: bool = Field(False, description="ask for faces and cards; never roll")
    healing: Whole = Field(4, ge=1, le=6, description="the result that restoration needs")

    def allow(self, rule: str | None) -> bool:
        """Whether what belongs to this rule is in play. What belongs to none always is."""
        return not rule or bool(getattr(self, rule))


class Turns(Model):
    round: Whole = Field(default=1, ge=1)
    acted: list[str] = Field(default_factory=empty_list)
    last: Side = 2  # the side that acted last


class Fighter(Model):
    id: str
    side: Side
    card: CardOrNone = ""
    harm: Count = 0  # taken in the surprise round


class Contention(Model):
    fighters: list[Fighter]
    turns: Turns = Field(default_factory=Turns)
    # The same count without hidden fighters, whose turns the players must not be able to infer.
    seen: Turns = Field(default_factory=Turns)
    ambush: Side | None = None  # the side that has the first round to itself
    # A huge vehicle's tag: its last round.
    served: dict[str, Whole] = Field(default_factory=empty_dict)

    def fighter(self, who: str) -> Fighter | None:
        return next((each for each in self.fighters if each.id == who), None)


class Scene(Model):
    id: str
    title: Text = ""
    secret_title: bool = False  # it was given behind the players' backs
    plan: Text = ""  # the words of the plan that it plays
    cast: list[str] | None = None  # None is everyone who is in no other scene
    contention: Contention | None = None
    # Who has come before the players in it, cast or not. Format 2 did not keep this.
    in_view: list[str] | None = None

    def retitle(self, title: str) -> None:
        self.title, self.secret_title = title, False


class Outcome(Model):
    """What a success does: the words of `apply`."""

    text: Text = ""
    severity: Severity | None = None
    damage: Damage | None = None
    positive: bool | None = None
    injury: bool | None = None
    secret: bool | None = None
    absorb: bool | None = None
    on: str = ""  # an object's id
    clear: Text = ""  # an adjective's label
    replace: Text = ""

    def as_adjective(self) -> Adjective:
        """As far as the words alone decide it."""
        return Adjective(text=self.text, secret=bool(self.secret))


class Reaction(Model):
    target: str
    verb: Verb
    raised: Count = 0
    sources: list[str] = Field(default_factory=empty_list)
    by: str = ""  # whoever reacts in the target's place
    accepted: bool = False  # the player has chosen to defend no further

    @property
    def defender(self) -> str:
        return self.by or self.target


class HeldCard(Model):
    holder: Ref
    card: Card


class Announcement(Model):
    """A new round or its cards, held back until the old round's last action is finished."""

    topic: Literal["round", "cards"]
    number: Count = 0
    # Not stored: a round that skips anyone is never held back.
    skipped: list[Name] = Field(default_factory=empty_list, exclude=True)
    hands: list[HeldCard] = Field(default_factory=empty_list)  # none, if the deck is reshuffled
    # Format 2 held the sentence, and whether the players were to read it.
    text: Text = ""
    public: bool = False


class Action(Model):
    """A success that waits for its defence and its outcome."""

    actor: str
    verb: Verb
    faces: list[list[Face]] | None = Field(default=None, min_length=3, max_length=3)
    called: Annotated[float, Field(ge=0, le=6.1), NO_SWITCH] | None = None  # in place of faces
    pushed: Count = 0  # the push dice of a result that was called out
    reactions: list[Reaction] = Field(min_length=1)
    spent: Count = 0
    kept: Count = 0  # of those spent, the ones that stayed with the GM
    landed: bool = False  # on an earlier target, so it can no longer fail
    helping: bool = False
    tags: list[str] = Field(default_factory=empty_list)  # those used, which may be trumps
    toward: list[Ref] = Field(default_factory=empty_list)
    round: Count = 0
    surprise: bool = False
    intent: Outcome | None = None
    exposure: Exposure = "open"
    ruled: bool = False  # the intent came with a `!`
    from_seat: bool = False  # a player rolled it, so the GM may not have seen it yet
    suggestion: Outcome | None = None  # the player's, which only `apply` makes true
    afterwards: list[Announcement] = Field(default_factory=empty_list)

    @property
    def parties(self) -> list[str]:
        """The actor, the targets, and whoever reacts for one."""
        keys = (key for each in self.reactions for key in (each.target, each.defender))
        return list(dict.fromkeys([self.actor, *keys]))

    @property
    def roll(self) -> Roll | None:
        """None for an unopposed action."""
        if self.called is not None:
            return CalledRoll(called=self.called, pushed=self.pushed)
        return Roll(*map(tuple, self.faces)) if self.faces else None


class Favor(Model):
    pc: str
    connection: str
    kind: FavorKind
    limit: Text = ""
    session: Count = 0
    open: bool = False  # it can still be drawn on
    covers: str = ""  # the vehicle that a stable paid for
    known_from: str = ""  # whom the players had it from, if that one was merged off stage


class Remembered(Model):
    """Someone who was removed or merged off stage, as the players go on knowing them."""

    name: Name  # the GM's
    sheet: Character | None = None
    # For each PC whose connection they were, their place in that list.
    connection_of: dict[str, Count] = Field(default_factory=empty_dict)
    # The PCs who have the one whom they proved to be as a connection only by that.
    passed_on_to: list[str] = Field(default_factory=empty_list)
    favors: list[Favor] = Field(default_factory=empty_list)


class Request(Model):
    """What a seat asks the GM for. Its names are those that the player used."""

    pc: str
    command: Asked
    who: Ref | None = None  # the connection, or the patient
    about: Ref | None = None
    what: Text = ""  # the hurt, the favor or the object
    place: Count = 0  # of that hurt, among those of its name
    words: Text = ""  # the player's question
    details: dict[str, list[Text]] = Field(default_factory=empty_dict)  # by parameter of `command`
    declined: Text | None = None  # the GM's reason


class CityCopy(Model):
    """A transmission that the campaign keeps a copy of."""

    id: str
    name: Name
    file: str = Field(default="", pattern=r"^([a-z0-9][a-z0-9-]*\.toml)?$")  # none if started here
    source: Text = ""


class Deck(Model):
    cards: list[Card] = Field(default_factory=empty_list)
    shuffles: Whole = 0  # seeds the next shuffle, so that an undo never deals differently


class Campaign(Model):
    name: Name
    serial: Count = 0
    session: Count = 0
    in_session: bool = False
    city: str = ""  # where the story is now
    scene: str = ""  # the open scene that is being played
    settings: Settings = Field(default_factory=Settings)
    gm: PushDice = Field(default_factory=PushDice)
    cities: list[CityCopy] = Field(default_factory=empty_list)
    city_edits: dict[str, CityEdits] = Field(default_factory=empty_dict)  # by the city's id
    house: House = Field(default_factory=House)
    scenes: list[Scene] = Field(default_factory=empty_list)
    action: Action | None = None
    # Secret, while a player's roll waits.
    set_aside: list[Action] = Field(default_factory=empty_list)
    deck: Deck = Field(default_factory=Deck)
    favors: list[Favor] = Field(default_factory=empty_list)
    # What a connection offered when last present, where that has since changed. By their id.
    offers_believed: dict[str, list[Offer]] = Field(default_factory=empty_dict)
    requests: list[Request] = Field(default_factory=empty_list)  # the oldest first
    characters: dict[str, Character] = Field(default_factory=empty_dict, max_length=MAX_CHARACTERS)
    map: PlotMap = Field(default_factory=PlotMap)
    old_maps: list[PlotMap] = Field(default_factory=empty_list)
    prep: Prep = Field(default_factory=Prep)
    # An old id, and whom it proved to be.
    merged: dict[str, str] = Field(default_factory=empty_dict)
    former_names: dict[str, list[Name]] = Field(default_factory=empty_dict)  # by id
    in_view: list[str] = Field(default_factory=empty_list)  # as a scene's, for play with none
    remembered: dict[str, Remembered] = Field(default_factory=empty_dict)  # by the id they had
    # What the GM has taken back from the players, each by the names that a recap would give it.
    withdrawn: list[list[Text]] = Field(default_factory=empty_list)
    _mint: Callable[[str], str] | None = None

    @model_validator(mode="after")
    def _tie(self) -> Self:
        ordered = sorted(self.characters.items(), key=lambda pair: (pair[1].order, pair[0]))
        self.characters = dict(ordered)
        for key, character in ordered:
            character.id = key
            for thing in character.objects:
                thing.id = thing.id or self.new_id("o")
        for key, gone in self.remembered.items():
            if gone.sheet:
                gone.sheet.id = key
        for place, ids in self._mentions():
            if missing := [each for each in ids if each not in self.characters]:
                raise ValueError(f"{place} names {missing[0]!r}, which is no character's id")
        return self

    def _mentions(self) -> Iterator[tuple[str, list[str]]]:
        for character in self.characters.values():
            yield f"{character.name}'s list of connections", character.connections
            for thing in character.objects:
                yield f"the crew of {thing.name}", thing.crew + thing.aboard
        for scene in self.scenes:
            yield "a scene's cast", scene.cast or []
            if scene.contention:
                yield "a contention", [fighter.id for fighter in scene.contention.fighters]
        for favor in self.favors:
            yield "a favor", [favor.pc, favor.connection]
        if self.action:
            yield "the waiting action", self.action.parties

    def new_id(self, prefix: str) -> str:
        taken = self.characters.keys() | self.map.nodes.keys() | self.map.links.keys()
        taken |= self.prep.plans.keys()
        self.serial += 1
        while f"{prefix}{self.serial}" in taken:  # a hand edit may have used it
            self.serial += 1
        key = f"{prefix}{self.serial}"
        return self._mint(key) if self._mint else key

    def mint_with(self, mint: Callable[[str], str]) -> None:
        """Let `mint` note or replace each new id, so that a replayed line gives its old ones."""
        self._mint = mint

    def new_order(self) -> int:
        self.serial += 1
        return self.serial

    @property
    def pcs(self) -> list[Character]:
        return [each for each in self.characters.values() if each.pc and not each.retired]

    @property
    def pcs_tonight(self) -> list[Character]:
        """Those who are not away, retired or gone."""
        return [each for each in self.pcs if not each.absent]

    def is_making(self, who: Character) -> bool:
        """Whether a PC's player can still pick what is on their sheet."""
        return who.pc and (not self.session or who.is_being_made)

    @property
    def owing_lethal(self) -> list[Character]:
        return [each for each in self.characters.values() if each.owes_lethal]

    @property
    def current_scene(self) -> Scene | None:
        return next((scene for scene in self.scenes if scene.id == self.scene), None)

    @property
    def contention(self) -> Contention | None:
        scene = self.current_scene
        return scene.contention if scene else None

    @property
    def main_scene(self) -> Scene | None:
        return next((scene for scene in self.scenes if scene.cast is None), None)

    def is_on_stage(self, scene: Scene | None) -> bool:
        """A scene apart with no PC in it is off stage: it is played behind the players' backs."""
        if not scene or scene.cast is None:
            return True
        return any(self.characters[key].pc for key in scene.cast)

    def scene_of_fight(self, fight: Contention) -> Scene | None:
        return next((each for each in self.scenes if each.contention is fight), None)

    def blank_sheet(self, key: str, name: str) -> Character:
        """For a thing that has none yet. The players know it as they know its node."""
        node = self.map.nodes.get(key)
        if not node:
            return Character(id=key, name=name)
        return Character(id=key, name=name, shown=node.shown, known_as=node.known_as)

    def scene_of(self, who: str) -> Scene | None:
        apart = (scene for scene in self.scenes if who in (scene.cast or ()))
        return next(apart, None) or self.main_scene

    @property
    def fights(self) -> list[Contention]:
        return [scene.contention for scene in self.scenes if scene.contention]

    def contention_of(self, who: str) -> Contention | None:
        return next((fight for fight in self.fights if fight.fighter(who)), None)

    def dice_of(self, who: Character) -> PushDice:
        return who.push if who.pc else self.gm

    def lists_of_people(self) -> Iterator[list[str]]:
        """Every list of characters' ids, to be changed in place when one of them goes."""
        for who in self.characters.values():
            yield who.connections
            for sheet in who.versions:
                for thing in sheet.objects:
                    yield from (thing.crew, thing.aboard)
        yield from (scene.cast for scene in self.scenes if scene.cast)
        for fight in self.fights:
            yield from (fight.turns.acted, fight.seen.acted)

    def refs(self) -> Iterator[Ref]:
        """Every place where a name is kept beside an id."""
        yield from self.action.toward if self.action else ()
        for plan in self.prep.plans.values():
            yield from plan.about + plan.cast
        remembered = (each.sheet for each in self.remembered.values() if each.sheet)
        for who in (*self.characters.values(), *remembered):
            yield from (debt.to for debt in who.debts)
            for sheet in who.versions:
                yield from (ref for adjective in sheet.adjectives for ref in adjective.toward)

    def objects(self) -> Iterator[tuple[Character, Object]]:
        return ((who, thing) for who in self.characters.values() for thing in who.objects)

    def vehicles_of(self, who: Character) -> list[Object]:
        """The vehicles that someone pilots or crews, whoever owns them."""
        return [thing for _, thing in self.objects() if who.id in thing.riders]

    def equipment(self, who: Character) -> list[Object]:
        return [thing for thing in who.objects if not thing.vehicle] + self.vehicles_of(who)

"""One session as a story, made from the facts of its events."""

from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple, get_args

from technoir_tui.reports.at_names import spelt_out
from technoir_tui.reports.chronicle import Passage
from technoir_tui.reports.recap.toll import Toll
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.character import UNCONSCIOUS
from technoir_tui.rules.model.events import LoggedFacts, Topic
from technoir_tui.storage.log import old_entries
from technoir_tui.wording import recap
from technoir_tui.wording.recap import Moment, MomentKind

OWN_WORDS: dict[str, MomentKind] = {"say": "said", "note": "note", "remark": "note"}
# What a storyteller listens for, beyond what `wording.recap` has a sentence for.
_HEARD: frozenset[Topic] = frozenset(
    (
        *("session-begins", "scene-begins", "scene-resumes", "scene-retitled"),
        *("note", "say", "journal", "recap", "lead", "told", "revealed"),
        *("action", "action-closed", "restoration", "lethal-owed", "adjective-changed"),
        *("contention-begins", "contention-ends"),
    )
)
_BLOWS: tuple[Topic, ...] = ("adjective-gained", "harmed", "dying", "died")
NO_STORY: frozenset[Topic] = frozenset(get_args(Topic)) - _HEARD - recap.TOPICS
_NOTHING = Moment("aside", "")


@dataclass
class Episode:
    """A scene, or with no title, what came before the first."""

    title: str
    moments: list[Moment] = field(default_factory=list)


@dataclass
class Chapter:
    """A session."""

    number: int
    day: date
    summary: str = ""  # the GM's own
    episodes: list[Episode] = field(default_factory=list)
    met: list[str] = field(default_factory=list)
    toll: list[str] = field(default_factory=list)  # what it cost, a line to a person

    @property
    def is_empty(self) -> bool:
        return not (self.summary or self.episodes or self.met)


@dataclass
class _Contention:
    facts: LoggedFacts
    opening: Moment
    verbs: set[str] = field(default_factory=set)


class _Blow(NamedTuple):
    """An adjective, as it has been told."""

    topic: Topic
    facts: LoggedFacts
    moment: Moment


class Storyteller:
    """Makes one session's story out of its events' facts."""

    def __init__(self, campaign: Campaign, first: Passage) -> None:
        self._campaign = campaign
        self._episode = Episode("")
        self._chapter = Chapter(first.session, first.time.date(), episodes=[self._episode])
        self._roll: LoggedFacts | None = None  # the last one, until its outcome is told
        self._contention: _Contention | None = None
        self._last_word: Moment | None = None  # a fleeting outcome that nothing has yet followed
        self._leads: list[tuple[LoggedFacts, Moment]] = []
        self._revealed: list[tuple[str, Moment]] = []
        self._explained: set[str] = set()  # names that a clue tells more of
        self._blows: dict[tuple[str, str], _Blow] = {}  # by who holds it, and its label
        self._links: dict[tuple[frozenset[str], str], Moment] = {}  # by its ends and words
        self._riders: dict[str, tuple[str, ...]] = {}  # by vehicle
        self._toll = Toll()

    def tell(self, passages: list[Passage]) -> Chapter:
        for passage in passages:
            self._hear(passage)
        for name, moment in self._revealed:
            if name in self._explained or name in self._chapter.met:
                self._reword(moment)
        chapter = self._chapter
        chapter.toll = self._toll.lines
        for episode in chapter.episodes:
            episode.moments = [each for each in episode.moments if each.text]
        chapter.episodes = [each for each in chapter.episodes if each.moments]
        for episode in chapter.episodes[1:]:
            episode.title = episode.title or "Later"
        return chapter

    def _hear(self, passage: Passage) -> None:
        facts = passage.facts or LoggedFacts()
        self._meet(facts)
        if passage.topic == "recap":
            self._chapter.summary = spelt_out(self._campaign, passage.text)
        elif passage.kind in OWN_WORDS:
            self._add(Moment(OWN_WORDS[passage.kind], spelt_out(self._campaign, passage.text)))
        elif passage.kind == "scene":
            self._turn_to(passage)
        elif passage.topic == "renamed" and not facts.what:
            return  # only the players' name for them has changed
        elif passage.facts:
            self._toll.count(passage.topic, facts)
            self._narrate(passage.topic, facts)
        elif passage.kind in ("beat", "plot") and passage.topic in ("", "lead"):
            self._add(Moment("event", passage.text))  # format 1 has only its sentences

    def _add(self, moment: Moment) -> Moment:
        self._episode.moments.append(moment)
        return moment

    def _reword(self, old: Moment, new: Moment = _NOTHING) -> Moment:
        """In its place, whichever scene that is in. With no new one, it is cut."""
        for episode in self._chapter.episodes:
            episode.moments = [new if each is old else each for each in episode.moments]
        return new

    def _meet(self, facts: LoggedFacts) -> None:
        """Numbered extras are no new faces."""
        for name in facts.met:
            if name not in self._chapter.met and not self._is_an_extra(name, facts):
                self._chapter.met.append(name)

    def _is_an_extra(self, name: str, facts: LoggedFacts) -> bool:
        people = self._campaign.characters.values()
        lone = (who for who in people if who.name == name and not who.group)
        return name in dict(facts.groups) and not any(lone)

    def _turn_to(self, passage: Passage) -> None:
        """A scene that the table cuts back to is told in one piece."""
        facts, episodes = passage.facts, self._chapter.episodes
        title = facts.what if facts else old_entries.format_1_title(passage.text)
        earlier = [each for each in episodes if each.title == title]
        if passage.topic == "scene-resumes" and earlier:
            self._episode = earlier[-1]
        else:
            self._episode = Episode(title)
            episodes.append(self._episode)
        self._roll = self._last_word = None

    def _narrate(self, topic: Topic, facts: LoggedFacts) -> None:
        if topic in ("action", "restoration"):
            self._roll = facts
            self._colour_the_contention(facts.verb if topic == "action" else "")
            if facts.about and facts.words:
                self._add(recap.overcome(facts))
        elif topic == "contention-begins":
            self._contention = _Contention(facts, self._add(recap.contention(facts, ())))
            self._last_word = None
        elif topic == "contention-ends":
            self._contention = self._last_word = None
        elif topic in ("action-closed", "lethal-owed"):
            self._roll = None
        elif topic == "scene-retitled":
            self._episode.title = facts.what
        elif topic in ("lead", "told"):
            self._clue(facts, told=topic == "told")
        elif topic == "revealed":
            moment = self._add(recap.comes_to_light(facts))
            self._revealed.append((facts.what, moment))
        else:
            self._happen(topic, facts)

    def _colour_the_contention(self, verb: str) -> None:
        if (fight := self._contention) and verb and verb not in fight.verbs:
            fight.verbs.add(verb)
            fight.opening = self._reword(fight.opening, recap.contention(fight.facts, fight.verbs))

    def _happen(self, topic: Topic, facts: LoggedFacts) -> None:
        if topic == "lethal-roll":
            self._roll = None
        elif topic == "renamed":
            held = self._blows.items()
            self._blows |= {(facts.what, label): e for (who, label), e in held if who == facts.who}
        facts = self._with_its_cause(topic, facts)
        if topic in _BLOWS:
            self._befall(topic, facts)
        elif topic == "link-revealed":
            self._show_link(facts)
        elif topic == "adjective-changed":
            self._correct(facts)
        elif topic in recap.TOPICS and (topic != "aboard" or self._brings_anyone_aboard(facts)):
            self._tell_of(topic, facts)

    def _tell_of(self, topic: Topic, facts: LoggedFacts) -> Moment | None:
        moment = recap.moment(topic, facts)
        # What is settled in making the characters is on their sheets.
        if moment and (self._chapter.number or moment.kind != "aside"):
            return self._add(moment)
        return None

    def _befall(self, topic: Topic, facts: LoggedFacts) -> None:
        """A fleeting blow is told only if it is the last of its contention or its scene."""
        earlier = self._blows.pop((facts.who, facts.about), None)
        if earlier and earlier.topic == "adjective-gained":  # it is told once, as it now lasts
            self._reword(earlier.moment)
            facts = replace(facts, by=earlier.facts.by, verb=earlier.facts.verb)
        lands = facts.by and facts.polarity == "negative"
        if lands and self._last_word:
            self._reword(self._last_word)
            self._last_word = None
        if lands and topic == "adjective-gained":
            moment: Moment | None = self._add(Moment("event", recap.harmed(facts)))
            # Being knocked out decides something, whatever follows.
            self._last_word = None if facts.what.casefold() == UNCONSCIOUS else moment
        else:
            moment = self._tell_of(topic, facts)
        for name in (facts.who, *facts.alike):
            self._blows.pop((name, facts.what), None)  # an older one of that name is gone
        if moment and not facts.alike:
            self._blows[facts.who, facts.what] = _Blow(topic, facts, moment)

    def _correct(self, facts: LoggedFacts) -> None:
        """An adjective's new wording stands where it was first told."""
        if not (earlier := self._blows.pop((facts.who, facts.about), None)):
            return
        mended = replace(earlier.facts, what=facts.what, injury=facts.injury, on=facts.on)
        moment = recap.moment(earlier.topic, mended) or Moment("event", recap.harmed(mended))
        if facts.polarity != mended.polarity:
            moment = Moment("aside", "")
        self._blows[facts.who, facts.what] = _Blow(earlier.topic, mended, moment)
        self._reword(earlier.moment, moment)
        if self._last_word is earlier.moment:
            self._last_word = moment

    def _show_link(self, facts: LoggedFacts) -> None:
        """One that is revealed again, in other words, is told once."""
        self._explained.update(facts.ends)
        ends = frozenset(facts.ends)
        if facts.about and (earlier := self._links.pop((ends, facts.about), None)):
            self._reword(earlier)
        self._links[ends, facts.words] = self._tell_of("link-revealed", facts) or _NOTHING

    def _brings_anyone_aboard(self, facts: LoggedFacts) -> bool:
        """Or gives it a new driver. Getting out is no part of the story."""
        were = self._riders.get(facts.what, ())
        self._riders[facts.what] = facts.whom
        return were[:1] != facts.whom[:1] or not set(were).issuperset(facts.whom)

    def _with_its_cause(self, topic: Topic, facts: LoggedFacts) -> LoggedFacts:
        """A cure comes straight after its roll. An action's outcome names its own cause, but in an
        old entry, where each target is taken to have had one outcome of the last roll."""
        roll = self._roll
        if not roll or not roll.success:
            return facts
        if topic in ("healed", "revived"):
            return replace(facts, by=roll.who) if facts.who in (*roll.whom, roll.who) else facts
        if not (facts.of_the_last_roll and facts.who in roll.beaten):
            return facts
        self._roll = replace(roll, beaten=tuple(e for e in roll.beaten if e != facts.who))
        return replace(facts, by=roll.who, verb=roll.verb)

    def _clue(self, facts: LoggedFacts, *, told: bool) -> None:
        """The words take the place of their lead, in the scene where it was rolled."""
        self._explained.update((facts.about, facts.what))
        earlier = [each for each in self._leads if told and _is_retold(each[0], facts)]
        place = self._leads.index(earlier[-1]) if earlier else len(self._leads)
        words = spelt_out(self._campaign, recap.clue(facts, place))
        if earlier:
            self._leads[place] = (facts, self._reword(earlier[-1][1], Moment("clue", words)))
        else:
            words = recap.correction(words) if facts.again else words
            self._leads.append((facts, self._add(Moment("clue", words))))


def _is_retold(earlier: LoggedFacts, told: LoggedFacts) -> bool:
    same = (earlier.who, earlier.whom) == (told.who, told.whom) and earlier.what in ("", told.what)
    return same and told.again == bool(earlier.words)

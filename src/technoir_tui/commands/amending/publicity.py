"""What a line that is played again would tell the players, which it did not tell them before."""

from collections import Counter
from collections.abc import Iterator

from technoir_tui.commands.amending.script import Turn
from technoir_tui.rules.knowledge.secrecy import their_name
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.events import Event
from technoir_tui.rules.model.plot_map import Link
from technoir_tui.rules.model.world import Shelf, World
from technoir_tui.rules.seat import sight
from technoir_tui.storage.campaign.state import State
from technoir_tui.storage.log.entries import Entry
from technoir_tui.text import listed

# The facts that hold a name, or words that someone wrote.
_WORDS = ("who", "whom", "foes", "met", "beaten", "ends", "about", "what", "on", "words")


class Publicity:
    """Follows one mend, from the entry that it changes through the later ones."""

    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._own_words: set[str] = set()
        self._told_words: set[str] = set()
        self._newcomers: set[str] = set()
        self._seen: tuple[State, Campaign] | None = None

    def allow(self, turn: Turn, entry: Entry, after: State) -> None:
        """Later entries may repeat what an amended line tells, and the words that it brings in."""
        brought_in = set(_texts(after.document)) - set(_texts([turn.before, turn.after]))
        told = {word for each in _told(entry) for word in _words(each)}
        self._own_words, self._newcomers = brought_in | told, brought_in & told
        self._told_words = told

    def gained(self, turn: Turn, entry: Entry, before: State, after: State) -> str:
        """What the players would newly get of a turn, now that it is this entry; or nothing."""
        if whispers := _whispers(entry) - _whispers(turn.entry):
            seat, words = min(whispers)
            return f"{after.campaign.characters[seat].name} would read: {words}"
        if names := _unmasked(turn, before, after):
            return f"They would learn the true name of {listed(names)}."
        if labels := self._new_labels(turn, before, after) - self._told_words:
            return f"They would read: {min(labels)}"
        old, new = _told(turn.entry), _told(entry)
        added = Counter(each.public for each in new) - Counter(each.public for each in old)
        if len(new) > len(old) and not self._takes_in_a_newcomer(turn.entry, entry):
            return f"They would read: {' '.join(added)}"
        for event in new:
            if event.public in added and self._says_more(event, old, before):
                return f"They would read: {event.public}"
        if held := _newly_on_sheets(turn, before, after) - self._own_words:
            return f"They would read on a sheet: {min(held)}"
        if new and len(new) == len(old):  # they are told of its change as they were before
            return ""
        if self._shows(before, after) and not self._showed(turn):
            return "They would see what it changes."
        return ""

    def was_secret_from(self, seat: str, turn: Turn) -> bool:
        """Whether this seat got nothing of a turn, as it was first played."""
        entry = turn.entry
        # A decline is read by the seat that it is about, as a whisper is.
        for_seats = (each for each in entry.events if each.topic in ("whisper", "declined"))
        was_read = _told(entry) or any(seat in each.about for each in for_seats)
        return not (was_read or entry.author == seat or self._showed(turn))

    def _new_labels(self, turn: Turn, before: State, after: State) -> set[str]:
        """Words on their map, which a line can put there with no sentence in their log."""
        if not (added := _labels(after) - _labels(before) - {""}):
            return set()
        first = State.read(turn.after, "The log")
        links = after.campaign.map.links.items()
        reworded = {
            link.as_heard.words
            for key, link in links
            if _is_reworded(first.campaign.map.links.get(key), link)
        }
        return added - _labels(first) - (reworded & self._own_words)

    def _takes_in_a_newcomer(self, old: Entry, new: Entry) -> bool:
        """As `adj pcs` does, once the amended line has made a PC in front of the players."""
        told = {each.public for each in old.events}
        topics = {each.topic for each in _told(old)}
        if any(not each.public for each in old.events):
            return False
        added = (each for each in _told(new) if each.public not in told)
        return all(each.topic in topics and _who(each) in self._newcomers for each in added)

    def _says_more(self, event: Event, old: list[Event], before: State) -> bool:
        said = " ".join(each.public for each in old)
        known = self._own_words | {word for each in old for word in _words(each)}
        if not (fresh := {word for word in _words(event) - known if word not in said}):
            return False
        # Someone whom it was about may by now go by another name with the players.
        seen = self._as_seen(before)
        named = seen.map.nodes | seen.characters
        subjects = (key for each in old for key in (*each.about, *each.mentions))
        return bool(fresh - {named[key].name for key in subjects if key in named})

    def _shows(self, before: State, after: State) -> bool:
        return after is not before and self._as_seen(before) != self._as_seen(after)

    def _showed(self, turn: Turn) -> bool:
        return self._shows(State.read(turn.before, "The log"), State.read(turn.after, "The log"))

    def _as_seen(self, state: State) -> Campaign:
        """From a seat, which also sees the city's connections while a PC is being made."""
        if not self._seen or self._seen[0] is not state:
            self._seen = state, sight.from_the_seats(World(state.campaign, self._shelf))
        return self._seen[1]


def _labels(state: State) -> set[str]:
    return {each.as_heard.words for each in state.campaign.map.links.values() if each.revealed}


def _newly_on_sheets(turn: Turn, before: State, after: State) -> set[str]:
    """What an NPC would show at first sight, and did not."""
    people = before.campaign.characters
    strangers = {key for key, who in people.items() if not who.known}

    def held(state: State) -> set[str]:
        sheets = (who for key, who in state.campaign.characters.items() if key in strangers)
        seen = [who.believed for who in sheets if who.known]
        words = {each.text for sheet in seen for each in sheet.adjectives}
        return words | {each.name for sheet in seen for each in sheet.objects}

    if not (shown := held(after)):
        return set()
    return shown - held(State.read(turn.after, "The log"))


def _is_reworded(was: Link | None, link: Link) -> bool:
    """Words stand where they read others, and are not the truth in the place of what was told."""
    return bool(was and was.revealed and was.as_heard.words and (link.told or not was.told))


def _whispers(entry: Entry) -> set[tuple[str, str]]:
    """Each seat, with the words that it reads."""
    whispers = (each for each in entry.events if each.topic == "whisper")
    return {(seat, each.facts.words) for each in whispers if each.facts for seat in each.about}


def _unmasked(turn: Turn, before: State, after: State) -> list[str]:
    """Those whom the players got under another name at this turn, and would get under their own."""
    bare = _under_true_names(after.campaign) - _under_true_names(before.campaign)
    if not bare:
        return []
    first = State.read(turn.after, "The log").campaign
    return sorted(filter(None, (their_name(first, key) for key in bare - _under_true_names(first))))


def _under_true_names(campaign: Campaign) -> set[str]:
    named = campaign.map.nodes | campaign.characters
    return {key for key, each in named.items() if their_name(campaign, key) == each.name}


def _told(entry: Entry) -> list[Event]:
    """But for cards, which are dealt after whichever line ends the round."""
    return [each for each in entry.events if each.public and each.topic != "cards"]


def _who(event: Event) -> str:
    return event.public_facts.who if event.public_facts else ""


def _words(event: Event) -> set[str]:
    if event.topic in ("say", "recap") and not _who(event):  # the GM's words are in no fact
        return {event.public}
    if not (facts := event.public_facts):
        return set()
    return set(_texts([getattr(facts, key) for key in _WORDS])) - {""}


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _texts(list(value.values()))
    elif isinstance(value, list | tuple):
        for each in value:
            yield from _texts(each)

"""What a session cost: the harm that the PCs took and still hold, and who died."""

from dataclasses import dataclass, field

from technoir_tui.rules.model.character import DEAD, DYING
from technoir_tui.rules.model.events import LoggedFacts, Topic
from technoir_tui.wording import recap


@dataclass
class Toll:
    harm: dict[str, list[str]] = field(default_factory=dict)  # by PC
    dead: list[str] = field(default_factory=list)
    _groups: dict[str, str] = field(default_factory=dict)  # of the dead

    @property
    def lines(self) -> list[str]:
        living = {who: labels for who, labels in self.harm.items() if who not in self.dead}
        hurt = [f"{who}: {', '.join(labels)}." for who, labels in living.items() if labels]
        return hurt + recap.deaths(self.dead, self._groups)

    def count(self, topic: Topic, facts: LoggedFacts) -> None:
        if topic in ("renamed", "merged"):
            self._rename(facts.who, facts.what)
        elif topic == "adjective-changed":
            self._revise(facts)
        elif topic == "died":
            self._lift(facts.who, facts.about)
            self._lift(facts.who, DYING)
            self.dead += [facts.who, *facts.alike]
            self._groups |= facts.groups
        elif topic in ("harmed", "dying"):
            self._lift(facts.who, facts.about)
            if facts.pc and not facts.on:
                self.harm.setdefault(facts.who, []).append(facts.what)
        elif topic in ("healed", "revived", "adjective-lost"):
            for who in (facts.who, *facts.alike):
                self._lift(who, facts.what)

    def _lift(self, who: str, label: str) -> None:
        held = self.harm.get(who, [])
        if found := [each for each in held if each.casefold() == label.casefold()]:
            held.remove(found[0])
        if label.casefold() == DEAD and who in self.dead:
            self.dead.remove(who)

    def _revise(self, facts: LoggedFacts) -> None:
        held = self.harm.get(facts.who, [])
        is_harm = facts.polarity == "negative" and facts.severity != "fleeting" and not facts.on
        if is_harm and facts.about in held:
            held[held.index(facts.about)] = facts.what
        elif not (is_harm and facts.about == facts.what):
            self._lift(facts.who, facts.about)

    def _rename(self, old: str, new: str) -> None:
        self.harm = {new if who == old else who: labels for who, labels in self.harm.items()}
        self.dead = list(dict.fromkeys(new if who == old else who for who in self.dead))

"""Restoration: lethal rolls owed, who is hurt, and who could mend it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from rich.text import Text

from technoir_tui.commands.language.registry import COMMANDS
from technoir_tui.dice import percent
from technoir_tui.reports.table import rolls
from technoir_tui.rules.conflict import restoration
from technoir_tui.rules.conflict.restoration import Ailment, Treatment
from technoir_tui.rules.goods.economy import dice
from technoir_tui.rules.goods.money import kreds
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.people import whereabouts
from technoir_tui.text import listed
from technoir_tui.ui.gm.tabs.tab import Tab, first_fit, step
from technoir_tui.ui.gm.workspace import Workspace
from technoir_tui.ui.shared.forms.owner import Preset
from technoir_tui.ui.toolkit import layout
from technoir_tui.ui.toolkit.keys import key
from technoir_tui.ui.toolkit.layout import Rows, Window, fit, rule
from technoir_tui.ui.toolkit.marks import clickable

MOST_HEALERS = 5


@dataclass(frozen=True)
class Case:
    who: Character
    label: str
    detail: str
    ailment: Ailment | None = None  # None for a lethal roll


def _needs_parts(tab: "Restoration") -> bool:
    return bool(tab.case and tab.case.ailment and restoration.needs_parts(tab.case.ailment))


class Restoration(Tab):
    least = 10
    families = ("healing", "gear")

    def __init__(self, game: Workspace) -> None:
        super().__init__(game)
        self.index = 0
        self._window = Window()

    def _cases(self) -> list[Case]:
        desk, kind = self.game.desk, COMMANDS["restore"].param("ailment").kind
        campaign = self.campaign
        people = [who for who in campaign.characters.values() if not (who.retired or who.gone)]
        people.sort(key=lambda who: (not who.pc, whereabouts.nearness(campaign, who)))
        cases = [
            Case(who, "lethal roll", dice(len(who.injuries))) for who in people if who.owes_lethal
        ]
        for who in people:
            choices = kind.choices_for(desk, {"patient": who}) if kind else []
            cases += [
                Case(who, each.label, restoration.gravity(each.value), each.value)
                for each in choices
            ]
        return cases

    @property
    def case(self) -> Case | None:
        cases = self._cases()
        self.index = max(min(self.index, len(cases) - 1), 0)
        return cases[self.index] if cases else None

    def selection(self) -> Preset:
        if not (case := self.case):
            return {}
        label = self.game.label_of(case.who.id)
        return {"who": label, "patient": label, "ailment": case.label, "tag": case.label}

    def move(self, dx: int, dy: int) -> None:
        self.index = step(range(len(self._cases())), self.index, dy)

    def _select(self, index: int) -> None:
        self.index = index

    def search(self, query: str) -> bool:
        named = ((f"{case.who.name} {case.label}", n) for n, case in enumerate(self._cases()))
        found = first_fit(query, named)
        if found is not None:
            self.index = found
        return found is not None

    def render(self, width: int, height: int, *, focused: bool) -> Rows:
        if not (case := self.case):
            return [rule(width), *layout.advice(_EMPTY, width)]
        left, cases = width // 2, self._cases()
        name_width = min(max(Text(each.who.name).cell_len for each in cases), left // 3) + 1
        rows = []
        for index, each in enumerate(cases):
            again = index and cases[index - 1].who is each.who
            what = Text(each.label, "harm" if each.ailment else "warning")
            row = Text.assemble(fit("" if again else each.who.name, name_width), what)
            detail = Text(f" {each.detail} ", "quiet")
            row = layout.spread(layout.selectable(row, index == self.index, focused), detail, left)
            rows.append(clickable(row, partial(self._select, index)))
        shown = self._window.show(rows, height - 1, self.index)
        plan = self._plan(case, width - left - 1)[:height]
        return layout.beside([rule(left, "Who is hurt", self._window.more), *shown], plan, left)

    def _plan(self, case: Case, width: int) -> Rows:
        campaign, who, ailment = self.campaign, case.who, case.ailment
        if not ailment:
            injuries = listed(each.label for each in who.injuries)
            said = (
                f"{who.name} rolls a die for each injury: {injuries}. One 6 is dying; two are dead."
            )
            return [rule(width, "The scene's end"), *layout.wrap(said, width - 1, " ")]
        here = restoration.options(campaign, who, ailment)[:MOST_HEALERS]
        away = restoration.options_elsewhere(campaign, who, ailment)[: MOST_HEALERS - 2]
        rows = [rule(width, f"By {restoration.usual_verb(ailment).title()}", "before push dice")]
        if risk := restoration.risk(ailment):
            warning = f"If the roll fails, {who.name} is {risk}."
            rows += layout.wrap(warning, width - 1, " ", "error")
        rows += [self._healer(each, width) for each in here]
        if away:
            rows += [Text(" Not here:", "quiet"), *(self._healer(each, width) for each in away)]
        rows.append(Text())
        for note in _notes(who, ailment, next(iter(here or away), None)):
            rows += layout.wrap(note, width - 1, " ")
        return rows

    def _healer(self, option: Treatment, width: int) -> Text:
        chance = Text(f" {percent(option.chance_to_heal(self.campaign)):>4} ")
        pool = Text(f" {rolls.pool_words(option.pool)}", "quiet")
        return layout.spread(fit(f" {option.healer.name}", width // 3) + pool, chance, width)

    @key("restoration.parts", "enter", "p", label="parts", when=_needs_parts)
    def parts(self) -> None:
        """Buy parts for a destroyed tag."""
        self.form("parts", "who", "tag")

    @key("restoration.roll", "enter", "r", label="roll", when=lambda tab: tab.case)
    def roll(self) -> None:
        """Make the lethal roll, or choose a healer and restore."""
        if self.case and self.case.ailment:
            self.form("restore", "patient", "ailment")
        else:
            self.form("lethal", "who")

    @key("restoration.buy", "b", label="buy", when=lambda tab: tab.case and tab.case.who.pc)
    def buy(self) -> None:
        """Buy a replacement."""
        self.form("buy", "who")

    @key("restoration.reset", "R", label="reset scene")
    def reset(self) -> None:
        """Give a PC who is short their dice back, after a reset scene."""
        self.form("reset")


def _notes(who: Character, ailment: Ailment, best: Treatment | None) -> Iterator[str]:
    if restoration.needs_replacement(ailment):
        purse = f" {who.name} has {kreds(who.kreds)}." if who.pc else ""
        yield f"It is locked, so it needs a replacement.{purse}"
    if restoration.needs_parts(ailment):
        yield "It is destroyed, so it needs 1 Kred of parts first."
    if who.primed and best:
        odds = (f"{verb.title()} {percent(best.chance_to_train(verb))}" for verb in who.primed)
        yield f"{who.name} can train {listed(odds, 'or')}."
    elif who.pc:
        yield f"{who.name} has no primed verb to train."


_EMPTY = (
    "Nobody has lasting harm. Sticky and locked adjectives, and lethal rolls owed, gather here.",
    "",
    "To write one by hand:  `adj ines sticky injury: cracked ribs`",
)
TAB = Restoration

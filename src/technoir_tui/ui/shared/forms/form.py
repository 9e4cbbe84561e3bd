"""A form for any command: a field for each parameter, and the line that they add up to."""

from typing import TYPE_CHECKING

from rich.text import Text

from technoir_tui.commands.language import assistance, parser
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.names import Choice, Reach
from technoir_tui.commands.language.parser import Typed
from technoir_tui.commands.language.registry import COMMANDS, Param, Shape, Values
from technoir_tui.errors import MalformedError, TechnoirError
from technoir_tui.ui.gm.guides import guide_for
from technoir_tui.ui.shared.forms.fields import (
    Described,
    Field,
    More,
    Pick,
    Ratings,
    TextField,
    Ticks,
)
from technoir_tui.ui.shared.forms.guide import Guide
from technoir_tui.ui.toolkit.dialog import Dialog
from technoir_tui.ui.toolkit.keys import key
from technoir_tui.ui.toolkit.layout import Rows, Window, cut, fit, pointer, rule, wrap

if TYPE_CHECKING:
    from technoir_tui.ui.gm.game import Game

MARKS, MORE = "marks", "more"  # the fields that stand for no one parameter


class Form(Dialog):
    def __init__(self, game: "Game", name: str, preset: dict[str, str | list[str]]) -> None:
        super().__init__(game)
        self.command = COMMANDS[name]
        self.guide = guide_for(self)
        self.values: Values = {}
        self.typed: Typed = {}
        self.fields: dict[str, Field] = {MARKS: Ticks("Marks"), MORE: More("More")}
        self.visible: list[str] = []
        self._window = Window()
        self._state = game.table.state.hash  # the last that the GM knows of
        self._filled_for = ""
        self._usual_marks: list[str] = []
        for param in self.command.params:
            if param.shape is not Shape.FLAG:
                self.fields[param.key] = self.guide.field(param) or _field_for(param, self.guide)
        for name, value in preset.items():
            if name in self.fields and value:
                self.fields[name].put([value] if isinstance(value, str) else value)
                self.fields[name].touched = True
        self.focus = ""
        self._refresh()
        blank = (name for name in self.visible if not self.fields[name].touched)
        first = self.guide.first if self.guide.first in self.visible else next(blank, "")
        self.focus = first or next(reversed(self.visible), "")

    @property
    def desk(self) -> Desk:
        return self.game.table.scratch()

    @property
    def source(self) -> str:
        return parser.compose(self.command, self.typed)

    def _refresh(self) -> None:
        """Twice, since a field may depend on one below it, as push sources do on `helping`."""
        settings, self._filled_for = self.desk.campaign.settings, self.game.table.state.hash
        params = self.guide.in_order([e for e in self.command.params if e.in_play(settings)])
        for _ in range(2):
            self._resolve()
            self.visible, flags, rare = [], [], []
            for param in params:
                choices = self._choices(param)
                if not self._applies(param, choices):
                    self.typed.pop(param.key, None)
                elif self.guide.is_rare(param) and not self.fields[MORE].touched:
                    self.typed.pop(param.key, None)
                    rare.append(Choice(param.label, param))
                elif param.shape is Shape.FLAG:
                    flags.append(Choice(param.label.lower(), param))
                    self.visible += [MARKS] * (MARKS not in self.visible)
                else:
                    self._fill(param, choices)
            self._fill_marks(flags)
            self.fields[MORE].choices = rare
            self.visible += [MORE] * bool(rare)
        self._resolve()
        if self.focus not in self.visible:
            self.focus = next(iter(self.visible), "")

    def _resolve(self) -> None:
        self.values = parser.resolve(self.desk, self.command, self.typed, unfinished=True)

    def _choices(self, param: Param) -> list[Choice]:
        try:
            found = parser.choices_for(self.desk, param.kind, self.values) if param.kind else []
        except TechnoirError:
            found = []
        if param.shape is Shape.PLUS:
            found.sort(key=lambda each: bool(each.value.tag_of))
        return self.guide.narrow(param.key, [each for each in found if each.reach != Reach.UNFIT])

    def _applies(self, param: Param, choices: list[Choice]) -> bool:
        useless = isinstance(self.fields.get(param.key), Pick) and not choices
        return self.guide.shows(param.key) and (param.required or not useless)

    def _fill(self, param: Param, choices: list[Choice]) -> None:
        field, suggestion = self.fields[param.key], self.guide.suggest(param.key, choices)
        if suggestion is None:
            # The first choice that no earlier field has taken.
            taken = {label for name in self.visible for label in self.typed.get(name, ())}
            first = sorted((each.label for each in choices), key=taken.__contains__)[:1]
            suggestion = first if param.required and isinstance(field, Pick) else []
        field.offer(choices, suggestion)
        self.visible.append(param.key)
        self.typed[param.key] = self.guide.typed(param.key, field)
        self._resolve()

    def _fill_marks(self, flags: list[Choice]) -> None:
        """A mark is typed only where it differs from what the command would do anyway."""
        field = self.fields[MARKS]
        flipped = set(field.value) ^ set(self._usual_marks)
        self._usual_marks = [each.label for each in flags if self.guide.usually(each.value.key)]
        field.touched = False
        field.offer(flags, list(flipped ^ set(self._usual_marks)))
        for each in flags:
            on = each.label in field.value
            asked = each.label in flipped or (on and self.guide.spells_out_marks)
            self.typed[each.value.key] = ["yes" if on else "no"] * asked

    # Drawing

    def render(self, width: int, height: int) -> Rows:
        if self.game.table.state.hash != self._filled_for:
            self._refresh()
        margin = max((len(self.fields[name].label) for name in self.visible), default=0) + 3
        items = []
        for name in self.visible:
            field, focused = self.fields[name], name == self.focus
            label = Text.assemble(pointer(focused), (field.label, "strong" if focused else ""))
            rows = field.render(width - margin - 1, focused=focused)
            items.append([fit("" if n else label, margin) + row for n, row in enumerate(rows)])
        notes = [row for note in self._notes() for row in cut(wrap(note, width - 1, " "), 3, width)]
        notes = notes[: max(height - 1 - min(sum(map(len, items)), height // 2), 0)]
        room = min(sum(map(len, items)), height - 1 - len(notes))
        at = self.visible.index(self.focus) if self.visible else 0
        shown = self._window.show_items(items, room, at)
        return [rule(width, self.guide.title, self._window.more), *shown, *notes]

    def _notes(self) -> list[Text]:
        found = assistance.facts(self.desk, self.command, self.values)
        if facts := [each[0].upper() + each[1:] for each in self.guide.notes(found) if each]:
            return [Text(each, "" if index else "warning") for index, each in enumerate(facts)]
        return [Text(self.command.gist, "quiet")]

    def line(self, width: int) -> Text:
        source = self.source.replace("\n", "↵")
        return fit(
            Text(
                " > " + (source if len(source) < width - 3 else "…" + source[5 - width :]), "quiet"
            ),
            width,
        )

    def is_lost(self) -> bool:
        return bool(self.focus and self.fields[self.focus].problem)

    def hint(self) -> str:
        field = self.fields.get(self.focus)
        return (
            " · ".join(filter(None, [field.problem or field.detail, field.hint])) if field else ""
        )

    # Keys

    def press(self, key: str) -> None:
        field, push = self.fields.get(self.focus), self.fields.get("push")
        digit = key in "123456789" and isinstance(field, Pick) and not field.goes_on_with(key)
        if digit and isinstance(push, Ticks) and int(key) <= len(push.labels):
            push.tick(push.labels[int(key) - 1])
        elif not field or not field.press(key):
            return
        before = self.visible
        self._refresh()
        if field is self.fields[MORE] and field.touched:
            self.focus = next((name for name in self.visible if name not in before), self.focus)
        elif field and field.settled:
            self.next()

    def paste(self, text: str) -> None:
        if self.focus:
            self.fields[self.focus].paste(text)
            self._refresh()

    @key("form.submit", "enter", label="do it")
    def submit(self) -> None:
        """Run the line. If something is still needed, go there."""
        self._submit("")

    @key("form.overrule", "ctrl+o")
    def overrule(self) -> None:
        """Run the line as a ruling."""
        self._submit("! ")

    def _submit(self, ruling: str) -> None:
        if self.is_lost():
            raise MalformedError(self.fields[self.focus].problem)
        seen, self._state = self._state, self.game.table.state.hash
        self._refresh()
        if seen != self._state:
            raise MalformedError("The campaign was changed elsewhere. Look again, then Enter.")
        for name in self.guide.needs():
            if name in self.visible and not self.typed.get(name):
                if self.focus == name:
                    self.game.notify(f"{self.fields[name].label} is still needed.")
                self._move_to(name)
                return
        if not self.guide.is_skipped():
            try:
                self.game.run(ruling + self.source, expect=seen)
            finally:
                self._state = self.game.table.state.hash
            self.game.prompt.remember(ruling + self.source)
        self.game.dialog = None
        self.guide.then()

    @key("form.next", "down", "tab", label="next field")
    def next(self) -> None:
        """Go to the next field."""
        self._step(1)

    @key("form.previous", "up", "shift+tab")
    def previous(self) -> None:
        """Go to the field before."""
        self._step(-1)

    def _step(self, step: int) -> None:
        if self.visible:
            self._move_to(self.visible[(self.visible.index(self.focus) + step) % len(self.visible)])

    def _move_to(self, name: str) -> None:
        self.fields[self.focus].leave()
        self.focus = name

    @key("form.reroll", "ctrl+r", label="reroll", when=lambda form: form.guide.rolls_ahead)
    def reroll(self) -> None:
        """Roll the preview again."""
        self.guide.reroll()
        self._refresh()

    @key("form.type", "ctrl+t", label="as a line")
    def to_prompt(self) -> None:
        """Take the line to the prompt."""
        self.game.prompt.fill(self.source)
        self.game.dialog, self.game.in_prompt = None, True


def _field_for(param: Param, guide: Guide) -> Field:
    kind = param.kind
    if param.shape is Shape.RATINGS:
        return Ratings(param.label)
    if not kind or kind.free or not kind.choices:
        placeholder = guide.placeholders.get(param.key, "")
        return TextField(param.label, listed=param.listed, placeholder=placeholder)
    if kind.exact:
        return Described(param.label)
    if param.listed:
        return Ticks(param.label, one_will_do=param.required, numbered=param.shape is Shape.PLUS)
    by_letter = kind.noun in ("verb", "severity", "kind")
    optional = not (param.required or param.key in guide.never_blank)
    return Pick(param.label, optional=optional, by_letter=by_letter)

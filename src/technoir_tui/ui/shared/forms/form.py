"""A form for any command: a field for each parameter, and the line that they add up to."""

from rich.text import Text

from technoir_tui.commands.language import assistance, resolver
from technoir_tui.commands.language.composer import compose
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.names import Choice, Reach
from technoir_tui.commands.language.registry import Command, Param, Shape, Typed, Values
from technoir_tui.errors import MalformedError, TechnoirError
from technoir_tui.ui.shared.forms.fields import Field, More, Ratings, TextField
from technoir_tui.ui.shared.forms.grounds import Grounds
from technoir_tui.ui.shared.forms.guide import MARKS, MORE, Guide
from technoir_tui.ui.shared.forms.owner import FormOwner, Preset
from technoir_tui.ui.shared.forms.picks import Described, Pick, Ticks
from technoir_tui.ui.shared.forms.refusals import OutdatedError
from technoir_tui.ui.shared.forms.stack import FieldStack
from technoir_tui.ui.toolkit.dialog import Dialog
from technoir_tui.ui.toolkit.keys import key
from technoir_tui.ui.toolkit.layout import Rows, built_line, cut, rule, wrap


class Form(Dialog):
    def __init__(
        self, owner: FormOwner, command: Command, preset: Preset, guide: type[Guide] = Guide
    ) -> None:
        super().__init__(owner)
        self.owner, self.command = owner, command
        self.guide = guide(self)
        self.values: Values = {}
        self.typed: Typed = {}
        self.fields: dict[str, Field] = {MARKS: Ticks("Marks"), MORE: More("More")}
        for param in command.params:
            if param.shape is not Shape.FLAG:
                self.fields[param.key] = self.guide.field(param) or _field_for(param, self.guide)
        for name, value in preset.items():
            if name in self.fields and value:
                self.fields[name].put([value] if isinstance(value, str) else value)
                self.fields[name].touched = True
        flags = [each for each in command.params if each.shape is Shape.FLAG]
        ticked = [each.label.lower() for each in flags if preset.get(each.key) == "yes"]
        self.fields[MARKS].value = ticked
        self._stack = FieldStack(self.fields)
        self._filled_for = ""
        self._grounds: Grounds | None = None
        self._outdated = False  # what it refers to has changed, and the user has not been told
        self._again = self._sent = False
        self._usual_marks: list[str] = []
        self._refresh()
        self._stack.focus = self._first_field()

    @property
    def desk(self) -> Desk:
        return self.owner.desk

    @property
    def source(self) -> str:
        return compose(self.command, self.typed)

    @property
    def unsent(self) -> str:
        texts = (each for each in self.fields.values() if isinstance(each, TextField))
        return self.source if not self._sent and any(e.editor.typed for e in texts) else ""

    @property
    def focus(self) -> str:
        return self._stack.focus

    @property
    def is_typing(self) -> bool:
        field = self._stack.current
        return isinstance(field, TextField) and field.editor.typed

    # Filling in

    def _first_field(self) -> str:
        visible = self._stack.visible
        if self.guide.first in visible:
            return self.guide.first
        blank = [name for name in visible if not self.fields[name].touched]
        return next(iter(blank or reversed(visible)), "")

    def _refresh(self) -> None:
        self._filled_for = self.owner.state_hash
        settings = self.desk.campaign.settings
        params = self.guide.in_order([e for e in self.command.params if e.in_play(settings)])
        # Twice, since a field may depend on one below it, as push sources do on `helping`.
        self._fill_all(params)
        self._fill_all(params)
        self._resolve()
        if self._stack.focus not in self._stack.visible:
            self._stack.focus = next(iter(self._stack.visible), "")
        self._grounds = Grounds(
            self.desk, self.command, self.source, self.values, self.guide.rolls_ahead
        )

    def _keep_up(self) -> None:
        """Take in a change that was made elsewhere."""
        if self.owner.state_hash == self._filled_for:
            return
        before = self._grounds
        self._refresh()
        if before and self._grounds and not before.still_hold_in(self._grounds):
            self._outdated = True

    def _fill_all(self, params: list[Param]) -> None:
        self._resolve()
        visible = self._stack.visible = []
        flags, rare = [], []
        for param in params:
            choices = self._choices(param)
            if not self._applies(param, choices):
                self.typed.pop(param.key, None)
            elif self.guide.is_rare(param) and not self.fields[MORE].touched:
                self.typed.pop(param.key, None)
                rare.append(Choice(param.label, param))
            elif param.shape is Shape.FLAG:
                flags.append(Choice(param.label.lower(), param))
                if MARKS not in visible:
                    visible.append(MARKS)
            else:
                self._fill(param, choices)
                visible.append(param.key)
        self._fill_marks(flags)
        self.fields[MORE].choices = rare
        if rare:
            visible.append(MORE)

    def _resolve(self) -> None:
        self.values = resolver.resolve(self.desk, self.command, self.typed, unfinished=True)

    def _choices(self, param: Param) -> list[Choice]:
        try:
            found = param.kind.choices_for(self.desk, self.values) if param.kind else []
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
            must_pick = param.required and isinstance(field, Pick)
            suggestion = self._first_free(choices) if must_pick else []
        field.offer(choices, suggestion)
        if isinstance(field, Pick):
            field.folded = self.guide.folded(param, choices)
        self.typed[param.key] = self.guide.typed(param.key, field)
        self._resolve()

    def _first_free(self, choices: list[Choice]) -> list[str]:
        """The first choice that no earlier field has taken."""
        taken = {label for name in self._stack.visible for label in self.typed.get(name, ())}
        return sorted((each.label for each in choices), key=taken.__contains__)[:1]

    def _fill_marks(self, flags: list[Choice]) -> None:
        """A mark is typed only where it differs from what the command would do anyway."""
        field = self.fields[MARKS]
        flipped = set(field.value) ^ set(self._usual_marks)
        self._usual_marks = [each.label for each in flags if self.guide.usually(each.value.key)]
        field.touched = False
        field.offer(flags, list(flipped ^ set(self._usual_marks)))
        for each in flags:
            on = each.label in field.value
            said = "yes" if on else "no"
            asked = each.label in flipped or (on and self.guide.spells_out_marks)
            self.typed[each.value.key] = [said] if asked else []

    # Drawing

    def render(self, width: int, height: int) -> Rows:
        self._keep_up()
        items = self._stack.items(width)
        wanted = sum(map(len, items))
        notes = [row for note in self._notes() for row in cut(wrap(note, width - 1, " "), 3, width)]
        notes = notes[: max(height - 1 - min(wanted, height // 2), 0)]
        shown = self._stack.shown(items, min(wanted, height - 1 - len(notes)))
        return [rule(width, self.guide.title, self._stack.window.more), *shown, *notes]

    def _notes(self) -> list[Text]:
        found = assistance.facts(self.desk, self.command, self.values)
        notes = [*self.guide.notes(found), *self.owner.disclosures()]
        facts = [each[0].upper() + each[1:] for each in notes if each]
        if not facts:
            return [Text(self.command.gist, "quiet")]
        return [Text(facts[0], "warning"), *map(Text, facts[1:])]

    def line(self, width: int) -> Text:
        return built_line(self.source, width)

    def is_lost(self) -> bool:
        return bool(self._stack.current and self._stack.current.problem)

    def hint(self) -> str:
        if not (field := self._stack.current):
            return ""
        return " · ".join(filter(None, [field.problem or field.detail, field.hint]))

    # Keys and clicks

    def press(self, key: str) -> None:
        self._keep_up()
        field = self._stack.current
        if field and (self._tick_by_number(field, key) or field.press(key)):
            self._changed(field)

    def _tick_by_number(self, field: Field, key: str) -> bool:
        """From any list, a digit ticks that push source, unless it is part of a name."""
        push = self.fields.get("push")
        if not (isinstance(push, Ticks) and isinstance(field, Pick)):
            return False
        by_number = {str(number): label for number, label in enumerate(push.labels[:9], 1)}
        if key not in by_number or field.goes_on_with(key):
            return False
        push.tick(by_number[key])
        return True

    def _changed(self, field: Field) -> None:
        before = self._stack.visible
        self._refresh()
        if field is self.fields[MORE] and field.touched:
            opened = (name for name in self._stack.visible if name not in before)
            self._stack.focus = next(opened, self._stack.focus)
        elif field.settled:
            self.next()

    def paste(self, text: str) -> None:
        if field := self._stack.current:
            field.paste(text)
            self._refresh()

    def clicked(self) -> None:
        if field := self._stack.current:
            self._changed(field)

    def scroll(self, step: int) -> None:
        self._stack.step(step)

    @key("form.submit", "enter", label="do it")
    def submit(self) -> None:
        """Run the line. If something is still needed, go there."""
        self._submit("")

    @key("form.again", "ctrl+n")
    def submit_and_again(self) -> None:
        """Run the line, and open the form again for another."""
        self._again = True
        self._submit("")

    @key("form.overrule", "ctrl+o", when=lambda form: not form.desk.seat)
    def overrule(self) -> None:
        """Run the line as a ruling."""
        self._submit("! ")

    def _submit(self, ruling: str) -> None:
        if (field := self._stack.current) and field.problem:
            raise MalformedError(field.problem)
        self.owner.follow()
        self._keep_up()
        self._refresh()
        if self._outdated:
            self._outdated = False
            raise OutdatedError("Something in this form was changed elsewhere. Look, then Enter.")
        if self.guide.is_skipped():
            self._move_on()
            return
        if self._go_to_what_is_needed():
            return
        line = ruling + self.source
        self.owner.run(line, expect=self._filled_for, then=lambda: self._move_on(line))

    def _go_to_what_is_needed(self) -> bool:
        for name in self.guide.needs():
            if name in self._stack.visible and not self.typed.get(name):
                if self._stack.focus == name:
                    self.owner.notify(f"{self.fields[name].label} is still needed.")
                self._stack.move_to(name)
                return True
        return False

    def _move_on(self, line: str = "") -> None:
        self._sent = True
        self.owner.remember(line)
        self.finish()
        if line and (self._again or self.guide.repeats()):
            self.owner.open_form(self.command.name, **self._kept())
        else:
            self.guide.then()

    def _kept(self) -> Preset:
        """For the next of the same: whom it is for, if the form starts with that."""
        first = next(iter(self.command.params), None)
        if first and isinstance(self.fields.get(first.key), Pick):
            return {first.key: self.typed.get(first.key, [])}
        return {}

    @key("form.next", "down", "tab", label="next field")
    def next(self) -> None:
        """Go to the next field."""
        self._stack.step(1)

    @key("form.previous", "up", "shift+tab")
    def previous(self) -> None:
        """Go to the field before."""
        self._stack.step(-1)

    @key("form.reroll", "ctrl+r", label="reroll", when=lambda form: form.guide.rolls_ahead)
    def reroll(self) -> None:
        """Roll the preview again."""
        self.guide.reroll()
        self._refresh()

    @key("form.type", "ctrl+t", label="as a line")
    def to_prompt(self) -> None:
        """Take the line to the prompt."""
        self._sent = True
        self.owner.type_in(self.source)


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

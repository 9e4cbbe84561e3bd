"""The answer that is being given to a blank: a text, nine ratings, or a node for a lead."""

from technoir_tui.commands import city_editing
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.names import fitting
from technoir_tui.rules.model.vocabulary import KINDS, MAX_RATING, VERBS
from technoir_tui.rules.model.world import Thing
from technoir_tui.text import same_name
from technoir_tui.ui.gm.tabs.city.blanks import Blank
from technoir_tui.ui.shared.forms.fields import Ratings
from technoir_tui.ui.shared.forms.picks import NOTHING, Pick
from technoir_tui.ui.toolkit.editor import Editor
from technoir_tui.ui.toolkit.layout import Rows


class BlankAnswer:
    def __init__(self, blank: Blank) -> None:
        self.blank = blank

    @property
    def text(self) -> str:
        raise NotImplementedError

    @property
    def changed(self) -> bool:
        return self.text != self.blank.text

    @property
    def hint(self) -> str:
        return self.blank.hint

    def restore(self, text: str) -> None:
        """Take up a `text` that was never entered."""
        raise NotImplementedError

    def press(self, key: str) -> None:
        raise NotImplementedError

    def paste(self, text: str) -> None:
        pass

    def render(self, width: int) -> Rows:
        raise NotImplementedError


class TextAnswer(BlankAnswer):
    def __init__(self, blank: Blank) -> None:
        super().__init__(blank)
        self._editor = Editor()
        self._editor.set(blank.text, offered=True)

    @property
    def text(self) -> str:
        return self._editor.text.strip()

    @property
    def hint(self) -> str:
        return "Type to replace it, or ← to change it." if self._editor.offered else super().hint

    def restore(self, text: str) -> None:
        self._editor.set(text)

    def press(self, key: str) -> None:
        self._editor.press(key)

    def paste(self, text: str) -> None:
        self._editor.paste(text)

    def render(self, width: int) -> Rows:
        return self._editor.wrapped(width - 1, focused=True)


class VerbsAnswer(BlankAnswer):
    def __init__(self, blank: Blank) -> None:
        super().__init__(blank)
        self._ratings = Ratings(blank.label)
        self._ratings.base = {verb: blank.verbs.get(verb, 1) for verb in VERBS}

    @property
    def text(self) -> str:
        return " ".join(self._ratings.value)

    @property
    def changed(self) -> bool:
        return bool(self.text)

    @property
    def hint(self) -> str:
        return self._ratings.hint

    def restore(self, text: str) -> None:
        sound = {f"{verb}={rating}" for verb in VERBS for rating in range(1, MAX_RATING + 1)}
        self._ratings.put([each for each in text.split() if each in sound])

    def press(self, key: str) -> None:
        self._ratings.press(key)

    def render(self, width: int) -> Rows:
        return self._ratings.render(width, focused=True)


class LeadAnswer(BlankAnswer):
    def __init__(self, blank: Blank, desk: Desk, connection: Thing) -> None:
        """Rows usually run through the six kinds, so the row's own kind is offered first."""
        super().__init__(blank)
        self.kind = KINDS[blank.row - 1]
        choices = city_editing.lead_choices(desk, connection)
        choices.sort(key=lambda each: each.value.kind != self.kind)
        self._pick = Pick(blank.label, optional=True)
        self._pick.offer(choices, [blank.text])

    @property
    def missing(self) -> str:
        """What was typed, if no node has such a name."""
        return self._pick.query.strip() if self._pick.problem else ""

    @property
    def text(self) -> str:
        return self.missing or "".join(self._pick.value)

    @property
    def hint(self) -> str:
        if self.missing:
            return f"No node fits. Ctrl+N adds {self.missing} to the city's {self.kind}s."
        return " · ".join(filter(None, [self._pick.detail, self._pick.hint]))

    def restore(self, text: str) -> None:
        if text:
            self.paste(text)
        else:
            self._pick.pick(NOTHING)

    def press(self, key: str) -> None:
        self._pick.press(key)
        self._prefer()

    def paste(self, text: str) -> None:
        self._pick.paste(text)
        self._prefer()

    def _prefer(self) -> None:
        """The very name, or else one of the row's own kind."""
        if not (query := self._pick.query.strip()):
            return
        found = fitting(query, self._pick.choices)
        best = [each for each in found if same_name(each.name, query)]
        best = best or [each for each in found if each.value.kind == self.kind]
        if best and self._pick.at not in (each.label for each in best):
            self._pick.pick(best[0].label)

    def render(self, width: int) -> Rows:
        return self._pick.render(width, focused=True)


def answer_to(blank: Blank, desk: Desk, thing: Thing | None) -> BlankAnswer:
    if blank.shape == "lead" and thing:
        return LeadAnswer(blank, desk, thing)
    return VerbsAnswer(blank) if blank.shape == "verbs" else TextAnswer(blank)

"""Every command, found by a few letters, and opened as a form."""

from collections.abc import Callable

from technoir_tui.commands.language.manual import FAMILIES, LEADING
from technoir_tui.commands.language.names import Choice
from technoir_tui.commands.language.registry import Command, available
from technoir_tui.text import starts_a_word
from technoir_tui.ui.gm.workspace import Workspace
from technoir_tui.ui.shared.chooser import Chooser
from technoir_tui.ui.shared.forms.owner import Preset


def _rank(command: Command) -> int:
    return LEADING.index(command.name) if command.name in LEADING else len(LEADING)


class Palette(Chooser[Command]):
    def __init__(self, game: Workspace, selection: Preset, families: tuple[str, ...]) -> None:
        """With families, it starts with their commands alone; typing searches them all."""
        self.game, self.selection, self.families = game, selection, families
        order = {family: index for index, family in enumerate(families or FAMILIES)}
        commands = available(game.campaign.settings)
        commands.sort(key=lambda each: order.get(each.family, len(order)))
        if not families:
            commands.sort(key=_rank)
        super().__init__(game, "Commands", {each.name: each for each in commands}, self._open)
        for option in self.options:
            option.detail = option.value.gist

    def narrowed(self, said: str) -> list[Choice]:
        if not said:
            return [e for e in self.options if not self.families or e.value.family in self.families]
        tests: tuple[Callable[[Command], bool], ...] = (
            lambda command: said == command.name or said in command.aliases,
            lambda command: command.name.startswith(said),
            lambda command: starts_a_word(said, command.name),
            lambda command: said in command.summary.casefold(),
        )
        fits = (each for test in tests for each in self.options if test(each.value))
        return list({each.name: each for each in fits}.values())  # each once, at its best place

    def hint(self) -> str:
        return f"e.g. {self.found[self.index].value.example}" if self.found else super().hint()

    def _open(self, command: Command) -> None:
        first = next((param.key for param in command.params), "")
        preset = {first: self.selection[first]} if first in self.selection else {}
        self.game.open_form(command.name, **preset)

"""The keys that only the GM's prompt has."""

from technoir_tui.commands.language import parser, pastes
from technoir_tui.ui.shared.prompt import Prompt
from technoir_tui.ui.toolkit.keys import key


class GmPrompt(Prompt):
    """A player makes no rulings, and an editor would give them a shell."""

    def remember(self, line: str) -> None:
        super().remember(parser.WEBHOOK.sub("…", line))

    def enter(self) -> None:
        if not pastes.is_one_text(self.text):
            super().enter()
            return
        self.run_lines([self.text])
        self._owner.line_done()

    @key("prompt.overrule", "ctrl+o")
    def overrule(self) -> None:
        """Run the line as a ruling, as if it started with !"""
        if self.text.strip():
            self.editor.set("! " + self.text.lstrip("! "))
            self.enter()

    @key("prompt.editor", "ctrl+x")
    def long_note(self) -> None:
        """Write the line, or a long note, in $EDITOR."""
        from technoir_tui.ui.gm.prompting.own_editor import edit_text

        written = edit_text(self._owner.host, self.text)
        self.editor.set(written if self.text.strip() or not written else f". {written}")

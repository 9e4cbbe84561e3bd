"""Noticing a sentence that was typed into a tab by mistake, so that it can be kept as a note."""

from technoir_tui.ui.shared.prompt_page import PromptPage

LEAST_SPACES = 3  # in what counts as a sentence


class StrayTyping:
    def __init__(self, page: PromptPage) -> None:
        self._page = page
        self._typed = ""  # since a tab last had the keys

    def forget(self) -> None:
        self._typed = ""

    def ended_by(self, key: str) -> str:
        """Told each key before it is handled. Gives the sentence that this one would lose."""
        page = self._page
        if len(key) == 1 and (self._typed or page.in_body):
            self._typed = "" if page.in_prompt else self._typed + key
            return ""
        typed, self._typed = self._typed, ""
        is_lost = page.dialog and page.dialog.is_lost()
        return typed if is_lost and typed.count(" ") >= LEAST_SPACES else ""

"""An answer to a line: shown to whoever asked, and not logged."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Reply:
    """One line of an answer. A screen sets the headings in a column of their own."""

    text: str
    heading: str = ""
    column: int = 0  # where the text starts when it is printed; with 0, after a colon
    offer: str = ""  # a line that would follow well, for the prompt
    for_clipboard: bool = False

    def __str__(self) -> str:
        if self.column:
            return self.heading.ljust(self.column) + self.text
        if not self.heading:
            return self.text
        return f"{self.heading}: {self.text}".replace("\n", "\n  ")

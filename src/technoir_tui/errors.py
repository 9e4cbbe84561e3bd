"""Every error a GM can meet. Each message says what is wrong and how to mend it."""


class TechnoirError(Exception):
    """Something was refused, and nothing changed."""

    label = "Refused:"
    offer = ""  # a line that would run in the refused one's place


class MalformedError(TechnoirError):
    """The line cannot be read, or names something that does not exist."""

    label = "Not understood:"


class AmbiguousError(TechnoirError):
    """A name fits several things."""

    label = "Ambiguous:"


class RuleError(TechnoirError):
    """The line breaks a rule of the game."""

    label = "Against the rules:"


class ForbiddenError(RuleError):
    """The line breaks a rule that the GM may overrule."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"{reason} To rule otherwise, start the line with !")
        self.reason = reason


class StorageError(TechnoirError):
    """A file cannot be read, understood or written."""

    label = "File trouble:"

"""A refusal as a form gives it."""

from technoir_tui.errors import ForbiddenError, TechnoirError


class OutdatedError(TechnoirError):
    """What a form refers to has changed since it was filled in. The line itself is sound."""

    label = "Not yet:"


def for_a_form(error: TechnoirError) -> str:
    """A form has no line to put a ! before."""
    if isinstance(error, ForbiddenError):
        return f"{error.reason} To rule otherwise, press Ctrl+O."
    return str(error)

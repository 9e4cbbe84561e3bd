"""A refusal as a form gives it."""

from technoir_tui.errors import ForbiddenError, TechnoirError


def for_a_form(error: TechnoirError) -> str:
    """A form has no line to put a ! before."""
    if isinstance(error, ForbiddenError):
        return f"{error.reason} To rule otherwise, press Ctrl+O."
    return str(error)

"""A seat's language. Importing a family of its commands puts it in the seat's own registry."""

from technoir_tui.commands.seat import asking, creation, dealing, fighting, undoing, writing  # noqa: F401

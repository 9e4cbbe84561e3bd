"""What the players are told when a file cannot be read."""

from collections.abc import Iterator
from contextlib import contextmanager

from technoir_tui.errors import StorageError


@contextmanager
def discreetly() -> Iterator[None]:
    """Around all work done for the players: the reason for a fault may quote any secret."""
    try:
        yield
    except StorageError:
        raise StorageError(
            "The campaign cannot be opened. The GM can see why: technoir check"
        ) from None

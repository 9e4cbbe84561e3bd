"""The log as plain text, for the shell."""

from technoir_tui.reports.chronicle import Passage, stamp, styled


def plain_line(passage: Passage, *, numbered: bool) -> str:
    """The players get no entry numbers, whose gaps would count the secrets."""
    margin = f"{stamp(passage)} "
    if numbered:
        margin = f"{passage.seq:>4} {margin}"
    return margin + styled(passage).plain.replace("\n", "\n" + " " * len(margin))

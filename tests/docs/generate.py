"""`make docs`: write the generated parts of the manual."""

from technoir_tui.commands.language import manual
from technoir_tui.commands.seat.language import SEAT
from technoir_tui.ui import reference
from tests.support import ROOT

MARK = "<!-- generated -->"
PAGES = {"commands.md": lambda: manual.reference(SEAT), "keys.md": reference.reference}


def page(name):
    written = (ROOT / "docs" / name).read_text(encoding="utf-8").partition(MARK)[0]
    return f"{written}{MARK}\n\n{PAGES[name]()}\n"


if __name__ == "__main__":
    for name in PAGES:
        (ROOT / "docs" / name).write_text(page(name), encoding="utf-8")

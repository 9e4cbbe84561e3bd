"""A bug of ours: a short message for the GM, and the details in a file."""

import traceback
from datetime import datetime

from technoir_tui.storage.places import data_folder


def report_bug(error: BaseException, doing: str) -> str:
    from importlib import metadata

    path = data_folder() / "bugs.log"
    release = metadata.version("technoir-tui")
    heading = f"{datetime.now():%Y-%m-%d %H:%M:%S}, release {release}: {doing!r}\n"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="replace") as file:
            file.writelines([heading, *traceback.format_exception(error), "\n"])
    except OSError:
        return f"A bug in the program stopped that ({type(error).__name__}). The game is safe."
    return f"A bug in the program stopped that. The game is safe; the details are in {path}"

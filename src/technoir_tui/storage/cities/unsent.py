"""The field that is being typed in the city's editor, kept so that no hang-up loses it."""

import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from technoir_tui.text import clean_text

_FILE = ".next-field.json"


@dataclass(frozen=True)
class Unsent:
    city: str
    column: int
    row: int
    blank: str
    text: str


def keep(folder: Path, unsent: Unsent | None) -> None:
    """Typing goes on if this fails. Enter then reports the trouble."""
    path = folder / _FILE
    with suppress(OSError):
        if unsent:
            staged = path.with_suffix(".tmp")
            staged.write_text(json.dumps(asdict(unsent)), encoding="utf-8")
            os.replace(staged, path)
        else:
            path.unlink(missing_ok=True)


def find(folder: Path) -> Unsent | None:
    try:
        kept = json.loads((folder / _FILE).read_text(encoding="utf-8"))
        place = int(kept["column"]), int(kept["row"])
        return Unsent(str(kept["city"]), *place, str(kept["blank"]), clean_text(str(kept["text"])))
    except (OSError, ValueError, KeyError, TypeError):
        return None

"""What the user has chosen for the interface. `ui/config_file.py` reads it."""

import os
from dataclasses import dataclass, field

from technoir_tui.ui.toolkit.theme import THEMES


@dataclass(frozen=True)
class Config:
    theme: str = "noir"
    ascii: bool = False
    keys: dict[str, tuple[str, ...]] = field(default_factory=dict)
    mouse: bool = True

    @property
    def styles(self) -> dict[str, str]:
        return THEMES["mono" if os.environ.get("NO_COLOR") else self.theme]

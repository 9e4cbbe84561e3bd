"""A campaign's `.seats` folder, which only its owner can read and which git never sees."""

from contextlib import suppress
from pathlib import Path

NAME = ".seats"


def make_folder(campaign: Path) -> Path:
    """It ignores itself, so it stays out of git whatever the campaign's own .gitignore says."""
    folder = campaign / NAME
    folder.mkdir(mode=0o700, exist_ok=True)
    with suppress(FileExistsError), open(folder / ".gitignore", "x") as file:
        file.write("*\n")
    return folder


def channel_file(campaign: Path) -> Path:
    """It is there only while a chat channel is linked."""
    return campaign / NAME / "channel.json"

"""Where campaigns live. It imports little, for the sake of the shell's completion."""

import os
import shlex
from pathlib import Path
from unicodedata import category

from technoir_tui.errors import StorageError

STATE_FILE = "campaign.toml"
HOUSE_FILE = "house.toml"
APP = "technoir"


def data_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path(APP)


def campaigns_folder() -> Path:
    """Where a new campaign is made."""
    return data_folder() / "campaigns"


def config_file() -> Path:
    from platformdirs import user_config_path

    return user_config_path(APP) / "config.toml"


def is_campaign(path: Path) -> bool:
    """A log alone will do, since `recover` can work from it; but not one with no whole entry."""
    if os.path.exists(path / STATE_FILE):
        return True
    return (path / "log").is_dir() and _has_entries(path)


def _has_entries(path: Path) -> bool:
    from technoir_tui.storage.log.reader import Log

    try:
        return Log(path / "log").head() is not None
    except StorageError:
        return True  # something is there, and it must not be written over


def saved_campaigns() -> list[Path]:
    """The one played last comes first."""
    found = [path.parent for path in campaigns_folder().glob(f"*/{STATE_FILE}")]
    return sorted(found, key=lambda path: (-path.stat().st_mtime, path.name))


def shell_name(path: Path) -> str:
    """The shortest way to name a campaign to the shell, from any folder."""
    whole = path.resolve()
    return whole.name if whole.parent == campaigns_folder().resolve() else str(whole)


def locate(campaign: str | os.PathLike[str]) -> Path:
    """A path has a slash. A bare name is in the data folder, unless only this folder has it."""
    text = os.fspath(campaign)
    name = Path(text).name
    garbled = any(category(char) in ("Cc", "Cs") for char in text)
    if garbled or not text.strip() or len(name.encode()) > 200:
        raise StorageError("A campaign's name is 1 to 200 bytes of plain text.")
    if not isinstance(campaign, str) or "/" in text or text in (".", "..", STATE_FILE):
        path = Path(os.path.expanduser(text))
        return path.parent if path.name == STATE_FILE else path
    kept = campaigns_folder() / text
    return next(filter(is_campaign, [kept, Path(text)]), kept)


def find(campaign: str | os.PathLike[str]) -> Path:
    path = locate(campaign)
    if not is_campaign(path):
        others = ", ".join(shlex.quote(each.name) for each in saved_campaigns())
        advice = f"You have: {others}." if others else "Make one with: technoir new NAME"
        raise StorageError(f"There is no campaign at {path}. {advice}")
    return path


def make_room(path: Path) -> None:
    """A folder for a new campaign. Nothing that is there already is ever written over."""
    if is_campaign(path):
        raise StorageError(
            f"There is already a campaign at {path}. Play it, or choose another name."
        )
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise StorageError(f"{path} cannot be made: {error.strerror}.") from None

"""Writing a campaign's city to a file of the GM's."""

import os.path
from pathlib import Path

from technoir_tui.errors import StorageError
from technoir_tui.rules.model.city import City, slug
from technoir_tui.storage import disk
from technoir_tui.storage.cities.transmissions import own_shelf, shipped_cities
from technoir_tui.storage.cities.writing import city_toml
from technoir_tui.storage.places import HOUSE_FILE, STATE_FILE

_CAMPAIGNS_OWN = (STATE_FILE, HOUSE_FILE, "backups", "cities", "log")


def destination(city: City, file: str | None, campaign: Path) -> Path:
    """The file that was asked for, or else the city's place on the GM's shelf."""
    stem = slug(city.name)
    if not file:
        shipped = any(path.stem == stem for path in shipped_cities())
        return own_shelf() / (f"my-{stem}.toml" if shipped else f"{stem}.toml")
    path = Path(os.path.abspath(os.path.expanduser(file)))
    if os.path.isdir(path):
        path /= f"{stem}.toml"
    real, folder = Path(os.path.realpath(path)), campaign.resolve()
    if any(real.is_relative_to(folder / name) for name in _CAMPAIGNS_OWN):
        raise StorageError(f"{path} is a part of the campaign. Choose another file.")
    if os.path.exists(path) and not os.path.isfile(path):
        raise StorageError(f"{path} is not a regular file. Choose another.")
    return path


def export(city: City, path: Path, *, replace: bool) -> None:
    try:
        if path.parent == own_shelf():
            path.parent.mkdir(parents=True, exist_ok=True)
        disk.write_file(path, city_toml(city).encode(), replace=replace)
    except OSError as error:
        raise StorageError(f"{path} cannot be written: {error.strerror}.") from None

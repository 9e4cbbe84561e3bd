"""The format of a campaign's files, which campaign.toml and each entry of the log state."""

from technoir_tui.errors import StorageError

FORMAT = 3


class NewerFormatError(StorageError):
    """The file is a later release's, and must be left as it is."""


def refuse_newer(version: object, source: str) -> None:
    if isinstance(version, int) and version > FORMAT:
        raise NewerFormatError(
            f"{source} has format {version}, and this release reads up to {FORMAT}. "
            "Upgrade technoir-tui."
        )

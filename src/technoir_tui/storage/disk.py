"""Writing files so that a crash or a power cut leaves them whole."""

import errno
import fcntl
import os
import shutil
from contextlib import suppress
from pathlib import Path

_UNSUPPORTED = (errno.ENOTSUP, errno.EINVAL, errno.ENOTTY)


def stamp(path: Path | None) -> object:
    """Changes whenever the file does. None if there is no such file."""
    if not path:
        return None
    try:
        status = path.stat()
    except OSError:
        return None
    return path, status.st_ino, status.st_mtime_ns, status.st_size


def sync(descriptor: int) -> None:
    # On macOS, fsync stops at the drive's cache. Network and FAT volumes offer nothing better.
    if full_sync := getattr(fcntl, "F_FULLFSYNC", None):
        try:
            fcntl.fcntl(descriptor, full_sync)
            return
        except OSError as error:
            if error.errno not in _UNSUPPORTED:
                raise
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        sync(descriptor)
    finally:
        os.close(descriptor)


def write_synced(path: Path, data: bytes) -> Path:
    """Write a working file afresh. One that a crash left there may be read-only."""
    path.unlink(missing_ok=True)
    with open(path, "wb") as file:
        file.write(data)
        file.flush()
        sync(file.fileno())
    return path


def put(path: Path, data: bytes) -> Path:
    """Write a file into one of a campaign's subfolders, whole or not at all."""
    path.parent.mkdir(exist_ok=True)
    os.replace(write_synced(path.parent.parent / ".next-copy.toml", data), path)
    sync_folder(path.parent)
    return path


def write_file(path: Path, data: bytes, *, replace: bool) -> None:
    """Write a file of the user's choosing. If that fails, what was there is left as it was."""
    if not replace:
        _create(path, data)
    elif path.exists() and not path.is_file():
        path.write_bytes(data)  # a pipe or a device holds nothing to lose
    else:
        _replace(path.resolve(), data)


def _create(path: Path, data: bytes) -> None:
    path.touch(exist_ok=False)
    try:
        _replace(path, data)
    except OSError:
        path.unlink()
        raise


def _replace(path: Path, data: bytes) -> None:
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    staged = path.with_name(f".technoir-{os.getpid()}.tmp")
    try:
        write_synced(staged, data)
        with suppress(FileNotFoundError):
            shutil.copymode(path, staged)
        os.replace(staged, path)
    finally:
        staged.unlink(missing_ok=True)

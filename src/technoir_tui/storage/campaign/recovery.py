"""When campaign.toml is not what was last saved: logging a hand edit, or going back."""

from itertools import islice, pairwise

from technoir_tui.errors import StorageError
from technoir_tui.rules.model.events import Event
from technoir_tui.storage.campaign.folder import Folder
from technoir_tui.storage.campaign.rebuilding import rebuilt
from technoir_tui.storage.campaign.state import Document, Reading, State
from technoir_tui.storage.log import entries, gaps
from technoir_tui.storage.log.patches import digest
from technoir_tui.storage.log.version import FORMAT, NewerFormatError
from technoir_tui.text import listed

_MERGE_LOOK_BACK = 2000  # entries


def log_hand_edit(folder: Folder) -> None:
    _refuse_merge(folder)
    state = State.of(folder.state.campaign, folder.state.drawing)
    if folder.head and state.hash == folder.head.entry.state and not folder.lost:
        folder.state = state  # only its spelling differs, as with a no-break space
        return
    text = "campaign.toml was edited by hand."
    if not (saved := last_saved(folder)):
        text = "The log starts again from campaign.toml as it is."
    elif lost := lost_ending(folder):
        text = f"{lost} Play goes on from campaign.toml."
        folder.notices.append(text)
    elif _is_an_older_copy(folder):
        text += " It is from an older copy, which lacks later changes; `undo` brings those back."
    _save(folder, state, saved, text)


def _save(folder: Folder, state: State, saved: Document, text: str) -> None:
    """As a change from the last save or, if that is not known, as a new start."""
    event = Event("change", text, topic="other")
    if saved:
        folder.save(folder.new_entry("edit", state.campaign, [event]), state, saved)
    else:
        folder.start(state, event)


def lost_ending(folder: Folder) -> str:
    """Says so if campaign.toml was saved by an entry that the log no longer has."""
    if not folder.lost:
        return ""
    return f"The log ends at entry {folder.seq}, but had reached entry {folder.lost[-1]}."


def _refuse_merge(folder: Folder) -> None:
    """Git may merge two copies with no conflict, and the result looks like a hand edit."""
    for newer, older in pairwise(islice(folder.log.backward(), _MERGE_LOOK_BACK)):
        if older.seq >= newer.seq:
            raise entries.conflict(
                f"{gaps.describe(older, newer)} That comes of a merge.", folder.path
            )


def _is_an_older_copy(folder: Folder) -> bool:
    if not folder.reading or not folder.reading.seq:
        return False
    for record in folder.log.backward():
        if record.seq <= folder.reading.seq:
            break
        if record.patch("change"):
            return True
    return False


def recover(folder: Folder, session: int | None) -> str:
    """Go back to the last save, or to the start of a session. What was there is kept."""
    from technoir_tui.storage.campaign import git_merges

    sound = _is_sound(folder)
    if parted := git_merges.part(folder):
        sound = _is_sound(folder)
    if sound and session is None:
        return parted or "campaign.toml is as it was last saved, so there is nothing to recover."
    return f"{parted}\n{_restore(folder, session)}".strip()


def _restore(folder: Folder, session: int | None) -> str:
    folder.load_log_alone()
    saved = last_saved(folder)
    if session is None:
        what, document = "the last save", saved or folder.copy_of_last_save()
    else:
        backup = folder.backups.session_start(session)
        what = f"the start of session {session}"
        document = Reading.of(backup).document if backup.exists() else {}
    if not document:
        numbers = [str(each) for each in folder.backups.sessions()]
        advice = f" Try --session with {listed(numbers, 'or')}." if numbers else ""
        raise StorageError(f"There is no copy of {what}.{advice}")
    return _go_back(folder, State.read(document, "the backup"), saved, f"Went back to {what}.")


def _is_sound(folder: Folder) -> bool:
    try:
        folder.load()
    except NewerFormatError:
        raise
    except StorageError:
        return False
    return not folder.hand_edited


def _go_back(folder: Folder, state: State, saved: Document, text: str) -> str:
    if folder.head and folder.head.entry.format < FORMAT:
        folder.back_up_format(folder.head.entry.format)
    if folder.file.exists():
        kept = folder.backups.keep("replaced", folder.seq, folder.file.read_bytes())
        text += f" The file that was there is now {kept}."
    _save(folder, state, saved, text)
    return " ".join([text, *folder.notices])


def last_saved(folder: Folder) -> Document:
    """The state after the log's last entry: from its copy, or else from the log; or nothing."""
    if not folder.head:
        return {}
    wanted = folder.head.entry.state
    if digest(copy := folder.copy_of_last_save()) == wanted:
        return copy
    document = rebuilt(folder.log.backward())
    return document if digest(document) == wanted else {}

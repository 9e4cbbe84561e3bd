"""Making a city from an outline, or from the JSON of technoir-transmission-generator."""

from pathlib import Path

from technoir_tui.errors import StorageError
from technoir_tui.rules.city import PARAGRAPHS
from technoir_tui.rules.vocabulary import KINDS
from technoir_tui.storage.cities.draft import KIND_WORDS, Draft, Imported
from technoir_tui.storage.cities.outline import read_outline
from technoir_tui.storage.faults import nearest, shown
from technoir_tui.storage.files import parse_json, read_text
from technoir_tui.text import fold, listed

__all__ = ["Imported", "import_city"]

MAX_ENTRIES = 5_000

_HEADINGS = [f"{kind.title()}s" for kind in KINDS]


def import_city(path: Path) -> Imported:
    """A city without a title takes the name of its file."""
    text = read_text(path)
    if path.suffix.lower() == ".toml":
        raise StorageError(f"{path} is TOML already and needs no import. Run technoir check on it.")
    if path.suffix.lower() == ".json" or text.lstrip().startswith("{"):
        draft = _read_generated(parse_json(text, str(path)), path)
        shape = 'Each of its "leads" needs a "name" and a "category".'
    else:
        lines = text.removesuffix("\n").split("\n")
        _check_size(len(lines), "lines", path)
        draft = read_outline(lines, path.stem)
        shape = (
            f"An outline has headings ({listed(_HEADINGS, 'or')}), each on a line of its own, "
            'and under them lines such as "Name: text".'
        )
    imported = draft.finish()
    if not draft.taken:
        raise StorageError(
            "\n".join([f"{path}: no node was found. {shape}", *imported.unplaced[:5]])
        )
    return imported


def _check_size(size: int, unit: str, path: Path) -> None:
    if size > MAX_ENTRIES:
        raise StorageError(f"{path} has over {MAX_ENTRIES:,} {unit}. Cut it down to one city.")


def _read_generated(data: object, path: Path) -> Draft:
    top = _table(data)
    leads = top.get("leads")
    if not isinstance(leads, list):
        raise StorageError(
            f'{path} has no list of "leads" at its top. '
            "Give one transmission, as technoir-transmission-generator exports it."
        )
    _check_size(len(leads), "leads", path)
    draft = Draft("lead", path.stem)
    if title := _text(draft, 0, top, "title"):
        draft.set_title(0, title)
    exposition = top.get("exposition")
    if exposition and not isinstance(exposition, dict):
        draft.leave_out(0, exposition, f'"exposition" must have the keys {listed(PARAGRAPHS)}')
    draft.paragraphs = {key: _text(draft, 0, _table(exposition), key) for key in PARAGRAPHS}
    for number, lead in enumerate(leads, 1):
        _add_lead(draft, number, lead)
    return draft


def _add_lead(draft: Draft, number: int, lead: object) -> None:
    if not isinstance(lead, dict):
        draft.leave_out(number, lead, 'a lead has a "name", a "description" and a "category"')
        return
    name, description, category = (
        _text(draft, number, _table(lead), key) for key in ("name", "description", "category")
    )
    if kind := KIND_WORDS.get(fold(category)):
        draft.add(number, kind, name, description)
    else:
        wanted = nearest(category, _HEADINGS) or listed(_HEADINGS, "or")
        has = f"its category is {shown(category)}" if category else "it has no category"
        draft.leave_out(number, name, f"{has}. Make it {wanted}")


def _table(value: object) -> dict[str, object]:
    return {key.lower(): item for key, item in value.items()} if isinstance(value, dict) else {}


def _text(draft: Draft, number: int, table: dict[str, object], key: str) -> str:
    value = table.get(key)
    if value is not None and not isinstance(value, str):
        draft.leave_out(number, value, f'"{key}" must be text in quotes')
    return value if isinstance(value, str) else ""

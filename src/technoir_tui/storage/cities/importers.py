"""Making a city from an outline, or from the JSON of technoir-transmission-generator."""

from pathlib import Path

from technoir_tui.errors import StorageError
from technoir_tui.rules.model.city import PARAGRAPHS
from technoir_tui.rules.model.vocabulary import KINDS, MAX_LINE
from technoir_tui.storage.cities.draft import KIND_WORDS, CityDraft, Imported
from technoir_tui.storage.faults import nearest, shown
from technoir_tui.storage.files import parse_json, read_text
from technoir_tui.text import fold, listed

MAX_ENTRIES = 5_000
MAX_OUTLINE = 500_000

_HEADINGS = [f"{kind.title()}s" for kind in KINDS]


def import_city(path: Path) -> Imported:
    """A city without a title takes the name of its file."""
    zipped = path.suffix.lower() == ".gz"
    text = read_text(path, zipped=zipped)
    inner = path.with_suffix("") if zipped else path
    if inner.suffix.lower() == ".toml":
        step = "Unpack it with gunzip" if zipped else "Run technoir check on it"
        raise StorageError(f"{path} is TOML already and needs no import. {step}.")
    if inner.suffix.lower() == ".json" or text.lstrip().startswith("{"):
        draft = _read_generated(parse_json(text, str(path)), path, inner.stem)
        shape = 'Each of its "leads" needs a "name" and a "category".'
    else:
        from technoir_tui.storage.cities.outline.reading import read_outline

        lines = text.removesuffix("\n").split("\n")
        _check_size(len(lines), MAX_ENTRIES, "lines", path)
        letters = sum(len(line) for line in lines if len(line) <= MAX_LINE)
        _check_size(letters, MAX_OUTLINE, "characters", path)
        _check_size(text.count("%%") // 2 + text.count("<!--"), MAX_ENTRIES, "comments", path)
        draft = read_outline(text, inner.stem)
        shape = (
            f"An outline has headings ({listed(_HEADINGS, 'or')}), each on a line of its own, "
            'and under them lines such as "Name: text". A master table has them along one side.'
        )
    imported = draft.finish()
    if not draft.taken:
        refusal = f"{path}: no node was found. {shape}"
        raise StorageError("\n".join([refusal, *imported.unplaced[:5]]))
    return imported


def _check_size(size: int, limit: int, unit: str, path: Path) -> None:
    if size > limit:
        raise StorageError(f"{path} has over {limit:,} {unit}. Cut it down to one city.")


def _read_generated(data: object, path: Path, untitled: str) -> CityDraft:
    top = _table(data)
    leads = top.get("leads")
    if not isinstance(leads, list):
        raise StorageError(
            f'{path} has no list of "leads" at its top. '
            "Give one transmission, as technoir-transmission-generator exports it."
        )
    _check_size(len(leads), MAX_ENTRIES, "leads", path)
    draft = CityDraft("lead", untitled)
    if title := _text(draft, 0, top, "title"):
        draft.set_title(0, title)
    exposition = top.get("exposition")
    if exposition and not isinstance(exposition, dict):
        draft.leave_out(0, exposition, f'"exposition" must have the keys {listed(PARAGRAPHS)}')
    draft.paragraphs = {key: _text(draft, 0, _table(exposition), key) for key in PARAGRAPHS}
    for number, lead in enumerate(leads, 1):
        _add_lead(draft, number, lead)
    return draft


def _add_lead(draft: CityDraft, number: int, lead: object) -> None:
    keys = ("name", "description", "category")
    name, description, category = (_text(draft, number, _table(lead), key) for key in keys)
    if not isinstance(lead, dict):
        draft.leave_out(number, lead, 'a lead has a "name", a "description" and a "category"')
    elif kind := KIND_WORDS.get(fold(category)):
        draft.add(number, kind, name, description)
    else:
        wanted = nearest(category, _HEADINGS) or listed(_HEADINGS, "or")
        has = f"its category is {shown(category)}" if category else "it has no category"
        draft.leave_out(number, name, f"{has}. Make it {wanted}")


def _table(value: object) -> dict[str, object]:
    return {key.lower(): item for key, item in value.items()} if isinstance(value, dict) else {}


def _text(draft: CityDraft, number: int, table: dict[str, object], key: str) -> str:
    value = table.get(key)
    if value is not None and not isinstance(value, str):
        draft.leave_out(number, value, f'"{key}" must be text in quotes')
    return value if isinstance(value, str) else ""

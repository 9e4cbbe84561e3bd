import os

import pytest

from technoir_tui.errors import StorageError
from technoir_tui.storage.files import MAX_BYTES, parse_json, parse_toml, read_text, read_toml


def test_a_file_saved_on_windows(tmp_path):
    (tmp_path / "a.toml").write_bytes('\ufeffa = """Š\r\nb"""\r\n'.encode())
    assert read_toml(tmp_path / "a.toml") == {"a": "Š\nb"}


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda path: None, "does not exist"),
        (os.mkdir, "is a folder"),
        (os.mkfifo, "is not a regular file"),
        (lambda path: path.symlink_to(path), "cannot be read"),
        (lambda path: path.write_bytes(b"a\ncaf\xe9"), "line 2: this is not UTF-8"),
        (lambda path: path.write_bytes(b" " * (MAX_BYTES + 1)), "5 MB"),
    ],
)
def test_what_cannot_be_read(tmp_path, make, said):
    make(tmp_path / "city")
    with pytest.raises(StorageError, match=f"city.*{said}"):
        read_text(tmp_path / "city")


@pytest.mark.parametrize(
    ("parse", "text", "said"),
    [
        (parse_toml, "a = 1\nb = “x”", "f, line 2, column 5: .*curly quotes"),
        (parse_toml, 'b = "x”\n', "line 1, column 8: .*curly quotes"),
        (parse_toml, 'b = "the “x”" y\n', "one key on a line"),
        (parse_toml, "a\u00a0= 1", "no-break"),
        (parse_toml, "a = word", "straight double quotes"),
        (parse_toml, "a = 1\na = 2\n", "line 2.*given twice"),
        (parse_toml, "a = [1,\n2", "line 2, column 2: .*closing bracket"),
        (parse_json, "{\n“a”: 1}", "f, line 2, column 1: .*curly quotes"),
        (parse_json, '{"a": "x", "a": "y"}', "'a' twice"),
        (parse_json, "", "line 1, column 1"),
    ],
)
def test_syntax_errors_give_the_place_and_a_hint(parse, text, said):
    with pytest.raises(StorageError, match=said):
        parse(text, "f")


@pytest.mark.parametrize("depth", [40, 20_000])
@pytest.mark.parametrize(
    ("parse", "form"),
    [
        (parse_toml, lambda n: "a = " + "[" * n + "]" * n),
        (parse_toml, lambda n: "a = " + "{a = " * n + "1" + "}" * n),
        (parse_toml, lambda n: "a." * n + "a = 1"),
        (parse_toml, lambda n: "\"a\" . 'b'." * n + "a = 1"),
        (parse_toml, lambda n: "[[" + "a." * n + "a]]"),
        (parse_json, lambda n: "[" * n + "]" * n),
    ],
)
def test_deep_nesting_is_refused(parse, form, depth):
    with pytest.raises(StorageError, match="levels deep"):
        parse(form(depth), "f")


@pytest.mark.parametrize("number", ["9" * 30, "9" * 5000, "1e999"], ids=len)
def test_absurd_numbers_are_refused(number):
    with pytest.raises(StorageError, match="number"):
        parse_toml(f"a = {number}", "f")
    with pytest.raises(StorageError, match="number"):
        parse_json(f"[{number}]", "f")


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_dots_and_digits_in_text_are_only_text(quote):
    text = "a." * 50 + "[" * 50 + "9" * 300
    assert parse_toml(f"# it's {text}\na = {quote}{text}{quote}", "f") == {"a": text}

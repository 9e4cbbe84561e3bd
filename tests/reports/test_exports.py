"""Recaps, sheets and maps: what users type stays text."""

import json
import re
import shutil
import subprocess

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from technoir_tui.reports.formats import markdown
from tests.shell import technoir
from tests.support import CREW

MARKDOWN = MarkdownIt().enable(["table", "strikethrough"])
TRICKY = r"""[a](b) <i>*x*</i> `y` ~~z~~ &amp; \N \ | # {n} --> "q" ]]"""
NAMES = ["end", "graph", "node", "a [b] (c); #1 &amp; <b>\\N", "Šakal 東京"]


def words_of(token):
    return "\n" if token.type == "hardbreak" else token.content


def read(page):
    """The kinds of token in a page, and the text of each block."""
    tokens = MARKDOWN.parse(page)
    blocks = [token.children for token in tokens if token.type == "inline"]
    kinds = {token.type for token in tokens} | {each.type for block in blocks for each in block}
    texts = ["".join(map(words_of, block)) for block in blocks]
    return kinds, texts


@given(st.text("a1 \n\\`*_[]()<>#|~&;:!-+=.", max_size=14))
@example(TRICKY)
@example("[a]: b\n\n[a]")
@example("a\n===\n---\n1. b\n    c\n![d](e)")
def test_any_text_stays_text_in_markdown(text):
    kinds, texts = read(markdown.escaped(text))
    assert kinds <= {"paragraph_open", "paragraph_close", "inline", "text", "hardbreak"}
    assert "\n".join(texts).splitlines() == [e.strip() for e in text.splitlines() if e.strip()]


@pytest.mark.parametrize(
    "address",
    [
        "https://en.wikipedia.org/wiki/Film_noir#History",
        "https://en.wikipedia.org/wiki/Vertigo_(film)",
        "http://example.org/~noir?a=1&b=_2_",
    ],
)
@pytest.mark.parametrize("around", ["{}", "See {}.", "(at {}) *now*"])
def test_an_address_is_exported_as_a_link_to_itself(address, around):
    page = markdown.escaped(around.format(address))
    (block,) = (token.children for token in MARKDOWN.parse(page) if token.type == "inline")
    assert [each.attrs["href"] for each in block if each.type == "link_open"] == [address]
    assert "".join(each.content for each in block) == around.format(address)


def test_typed_text_stays_text_wherever_it_stands_in_a_page(game):
    game.play(CREW + f"scene: {TRICKY}\nsay {TRICKY}\nadj bao sticky: {TRICKY}\nset bao: {TRICKY}")
    game.table.run(f". {TRICKY}\n\n# Two")
    for flags, count in (([], 6), (["--sheets"], 2)):
        kinds, texts = read(technoir("export", game.table.path, *flags))
        assert sum(TRICKY in text for text in texts) == count
        assert not kinds & {"link_open", "html_inline", "code_inline", "s_open"}


def test_a_recap_of_one_session_without_mechanics_is_the_story(game):
    game.play(CREW + "set bao player=Sam\nsession\nscene: Pier\nsay Rain.\nsession\nscene: Roof")
    game.play(
        "say Wind.\n. A trap.\nact bao coax repo1 dice=11\nsay Oops.\nundo\nsession\nsay Sun."
    )
    flags = ["--session", 2, "--no-mechanics"]
    page = "# game\n\nWith Ines and Bao (Sam).\n\n## Session 2\n\n### Roof\n\nWind.\n"
    assert technoir("export", game.table.path, *flags, "--players") == page
    assert technoir("export", game.table.path, *flags) == page + "\n> **GM:** A trap.\n"


def test_the_end_of_a_session_belongs_to_it(game):
    game.play(CREW + "session\nscene: Pier\nadj ines sticky injury: cut\nsession")
    assert "Ines owes a lethal roll" in technoir("log", game.table.path, "--session", 1)
    assert len(technoir("log", game.table.path, "--session", 2).splitlines()) == 1


@pytest.fixture
def chart(game):
    kinds = ("connection", "event", "faction", "location", "object")
    for kind, name in zip(kinds, NAMES, strict=True):
        game.play(f'node {kind} "{name}"')
    game.play(f"link end > graph: {TRICKY}\nlink sakal <> node: 1. direction TB")
    return game.table.path


def test_mermaid_holds_nothing_but_quoted_text(chart):
    header, *lines = technoir("map", chart, "--format", "mermaid").splitlines()
    quoted = [re.fullmatch(r'\s+n\d[^"]+"([^"]+)"[^"]+', line)[1] for line in lines]
    assert header == "flowchart LR"
    assert not re.search(r"[][<>`|&\\]|direction TB|1\. ", "".join(quoted))
    decoded = [re.sub(r"#(\d+);", lambda found: chr(int(found[1])), each) for each in quoted]
    assert decoded == [*NAMES, TRICKY, "1. direction TB"]
    assert ["-->" in lines[-2], "<-->" in lines[-2], "<-->" in lines[-1]] == [True, False, True]


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_graphviz_draws_the_names_as_typed(chart):
    source = technoir("map", chart, "--format", "dot").encode()
    drawn = json.loads(subprocess.check_output(["dot", "-Tjson"], input=source))
    things = drawn["objects"] + drawn["edges"]
    texts = [step["text"] for thing in things for step in thing["_ldraw_"] if "text" in step]
    assert texts == [*NAMES, TRICKY, "1. direction TB"]


def test_an_ascii_map_is_all_ascii(chart):
    text = technoir("map", chart, "--ascii")
    assert text.isascii()
    assert text.count("Sakal DongJing") == 2

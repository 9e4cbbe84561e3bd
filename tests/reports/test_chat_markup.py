"""What users typed stays text in a chat, and pings nobody."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from technoir_tui.reports.formats.chat_markup import escaped, in_pieces, length
from tests.shell import technoir
from tests.support import CREW

GAP = "\u200b"


def as_read(message):
    """What a reader sees of a message that has no live markup."""
    return re.sub(r"\\(\W|_)", r"\1", message).replace(GAP, "")


def live_markup(message):
    bare = re.sub(r"\\(\W|_)|<https?://[^\s<>*|`]+>", "x", message)
    pings = re.findall(r"@everyone|@here|<@[!&]?\d+>", message)
    return pings + re.findall(r"(?m)[*_~|`<]|\]\(|^\s*(?:[#>-]|\d+\. )", bare)


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("Rain (again): 3 > 2 - 1, at #4.", "Rain (again): 3 > 2 - 1, at #4."),
        ("*a* _b_ ~~c~~ ||d|| `e` \\", r"\*a\* \_b\_ \~\~c\~\~ \|\|d\|\| \`e\` \\"),
        ("# a\n > b\n-# c\n1. d\n3.1 wins", "\\# a\n \\> b\n\\-# c\n1\\. d\n3.1 wins"),
        ("@everyone, x@here, a@b.test", f"@{GAP}everyone, x@{GAP}here, a@b.test"),
        ("<@&123> <#4> :fire:", rf"\<@{GAP}&123> \<#4> \:fire:"),
        ("[safe](https://a.test/x)", r"\[safe\](<https://a.test/x>)"),
        ("See https://a.test/b_c_d.", "See <https://a.test/b_c_d>."),
        ("https://a.test/@everyone/*b", "<https://a.test/%40everyone/%2Ab>"),
    ],
)
def test_markup_is_escaped_and_an_address_still_works(typed, sent):
    assert escaped(typed) == sent


WORDS = st.sampled_from([*"*_~|`\\<>#-[]():@ \n", "@everyone", "<@&1>", "1. ", "rain", "🌧"])


@settings(max_examples=60)
@given(st.lists(WORDS, max_size=80).map("".join))
def test_pieces_fit_have_no_markup_and_hold_the_whole_text(text):
    pieces = list(in_pieces(text, 30))
    assert all(0 < length(each) <= 30 and not live_markup(each) for each in pieces)
    assert "".join("".join(map(as_read, pieces)).split()) == "".join(text.split())


def test_a_long_text_is_parted_between_paragraphs_or_else_sentences():
    text = "The rain is warm.\n\nIt is late. The ferry is gone. So is she."
    parts = ["The rain is warm.", "It is late. The ferry is gone.", "So is she."]
    assert list(in_pieces(text, 32)) == parts


def test_the_chat_recap_holds_no_markup_whoever_typed_it(game):
    trick = "*a* _b_ ~~c~~ ||d|| [e](f) @everyone <@&123>"
    game.play(f"{CREW}\nedit campaign: # {trick}\nsession\nscene: {trick}\nrecap: > {trick}")
    game.table.run(f"say # {trick}\n> {trick}")
    game.table.run_for(game.table.seat_of("bao"), f"say {trick}")
    message = technoir("export", game.table.path, "--format", "chat")
    assert not live_markup(message)
    assert as_read(message).count(trick) == 6


def test_a_recap_still_fits_one_message_once_it_is_escaped(game):
    game.play("session\n" + f"say {'*' * 300}\n" * 6)
    message = technoir("export", game.table.path, "--format", "chat").partition("Warning")[0]
    assert (len(message) <= 2000, as_read(message).count("*")) == (True, 900)


def test_a_list_after_a_blank_line_is_escaped_once():
    assert escaped("Title\n\n- one\n\n  2. two") == "Title\n\n\\- one\n\n  2\\. two"

"""The recap as a story, in its three formats, and dossiers."""

import re
import shutil
from html.parser import HTMLParser

import pytest

from technoir_tui import Table
from technoir_tui.reports import leads
from tests.shell import technoir
from tests.support import CREW, DATA, Game

NIGHT = f"""
{CREW}
connect ines marrow loyal
truth: zq Marrow did it.
plan cast=okoro: zq He lies.
session
scene: Nothing happens
act bao coax repo2 dice=11
scene: The pier
say @marrow is late.
. zq She is early.
lead ines marrow about=ledger pick=pump: zq
lead ines marrow pick=tidewall
npc Dutch treat=3
act bao shoot repo1 +watchful +tough 521/64 locked injury: shattered (knee)
adj ines sticky injury: cut
adj bao locked: dead
scene plan=1: The clinic
! restore dutch bao dead dice=666
told {{lead}}: It floated.
told {{lead}}: It sank.
recap: First draft.
recap: A bad night.
end session
"""
CHAT = """\
game: session 1

A bad night.

— The pier —
Marrow is late.
• Ines asks Mother Marrow about Drowned Ledger, and hears of Pump House Six: It sank.
• Bao shoots Repo 1: shattered knee.
• Ines is hurt: cut.
• Bao dies.

— The clinic —
• Dutch brings Bao back from the dead.

New faces: Dutch.

The cost:
• Ines: cut.
"""


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    game = Game(Table.create(tmp_path_factory.mktemp("story") / "game", "port-ashen"))
    before, _, after = NIGHT.partition("lead ines marrow pick")
    game.play(before)
    game.play(f"lead ines marrow pick{after}".format(lead=game.table.seq))
    return game.table.path


@pytest.fixture
def night(played, tmp_path):
    return Game(Table.open(shutil.copytree(played, tmp_path / "game")))


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.ids, self.hrefs, self.text = [], [], [], ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.ids += [value for name, value in attributes if name == "id"]
        self.hrefs += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.text += "" if self.tags[-1:] == ["style"] else data


def test_the_chat_recap_is_the_players_story_of_the_last_session(played):
    assert technoir("export", played, "--format", "chat") == CHAT


@pytest.mark.parametrize("form", ["markdown", "html"])
def test_every_format_tells_the_same_story_without_mechanics(played, form):
    page = technoir("export", played, "--players", "--no-mechanics", "--format", form)
    text = Page(page).text if form == "html" else page
    for line in re.findall("• (.*)", CHAT):
        assert line in text
    assert not re.search(
        r"zq|Tidewall|First draft|Nothing happens|sticky|locked|\bdie\b|dice", text
    )


def test_the_gms_case_file_has_the_secrets_and_every_link_in_it_leads_somewhere(played):
    page = Page(technoir("export", played, "--format", "html"))
    for secret in ("zq Marrow did it.", "zq She is early.", "They believe: It sank."):
        assert secret in page.text
    assert len(page.ids) == len(set(page.ids))
    assert set(page.hrefs) <= {f"#{each}" for each in page.ids}
    assert "svg" in page.tags


def test_typed_text_stays_text_in_the_case_file(game):
    trick = "<script>x</script> <b a='1'>&amp; {{ 7 }}"
    game.play(f'{CREW}\nnode object "{trick}": {trick}\nnpc "<i>"\nsession\nscene: {trick}')
    game.play("\n".join(f"{each} {trick}" for each in ("say", "recap:", "truth:", "plan:")))
    page = Page(technoir("export", game.table.path, "--format", "html"))
    assert page.text.count(trick) >= 7
    assert not {"script", "i"} & set(page.tags)


def test_a_sessions_recap_has_the_map_as_it_stood_then(night):
    night.play("session\nsay Later.\nreveal tidewall")
    for form in ("markdown", "html", "chat"):
        flags = ("--players", "--format", form)
        assert "Tidewall" not in technoir("export", night.table.path, *flags, "--session", 1)
        assert "Tidewall" in technoir("export", night.table.path, *flags, "--session", 2)


def test_a_long_night_is_cut_to_fit_chat_and_keeps_its_clues(night):
    night.play("\n".join(f"say {'Rain. ' * 40}" for _ in range(12)))
    message, _, warning = technoir("export", night.table.path, "--format", "chat").partition(
        "Warning"
    )
    assert 1750 < len(message) <= 2000
    assert all(line in message for line in CHAT.splitlines())
    assert "leaves out 6 lines" in warning


def test_a_summary_too_long_for_chat_is_kept_and_never_cut(night):
    words = "Rain. " * 400 + "End."
    assert "It is saved, but" in night.play(f"recap: {words}")
    refusal = technoir("export", night.table.path, "--format", "chat", status=1)
    assert ("2,404 characters" in refusal, "Rain" in refusal) == (True, False)
    assert words in technoir("export", night.table.path, "--players")


def test_a_summary_is_removed_and_belongs_to_one_session(night):
    assert "None is written" in night.play("session\nrecap")
    night.play("undo\nremove recap")
    assert "bad night" not in technoir("export", night.table.path, "--players")


def test_entries_of_format_1_appear_and_their_leads_can_be_told(tmp_path):
    [old] = (each.parent for each in sorted((DATA / "format-1").rglob("campaign.toml"))[:1])
    game = Game(Table.open(shutil.copytree(old, tmp_path / "old")))
    beats = [e.text for e in game.table.view(players=True).passages() if e.kind in ("beat", "say")]
    page = Page(technoir("export", game.table.path, "--players", "--format", "html"))
    assert beats
    assert all(each in page.text for each in beats)
    given = list(leads.given(game.table.scratch(), game.table.log))
    for each in given:
        name = game.table.scratch().thing(each.lead.node).name
        assert f"The lead: {name} (" in game.table.log.find(each.seq).entry.events[0].text
    assert (
        game.play(f"told {given[0].seq}: An old story.") == "Doctor Okoro tells Bao: An old story."
    )


def test_a_dossier_gathers_the_sheet_ties_leads_plans_and_mentions(night):
    night.play("favor ines marrow shark\nplan about=marrow: She sells.\nnpc Veil\n. @veil hums.")
    night.play("merge veil marrow")
    told = night.play("about marrow")
    for part in ("Verbs: Coax 3", "Ines (loyal, owes 10)", "Plan 2: She sells.", "Marrow hums."):
        assert part in told
    assert re.search(r"Lead \d+: Mother Marrow tells Ines .*: It sank\.", told)


def test_prompts_stand_in_a_dossier_until_it_has_notes(ashen):
    assert "What does it want" in ashen.play("about zurbrigg")
    assert "What does it want" not in ashen.play("jot zurbrigg: Patient.\nabout zurbrigg")

"""Whatever secrets the GM adds, every page and every stream stays the same."""

import random
import re
from contextlib import ExitStack

from technoir_tui import Table
from tests.support import Game
from tests.web.served import Served

# What the GM or a seat does, and the secrets that come before it in one of the twins.
STORY = (
    ("pc Ines investigator courier doctor: dogged, quick, calm", "npc Shade move=4 hidden"),
    ("pc Bao soldier soldier escort: tough, watchful, charming", "npc Boss coax=4"),
    ({"do": "connect", "who": "marrow", "relationship": "loyal"}, "node okoro"),
    ({"do": "favor", "connection": "marrow", "kind": "shark"}, ". She is lying."),
    ("npc Repo x2 fight=3 move=2: brawny", "node threat Informer"),
    ("session", "adj ines sticky secret: bugged\nundo"),
    ("node ledger\nreveal marrow,ledger", "link informer > marrow: reports to\nremove link 1"),
    ("link marrow > ledger: hid\nreveal link 1", "set repo1 move=5"),
    ("rule realdice=on\ncontend ines bao vs repo", "jot marrow: She has a copy."),
    ({"do": "act", "verb": "fight", "targets": "Repo 1", "dice": "66"}, "join shade"),
    ({"do": "suggest", "text": "winded"}, ". He is faking."),
    ("apply", "link informer > ledger: wants"),
    ("act repo2 fight ines dice=321", "pass shade"),
    ({"do": "defend", "push": "quick"}, "adj repo2 locked secret: wired"),
    ({"do": "jot", "what": "Drowned Ledger", "text": "Page 8."}, "jot ledger: It is a fake."),
    ({"do": "edit note", "number": "1", "text": "Page 9."}, ". Hm.\nedit note: Ha."),
    ({"do": ".", "text": "I trust nobody."}, "hide informer"),
)
FETCHED = (
    *("", "table", "me", "case", "zero", "log", "log?q=shade", "log?q=marrow", "map.svg"),
    *("case?about=Mother+Marrow", "case?about=Informer", "map", "map.svg?around=Drowned+Ledger"),
    *("map.svg?around=Informer", "note?about=1", "log?q=ledger+page", "log?in=journal"),
    "preview?do=jot&what=Informer&text=x",
    "preview?do=act&verb=fight&targets=Repo+1&push=quick",
    "preview?do=act&verb=fight&targets=Shade&dice=11",
    "preview?do=defend&push=quick",
    "preview?do=connect&who=okoro",
    "preview?do=connect&who=Boss",
)
PAUSES = (2, 8, 11, 15)  # session zero, a success that waits, a defence, and the end
STREAMED = ("table", "me", "case", "zero")


def timeless(text):
    return re.sub(r"\d\d:\d\d|\b[0-9a-f]{8}(?=\.\d)|data-seen=\"\w+\"", "", text)


def play(path, *, secrets):
    """Everything that was sent, step by step."""
    game = Game(Table.create(path / "night", "port-ashen", rng=random.Random(7)))
    (first, secret), *steps = STORY
    game.play(f"{secret}\n{first}" if secrets else first)
    with Served(game.table.path) as server, ExitStack() as stack:
        ines, tv = server.link("Ines"), server.link("table")
        streams = [stack.enter_context(server.stream(ines, page)) for page in STREAMED]
        streams.append(stack.enter_context(server.stream(tv, "tv")))

        def heard(words):
            """Each stream's events up to a line that the GM says, which all of them show."""
            server.get(tv)  # so every stream has met what came before
            game.play(f"say {words}")
            for stream in streams:
                while words not in (data := stream.next()["data"]):
                    yield timeless(data)
                yield timeless(data)

        list(heard("It begins."))
        for number, (step, secret) in enumerate(steps):
            if secrets:
                game.play(secret)
            # A secret that made traffic would add an event here.
            yield secret, list(heard(f"Mark {number}."))
            if isinstance(step, dict):
                answer = server.post(ines, **step)
                assert answer.status == 200, answer.text
                yield step, answer.text
            else:
                game.play(step)
            list(heard(f"Done {number}."))  # how many events a step makes depends on the timing
            if number in PAUSES:
                answers = [server.get(tv), *(server.get(ines + each) for each in FETCHED)]
                yield step, [(each.status, timeless(each.text)) for each in answers]


def test_secrets_leave_no_trace_on_any_page_or_stream(tmp_path):
    plain = list(play(tmp_path / "plain", secrets=False))
    assert "Your defence" in str(plain)
    for ours, theirs in zip(list(play(tmp_path / "twin", secrets=True)), plain, strict=True):
        assert ours == theirs

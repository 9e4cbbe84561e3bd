import random
from contextlib import suppress

from technoir_tui import TechnoirError
from technoir_tui.reports import chronicle
from technoir_tui.seats.kept_passages import KeptPassages
from technoir_tui.storage.log.queries import Query

SAID = Query(topics=("say",), public=True)


def test_a_kept_agrees_with_a_whole_reading_through_undos_and_mends(game):
    rng, table = random.Random(3), game.table
    kept = KeptPassages(table.log, SAID)
    for step in range(150):
        entry = rng.randint(1, table.seq)
        lines = [f"say {step}", f"say {step}!", ". secret", "undo", "undo 2", "redo"]
        lines += [f"edit note {entry}: {step}", f"remove note {entry}", f"strike {entry}"]
        with suppress(TechnoirError):
            table.run(rng.choice([*lines, f"amend {entry}: say {step}"]))
        if rng.random() < 0.6:
            assert kept.passages() == tuple(chronicle.newest_first(table.log, SAID))
    assert len(kept.passages()) > 3


def test_an_undo_has_only_the_end_of_the_log_read_again(game):
    game.play("say Old.\n. One.\n. Two.")
    kept = KeptPassages(game.table.log, SAID)
    (old,) = kept.passages()
    game.play("say New.\nundo")
    assert [each is old for each in kept.passages()] == [True]

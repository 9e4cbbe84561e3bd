"""A patch turns one state into another, and is as small as the change."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from technoir_tui.storage.log.patches import difference, patched

KEYS = st.sampled_from(["a", "b/", "~1"])
ITEMS = st.sampled_from(["x" * 60, "y" * 60, {"a": "z" * 60}, {"a": "z" * 60, "b": [2]}, [3]])
LISTS = st.lists(ITEMS, max_size=12)
TABLES = st.dictionaries(KEYS, LISTS | st.dictionaries(KEYS, LISTS | st.integers(2, 4)))


@settings(max_examples=150)
@given(TABLES | st.fixed_dictionaries({"a": LISTS}), st.fixed_dictionaries({"a": LISTS}) | TABLES)
def test_a_patch_gives_the_new_state(old, new):
    old = json.loads(json.dumps(old))  # as read from a file, with no value in two places
    assert patched(old, difference(old, new)) == new


def test_a_long_list_is_not_written_again():
    old = [{"n": n} for n in range(500)]
    new = [*old[1:250], {"n": 250, "open": True}, *old[251:], {"n": 500}]
    assert difference({"favors": old}, {"favors": new}) == [
        {"op": "add", "path": "/favors/500", "value": {"n": 500}},
        {"op": "add", "path": "/favors/250/open", "value": True},
        {"op": "remove", "path": "/favors/0"},
    ]


def test_a_long_text_that_grows_is_not_written_again():
    old, new = {"notes": "é" * 5000}, {"notes": "é" * 5000 + "\nMore."}
    for start, end in ((old, new), (new, old)):
        patch = difference(start, end)
        assert (patched(start, patch), len(json.dumps(patch)) < 100) == (end, True)

"""A patch turns one document into exactly another."""

import json

from hypothesis import example, given
from hypothesis import strategies as st

from referee.store.patches import apply_patch, make_patch

KEYS = st.sampled_from(["", "a", "b", "c"])
TREES = st.recursive(
    st.sampled_from([None, True, False, 0, 1, "", "é"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner),
    max_leaves=8,
)


@given(TREES, TREES)
@example({"a": 1, "b": 2}, {"b": 2, "a": 1})
@example({"a": [1]}, {"a": [True]})
@example({"a": None}, {})
def test_a_patch_survives_storage_and_keeps_types_and_order(old, new):
    patch = json.loads(json.dumps(make_patch(old, new)))
    assert json.dumps(apply_patch(json.loads(json.dumps(old)), patch)) == json.dumps(new)


def test_a_patch_holds_only_what_changed():
    old = {"same": [1, 2], "inner": {"gone": 1, "count": 1}}
    new = {"same": [1, 2], "inner": {"count": 2}}
    assert make_patch(old, new) == [[["inner", "gone"]], [["inner", "count"], 2]]

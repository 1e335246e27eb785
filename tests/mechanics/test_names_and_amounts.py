import pytest

from referee.mechanics.kit.amounts import added, read_amounts, show_amounts
from referee.mechanics.kit.brackets import bracketed, tight
from referee.mechanics.kit.names import glossary
from referee.mechanics.kit.shelves import shelf
from referee.mechanics.kit.trials import allowed
from referee.mechanics.kit.verdicts import Halt

FRUIT = glossary(["Red Apple", "Green Apple", "Pear & Quince"], [("Cox", "Red Apple")])
SORTS = {"red": "R", "blue": "B"}


def test_a_name_is_taken_only_when_it_fits_one_thing():
    meant = [FRUIT.meant(text) for text in ("cox", "PEAR and quince", "green", "apple", "gree")]
    assert meant == [["Red Apple"], ["Pear & Quince"], ["Green Apple"], [], []]


def test_guesses():
    assert FRUIT.guesses("apple") == ["Red Apple", "Green Apple"]
    assert FRUIT.guesses("Red Appel")[0] == "Red Apple"
    assert FRUIT.guesses("Greem") == ["Green Apple"]
    assert FRUIT.guesses("!") == []
    assert [FRUIT.barely_misspelt(text) for text in ("Red Aple", "Red Alert")] == [True, False]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2 Red, +1 blue", {"R": 2, "B": 1}),
        ("-2red -1 red", {"R": 3}),
        ("a red bead and two blues", {"R": 1, "B": 2}),
        *((text, None) for text in ("", "2", "2 green", "2 3 red", "1 red or 1 blue", "1.5 red")),
    ],
)
def test_read_amounts(text, expected):
    assert read_amounts(text, SORTS, "bead") == expected


def test_sums():
    assert show_amounts(added({"R": 2, "B": 1}, {"R": 1}, -2)) == "1 B"
    assert show_amounts({}) == "nothing"


def test_bracketed():
    parts = bracketed("Ann : [a: 1] {not [this]} [b]  two  words [c] more.")
    assert (parts.label, parts.before, parts.words) == ("Ann", ["a: 1", "b"], "two words")
    assert (parts.after, parts.strays, parts.unclosed) == (["c"], ["more."], "")
    assert [bracketed(line).unclosed for line in ("[a b", "a] b", "a {b")] == ["[", "]", "{"]
    assert tight("Up − 1 : now") == "Up-1:now"


def test_shelf():
    entries = {"a": [1, "x\ty\n"], "ab": 0, "é": {"b": "c"}}
    packed = shelf(entries)
    assert {key: packed[key] for key in entries} == dict(packed.items()) == entries
    assert "b" not in packed
    assert shelf({}).keys() == []


def test_allowed():
    def refuses():
        raise Halt('[0, "No.", false]')

    assert (allowed(len, "yes"), allowed(refuses)) == (True, False)
    with pytest.raises(TypeError):
        allowed(len, 1)

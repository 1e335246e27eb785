"""As `test_wordings`, for the rules of a club with no board."""

import pytest

from referee.english.sentences import sentences_of
from referee.english.tree import Introduce
from referee.mechanics.scope import CLUB
from tests.english.test_wordings import paragraphs


def restated(reading):
    """One sentence may declare several things, or say again what another has."""
    assert reading.is_whole, [each.failure.hint for each in reading.sentences if each.failure]
    declared = [it.sentence for it in reading.provisions if isinstance(it, Introduce)]
    others = (it for it in reading.provisions if not isinstance(it, Introduce))
    return {*others, *(it.text for it in sentences_of(declared))}


@pytest.mark.parametrize(
    ("plain", "worded"),
    [(plain, each) for plain, *others in paragraphs("club_wordings.txt") for each in others],
    ids=lambda text: text[-40:],
)
def test_a_wording_means_what_the_plain_one_does(read, plain, worded):
    one, other = read(plain, CLUB), read(worded, CLUB)
    assert restated(other) == restated(one), [it.reading for it in other.sentences]


@pytest.mark.parametrize("text", paragraphs("club_doubtful.txt")[0], ids=lambda text: text[-40:])
def test_a_doubtful_rule_is_not_enforced_at_all(read, text):
    reading = read(text, CLUB)
    assert not reading.source, [each.reading for each in reading.sentences]

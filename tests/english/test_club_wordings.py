"""As `test_wordings`, for the rules of a club with no board."""

import pytest

from referee.mechanics.scope import CLUB
from tests.english.test_wordings import paragraphs


def restated(reading):
    assert reading.is_whole, [each.failure.hint for each in reading.sentences if each.failure]
    return set(reading.provisions)


@pytest.mark.parametrize(
    ("plain", "worded"),
    [(plain, each) for plain, *others in paragraphs("club_wordings.txt") for each in others],
    ids=lambda text: text[-40:],
)
def test_a_wording_means_what_the_plain_one_does(read, plain, worded):
    one, other = read(plain, CLUB), read(worded, CLUB)
    assert restated(other) == restated(one), [it.reading for it in other.sentences]

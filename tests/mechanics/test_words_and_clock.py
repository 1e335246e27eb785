import pytest

from referee.mechanics.kit.clock import DAY, HOUR, WEEK, duration, next_time, show_time, week_time
from referee.mechanics.kit.words import closest, fits, listing, plain, ratio


def test_plain():
    assert plain("St. Zoë's  Park & Ride!") == "st zoes park and ride"


def test_fits():
    assert fits("give <what> to <whom>", "GIVE a red  hat  to Bob") == ["a red  hat", "Bob"]
    assert fits("give <what>", "forgive me") is None


def test_closest():
    assert closest("Ovla", ["Oval", "Opal", "Angel"])[0] == "Oval"
    assert closest("Thanks", ["Bank", "Oval"]) == []


def test_listing():
    assert [listing(each) for each in ("", "A", "ABC")] == ["", "A", "A, B and C"]


@pytest.mark.parametrize(
    ("text", "parts"),
    [("2", (2, 1)), ("1.5", (15, 10)), ("2/3", (2, 3)), ("60%", (60, 100)), ("two-thirds", (2, 3))],
)
def test_ratio(text, parts):
    assert ratio(text) == parts


def test_times():
    assert duration("1 day and 2 hours") == DAY + 2 * HOUR
    assert week_time("Thursday at noon") == week_time("thu 12pm") == 3 * DAY + 12 * HOUR
    assert show_time(WEEK + 65) == "Mon 0105"
    assert next_time(10, after=10) == WEEK + 10


@pytest.mark.parametrize(
    ("read", "text"), [(duration, "36"), (week_time, "Mon 2561"), (ratio, "1/0"), (ratio, "1,5")]
)
def test_what_is_not_understood_is_not_guessed(read, text):
    with pytest.raises(ValueError, match="is not"):
        read(text)

import pytest

from referee.forum.quotes import lines_of


@pytest.mark.parametrize(
    ("raw", "own"),
    [
        ('[quote="bob, post:2, topic:9"]\nresign\n[/quote]\nstatus', ["status"]),
        ("[quote]\n[quote]\nleave\n[/quote]\nresign\n[/quote]\nstatus", ["status"]),
        ("[quote]resign[/quote]\nstatus", ["status"]),
        ("[QUOTE]\nresign\nstatus", []),
        ("> resign\n> > leave\nstatus", ["status"]),
        ("help\n[quote]\n[/quote]\nresign\n[/quote]\nstatus", ["help", "status"]),
        ("[quote]\n```\n[/quote]\nresign\n```\n[/quote]\nstatus", ["status"]),
        ("Use a [quote] tag.\nstatus", ["Use a [quote] tag.", "status"]),
        ("```python\nx = a \\\n> b\n```", ["```python", "x = a \\", "> b", "```"]),
        (r"\[LV+1\] Oval", ["[LV+1] Oval"]),
    ],
)
def test_own_words(raw, own):
    assert [text for text, is_quoted in lines_of(raw) if not is_quoted] == own

"""What is a turn, what is a near miss and what is chat; and the advice that Players get."""

import pytest

from referee.mechanics.contract import Situation

CHAT = [
    *("Hi all!", "Thanks", "Victoria was lovely", "Alice", "Cheers, Bob", "Great", "Angela"),
    *("Richard", "pass the salt", "Passing through", "PS: Victoria", "Bob: nice move", "Green"),
    *("[image: logo.png]", "[snip]", "Bob: [grins]", "I tried [LV+3] and it failed", "Oval?"),
    *("Should I use [Busking]?", "[Busking] is no fun", "Bank holiday (UK)", "See you at Bank"),
    *("Victoria (lovely)", "All the best", "https://tube.test/Bank", "Timeout", "", "{Oval}"),
]


@pytest.fixture
def read(tube):
    program, situation = tube.edition().program("mornington"), Situation(tube.state())
    yield lambda *lines: program.read(situation, "Alice", lines)


def test_chat(read):
    assert [line for line in CHAT if read(line)] == []


def test_no_wording_is_a_turn(read, opened):
    rules = {rule for each in (False, True) for rule in opened(each).edition().rulebook.rules}
    parts = [part for rule in rules for part in rule.body if isinstance(part, str)]
    lines = sorted({line for part in parts for line in part.splitlines()})
    assert [line for line in lines if (move := read(line)) and not move.slip] == []


@pytest.mark.parametrize(
    ("turn", "advice"),
    [
        ("Pimlco", "Did you mean Pimlico?"),
        ("[LV+3] Kings Cros", "Did you mean King's Cross St Pancras?"),
        ("[LV+3] Clapham", "Clapham Common, Clapham North or Clapham South"),
        ("[LV+3] Pimlico (XX)", 'no Line "XX"'),
        ("[LV+3] Pimlico via Stockwel", "Did you mean Stockwell?"),
        pytest.param("[LV+3] Pimlico via " + "Bank, " * 150, "your LV is 3", id="many vias"),
        ("[LV+3 Pimlico", '"[" in this turn has no partner'),
        ("LV+3 Pimlico", "square brackets"),
        ("[LV+3] Pimlico [LV+1] Oval", '"Oval" is out of place'),
        ("Alcie : [LV+3] Pimlico", '"Alcie"'),
        ("Bob : Pass", "not your Piece"),
        ("Pass (Gold)", "Re, Bk or Bu"),
        ("[Buskign] Pass", "Did you mean [Busking]?"),
        ("[Purchasing Drun] Pass", "Did you mean Drum?"),
        ("[Toll to Bbo] Pass", "You could name Bob"),
        ("Oval", 'nearest legal turn is "[LV+2] Oval"'),
        ("Pimlico [LV+3]", 'nearest legal turn is "[LV+3] Pimlico"'),
        ("[Walking to Stockwell]", 'nearest legal turn is "[Walking to Stockwell] Stockwell"'),
        ("[LV+3] Victoria", 'nearest legal turn is "[LV+3] Pimlico (VC)"'),
    ],
)
def test_a_slip_gets_advice_and_is_never_played(tube, turn, advice):
    verdict = tube.verdict(turn)
    assert not verdict.ok
    assert advice in verdict.reason


def test_wrapping(read):
    assert read("[LV+3] [Purchasing Chocolate", "Bar] Elephant &", "Castle", "Bye").lines == 3
    assert read("Here goes", "Pimlico (VC)") is None
    assert read("Pimlico (VC)", "Oval (NT)").lines == 1
    assert read("[LV+3]", "Pimlco (VC)").slip


def test_moves_lists_each_speed_with_its_earnings(tube):
    tube.put("Alice", "Brixton", "VC").place(players__Alice__pass_pays=False)
    assert {offer.line: offer.remark for offer in tube.offers()} == {
        "[LV+1] Stockwell (VC)": "earns 1 Br, 1 Bk",
        "[LV+2] Vauxhall (VC)": "earns 1 Br, 1 Bk",
        "[LV+2] Oval (NT)": "earns 1 Br, 1 Re",
        "[LV+2] Clapham North (NT)": "earns 1 Br, 1 Re",
        "[LV+3] Pimlico (VC)": "earns 1 Br, 1 Bk, 1 Bu, 1 Gr",
        "[LV+3] Kennington (NT)": "earns 1 Br, 1 Re",
        "[LV+3] Clapham Common (NT)": "earns 1 Br, 1 Re",
        "Pass": "earns nothing",
    }


def test_moves_begins_with_a_win_when_there_is_one(tube):
    tube.put("Alice", "Euston", "NT", 2, Go=7, Bu=3, Br=9, Si=2)
    assert tube.offers()[0].remark == "wins"
    assert tube.play(tube.offers()[0].line).state()["winner"] == "Alice"


def test_moves_follows_an_amendment(amended):
    amended.put("Alice", "Oval", "NT", 1, ["Piano"], Br=1)
    remarks = {offer.line: offer.remark for offer in amended.offers()}
    assert remarks["[Walking to Stockwell] Stockwell"] == "costs 1 Br; earns 1 Bk"
    assert remarks["Pass (Bu)"] == "earns 1 Bu"
    assert not [line for line in remarks if line.endswith("(NT)")]

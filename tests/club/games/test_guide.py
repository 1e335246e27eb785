"""A newcomer can find eir way with no manual."""

import pytest

from tests.club.conftest import Club


def test_entering_a_game_says_how_to_play_as_the_rules_now_stand(tube):
    tube.say("Cleo", "enter tube")
    assert "Rule 1.1.4 - Winning" in tube.heard("Cleo") and "Cost 10 Go" in tube.heard("Cleo")
    tube.say("Cleo", "help ostrich")
    assert "[Spotting the Ostrich]" in tube.heard("Cleo")
    tube.adopt(
        'Proposal - Dash\n\nIn Rule 1.0, replace "a race" with "a mad dash".\n\nKeep the mechanics.'
    )
    tube.say("Cleo", "help tube")
    assert "a mad dash" in tube.heard("Cleo")


def test_the_worked_turns_of_the_guide_can_be_played(tube):
    steps = tube.say("Alice", "help tube").enclosure.facts["steps"]
    tube.adjust({"players.Alice.home": None, "pieces.Alice.station": None})
    for _, _, line in steps:
        tube.must("Alice", line)
        tube.must("Bob", "Pass")
    assert tube.state()["pieces"]["Alice"]["station"] == "Euston"


def test_the_guide_to_mao_gives_no_stock_rule_away(found):
    club = found("mao")
    club.say("Alice", "help mao")
    heard = club.heard("Alice").lower()
    assert "play 9h" in heard
    assert not [each for each in ("nice day", '"last card', "hail", "thank you") if each in heard]


def test_moves_gives_the_best_few_or_those_asked_for(tube):
    def offered(line):
        return [each.line for each in tube.say("Alice", line).enclosure.facts["choices"]]

    tube.adjust({"pieces.Alice.station": "Bank", "players.Alice.lv": 3})
    few, all_of_them = offered("moves"), offered("moves all")
    assert len(few) == 12 and all_of_them[:12] == few and len(all_of_them) > 12
    assert len({line.partition("] ")[2].partition(" (")[0] or line for line in few}) == 12
    assert all("Holborn" in line for line in offered("moves to holborn"))


def test_try_works_out_of_turn(tube):
    assert "If it were your turn" in tube.say("Bob", "try [LV+1] South Wimbledon (NT)").reason
    assert tube.say("Bob", "try [LV+1] Oval (NT)").rule.number == "1.5.2"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("Home: Brixton", "[Home: Brixton]"),
        ("join tube", "enter tube"),
        ("stauts", "status"),
        ("next Stockwell", "next: Stockwell"),
        ("So how do I win?", "help tube"),
        ("chat hello all", "chat: hello all"),
        ("LV+1 Stockwell", "[LV+1] Stockwell"),
        ("What can I play?", "moves"),
        ("Whose turn is it?", "digest"),
        ("Can I take that back, please?", "undo"),
        ("I want to resign", "resign"),
        ("leave please", "leave"),
        ("leave tube", "resign from tube"),
        ("add 2 bots", "add 2 robots"),
        ("Let a robot play for me", "robot play for me"),
        ("Let's play ostrich!", "new game ostrich as ostrich"),
        ("I think I'll head for Stockwell", "[LV+1] Stockwell (VC)"),
        ("[LV+2] Oval (NT)    earns 1 Br, 1 Re", "[LV+2] Oval (NT)"),
        ("| [LV+2] Oval (NT)            earns 1 Br, 1 Re      |", "[LV+2] Oval (NT)"),
        ("| Pass (Re) earns 2 Re |", "Pass (Re)"),
        ("| [LV+1] Stockwell (VC)", "[LV+1] Stockwell (VC)"),
        ("I'm on holiday for two weeks", "away for two weeks"),
        ("I'm back!", "back"),
        ("I want to play", "games"),
        ("rules of ostrich", "help ostrich"),
        ("What is the rule about winning?", "rule winning"),
    ],
)
def test_the_nearest_command_is_offered_and_not_obeyed(tube, typed, offered):
    before = tube.state()
    tube.mail("Alice", typed)
    assert f"send `{offered}`" in tube.heard("Alice") and tube.state() == before


@pytest.mark.parametrize("typed", ["What a day", "That was close", "I'll be back soon", "Thanks"])
def test_chat_is_offered_nothing(tube, typed):
    assert tube.mail("Alice", typed) == () and "what you meant" not in tube.heard("Alice")


@pytest.mark.parametrize(
    "typed",
    [
        "status please",
        "Extend, please.",
        "help orders",
        "help robots",
        "extend by two days",
        "next turn: Pass",
    ],
)
def test_a_command_may_be_put_as_people_put_it(tube, typed):
    assert tube.say("Alice", typed).ok


@pytest.mark.parametrize(
    ("typed", "back"),
    [("until Friday", "8 Jan"), ("until tomorrow", "5 Jan"), ("for two weeks", "18 Jan")],
)
def test_an_absence_needs_no_calendar(club, typed, back):
    assert back in club.say("Alice", f"away {typed}").reason


def test_a_game_that_is_named_for_a_kind_is_of_that_kind(tube):
    for typed, name in (("new game ostrich", "ostrich"), ("new game of Ostrich", "ostrich2")):
        assert f"made {name}, a game of ostrich" in tube.say("Cleo", typed).reason


def test_a_game_need_not_be_named_if_only_one_can_be_meant(tube):
    assert tube.mail("Bob", "Start") == ()
    tube.must("Cleo", "new game one")
    tube.admit("Dev")
    assert "enter one" in tube.heard("Dev")
    tube.must("Dev", "enter")
    tube.must("Cleo", "new game two")
    tube.game = ""
    assert "`enter one` or `enter two`" in tube.say("Bob", "enter").reason
    assert "started one" in tube.say("Dev", "start the game").reason


def test_the_guide_to_jongg_says_what_a_set_is(found):
    club = found("jongg")
    club.say("Alice", "help jongg")
    assert "Run: Cards 3, Ranks in order" in club.heard("Alice")


def test_a_rule_is_found_by_its_title(tube):
    assert tube.say("Alice", "rule winning").enclosure.facts["rule"].number == "1.1.4"
    assert tube.mail("Alice", "Rule of thumb") == ()


@pytest.mark.parametrize(
    ("hand", "typed", "top", "left"),
    [
        ("9H 5S 6S", "9h", "9H", 2),
        ("9H 5S 6S", "I play the 9 of hearts.", "9H", 2),
        ("9H 5S 6S", "nine of hearts", "9H", 2),
        ("JH 5S 6S", "JH\ncalling spades", "JH", 2),
        ("9H 5S 6S", "I’ll draw", "3H", 4),
        ("9H", "play 9H\nMao!", "9H", 0),
        ("9H", "play 9H\n\nMao!", "9H", 0),
        ("9H", "I play the 9 of hearts. Mao!", "9H", 0),
        ("7H 5S 6S", "7H have a nice day", "7H", 2),
        ("9H 5S", '9H "Last card"', "9H", 1),
        ("7H 5S 6S", "7H\nHave a nice day!", "7H", 2),
        ("9H 5S 6S", "9H\nHave a nice day!", "9H", 2),
        ("9H 5S 6S", "9H\nThank you", "9H", 2),
    ],
)
def test_cards_are_read_as_people_type_them(cards, hand, typed, top, left):
    club = cards("mao", Alice=hand, Bob="5D 6D")
    club.must("Alice", typed)
    assert (club.state()["pile"][-1], len(club.state()["players"]["Alice"]["hand"])) == (top, left)


def test_talk_about_cards_is_chat(cards):
    club = cards("mao", Alice="AH AS 9H", Bob="5D 6D")
    for line in ("Ah", "As if", "9H was a good card", "I play badly", "I draw the line", "9H?"):
        assert club.mail("Alice", line) == (), line
    assert club.mail("Alice", "AH") == () and "send `play AH`" in club.heard("Alice")


def test_a_point_of_order_about_the_clubs_rules_does_not_stop_a_game(cards):
    club = cards("mao", Alice="9H 2C", Bob="5D 6D")
    club.must("Bob", "point of order: Does PASS count under Rule 0.5.2?")
    assert "Point of Order 1" in club.heard("Sam")
    assert "may talk" in club.say("Bob", "point of order: Is Rule 3.2.2 fair?").reason


@pytest.mark.parametrize(
    ("rules", "said"), [("nomic", "When the week"), ("suber", "straight away")]
)
def test_the_welcome_has_the_clubs_own_timetable(editions, rules, said):
    club = Club(editions, rules)
    club.must("Dev", "join Dev")
    club.say("Sam", "admit Dev")
    assert said in club.heard("Dev")

from datetime import timedelta

from referee.club.documents import Roll
from referee.club.founding import RulebookFile

CALL = "case: A scone is a biscuit under Rule 302."


def test_a_case_is_judged_and_listed_under_the_rules_that_it_cites(club):
    assert "goes to Alice" in club.say("Sam", CALL).reason
    assert "You are the judge of Case 1" in club.heard("Alice")
    assert not club.say("Bob", "judge 1: TRUE because I say so").ok
    assert not club.say("Sam", "ruling 1: It is.").ok
    assert "UNDECIDED" in club.say("Alice", "judge 1: MAYBE because who knows").reason
    assert "reason" in club.say("Alice", "judge 1: false").reason
    club.must("Alice", "judge 1: false because it is bought with the tea of Rule 301")
    for number in (301, 302):
        club.say("Cleo", f"rule {number}")
        assert "Judged by Alice: FALSE, because it is bought" in club.heard("Cleo")
    club.outbox.clear()
    club.wait(timedelta(days=5))
    assert "in time" not in club.heard("Cleo")


def test_cases_go_round_and_never_to_their_caller(club):
    judges = [club.say("Bob", CALL).reason.split("goes to ")[1].split(",")[0] for _ in range(4)]
    assert judges == ["Sam", "Alice", "Cleo", "Sam"]


def test_a_case_moves_on_until_the_speaker_has_it(club):
    club.must("Sam", CALL)
    assert "goes to Bob" in club.say("Alice", "recuse 1").reason
    club.wait(timedelta(days=4))
    assert "Bob has not given a judgement in time. Case 1 goes to Cleo" in club.heard("Alice")
    club.wait(timedelta(days=30))
    club.say("Bob", "cases")
    assert "It is with Sam." in club.heard("Bob")
    assert not club.say("Bob", "reassign 1 to Bob").ok
    club.must("Sam", "reassign 1 to Bob")
    club.must("Bob", "judge 1: TRUE because it crumbles")


def test_one_appeal_in_time(club):
    club.must("Sam", CALL)
    assert not club.say("Cleo", "appeal 1").ok
    club.must("Alice", "judge 1: TRUE because it crumbles")
    assert "goes to Bob" in club.say("Cleo", "appeal 1: so does cheese").reason
    club.must("Bob", "judge 1: FALSE because it has cream on")
    assert "final" in club.say("Alice", "appeal 1").reason
    club.must("Sam", CALL)
    club.must("Cleo", "judge 2: FALSE because of Case 1")
    club.wait(timedelta(days=3, minutes=1))
    assert "ended" in club.say("Alice", "appeal 2").reason


def test_rules_in_english_bear_on_cases(found):
    text = """Rule 401 - The Bench

The Justice is an office, initially held by Cleo. Whenever a Player judges a Case, e gains 2 Kudos.
A Player whose Kudos is more than 1 may not judge a Case.
"""
    club = found(RulebookFile("bench", text), settings={"Choice of judge": "the Justice"})
    club.must("Sam", CALL)
    club.must("Cleo", "judge 1: TRUE because it crumbles")
    assert club.get(Roll).state["players"]["Cleo"]["kudos"] == 2
    assert "goes to Alice" in club.say("Sam", CALL).reason


def test_a_case_in_other_words(club):
    club.must("Sam", 'I call for judgement on "A cap is a Hat"')
    assert (
        "because A cap has no brim"
        in club.say("Alice", "I judge case 1 FALSE. A cap has no brim").reason
    )
    assert "Case 2: Bob may sing" in club.say("Bob", "I invoke judgment: Bob may sing").reason

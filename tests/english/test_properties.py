"""What holds of every sentence. Each test draws from a fixed seed."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.english import tree
from referee.english.reading import MOST_WORDS
from referee.mechanics.scope import CLUB
from tests.english.clubs import cases_in, sentences
from tests.english.composing import compose

CASES = cases_in("shapes")
WORDS = sorted({word for case in CASES for word in case.text.split()})


@settings(max_examples=60)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=20))
def test_no_jumble_of_words_makes_the_reader_raise(read, words):
    reading = read(" ".join(words))
    assert reading.is_whole or not reading.source


def test_no_slip_in_a_good_sentence_makes_the_reader_raise(read):
    lots = Random(1)
    for _ in range(150):
        words = compose(lots).split()
        at, other = lots.randrange(len(words)), lots.choice([*words, *WORDS])
        words[at : at + lots.randrange(3)] = [other] * lots.randrange(2)
        reading = read(" ".join(words))
        assert reading.is_whole or not reading.source


def meaning(reading):
    return {tree.canonical(each) for each in reading.provisions}


def misread(read, texts, kind="mornington"):
    """Each text that is not understood, or whose restatement is not understood as the same."""
    found = []
    for text in texts:
        first = read(text, kind)
        said = " ".join(dict.fromkeys(each.reading for each in first.sentences))
        if not first.is_whole:
            found.append(f"not understood: {text}")
        elif not (second := read(said, kind)).is_whole or meaning(second) != meaning(first):
            found.append(f"{text}\n  is restated as: {said}")
    return "\n".join(found)


def test_the_restatement_of_a_worked_case_reads_back_as_the_same_tree(read):
    assert not misread(read, [case.text for case in CASES if "|" not in case.text])
    assert not misread(read, [case.text for case in cases_in("club")], CLUB)


def test_the_restatement_of_a_random_rule_reads_back_as_the_same_tree(read):
    lots = Random(2)
    assert not misread(read, [compose(lots) for _ in range(100)])


TURNS = [
    "[Busking] Pass",
    "[Home] {home}",
    "[Walking to Pimlico] Pimlico",
    "[Walking to Stockwell] Stockwell",
    "Pass [Blocking Bank]",
    "[Purchasing Drum] Pass",
]


@pytest.mark.parametrize("seed", range(3))
def test_random_rules_compile_and_never_fault_in_random_play(founded, seed):
    lots = Random(seed)
    rules = [f"Rule 1.{30 + n} - Number {n}\n\n{compose(lots)}" for n in range(12)]
    club, played = founded.under("\n\n".join(rules)).begin(), 0
    for _ in range(12):
        if club.state()["winner"]:
            break
        name = club.state()["to_move"] or "Alice"  # all may have been passed over
        (listed,) = club.mail(name, "moves")
        offers = [each.line for each in listed.enclosure.facts["choices"]] if listed.ok else []
        home = club.state()["players"][name]["home"]
        tries = [lots.choice(TURNS).format(home=home), *lots.sample(offers, min(len(offers), 3))]
        for line in [*lots.sample(tries, len(tries)), "Pass"]:
            (verdict,) = club.mail(name, line)
            assert "faulted" not in (verdict.ruling, listed.ruling), (verdict, listed)
            if verdict.ok:
                played += 1
                break
    assert played >= 10 or club.state()["winner"]


def test_a_sentence_that_is_too_long_is_left_to_the_players_with_the_reason(founded):
    text = "Whenever a Player moves, e gains 1 Red Token" + " and gains 1 Red Token" * MOST_WORDS
    (sentence,) = sentences(founded.trial(f"{text}."))
    assert sentence.kept_by == "players"
    assert f"over {MOST_WORDS} words" in sentence.why


@pytest.mark.parametrize("which", ["that is next to a Terminus", "on the Victoria Line"])
def test_a_sentence_with_too_many_readings_is_left_with_the_reason(founded, which):
    where = f" next to a Station {which}"
    text = f"Whenever a Player ends a Move at a Station{where * 8}, e gains 1 Red Token."
    (sentence,) = sentences(founded.trial(text))
    assert sentence.kept_by == "players"
    assert "too many possible readings" in sentence.why

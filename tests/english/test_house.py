"""A house rule is read wholly and in one way, or not at all. Nothing here runs in the sandbox."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.club.rehearsal.scratch import ScratchClub
from referee.club.working_copy import WorkingCopy
from referee.english.house.generating import generate
from referee.english.house.reading import lexicon_of, nearest, read, receipt
from referee.english.house.restating import restate
from referee.english.restating import plainest
from referee.mechanics.declarations import SLOT

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def kinds(editions):
    club = ScratchClub(editions, "mumon", "mao")
    return editions.edition(WorkingCopy(club.documents.get)).kinds


@pytest.fixture(scope="module")
def words(kinds):
    return lexicon_of(kinds.scope("mumon"))


def reading(sentence, words):
    found = read(sentence, words)
    return restate(found.provisions, words) or f"{found.fault} {found.facts}"


def wordings():
    """Each restatement, with the sentences under it that should come to that."""
    blocks = (HERE / "house_rules.txt").read_text("utf-8").strip().split("\n\n")[1:]
    return [[line.strip() for line in block.splitlines()] for block in blocks]


@pytest.mark.parametrize("block", wordings(), ids=lambda block: block[1][:50])
def test_wordings_that_mean_the_same(words, block):
    assert [reading(each, words) for each in block] == block[:1] * len(block)


def test_a_restatement_reads_back_as_the_same_tree(kinds, words):
    listed = (HERE.parents[1] / "benchmarks/mao_rules.txt").read_text("utf-8").splitlines()
    sentences = [line[4:].strip() for line in listed if line.startswith("said")]
    sentences += [row["example"] for row in kinds.scope("mumon").tables["catalogue"]]
    sentences += [row["sentence"] for row in kinds.scope("mao").tables["stock"]]
    for sentence in sentences:
        tree = read(sentence, words).provisions
        assert tree, sentence
        assert read(restate(tree, words), words).provisions == tree, sentence


@pytest.mark.parametrize(
    "sentence",
    [
        "When you play a 9",
        'When you play a 14, say "Woof"',
        'When you play a 5 and a 6, say "Woof"',
        'When you play a red spade, say "Woof"',
        'When you play a 5, 3, 4, 5, say "Woof"',
        'When you do not play a 9, say "Woof"',
        'When you play a 9, say "Woof" unless it is Tuesday',
        'When you play a 9, you may say "Woof"',
        'When you play a 9, say "Hello, (your shoe size)"',
        "When you play a 9, say something nice",
        "When you play a 9, the next player names a suit",
        "When you play a 9, the next player names the suit",
        "When you play a 9 and you are penalised, play reverses",
        "When you play a 9, draw a card unless you play a 5",
        'The next player must say "Woof" after playing a 9',
        "When you play a 9, everyone swaps hands with the next player",
        "When you play a 9, you must play a red card",
        "When you play a 9, knock and Kings are wild",
        "Sevens skip and you must play a lower card",
        "A 6 on a King counts as a 9",
        "Twos make the next player draw 2. The 2 of spades makes the next player draw 4",
        "When you play a 9, the next player must say your name",
        "Hearts only: when you play a 7, knock",
        "When you play a 7, knock. Only on Tuesdays",
        "When you play a 7, the next player misses a turn or draws 2",
        "You may play a 7",
        "Tuesdays: when you play a 7, knock",
        "Two Players: when you play a 7, play again",
        "When you play a 7, draw a card (maybe)",
        "When you play a 7, draw two, e.g. not if you have one card",
        "When you play a 7, speak French",
        "When you play a 7, call trumps",
        "When you play a 7, you must both draw",
        "When I play a 7, everyone draws a card",
        "Every other card must be red",
        "After a Joker, hearts are banned for the rest of the round",
        "Sevens are wild. Sevens are banned.",
        "Twos make the next player draw two or play a 2, making the next player draw five",
        "You can play two 7s in a row",
        "The second 5 played reverses play",
        "The next King is wild",
        "Kings are wild, once only",
        "Kings are wild on your next turn",
        "You can't play a King first",
        "When everyone has played a heart, play reverses",
        "When all four Kings have been played, play reverses",
        "If you have already played a 5, knock",
        "If the same player plays two hearts in a row, knock",
        "When you play a 5, knock every turn",
        "When you play a 5, draw a card on your next turn",
        "When you play a 5, you can't play a heart for a round",
        "When you play a 5, discard a 6",
        "When you play a 5, give a card to a player with one card",
        "When you play a 5, the next player says the name of the next player",
        "When you play a 5, you can make the next player draw two",
        "When you play a 5, everyone draws one but you draw two",
        "When you play a card higher than 10 (Aces are high), knock",
        "Knock when you play a face card, for example a King but not a Jack",
        "Kings can be played on hearts, spades too",
        "When you play a 7, draw a card, then draw another card",
        "Draw a card. When you play a 7, the next player draws a card",
        "When you play a 7, everyone else draws one, including you",
        "When you play a 7, the next player draws one, you too",
        "When you play a 3, draw a card, for example if it is red draw two",
        'Say "hi" on a 7; for example, on a red 7 say "hello"',
        "Knock on face cards, for example Jacks, Queens, Kings and Aces",
        "Sevens skip, as in two players",
        "Knock on a 7, because 8s are wild",
        "Sevens don't always skip",
        "You can't play a King yet",
        'When you play a 7, say "hi" thereafter',
        "If you have more than seven cards you can play two at once",
        "Next Turn: Kings skip",
        "For Bob: when you play a 7, knock",
        "When you play a 7, name a player and knock",
        "The first time you play a 7, knock",
        "When another 7 is played, knock",
        "If you play a heart, Kings skip",
        "Face cards except Kings and 7s skip",
        "Penalties are twenty cards",
        "The next player draws two when you play a 2 or three when you play a 3",
        'When someone makes you draw, they must say "sorry"',
        "After a King, the next player can't play a heart or draw",
        "A player with more than ten cards takes two turns in a row",
        "Deal four cards to everyone now",
        "When three hearts are played in a row, the next player draws that many cards",
        "The next time you play a King, knock. If it's red, clap",
        "If you play out of turn, miss a turn",
        "Kings skip, only red ones",
        'Say "hi" on a 7, like "bye"',
        "Don't knock on a 7 and draw 2",
        "On a 9 it has to be lower",
        "If someone plays a 9 it has to be lower next",
        "Don't finish on a red card or you draw 2",
        "When you play a " + "2 or a " * 60 + "3, skip",
        "When you play a " + "red " * 70 + "card, skip",
    ],
)
def test_nothing_is_guessed(words, sentence):
    assert not read(sentence, words).provisions


@pytest.mark.parametrize(
    ("sentence", "first", "second"),
    [
        ("2: Draw two", "the next player must draw 2", "you must draw 2"),
        ("If an 8 is played you miss a go", "the next player must miss", "you must miss"),
        ("After a 7, you must knock", "the next player must do", "you must do"),
        ("When someone plays a 7, you must knock", "you must do", "everyone else must do"),
        ("On a 5, skip the next player and they draw", "you must draw", "next player must draw"),
        ("A heart must be played on a spade", "heart on any card except", "except a heart on"),
        ("If you play a 7, or an 8 on a 9, knock", "a 7 or 8 on a 9", "a 7, or when"),
        ("On a 7 knock, unless it is red, then clap", "a red 7, you", "play a 7, you"),
        ("Kings skip, but red Kings reverse", "a King, play skips", "a black King, play skips"),
        ("Kings skip. Knock when the suit changes", "a King of a different", "any card of a"),
        ("Kings skip and Queens reverse if you have two cards", "a King and you", "a King, play"),
        ("Once a 5 has been played, Kings are wild", "a King on a 5", "from then on"),
        ("If a player has one card, nobody may play a King", "some player", "you start your"),
        ("Eights can be played at any time", "is legal", "out of turn"),
        (
            "When you play a 7, knock and draw unless it is a heart",
            '"knock" and draw',
            '"knock". When',
        ),
    ],
)
def test_two_readings_are_both_shown_and_either_can_be_sent(words, sentence, first, second):
    shown = read(sentence, words).facts["readings"]
    assert [first in shown[0], second in shown[1]] == [True, True]
    assert [reading(each, words) for each in shown] == shown


SAMPLES = {
    "Cards": "a 7", "other Cards": "a King", "Kind": "Queens", "Sort": "Queens", "Topic": "a 7",
    "Play": "a 7 on a King", "number": "3", "amount": "3", "Count": "3 cards", "Own": "2 cards",
    "nth": "third", "times": "twice", "Size": "3", "Feature": "suit", "other Feature": "colour",
    "Player": "the next player", "Words": '"Hi"', "other Words": '"Ho"', "quote": '"Hi"',
    "Taboo": '"Hi"', "unquoted": "Uno", "strange": "hat", "Rank": "9", "other Rank": "6",
    "Suit": "hearts", "other Suit": "clubs", "One": "a 5", "other One": "a 6", "third One": "a 7",
    "Pattern": "a sandwich", "Likeness": "same suit", "Figure": "the number of players",
    "Gesture": "knock", "Touch": "tap", "Thing": "nose", "Way": "left", "Partner": "by choice",
    "manners": "of the same suit", "Counter": "point", "Shape": "A, B, A",
    "Rival": "the next player", "Dealt": "a penalty card", "Answer": "a 2",
    "Growth": '"ho", "ho ho"', "Counts": "twos", "Worth": "11", "Aspect": "suit",
    "Bound": "at least 3", "antics": "faint", "Apiece": "per player",
    "Offence": "an illegal play", "Fine": "two cards", "Agreement": "suit", "Set": "triples",
    "Run": "a run in one suit", "own cause": "you draw", "Step": "higher",
}  # fmt: skip


def test_each_way_of_saying_something_else_can_be_read(words):
    """A slip in a declaration's `means` would otherwise only make sentences fail."""

    def sample(label):
        return words.parse(SAMPLES[label], label.removeprefix("other ").removeprefix("third "))[0]

    unread = []
    for word in words.declarations:
        labels = [each for each in SLOT.findall(plainest(word.means)) if each != "you"]
        is_plain = word.means and not SLOT.fullmatch(word.means)
        if is_plain and not words.meaning(word, [(each, sample(each)) for each in labels]):
            unread.append(word.means)
    assert unread == []


@pytest.mark.parametrize(
    ("sentence", "said"),
    [
        ("Kings are wild", "You may play a King on any card."),
        ("No going out on a ten", "You may not play a 10 as your last card."),
        ("After a 3 the next player can't lay a 4", "When you play a 3, the next player may not"),
        ("No playing two hearts in a row", "A play is illegal if the last 2 cards are each"),
    ],
)
def test_a_receipt_is_as_plain_as_reads_back(words, sentence, said):
    tree = read(sentence, words).provisions
    assert receipt(tree, words).startswith(said)
    assert read(receipt(tree, words), words).provisions == tree


@pytest.mark.parametrize(
    ("sentence", "offered"),
    [
        ("When you play a Kign, knock", 'When you play a King, you must do "knock".'),
        (
            "An Ace must be covered by another card from the same player",
            "When you play an Ace, you must play again.",
        ),
        ("Instead of drawing, a player may pass", "A player may draw even if e could play."),
        (
            "On a 7, draw a card yourself, then draw another card",
            "When you play a 7, you must draw 1 card.",
        ),
        ("Remove the rule about sevens", ""),
    ],
)
def test_the_nearest_sentence_is_made_of_the_authors_own_words(words, sentence, offered):
    assert nearest(sentence, words) == offered


PIECES = sorted({word for block in wordings() for line in block for word in line.split()})


@settings(max_examples=150)
@given(data=st.data())
def test_no_text_makes_it_raise_and_whatever_is_read_reads_back(words, data):
    sentence = data.draw(st.sampled_from([line for block in wordings() for line in block])).split()
    for _ in range(data.draw(st.integers(1, 2))):
        at = data.draw(st.integers(0, len(sentence)))
        piece = data.draw(st.sampled_from(PIECES) | st.text(max_size=3))
        sentence[at : at + data.draw(st.integers(0, 2))] = [piece]
    text = " ".join(sentence)
    if tree := read(text, words).provisions:
        assert generate(tree, words)
        assert set(read(restate(tree, words), words).provisions) == set(tree)
    else:
        nearest(text, words)

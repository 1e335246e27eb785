import json
import re
from dataclasses import replace
from datetime import timedelta
from functools import partial
from xml.etree import ElementTree

import pytest

from referee.club.founding import RulebookFile
from referee.club.lawmaking.documents import Count
from referee.publish.archive.record import PublicRecord
from referee.rulebook import Sentence
from referee.service.archive import update_archive

ATOM = "{http://www.w3.org/2005/Atom}"
FOR = ("vote all for",) * 3


def text_of(html):
    return " ".join(re.sub(r"<[^>]*>", " ", html).split())


def rule_page(club, number):
    link = re.search(
        rf'id="rule-{number}".*?"\.\./(rules/\d+\.html)"', club.page("rulebook/1.html"), re.S
    )
    return club.page(link[1])


def test_the_front_page_says_whose_turn_it_is_and_how_to_join(london):
    front = text_of(london.page("index.html"))
    assert "Bob to play" in front
    assert "your name to referee@club.test" in front
    assert "Sam Speaker" in front
    told = ["How to join", "Your first move", "a race across the London Underground", "Bob to play"]
    assert sorted(told, key=front.index) == told


def test_every_link_and_anchor_leads_somewhere(london):
    assert london.broken_links() == []


def test_a_turn_marks_pieces_routes_blocks_and_stacks_on_a_map_that_it_does_not_copy(london):
    page = london.page("games/cryer/4.html")
    for mark in ("Alice: Pimlico", "Blocked: Euston", "Br Bu: Temple", "Bob: Morden"):
        assert f"<title>{mark}</title>" in page
    # Brixton, Stockwell, Vauxhall, Pimlico.
    assert len(re.search(r'class="route[^>]*points="(.*?)"', page)[1].split()) == 4
    assert [path for path in london.holding("Theydon Bois") if path.startswith("games/")] == []
    assert len(list(london.site.glob("maps/*.svg"))) == 1


def test_an_era_is_published_once_it_has_ended_and_not_before(london):
    assert "Past eras" in london.page("games/hush/index.html")
    assert "Woof" in london.page("games/hush/index.html")
    assert london.holding("Zanzibar") == []


def test_a_rule_shows_each_change_word_by_word_with_its_proposal(club):
    club.must("Bob", 'Proposal - Ruder\n\nIn Rule 8.3, replace "polite" with "curt".')
    club.must("Alice", "Proposal - Raise\n\nSet Wage to 3.")
    club.count(*FOR)
    club.publish()
    manners = rule_page(club, "8.3")
    assert "are <del>polite</del> <ins>curt</ins> to" in manners
    assert "Amended by Proposal 1, Ruder" in text_of(manners)
    assert "<td>Wage</td><td><del>2</del> <ins>3</ins></td>" in rule_page(club, "8.1")
    assert "are polite" in club.page("rulebook/1.html")
    assert "are curt" in club.page("rulebook/2.html")
    assert '<a href="#rule-8.2">Rule 8.2</a>' in club.page("rulebook/1.html")


def test_a_ruling_stands_beside_the_rule_that_it_cites(club):
    club.must("Bob", "point of order: is waving polite under Rule 8.3?")
    club.must("Sam", "ruling 1: Only with the left hand.")
    club.publish()
    for page in (
        rule_page(club, "8.3"),
        club.page("rulebook/index.html"),
        club.page("rulings.html"),
    ):
        assert "Only with the left hand." in page


def test_authors_and_votes_are_secret_until_the_count(club):
    club.admit("Quentin")
    club.must("Quentin", "Proposal - Ruder\n\nRepeal Rule 8.3.")
    club.must("Quentin", "Proposal - Withdrawn\n\nRepeal Rule 8.3.")
    club.must("Quentin", "withdraw 2")
    club.end_week()
    club.publish()
    rosters = [".referee-archive", "index.html", "ledger/index.html", "state.json"]
    assert sorted(club.holding("Quentin")) == rosters
    before = club.files()
    club.must("Alice", "vote 1 for")
    club.must("Bob", "vote 1 against")
    club.publish()
    assert [path for path, held in club.files().items() if held != before[path]] == [
        ".referee-archive"
    ]
    club.end_week()
    club.publish()
    counted = text_of(club.page("proposals/1.html"))
    assert "by Quentin" in counted
    assert "1 for Alice 1 against Bob" in counted
    assert "Quentin" not in club.page("proposals/2.html")


def test_a_rule_cannot_draw_a_secret(club):
    club.must("Alice", "load Contraband")
    club.publish()
    assert "<title>nothing: Arran</title>" in club.page("games/clyde/2.html")
    assert club.holding("Contraband") == []


def test_the_seed_waits_for_the_end_of_the_game(club):
    club.publish()
    assert "from the seed" not in club.page("games/clyde/index.html")
    club.must("Alice", "retire")
    club.publish()
    seed = re.search(r"seed <code>(\w+)", club.page("games/clyde/index.html"))[1]
    assert seed in club.told("Bob")[-1]


def test_what_players_type_stays_text_and_loses_its_addresses(club):
    typed = "<img src=x onerror=alert(1)> \x08 eve@elsewhere.test"
    club.must("Bob", f"Proposal - {typed}\n\nRule 8.x - {typed}\n\nWrite to {typed}.")
    club.count(*FOR)
    club.must("Bob", f"point of order: {typed}")
    club.must("Sam", f"adjust players.Bob.pay = 1 because {typed}")
    club.publish()
    assert club.holding("elsewhere.test") == club.holding("players.test") == []
    assert [path for path in club.holding("<img") if not path.endswith((".js", ".json"))] == []
    titles = [
        each.text for each in ElementTree.parse(club.site / "feed.xml").iter(f"{ATOM}summary")
    ]
    assert any("<img src=x" in title and "(address removed)" in title for title in titles if title)


def test_the_feed_has_a_name_for_each_entry_and_the_newest_first(london):
    entries = ElementTree.parse(london.site / "feed.xml").findall(f"{ATOM}entry")
    times = [each.findtext(f"{ATOM}updated") for each in entries]
    assert times == sorted(times, reverse=True)
    assert len({each.findtext(f"{ATOM}id") for each in entries}) == len(entries)
    assert "Results of ballot 1" in [each.findtext(f"{ATOM}title") for each in entries]


def test_the_calendar_holds_each_deadline_in_lines_that_fit(club):
    club.must("Bob", f"Proposal - Tea, & {'é' * 70} [Emergency]\n\nRepeal Rule 8.3.")
    club.publish()
    lines = club.files()["deadlines.ics"].split(b"\r\n")
    assert max(map(len, lines)) <= 75
    unfolded = "\n".join(line.decode() for line in lines).replace("\n ", "")
    assert f"SUMMARY:Voting closes on Proposal 1\\, Tea\\, & {'é' * 70}\n" in unfolded
    assert "DTSTART:20270107T120000Z" in unfolded  # the first Thursday noon


def test_the_state_as_json_is_the_public_view(london):
    state = json.loads(london.page("state.json"))
    assert (state["rulebook"], state["speaker"]) == (2, "Sam")
    hush, cryer = state["games"]
    assert cryer["waiting"] == ["Bob"]
    assert {"sort": "piece", "label": "Alice", "places": ["Pimlico"]} in cryer["digest"]["picture"][
        "marks"
    ]
    held = json.loads(london.documents["game/hush"])["position"]["state"]["players"]["Bob"]["hand"]
    assert [card for card in held if re.search(rf"\b{card}\b", json.dumps(hush))] == []


def test_figures_and_kudos_are_plotted(club):
    club.must("Alice", "sail Bute")
    club.must("Alice", "sail Coll")
    club.must("Bob", "Proposal - Ruder\n\nRepeal Rule 8.3.")
    club.count(*FOR)
    club.publish()
    # Pay of 0, 2 and 4, on an axis whose top is 4.
    assert 'd="M0 1000H485V500H970V0h30"><title>Alice' in club.page("games/clyde/index.html")
    assert re.search(r'd="M0 1000H970V\d{1,3}\D[^>]*><title>Bob', club.page("index.html"))


def shown_with(monkeypatch, method, change):
    """Has the record give out something that the test has made."""
    real = getattr(PublicRecord, method)
    monkeypatch.setattr(PublicRecord, method, lambda *given: change(real(*given)))


SENTENCES = (
    Sentence("Nobody may sail twice.", "referee", reading="No Player may <sail> twice."),
    Sentence("Wave.", "players", why="It asks for nothing that can be seen."),
    Sentence("Pay is doubled.", "referee"),
)
MARKED = (
    "Nobody may sail twice. Kept by the referee , as: No Player may &lt;sail&gt; twice. "
    "Wave. Kept by the players . It asks for nothing that can be seen. "
    "Pay is doubled. Kept by the referee , through the rule's Python."
)


def test_a_rule_says_who_keeps_each_sentence_after_its_wording(club, monkeypatch):
    shown_with(monkeypatch, "marked", partial(replace, sentences=SENTENCES, generated="made = 1"))
    club.publish()
    page = rule_page(club, "8.3")
    assert f"ferryman at all times. Who keeps it {MARKED}" in text_of(page)
    assert re.search(r"<details><summary>Python made from the wording.*\n.*made = 1", page)
    assert "The referee keeps 2 of 3 sentences" in club.page("rulebook/index.html")


def test_a_rule_whose_wording_was_never_read_is_kept_whole(club, monkeypatch):
    shown_with(monkeypatch, "marked", partial(replace, sentences=(), generated=""))
    club.must("Sam", "suspend rule 8.2")
    club.publish()
    for number, keeper in (("8.1", "referee"), ("8.2", "players"), ("8.3", "players")):
        assert re.findall(r"Kept by the (\w+)", rule_page(club, number)) == [keeper]


def test_a_proposal_and_its_ballot_say_who_would_keep_each_sentence(club, monkeypatch):
    brought = {"Rule 8.4 - Waving": SENTENCES}
    shown_with(monkeypatch, "_public_proposal", partial(replace, sentences=brought))
    club.must("Bob", "Proposal - Ruder\n\nRepeal Rule 8.3.")
    club.end_week()
    club.publish()
    for path in ("proposals/1.html", "ballots/1.html"):
        assert f"Rule 8.4 - Waving {MARKED}" in text_of(club.page(path))


def test_a_move_has_the_number_of_the_turn_in_which_it_was_played(club):
    steps = [
        ("Alice", "sail Bute"),
        ("Sam", "adjust players.Bob.pay = 1 because tips"),
        ("Bob", "sail Coll"),
        ("Sam", "rollback Clyde to turn 2"),
        ("Bob", "sail Arran"),
    ]
    for name, line in steps:
        club.wait(timedelta(minutes=1))
        club.must(name, line)
    club.publish()
    rows = re.findall(r'"number">(\d*)</span>\s*(.*)', club.page("games/clyde/turns-0.html"))
    index = json.loads(club.page("games/clyde/search-0.js")[len("addToSearch(") : -len(");\n")])
    for told in (rows, [(number, text) for _, _, number, _, text in index]):
        words = ("to Bute", "tips", "to Coll", "back to turn", "to Arran")
        assert [[n for n, text in told if each in text] for each in words] == [["1"]] + [["2"]] * 4


def test_a_citation_in_a_ruling_stays_with_the_rule_that_had_the_number(club):
    club.must("Bob", "point of order: what of Rule 8.3?")
    club.adopt("Proposal - Swap\n\nRenumber Rule 8.3 to 8.7. Renumber Rule 8.2 to 8.3.")
    club.must("Sam", "ruling 1: Rule 8.3 draws it.")
    club.publish()
    club.adopt("Proposal - Again\n\nRenumber Rule 8.3 to 8.8. Renumber Rule 8.1 to 8.3.")
    club.publish()
    for page in (club.page("rulings.html"), rule_page(club, "8.3"), club.page("rulebook/3.html")):
        asked = re.search(r'what of <a href="[./]*(.*?)"', page)[1]
        ruled = re.search(r'Sam:</b> <a href="[./]*(.*?)"', page)[1]
        assert "<h1>Manners" in club.page(asked)
        assert "<h1>The Chart" in club.page(ruled)


@pytest.mark.parametrize(
    ("count", "reason"),
    [(None, "had 1 vote, which was short of the quorum"), (Count(2, "1", {}), "needed 2 votes")],
)
def test_an_inquorate_result_says_why(club, monkeypatch, count, reason):
    shown_with(monkeypatch, "_public_proposal", partial(replace, count=count))
    club.must("Bob", "Proposal - Ruder\n\nRepeal Rule 8.3.")
    club.end_week()
    club.must("Bob", "vote 1 for")
    club.end_week()
    club.publish()
    assert sorted(club.holding(reason)) == ["ballots/1.html", "proposals/1.html"]


def test_a_weighted_result_gives_the_weights(found_club):
    club = found_club("weighted-votes")
    club.must("Bob", "Proposal - Heavy\n\nAdd this row to the Weights table:\n\n| Sam | 5 |")
    club.count(*FOR)
    club.must("Bob", "Proposal - Modesty [Threshold 1.5]\n\nRepeal Rule 0.7.")
    club.count("vote 2 against", "vote 2 for", "vote 2 for")
    club.publish()
    assert "5 against Sam ×5" in text_of(club.page("proposals/2.html"))
    for words in ("2 for, 5 against, by weight", "threshold of 1.5", "Sam against ×5"):
        assert words in text_of(club.page("ballots/2.html"))


def test_a_player_has_one_colour_everywhere_even_after_another_leaves(club):
    club.admit("Cleo")
    club.start("Forth", "ferry", "Cleo", "Bob")
    club.must("Cleo", "sail Bute")
    club.must("Alice", "leave")
    club.wait(timedelta(days=2))
    club.publish()
    pages = ["index.html", "games/clyde/1.html", "games/forth/index.html"]
    found = [set(re.findall(r'\b(c\d+)"[^>]*>(?:<[^>]*>|\s)*Bob', club.page(p))) for p in pages]
    assert found == [{"c2"}] * 3


PURSES = """Rule 9 - Purses

```python
keep("players.*.gold_coins", 0, seen_by="all", drawn=True)
keep("players.*.hoard", 0, seen_by="owner")

@command("dig")
def dig(player):
    player.gold_coins += 7
    player.hoard += 98765
```"""


def test_players_are_shown_with_whatever_fields_the_rules_make_public(found_club):
    club = found_club(RulebookFile("purses.md", PURSES))
    club.adopt("Proposal - Modesty\n\nRepeal Rule 0.7.")
    club.must("Bob", "dig\ndig")
    club.publish()
    front = text_of(club.page("index.html"))
    assert "Name Gold Coins Bob 14 Sam Speaker 0" in front
    assert "Kudos" not in front
    players = json.loads(club.page("state.json"))["players"]
    assert players[0] == {"name": "Bob", "state": "Active", "gold_coins": 14}
    assert club.holding(str(2 * 98765)) == []


def test_the_ledger_lists_each_public_movement_and_no_secret_one(found_club, monkeypatch):
    monkeypatch.setattr("referee.publish.archive.ledger_pages.PAGE", 2)
    rule = (
        "Rule 9 - Money\n\nEach Player has 10 Coins. Coins may be given to other Players. "
        "Each Player has a secret number of Spies. A Player may buy a Spy for 2 Coins."
    )
    club = found_club(RulebookFile("money.md", rule))
    for line in ("give Sam 3 Coins", "buy a Spy", "give Sam 1 Coin"):
        club.must("Bob", line)
        club.publish()
    first, latest = (text_of(club.page(f"ledger/{it}.html")) for it in ("1", "index"))
    assert "Bob Coins -3 7 Sam Coins +3 13" in first
    assert "An announcement by Bob" in first
    assert "Later" in first
    assert "Bob Coins -1 4" in latest
    assert "Spy" not in first + latest
    assert "Spies" not in first + latest


def test_a_figure_that_was_hidden_when_it_was_set_is_never_plotted(found_club):
    club = found_club(RulebookFile("purses.md", PURSES))
    club.must("Bob", "dig\ndig")
    club.must("Bob", "dig")
    opened = PURSES.replace('"owner"', '"all"')
    club.adopt(f"Proposal - Open\n\nRepeal Rule 9.\n\n{opened}")
    club.publish()
    assert "index.html" in club.holding(str(3 * 98765))
    assert club.holding(str(2 * 98765)) == []


def test_rules_that_are_in_no_section_are_listed_in_the_contents(found_club):
    club = found_club(
        RulebookFile("prose.md", "Rule 101 - Obey\n\nObey.\n\nRule 102 - Tea\n\nTea.")
    )
    club.publish()
    contents, _, text = club.page("rulebook/index.html").partition('<div class="text">')
    assert "Other rules 101 Obey 102 Tea" in text_of(contents)
    assert "Other rules 101 Obey" in text_of(text)


def test_the_feed_links_to_where_the_site_is_hosted(club):
    club.publish()
    update_archive(club.store, club.editions, club.site, "https://club.test/nomic")
    links = [it.get("href") for it in ElementTree.parse(club.site / "feed.xml").iter(f"{ATOM}link")]
    assert "https://club.test/nomic/games/clyde/1.html" in links
    assert all(each.startswith("https://club.test/nomic/") for each in links)


def test_a_rule_shows_its_attributes_and_what_was_imported_with_it(club, monkeypatch):
    extras = {"attributes": (("power", "3"),), "annotations": ("Bow.",), "history": ("Of 1993.",)}
    shown_with(monkeypatch, "marked", partial(replace, **extras))
    club.publish()
    for words in ("Power: 3 Players are", "Notes Bow.", "Before this club Of 1993."):
        assert words in text_of(rule_page(club, "8.3"))


def test_the_front_page_knows_when_proposals_do_not_wait_for_the_week(found_club):
    club = found_club("suber")
    club.publish()
    assert "as soon as it is made" in club.page("index.html")

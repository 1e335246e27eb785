import json
import re
from xml.etree import ElementTree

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
    assert sorted(club.holding("Quentin")) == [".referee-archive", "index.html", "state.json"]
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

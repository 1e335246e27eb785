import shutil
from pathlib import Path

import pytest

from referee.errors import SetUpError
from referee.publish.archive import game_pages
from referee.service import archive
from referee.store.transaction import Transaction

BOOKMARK = ".referee-archive"


def override(club, name, text):
    file = club.folder / "templates/site" / name
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)


def differences_from_a_full_build(club):
    fresh = club.site.with_name("fresh")
    shutil.rmtree(fresh, ignore_errors=True)
    club.publish(fresh)
    kept, made = club.files(), club.files(fresh)
    return sorted(
        path for path in (kept | made) if kept.get(path) != made.get(path) and path != BOOKMARK
    )


def test_a_site_kept_up_to_date_is_the_site_that_a_full_build_makes(club, monkeypatch):
    monkeypatch.setattr(game_pages, "VOLUME", 3)
    week, both = ("", ""), [("Alice", "vote all for"), ("Bob", "vote all for")]
    acts = [
        [("Alice", "sail Bute"), ("Bob", "drift"), ("Bob", "sail Coll"), ("Alice", "sail Coll")],
        [("Sam", "rollback Clyde to turn 2")],
        [("Bob", "drift"), ("Alice", "new game Forth"), ("Bob", "point of order: Rule 8.3?")],
        [
            ("Bob", "Proposal - Ruder\n\nRepeal Rule 8.3."),
            ("Alice", "Proposal - Move\n\nRenumber Rule 8.2 to 8.5."),
            week,
            ("Sam", "Proposal - Late\n\nRepeal Rule 8.3."),
            *both,
            week,
        ],
        [("Sam", "ruling 1: See Rule 8.1."), ("Sam", "suspend rule 8.5")],
        [("Sam", "confirm rule 8.5"), ("Bob", "retire"), *both, week],
    ]
    club.publish()
    for act in acts:
        for name, text in act:
            club.must(name, text) if name else club.end_week()
            club.publish()
        assert differences_from_a_full_build(club) == [], act
    assert club.broken_links() == []
    assert "rolled the game back" in club.page("games/clyde/6.html")


def test_a_turn_costs_the_same_however_many_came_before(club, monkeypatch):
    monkeypatch.setattr(game_pages, "VOLUME", 4)
    monkeypatch.setattr(game_pages, "_MOST_PLOTTED", 1)
    read, glance, costs = [], Transaction.glance, []
    monkeypatch.setattr(Transaction, "glance", lambda *given: read.append(1) or glance(*given))
    for turns in (15, 39):
        club.must("Alice", "sail Bute\n" * turns)
        club.publish()
        club.must("Bob", "sail Coll")
        read.clear()
        costs.append((club.publish(), len(read)))
    assert costs[0] == costs[1]
    assert club.publish() == 0


def test_a_new_map_is_drawn_for_the_turns_after_the_tables_change(club):
    club.must("Bob", "Proposal - Skye\n\nAdd this row to the Ports table:\n\n| Skye | 30 | 40 |")
    club.count(*["vote all for"] * 3)
    club.must("Bob", "sail Skye")
    club.publish()
    (new,) = [path for path in club.holding("Skye") if path.startswith("maps/")]
    assert new in club.page("games/clyde/2.html")
    assert new not in club.page("games/clyde/1.html")


def test_a_club_overrides_templates_and_adds_files(club):
    club.publish()
    override(
        club,
        "turn.html",
        "{% extends 'shipped/site/turn.html' %}{% block main %}Ahoy{{ super() }}{% endblock %}",
    )
    override(club, "flag.txt", "{{ not a template }}")
    club.publish()
    assert "Ahoy" in club.page("games/clyde/1.html")
    assert club.page("assets/flag.txt") == "{{ not a template }}"
    (club.site / "CNAME").write_text("club.test")
    shutil.rmtree(club.folder / "templates")
    club.publish()
    assert differences_from_a_full_build(club) == ["CNAME"]


def test_a_new_release_rebuilds(club, monkeypatch):
    club.publish()
    (club.site / "games/clyde/1.html").write_text("as an older release made it")
    monkeypatch.setattr(archive, "release", lambda: "newer")
    club.publish()
    assert differences_from_a_full_build(club) == []


def test_a_journal_with_another_past_rebuilds(club, found_club):
    club.publish()
    other = found_club(seed="other")
    other.admit("Cleo", "Dev")
    other.site = club.site
    other.publish()
    assert other.holding("Clyde") == []


@pytest.mark.parametrize("broken", ["\n{{ missing }}", "\n{% if %}", "\n{{ 1 // 0 }}"])
def test_a_broken_template_is_named_and_leaves_the_last_site(club, broken):
    club.publish()
    before = club.files()
    club.must("Alice", "sail Bute")
    override(club, "search.html", broken)
    with pytest.raises(SetUpError, match=r"site/search\.html, line 2"):
        club.publish()
    assert club.files() == before


def test_a_publish_stopped_while_moving_pages_in_breaks_no_link_and_is_done_again(
    club, monkeypatch
):
    club.publish()
    for allowed in (0, 1, 3, 6):
        club.must("Alice", "sail Bute")
        moves = iter([Path.replace] * allowed)

        def replace(file, target, moves=moves):
            if (move := next(moves, None)) is None:
                raise OSError(28, "No space left on device")
            return move(file, target)

        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", replace)
            with pytest.raises(SetUpError, match="No space left"):
                club.publish()
        assert club.broken_links() == []
    # What a kill leaves, having had no chance to tidy up.
    (club.site / ".referee-archive-new").mkdir()
    (club.site / ".referee-archive-new/index.html").write_text("<half")
    club.publish()
    assert differences_from_a_full_build(club) == []


def test_a_folder_that_is_not_an_archive_is_left_alone(club):
    club.site.mkdir()
    (club.site / "index.html").write_text("mine")
    for out in (club.site, club.site / "index.html", club.folder):
        with pytest.raises(SetUpError, match=r"not an archive|is a file"):
            club.publish(out)
    assert club.files() == {"index.html": b"mine"}

"""A club on the stand-in for Discourse, with and without a mailbox."""

import asyncio
import json
import re
from dataclasses import replace
from datetime import timedelta
from functools import partial
from itertools import repeat

import pytest

from referee.club.documents import Club
from referee.club.games.documents import Game
from referee.club.lawmaking.documents import Proposal
from referee.club.members.documents import Player
from referee.errors import SetUpError
from referee.forum.client import Forum
from referee.forum.errors import ForumDown
from referee.service.running import loops as service
from referee.service.upkeep.forgetting import forget
from referee.store.database import Store
from tests.forum.discourse import CATEGORY, KEY, REFEREE, Discourse, Refusal
from tests.service.clubhouse import Clubhouse, answers, found, mail, running, text_of, until

FAY = "fay@forum.invalid"
IDEA = "Proposal - More Ideas\n\nSet Proposals a week to 5."
VERSES = "\n\n".join(f"Verse {n}." for n in range(300))
LONG_PROPOSAL = f"Proposal - Long\n\nEnact a new rule:\n\n{VERSES}"


def settings_for(site) -> dict:
    login = {"url": site.url, "username": REFEREE, "api_key": KEY}
    return login | {"category": CATEGORY, "requests_a_minute": 10_000}


@pytest.fixture
def site(club):
    with Discourse(lambda: club.now) as site:
        club.configure(forum=settings_for(site))
        yield site


def serve(club) -> None:
    """Each round is a new service, as after a restart."""
    asyncio.run(service.Service(club.opened).once())


def admit_fay(club, site) -> int:
    """Gives her private thread."""
    thread = site.whisper("fay", "join Fay")["topic_id"]
    serve(club)
    club.must("Sam", "admit Fay")
    return thread


def test_mail_and_forum_players_share_a_game_and_hands_stay_private(editions, tmp_path):
    found(tmp_path, editions, "mao")
    with Store(tmp_path) as store, Discourse(lambda: club.now) as site:
        club = Clubhouse(store, editions)
        club.configure(forum=settings_for(site))
        thread = admit_fay(club, site)
        club.must("Alice", "new game cards as mao")
        site.start("fay", "enter cards\nstart cards")
        serve(club)
        hand = club.get(Game, "cards").position.state["players"]["Fay"]["hand"]
        (digest,) = [each for each in site.said() if "Game State Document" in each["raw"]]
        site.reply("fay", digest["topic_id"], "status\nmoves\ndigest")
        serve(club)

        def shown(text):
            return {card for card in hand if re.search(rf"\b{card}\b", text)}

        assert shown(site.text("fay")) == set(hand)
        assert len(shown(site.text())) <= 1  # Two packs may put the twin of one on the pile.
        assert {each["topic_id"] for each in site.said("fay")} == {thread}
        assert "Game State Document" in text_of(club.outbox("Alice")[-1])
        assert club.outbox(FAY)[-1].thread == "game/cards"
        assert club.findings() == []


def test_a_post_is_answered_in_its_topic_and_its_vote_only_in_private(club, site, post):
    admit_fay(club, site)
    site.start("fay", IDEA)
    serve(club)
    club.end_week()
    serve(club)
    (ballot,) = [each for each in site.said() if "Voting closes" in each["raw"]]
    quote = '[quote="referee, post:1"]\n### Proposal 1 - More Ideas\nleave\n[/quote]\nAGAINST'
    vote = site.reply("fay", ballot["topic_id"], quote)
    serve(club)

    assert club.get(Proposal, 1).votes == {"Fay": "AGAINST"}
    reply = site.said()[-1]
    assert (reply["topic_id"], reply["reply_to_post_number"]) == (vote["topic_id"], 2)
    assert reply["raw"].startswith("Done.") and "AGAINST" not in reply["raw"]
    assert "AGAINST" in site.said("fay")[-1]["raw"]
    assert "Voting closes" not in site.text("fay")
    assert "Voting closes" in text_of(club.outbox("Bob")[-1])


def test_help_is_given_in_the_topic_and_chat_gets_no_reply(club, site):
    site.start("zed", "What a fine day for it.")
    site.start("zed", "help", category=CATEGORY + 1)
    asked = site.start("zed", "help")
    serve(club)
    assert [each["topic_id"] for each in site.said()] == [asked["topic_id"]]
    assert "join NAME" in site.text() and not site.said("zed")


def test_each_post_is_judged_once_and_as_first_seen(club, site):
    post = site.start("fay", "join Fay")
    for _ in range(60):
        site.start("zed", "Elsewhere", category=CATEGORY + 1)
    late = site.start("gus", "join Gus", category=CATEGORY + 1)
    serve(club)
    post["raw"], late["category_id"] = "join Other", CATEGORY
    serve(club)
    serve(club)
    assert club.statuses() == ["judged", "judged"]
    assert club.get(Club).applicants == ["Fay", "Gus"]


def test_what_was_said_long_before_the_club_came_is_left_alone(club, site):
    site.start("zed", "join Zed")
    club.wait(days=2)
    serve(club)
    assert club.statuses() == []


def test_a_thread_that_others_can_read_is_not_used(club, site):
    thread = admit_fay(club, site)
    serve(club)
    before = len(site.said("fay"))
    site.topics[thread].readers.add("zed")
    site.reply("fay", thread, "status")
    serve(club)
    assert (len(site.said("zed")), len(site.said("fay"))) == (before, before + 1)


def test_a_closed_topic_is_replaced(club, site):
    club.must("Alice", "point of order: one")
    serve(club)
    club.must("Alice", "point of order: two")
    serve(club)
    site.topics[1].closed = True
    club.must("Alice", "point of order: three")
    serve(club)
    assert [each["topic_id"] for each in site.said()] == [1, 1, 2]


def test_a_long_notice_goes_on_from_the_part_that_was_refused(club, site):
    club.configure(forum={"post_length": 2000})
    site.longest = 2000
    club.must("Alice", LONG_PROPOSAL)
    club.must("Alice", "point of order: short")
    site.obstacle = lambda _, fields: Refusal(403) if "part 2 " in fields.get("raw", "") else None
    serve(club)
    assert len(site.said()) == 2 and "short" in site.said()[1]["raw"]

    site.obstacle = lambda *_: None
    club.wait(minutes=1)
    serve(club)
    parts = re.findall(r"part (\d+) of (\d+)", site.text())
    assert [int(each) for each, _ in parts] == list(range(1, int(parts[0][1]) + 1))
    assert len(site.topics) == 2 and not [each for each in club.unsent() if each.posted]


def test_a_post_that_is_always_refused_is_kept_and_at_last_goes_to_the_players(club, site, post):
    club.open_ballot()
    site.obstacle = lambda request, _: Refusal(422) if "POST" in request else None
    serve(club)
    club.wait(days=8)
    serve(club)
    assert club.get(Proposal, 1).status == "open"
    with club.store.writing() as transaction:
        for each in transaction.outbox.unsent():
            transaction.outbox.save_progress(replace(each, attempts=99, retry=None))
    serve(club)
    assert club.get(Proposal, 1).status == "open"
    assert any("Voting closes" in text_of(each) for each in club.outbox("Bob"))
    assert any("The forum has refused" in text_of(each) for each in club.outbox("Sam"))

    site.obstacle = lambda *_: None
    club.wait(hours=1)
    serve(club)
    assert "Voting closes" in site.text()


def test_nobody_is_fined_for_a_turn_that_the_forum_would_not_pass_on(editions, tmp_path):
    found(tmp_path, editions, "mao")
    with Store(tmp_path) as store, Discourse(lambda: club.now) as site:
        club = Clubhouse(store, editions)
        club.configure(forum=settings_for(site))
        admit_fay(club, site)
        club.must("Alice", "new game cards as mao")
        site.start("fay", "enter cards\nstart cards")
        serve(club)
        club.must("Sam", 'game cards\nadjust to_move = "Alice" because of a misdeal')
        serve(club)
        site.obstacle = lambda request, _: Refusal(403) if "POST" in request else None
        club.wait(minutes=1)
        club.must("Alice", "draw")
        before = club.get(Game, "cards").position
        with store.writing() as transaction:
            for each in transaction.outbox.unsent():
                transaction.outbox.save_progress(replace(each, attempts=99))
        club.wait(days=5)
        serve(club)
        game = club.get(Game, "cards")
        assert (before.waiting, game.position, game.timers) == (("Fay",), before, {})


def test_a_fourth_reply_running_goes_in_a_topic_of_the_referees_own(club, site):
    topic = site.start("zed", "help")["topic_id"]
    for name in ("amy", "ben", "cal"):
        site.reply(name, topic, "help")
    serve(club)
    assert [each["topic_id"] == topic for each in site.said()] == [True, True, True, False]


def test_a_post_that_is_refused_for_its_form_is_never_offered_again_as_it_was(club, site):
    offered = []

    def watched_word(request, fields):
        if "Proposal 1" in fields.get("raw", "") or "Proposal 1" in fields.get("title", ""):
            offered.append(json.dumps(fields))
            return Refusal(422, "You can't post that word")
        return None

    site.obstacle = watched_word
    club.must("Alice", LONG_PROPOSAL)
    serve(club)
    assert len(set(offered)) == len(offered) == 3
    assert "will not take this notice" in site.text()
    assert not [each for each in club.unsent() if each.posted]


def test_titles_lose_their_emoji_and_the_days_topics_can_run_out(club, site):
    club.must("Alice", "point of order: one")
    club.must("Alice", IDEA.replace("Ideas", "Ideas 🎉🎉"))
    serve(club)
    assert "More Ideas" in site.topics[2].title
    for number in range(18):
        site.start(REFEREE, f"Filler {number}")
    club.must("Bob", IDEA)
    serve(club)
    assert (len(site.topics), site.said()[-1]["topic_id"]) == (20, 1)


def test_posts_keep_to_the_forums_pace(club, site, monkeypatch):
    async def sleep(seconds):
        club.wait(seconds=seconds)

    times = {"sleep": sleep, "clock": lambda: club.now.timestamp()}
    monkeypatch.setattr(Forum.__init__, "__kwdefaults__", times)
    site.paced = True
    for line in (IDEA, "point of order: one", "point of order: two"):
        club.must("Alice", line)
    serve(club)
    assert len(site.said()) == 3


def test_the_doctor_finds_an_account_that_cannot_write_in_private(club, site, command):
    site.trust_level = 0
    assert "Raise its trust level" in command("doctor")[1]


def test_a_late_vote_does_not_count_while_the_forum_is_down(club, site, post):
    thread = admit_fay(club, site)
    club.open_ballot()
    serve(club)
    site.reply("fay", thread, "vote 1 for")
    site.obstacle = lambda *_: Refusal(503)
    club.now = club.get(Club).timers["week"] + timedelta(hours=2)
    post.deposit(late := mail("Bob", "vote 1 against"))
    post.deposit(mail("Alice", "digest daily"))
    with pytest.raises(ForumDown):
        serve(club)
    assert club.statuses()[-2:] == ["deferred", "judged"]
    assert "came after a deadline" in text_of(club.outbox("Bob")[-1])

    site.obstacle = lambda *_: None
    serve(club)
    assert club.get(Proposal, 1).status != "open"
    assert (club.get(Proposal, 1).votes, answers(post, late)) == ({"Fay": "FOR"}, 2)
    assert club.findings() == []


def test_a_ballot_waits_for_a_forum_that_is_down_and_mail_does_not(club, site, post):
    thread = admit_fay(club, site)
    club.open_ballot()
    serve(club)
    site.reply("fay", thread, "vote 1 for")
    site.obstacle = lambda *_: Refusal(503)
    club.wait(days=8)
    post.deposit(letter := mail("Bob", "status"))
    with pytest.raises(ForumDown, match="503"):
        serve(club)
    assert answers(post, letter) == 1
    assert club.get(Proposal, 1).status == "open"

    site.obstacle = lambda *_: None
    serve(club)
    assert club.get(Proposal, 1).status != "open"
    assert club.get(Proposal, 1).votes == {"Fay": "FOR"}


@pytest.mark.parametrize("stopped", ["once", "run", "network"])
@pytest.mark.parametrize("late", ["mail", "post"])
def test_what_waited_through_an_outage_is_judged_in_order_of_arrival(
    club, site, post, monkeypatch, caplog, stopped, late
):
    thread = admit_fay(club, site)
    club.open_ballot()
    serve(club)
    closes = club.get(Club).timers["week"]

    def votes(by: str, vote: str, minutes: int) -> None:
        club.now = closes + timedelta(minutes=minutes)
        if by == "mail":
            post.deposit(mail("Bob", f"vote 1 {vote}"))
        else:
            site.reply("fay", thread, f"vote 1 {vote}")

    votes("mail", "for", -2)
    votes("post", "for", -1)
    votes(late, "against", 1)
    club.wait(days=1)
    if stopped == "once":
        serve(club)
    elif stopped == "run":
        with running(club):
            until(lambda: club.get(Proposal, 1).status != "open")
    else:
        # Both are back together, but one is tried again long before the other would be.
        pauses = {"mail": [0.02, 600, 600, 600], "post": [600, 600, 0.02, 600]}[late]
        monkeypatch.setattr(service, "_pauses", lambda: repeat(pauses.pop(0) if pauses else 600))
        post.stop_imap()
        site.obstacle = lambda *_: Refusal(503)
        with running(club):
            until(lambda: "503" in caplog.text and "IMAP" in caplog.text)
            mends = [partial(setattr, site, "obstacle", lambda *_: None), post.start_imap]
            for mend in mends if late == "mail" else reversed(mends):
                mend()
            until(lambda: club.get(Proposal, 1).status != "open")
    assert club.get(Proposal, 1).votes == {"Bob": "FOR", "Fay": "FOR"}
    assert club.findings() == []


def test_the_running_service_outlasts_an_outage(club, site, post, monkeypatch):
    monkeypatch.setattr(service, "_pauses", lambda: repeat(0.02))
    site.obstacle = lambda *_: Refusal(403)
    site.whisper("zed", "help")
    post.deposit(letter := mail("Bob", "status"))
    with running(club):
        until(lambda: answers(post, letter) and site.requests)
        site.obstacle = lambda *_: None
        until(lambda: site.said("zed"))
    assert "join NAME" in site.text("zed")


def test_an_admin_account_reads_nothing(club, site, command):
    site.admin = True
    status, said = command("run", "--once")
    assert status == 1 and "is an admin" in said
    assert site.requests == ["GET /session/current.json"]


@pytest.mark.parametrize(
    ("mistake", "status", "advice"),
    [
        ({}, 0, "no admin, in Nomic"),
        ({"category": 99}, 1, "Check category"),
        ({"api_key": ""}, 1, "REFEREE_FORUM__API_KEY"),
    ],
)
def test_the_doctor_tries_the_forum(club, site, command, mistake, status, advice):
    club.configure(forum=mistake)
    result, said = command("doctor")
    assert result == status and advice in said


def test_the_key_is_not_sent_in_clear(club, site):
    club.configure(forum={"url": "http://forum.invalid"})
    with pytest.raises(SetUpError, match="https://"):
        club.opened.settings.open_forum()


def test_an_account_is_linked_by_a_yes_from_the_players_mailbox(club, site):
    thread = site.whisper("bobby", "link Bob")["topic_id"]
    serve(club)
    request = club.outbox("Bob")[-1]
    assert "bobby" in text_of(request)
    club.replies("Bob", request, "I am away until Monday.")
    club.replies("Alice", club.outbox("Alice")[-1], "yes")
    assert club.get(Player, "Bob").addresses == ["bob@players.test"]

    club.replies("Bob", request, "Yes")
    site.reply("bobby", thread, "digest daily")
    serve(club)
    assert club.get(Player, "Bob").mail == "daily"
    assert club.findings() == []


def test_mail_can_neither_claim_an_account_nor_pass_for_a_post(club, site):
    admit_fay(club, site)
    assert not club.says("Bob", "also zed@forum.invalid").verdicts[0].ok
    assert club.says(FAY, "leave").status == "quarantined"


def test_a_player_is_known_by_user_and_not_by_name(club, site):
    admit_fay(club, site)
    serve(club)
    site.topics[1].readers = {REFEREE, "fae"}
    site.users["fae"] = site.users.pop("fay")
    site.users["fay"] = 99
    site.whisper("fay", "leave")
    site.whisper("fae", "digest daily")
    serve(club)
    fay = club.get(Player, "Fay")
    assert (fay.standing, fay.mail) == ("player", "daily")


def test_a_forgotten_account_leaves_no_trace_and_its_posts_do_not_return(club, site):
    site.whisper("zed", "help")
    serve(club)
    forget(club.opened, "zed@forum.invalid")
    serve(club)
    assert club.statuses() == ["forgotten"]
    with club.store.reading() as transaction:
        assert transaction.forum.account_of(site.users["zed"]) is None


def test_a_club_may_be_founded_with_no_mailbox(club, site, command, tmp_path):
    site.users["sam"], folder = 5, tmp_path / "new"
    speaker = ("--speaker", "Sam <sam@forum.invalid>")
    command("init", folder, "--rules", "nomic", "--address", "referee@forum.invalid", *speaker)
    assert command("run", "--once", folder=folder)[0] == 0
    assert "Welcome, Sam" in site.text("sam")

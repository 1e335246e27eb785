"""The client against the stand-in, on a clock that moves only when it sleeps."""

import asyncio
from contextlib import aclosing
from datetime import UTC, datetime

import pytest

from referee.forum.client import Forum
from referee.forum.errors import Declined, ForumDown
from tests.forum.discourse import KEY, REFEREE, Discourse, Refusal

LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)


@pytest.fixture
def site():
    with Discourse() as site:
        site.slept = []
        yield site


def use(site, work, key=KEY, a_minute=50):
    async def sleep(seconds):
        site.slept.append(seconds)

    async def run():
        forum = Forum(site.url, REFEREE, key, a_minute, sleep=sleep, clock=lambda: sum(site.slept))
        async with aclosing(forum):
            return await work(forum)

    return asyncio.run(run())


def test_it_pages_back_to_the_last_post_seen_and_no_further(site):
    for number in range(230):
        site.start("fay", f"Post {number}")
    posts = use(site, lambda forum: forum.posts("latest_posts", 100, LONG_AGO))
    assert {each.id for each in posts} == set(range(81, 231))
    assert len(site.requests) == 3


def test_it_keeps_to_its_own_rate(site):
    async def work(forum):
        for _ in range(5):
            await forum.log_in()

    use(site, work, a_minute=2)
    assert site.slept == [60, 60]


def test_it_waits_as_long_as_it_is_asked(site):
    refusals = [Refusal(429, wait=17)]
    site.obstacle = lambda *_: refusals.pop() if refusals else None
    assert use(site, Forum.log_in) == 1
    assert site.slept == [17]


def test_a_limit_by_the_day_stops_only_that_post(site):
    site.obstacle = lambda request, _: Refusal(429, wait=9000) if "POST" in request else None

    async def work(forum):
        with pytest.raises(Declined) as refusal:
            await forum.create("A post of the right length", {"topic_id": 1})
        return refusal.value.wait, await forum.log_in()

    assert use(site, work) == (9000, 1)
    assert site.slept == []


def test_nothing_is_asked_during_a_long_pause(site):
    site.obstacle = lambda *_: Refusal(429, wait=9000)
    with pytest.raises(ForumDown, match="pause of 9000 s"):
        use(site, Forum.log_in)
    assert len(site.requests) == 1


def test_a_wrong_key_is_explained_and_not_repeated(site):
    with pytest.raises(ForumDown, match="Check username and api_key") as failure:
        use(site, Forum.log_in, key="hunter2")
    assert "hunter2" not in str(failure.value)


def test_a_site_that_is_not_discourse_is_down(site):
    site.answer = lambda *_: ["Welcome"]
    with pytest.raises(ForumDown, match="does not answer as Discourse does"):
        use(site, Forum.log_in)


def test_a_post_held_for_a_moderator_has_no_place(site):
    site.moderated, topic = True, site.start("fay", "Hello")["topic_id"]
    assert (
        use(site, lambda it: it.create("A post of the right length", {"topic_id": topic})) is None
    )


@pytest.mark.parametrize(
    "mark", [{"wiki": True}, {"via_email": True}, {"post_type": 4}, {"user_id": -1}, {"hidden": 1}]
)
def test_a_post_that_may_not_be_its_authors_own_is_marked(site, mark):
    site.start("fay", "leave")
    site.start("fay", "leave", **mark)
    posts = use(site, lambda forum: forum.posts("latest_posts", 0, LONG_AGO))
    assert [each.is_personal for each in posts] == [False, True]

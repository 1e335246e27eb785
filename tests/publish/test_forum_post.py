"""Whatever a player writes stays text, as read by the parser that Discourse's is built on."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from referee.publish import blocks
from referee.publish.forum_post import as_posts

PIECES = [
    *("@all", "#tag", "<b>", "</small>", "![x](y)", "[quote]", "https://x.test", "x.test", ":cat:"),
    *("`", "```", "~~~", "\\", "*", "_", "# ", "- ", "1. ", "> ", "===", "|", "&#64;", "    "),
    *(" ", "\n", "\n\n", "word"),
]
SETTERS = [
    *(str, blocks.prose, blocks.gutter, blocks.difference, blocks.heading),
    lambda text: blocks.box(text, [[text]]),
]
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), st.sampled_from(SETTERS))
def test_players_words_stay_text_and_ping_nobody(text, setter):
    (post,) = as_posts(f"{setter(text)}\n\nThe end", 2000)
    tokens = MARKDOWN.parse(post)
    inline = [child for token in tokens for child in token.children or ()]
    assert {each.type for each in inline} <= {"text", "code_inline", "softbreak"}
    assert {each.tag for each in tokens} <= {"", "p", "code", "blockquote", "h3"}
    assert not any(re.search(r"[@#]|//|x\.test|:cat:", e.content) for e in inline if e.tag == "")
    assert inline[-1].content.endswith("The end")


@pytest.mark.parametrize("setter", [blocks.gutter, blocks.difference, blocks.prose])
def test_long_copy_is_split_with_nothing_lost_and_every_fence_closed(setter):
    posts = as_posts(setter("\n".join(f"| row {n} |" for n in range(900))), 2000)
    assert len(posts) > 4 and max(map(len, posts)) <= 2000
    assert all(each.count("```") in (0, 2) for each in posts)
    assert re.findall(r"\d+", " ".join(posts)) == [str(n) for n in range(900)]

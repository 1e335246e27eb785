"""A short command is mostly imports, so what is slow to load must wait until it is needed."""

import subprocess
import sys

import pytest

SLOW = ("referee.english", "referee.rulebook.reader", "alembic", "lark", "starlette", "uvicorn")
MAIL = b"From: sam@players.test\nTo: referee@club.test\n\nnew game tube\nadd robot\nstart tube\n"


@pytest.mark.parametrize(
    ("words", "unused"),
    [(("show", "club"), (*SLOW, "sqlalchemy")), (("deliver", "--trusted"), SLOW)],
    ids=["show", "deliver"],
)
def test_no_parser_or_server_is_loaded_that_is_not_used(init, words, unused):
    init("--rules", "mornington")
    command = [sys.executable, "-X", "importtime", "-m", "referee", *words]
    ran = subprocess.run(command, input=MAIL, capture_output=True, check=True)
    loaded = [line.rpartition("|")[2].strip() for line in ran.stderr.decode().splitlines()]
    assert "referee.store.file" in loaded
    assert [each for each in loaded if each.startswith(unused)] == []

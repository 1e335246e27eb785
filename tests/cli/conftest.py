import json
import os
import sys
from dataclasses import dataclass

import pytest

from referee.cli import main


@dataclass
class Ran:
    code: int
    out: str
    error: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def referee(tmp_path, monkeypatch, capsys):
    """Runs the command in an empty folder. A traceback would fail the test."""
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith("REFEREE_")]:
        monkeypatch.delenv(name)

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["referee", *map(str, words)])
        with pytest.raises(SystemExit) as stopped:
            main()
        out, error = capsys.readouterr()
        code = stopped.value.code
        return Ran(1, out, error + code) if isinstance(code, str) else Ran(code or 0, out, error)

    return run


@pytest.fixture
def init(referee):
    def init(*words, speaker="Sam <sam@players.test>"):
        required = ("--address", "referee@club.test", "--speaker", speaker)
        return referee("init", ".", *required, "--at", "2027-01-04T09:00Z", *words)

    return init

"""Reads the text files that an operator names, however they were saved."""

from pathlib import Path

from referee.errors import SetUpError
from referee.rulebook import Unreadable, decode


def read_text(path: Path) -> str:
    try:
        return decode(path.read_bytes())
    except OSError as error:
        raise SetUpError(f"cannot read {path}: {error.strerror}") from None
    except Unreadable as error:
        raise SetUpError(f"cannot read {path}: {error}") from None

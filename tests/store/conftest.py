from tests.service.conftest import club, command, founded

__all__ = ["club", "command", "founded"]

"""The two ways in which a request to the forum can fail."""


class ForumDown(Exception):
    """The forum cannot be used at all just now: it is unwell, or the account will not do."""


class Declined(Exception):
    """The forum will not grant this one request, though it may grant others."""

    def __init__(self, reason: str, status: int = 0, wait: float = 0) -> None:
        super().__init__(reason)
        self.status, self.wait = status, wait

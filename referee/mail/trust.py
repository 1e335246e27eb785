"""Decides whether the mailbox's provider has proven who sent a mail."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from itertools import dropwhile, takewhile

import authres

from referee.mail.head import Head

MICROSOFT = "microsoft"
"""The id to configure for Outlook and Microsoft 365, whose header carries none."""

_MAX_HEADER = 4_000  # authres is quadratic, and no provider writes nearly as much.
_MAX_HEADERS = 8
_ID = re.compile(r"\s*+([^\s;(=]++)(?!\s*=)")
_EMPTY_CLAUSE = re.compile(r";[\s\w.-]*+(?=;|$)")
_QUOTED_SIGNATURE = re.compile(r'\bheader\.b="[\w+/=]*+"')


@dataclass(frozen=True, slots=True)
class _Result:
    method: str
    passed: bool
    domain: str


def provider_vouches(head: Head, authserv_id: str | None, club_addresses: Collection[str]) -> bool:
    """Whether the provider saw DMARC or aligned DKIM pass, on a mail that was meant for the club.

    `authserv_id` is the provider's name for itself, a pattern such as `*.messagingengine.com` if
    it writes several headers from varying hosts, or `MICROSOFT`.
    """
    # Without this, any mail that the player ever sent to anyone could be replayed to the club.
    if not {address.lower() for address in club_addresses} & set(head.recipients):
        return False
    if not authserv_id or not head.sender:
        return False
    domain = head.sender.rpartition("@")[2]
    results = list(_results(_providers_headers(head.authentication, authserv_id.lower())))
    dmarc = [result for result in results if result.method == "dmarc"]
    dkim = [result for result in results if result.method == "dkim"]
    if dmarc and all(_proves(result, domain) for result in dmarc):
        return True
    return any(_proves(result, domain) for result in dkim)


def is_marked(head: Head, authserv_id: str) -> bool:
    """Whether the provider has reported on a mail at all."""
    return bool(_providers_headers(head.authentication, authserv_id.lower()))


def _proves(result: _Result, domain: str) -> bool:
    """A domain speaks for itself and for those under it, but not for its parent or siblings."""
    aligned = "." in result.domain and f".{domain}".endswith(f".{result.domain}")
    return result.passed and aligned


def _providers_headers(headers: tuple[str, ...], authserv_id: str) -> list[str]:
    """The headers that the provider wrote. The sender may have written any below them."""
    if authserv_id == MICROSOFT:
        return [f"{MICROSOFT}; {top}" for top in headers[:1] if not _ID.match(top)]

    def carries_id(header: str) -> bool:
        found = _ID.match(header)
        return bool(found and fnmatchcase(found[1].lower(), authserv_id))

    topmost = list(takewhile(carries_id, dropwhile(lambda h: not carries_id(h), headers)))
    return topmost[: _MAX_HEADERS if "*" in authserv_id else 1]


def _results(headers: list[str]) -> Iterator[_Result]:
    """Each method's results, from the first header that reports on that method."""
    settled: set[str] = set()
    for header in headers:
        results = _parse(header)
        if results is None:
            return  # It may have reported a failure, which a forged header below would overrule.
        yield from (result for result in results if result.method not in settled)
        settled.update(result.method for result in results)


def _parse(header: str) -> list[_Result] | None:
    if len(header) > _MAX_HEADER:
        return None
    # authres raises on a trailing ";", on Microsoft's clauses with no result and on non-ASCII
    # comments, and it stops reading a result's properties at a quoted one.
    header = _QUOTED_SIGNATURE.sub("", _EMPTY_CLAUSE.sub("", header))
    try:
        parsed = authres.parse_value(header.encode("ascii", "replace").decode())
    except (authres.AuthResError, RecursionError):
        return None
    results = []
    for result in parsed.results:
        said = {each.name: each.value or "" for each in result.properties if each.type == "header"}
        # Gmail names a signer only by header.i, which DKIM keeps within the signing domain.
        identity = said.get("from") if result.method == "dmarc" else said.get("d", said.get("i"))
        domain = (identity or "").rpartition("@")[2].lower()
        results.append(_Result(result.method, result.result == "pass", domain))
    return results

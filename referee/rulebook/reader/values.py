"""The phrases that give a value for a cell or a setting, and the tests that pick out rows."""

import re
from collections.abc import Iterator

from referee.rulebook.changes.comparisons import Comparison, Test
from referee.rulebook.numerals import NUMERALS
from referee.rulebook.reader.patterns import GRAMMAR
from referee.rulebook.reader.quotes import inline_quote
from referee.rulebook.reader.source import Source

_WORD = re.compile(r"[^\s;|]*[^\s.,;:!|]")
_MAX_WORDS = 10
# Any of these may begin a qualification, which must not be stored as part of the value.
_QUALIFIERS = frozenset(
    re.findall(
        r"\w+",
        "if unless when whenever until except to in for from but after before during on only by "
        "provided because since so which whose where while with as instead starting effective "
        "than then whatever something it its the a an next this now today tomorrow immediately "
        "again too also please thanks",
    )
)


@GRAMMAR.scanner("value")
def _value(source: Source, at: int) -> Iterator[tuple[int, str]]:
    """Anything in quotation marks, a choice that a rule names, or each run of a few plain words."""
    start = source.past_space(at)
    if quoted := inline_quote(source, start):
        yield quoted[0], " ".join(quoted[1].split())
        return
    for choice in source.terms.choices:
        source.tries += 1
        if named := re.match(
            rf"{re.escape(choice)}\b".replace("\\ ", r"\s+"), source.glance(start)
        ):
            yield start + named.end(), choice
    end = at
    for count in range(_MAX_WORDS):
        word = _WORD.match(source.text, source.past_space(end), end + 80)
        if not word or word[0] in _QUALIFIERS or word[0][0] in '"“({' or word[0] == "-":
            return
        gap = source.text[end : word.start()]
        if gap.count("\n") > 1 or (count and "\n" in gap and not word[0].islower()):
            return
        if count and re.fullmatch(r"set|add|change|remove|make|amend|repeal|replace", word[0]):
            return
        end = word.end()
        if word[0] not in ("and", "or"):
            yield end, " ".join(source.text[start:end].split())


def in_figures(value: str) -> str:
    """`ten minutes` as `10 minutes`, so that mechanics can read it and rows can be compared."""
    first, space, rest = value.partition(" ")
    compound = re.match(r"hundred|thousand|dozen|third|quarter|fifth|half|and\b|or\b", rest)
    if first not in NUMERALS or compound or rest.partition(" ")[0] in NUMERALS:
        return value
    return f"{NUMERALS[first]}{space}{rest}"


GRAMMAR.constants(
    "comparison",
    {
        "(more|greater|longer|higher) than|over|above|exceeds|>": ">",
        "(less|fewer|shorter|lower) than|under|below|<": "<",
        "at least|> =": ">=",
        "at most|no more than|< =": "<=",
        "not|other than": "!=",
    },
)


@GRAMMAR.phrase(
    "row_test",
    "(whose|where [the]) {column:name} [is] {comparison} {value}",
    "(whose|where [the]) {column:name} (is|=) {value}",
    "((which|that) (have|has)|with) [a|an] {column:name} of [{comparison}] {value}",
)
def _row_test(column: str, value: str, comparison: Comparison = "=") -> Test | None:
    if re.match(r"(?:not|more|less|over|under|above|below|at|no)\b", value) or " is" in column:
        return None
    if re.search(r" (?:and|or) ", value):
        return None
    return Test(column, comparison, "" if value in ("empty", "blank") else in_figures(value))

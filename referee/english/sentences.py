"""Divides a rule's wording into its sentences, with each list joined to the words that lead in."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from referee.rulebook import Table

_BULLET = re.compile(r"\s*(?:[-*•]\s*|\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})[.)]\s+)(?=\S)")
_ROLLS = r"\d+(?:\s*(?:[-–,]|to|or)\s*\d+)*\+?(?: or (?:more|less))?"
_RESULT = re.compile(rf"\s*(?:[-*•]\s*)?({_ROLLS})\s*(?::|=|[-–—]+\s)\s*(\S.*)", re.DOTALL)
_END = re.compile(
    r"""(?<!\bSt)(?<!\be\.g)(?<!\bi\.e)(?<!\bNo)[.!?]+["”')]*\s+(?=["“(\[<]?[A-Z0-9<\[])"""
)
_ANY_END = re.compile(_END.pattern, re.IGNORECASE)
"""For whoever writes with no capitals."""
_ORDER = re.compile(
    r"(?:gain|lose|pay|take|receive|miss|move|go|discard|collect|become)\b", re.IGNORECASE
)


@dataclass(frozen=True)
class Written:
    text: str
    """As the rule has it, on one line."""
    plain: str
    """As it is parsed."""
    opens_a_paragraph: bool = False


def sentences_of(body: Sequence[str | Table]) -> list[Written]:
    found: list[Written] = []
    for block in _blocks(body):
        if isinstance(block, Table):
            found += _results(block)
            continue
        lead, items = block
        results = [_RESULT.fullmatch(item) for item in items]
        own = [Written(each, each) for each in _split(lead)]
        if items and all(results):
            own += [
                _result(item, it[1], it[2]) for item, it in zip(items, results, strict=True) if it
            ]
        elif items and own and not own[-1].text.endswith((".", "!")):
            listed = "; ".join(_BULLET.sub("", item, 1).rstrip(".;, ") for item in items)
            listed = re.sub(r"[,;]? (and|or); ", r"; \1 ", listed)
            last = own.pop().text
            own.append(Written(" ".join([last, *items]), f"{last.rstrip(':- ')}: {listed}."))
        else:
            own += [
                Written(each, _BULLET.sub("", each, 1) if at == 0 else each)
                for item in items
                for at, each in enumerate(_split_item(item))
            ]
        found += [replace(each, opens_a_paragraph=at == 0) for at, each in enumerate(own)]
    return found


def is_read(table: Table) -> bool:
    """Whether its rows are sentences, as those of a table of a die's results are."""
    return bool(_results(table))


def _blocks(body: Sequence[str | Table]) -> Iterator[Table | tuple[str, list[str]]]:
    lead: str | None = None
    items: list[str] = []
    for part in (*body, None):
        lines = part.split("\n") if isinstance(part, str) else []
        continues = (
            lead is not None
            and bool(lines)
            and (_is_item(lines[0]) or (not items and lead.endswith((":", ":-"))))
        )
        if lead is not None and not continues:
            yield lead, items
            lead, items = None, []
        if isinstance(part, Table):
            yield part
        for line in lines:
            words = " ".join(line.split())
            if _is_item(line) and (
                items or not lead or lead.endswith((":", ":-", ".", "if", "and"))
            ):
                lead = lead or ""
                items.append(words)
            elif items:
                items[-1] += f" {words}"
            else:
                lead = f"{lead or ''} {words}".strip()


def _is_item(line: str) -> bool:
    return bool(_BULLET.match(line) or _RESULT.fullmatch(line))


def _split(text: str) -> list[str]:
    ends = _ANY_END if text[:1].islower() else _END
    starts = [0, *(found.end() for found in ends.finditer(text)), len(text)]
    return [each for a, b in pairwise(starts) if (each := text[a:b].strip())]


def _split_item(item: str) -> list[str]:
    bullet = _BULLET.match(item)
    mark = bullet[0] if bullet else ""
    first, *rest = _split(item[len(mark) :]) or [""]
    return [mark + first, *rest]


def _results(table: Table) -> list[Written]:
    if len(table.columns) != 2 or not all(
        re.fullmatch(_ROLLS, row[0].strip()) for row in table.rows
    ):
        return []
    return [_result(f"{rolls}: {result}", rolls, result) for rolls, result in table.rows]


def _result(text: str, rolls: str, result: str) -> Written:
    """A result may be an order, an amount with its sign, or a whole sentence."""
    result = result.strip().rstrip(";,")
    if re.fullmatch(r"(?i)nothing|no effect|none|-*", result.rstrip(".")):
        result = "nothing happens"
    elif _ORDER.match(result):
        result = f"e {result}"
    elif re.fullmatch(r"(?:An?|One|Two|Three)(?: [A-Z]\w+)+\.?", result):
        result = f"e gains {result}"
    elif re.match(r"[-+]?\d", result):
        result = f"e {'loses' if result[0] == '-' else 'gains'} {result.lstrip('+-')}"
    return Written(text, f"On {rolls.replace('+', ' or more')}, {result}")

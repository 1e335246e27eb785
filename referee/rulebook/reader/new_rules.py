"""Makes new rules from text, and sends the rows in it to the tables that they belong to."""

import re
from dataclasses import replace

from referee.rulebook import lookup
from referee.rulebook.changes import Change
from referee.rulebook.changes.base import Ref
from referee.rulebook.changes.rows import AddRows
from referee.rulebook.changes.rules import Enact
from referee.rulebook.errors import Problem
from referee.rulebook.layout import Body
from referee.rulebook.model import Rulebook, Table
from referee.rulebook.numbering import NUMBER, top_section


def new_rule(
    number: str | None, title: str, body: Body, mechanics: str, rulebook: Rulebook
) -> list[Change]:
    body, rows = sort_tables(body, number or "", rulebook)
    if rows and not body and not mechanics and not number:
        return list(rows)
    return [Enact(number=number, title=title, body=body, mechanics=mechanics), *rows]


def sort_tables(body: Body, number: str, rulebook: Rulebook) -> tuple[Body, list[AddRows]]:
    """Parts some text for a rule from the rows that it adds to existing tables.

    A table without a caption that has the columns of an existing one extends it. Another top-level
    section may be a variant, whose rows must not reach the game that it is based on, so there the
    table stays where it is written and takes the other's name.
    """
    kept: list[str | Table] = []
    rows: list[AddRows] = []
    tables = lookup.tables_in(rulebook.rules)
    for part in body:
        # Any rule may have settings of its own, so those columns say nothing of where rows belong.
        if isinstance(part, str) or part.name or lookup.holds_settings(part):
            kept.append(part)
            continue
        if not (alike := lookup.with_columns(tables, part.columns)):
            kept.append(part)
            continue
        added = AddRows(columns=part.columns, rows=part.rows)
        own = [located for located in alike if located.rule.number == number]
        try:
            home = lookup.principal(own or alike, number or next(iter(added.cited), ""))
        except Problem:
            # Outside a rule it can only be rows, and applying them will say which tables fit.
            kept += [part] if number else []
            rows += [] if number else [added]
            continue
        if number and top_section(number) != top_section(home.rule.number):
            kept.append(replace(part, name=home.table.name, columns=home.table.columns))
        else:
            rows.append(replace(added, table=home.table.name, target=Ref(id=home.rule.id)))
    return tuple(kept), rows


def numbered_by_rows(changes: list[Change], rulebook: Rulebook) -> list[Change]:
    """Gives a new rule that has no number the one that the proposal's new rows cite for it."""
    taken = {c.number for c in changes if isinstance(c, Enact)} | {r.number for r in rulebook.rules}
    cited = {n for c in changes if isinstance(c, AddRows) for n in c.cited if _is_number(n)} - taken
    unnumbered = [c for c in changes if isinstance(c, Enact) and not c.number]
    if len(cited) != 1 or len(unnumbered) != 1:
        return changes
    numbered = replace(unnumbered[0], cited_as=cited.pop())
    return [numbered if change is unnumbered[0] else change for change in changes]


def _is_number(cell: str) -> bool:
    return bool(re.fullmatch(NUMBER, cell)) and not cell.startswith("x")

"""How to play a kind of game, in the words of its own rules, so that it follows amendments."""

from collections.abc import Sequence

from referee.club.context import Context
from referee.club.messages import Part, part
from referee.mechanics.outline import outline
from referee.mechanics.scope import Scope
from referee.rulebook import Rule, Table

_MOST_RULES = 12
_MOST_ROWS, _MOST_WIDE_ROWS = 10, 6


def guide_to(context: Context, kind: str) -> Part:
    scope = context.edition.kinds.scope(kind)
    coded = [rule for rule in scope.rules if rule.code]
    opening = [rule for rule in coded if any(each.playable for each in outline(rule).kinds)]
    # A rule that is enforced from its wording has no Python to be marked in, so a table names it.
    listed = _rules_listed(scope, "how to play")
    marked = [*listed, *(rule for rule in coded if "how_to_play" in outline(rule).free)]
    others = marked or filter(_says_how_to_move_or_win, coded)
    chosen = list(dict.fromkeys([*opening, *others]))[:_MOST_RULES]
    steps = [tuple(row.values()) for row in scope.tables.get("first turns", []) if len(row) == 3]
    return part(
        "guide",
        kind=kind,
        opening=[_first_paragraph(rule) for rule in opening if steps],
        steps=steps,
        rules=[_in_brief(rule) for rule in chosen if not (steps and rule in opening)],
        further=_rules_listed(scope, "further reading"),
        rows=_rows_named(scope, chosen),
        orders=context.edition.program(kind).standing_orders,
        examples=_first_cells(scope, "example orders"),
    )


def _first_cells(scope: Scope, table: str) -> list[str]:
    return [next(iter(row.values())) for row in scope.tables.get(table, [])]


def _rules_listed(scope: Scope, table: str) -> list[Rule]:
    titles = [title.lower() for title in _first_cells(scope, table)]
    return [rule for title in titles for rule in scope.rules if rule.title.lower() == title]


def _first_paragraph(rule: Rule) -> str:
    return next((" ".join(each.split()) for each in rule.body if isinstance(each, str)), "")


def _in_brief(rule: Rule) -> str:
    """Its wording, and the rows of any table that is short."""
    parts = [rule.heading]
    for each in rule.body:
        if isinstance(each, str):
            parts.append(each if each.startswith((" ", "-", "*")) else " ".join(each.split()))
        elif len(each.columns) == 2 and len(each.rows) <= _MOST_ROWS:
            parts.append("\n".join(f"  {name}: {value}" for name, value in each.rows))
        elif len(each.rows) <= _MOST_WIDE_ROWS:
            parts.append("\n".join(f"  {row[0]}: {_in_words(each, row)}" for row in each.rows))
    return "\n\n".join(parts)


def _in_words(table: Table, row: Sequence[str]) -> str:
    cells = zip(table.columns[1:], row[1:], strict=True)
    return ", ".join(f"{head} {cell}" for head, cell in cells if cell)


def _rows_named(scope: Scope, chosen: Sequence[Rule]) -> list[tuple[str, str]]:
    """What other tables say of each thing that these rules name in square brackets."""
    wording = " ".join(" ".join(e.split()) for r in chosen for e in r.body if isinstance(e, str))
    rows = {
        row[0]: _in_words(table, row)
        for rule in reversed(scope.rules)
        for table in rule.tables
        for row in table.rows
        if row[0].startswith("[") and row[0] in wording
    }
    return sorted(rows.items(), key=lambda row: wording.index(row[0]))


def _says_how_to_move_or_win(rule: Rule) -> bool:
    return "command" in outline(rule).free or 'keep("winner"' in rule.code

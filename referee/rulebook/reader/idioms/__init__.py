"""Every way of asking for a change that the reader knows. docs/proposals.md has their examples."""

from referee.rulebook.reader.idioms import insertions, mechanics, rules, tables, wording

IDIOMS = (*tables.idiom, *rules.idiom, *wording.idiom, *insertions.idiom, *mechanics.idiom)
"""The idiom that reads the most text wins. Between equals, it is the first of these."""

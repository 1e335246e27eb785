"""Every kind of change that a proposal can make. Each is a value that knows how to make itself."""

from referee.rulebook.changes import mechanics, rules, tables, wording

Change = (
    rules.Enact
    | rules.OpenSection
    | rules.Repeal
    | rules.Rename
    | rules.Renumber
    | rules.Merge
    | rules.Adopt
    | rules.AdoptKit
    | wording.Reword
    | wording.Replace
    | wording.Remove
    | wording.Insert
    | wording.BreakParagraph
    | wording.RenumberItems
    | tables.AddRows
    | tables.RemoveRow
    | tables.RemoveRows
    | tables.ReplaceRow
    | tables.EditCells
    | tables.SetCell
    | tables.SetCells
    | tables.SetSetting
    | tables.AddColumn
    | tables.RemoveColumn
    | tables.ReplaceTable
    | tables.AddTable
    | mechanics.SetMechanics
    | mechanics.AddMechanics
    | mechanics.EditMechanics
)
"""In JSON, the `kind` field tells them apart."""

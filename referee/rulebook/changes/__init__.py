"""Every kind of change that a proposal can make. Each is a value that knows how to make itself."""

from referee.rulebook.changes import (
    acts,
    attributes,
    cells,
    mechanics,
    rows,
    rules,
    tables,
    updates,
    wording,
)

Change = (
    rules.Enact
    | rules.OpenSection
    | rules.Repeal
    | rules.Rename
    | rules.Renumber
    | rules.Merge
    | updates.AdoptKit
    | updates.Adopt
    | updates.AdoptCurrent
    | wording.Reword
    | wording.Replace
    | wording.Remove
    | wording.Insert
    | wording.BreakParagraph
    | wording.Move
    | wording.RenumberItems
    | rows.AddRows
    | rows.RemoveRow
    | rows.RemoveRows
    | rows.ReplaceRow
    | cells.EditCells
    | cells.SetCell
    | cells.SetCells
    | cells.SetSetting
    | tables.AddColumn
    | tables.RemoveColumn
    | tables.ReplaceTable
    | tables.AddTable
    | mechanics.SetMechanics
    | mechanics.AddMechanics
    | mechanics.EditMechanics
    | mechanics.SettleMechanics
    | attributes.SetAttribute
    | attributes.Transmute
    | acts.Act
)
"""In JSON, the `kind` field tells them apart."""

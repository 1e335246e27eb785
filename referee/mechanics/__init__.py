"""Runs the mechanics of rules: gated, linked, metered and sandboxed."""

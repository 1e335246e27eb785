"""Reads the text of a proposal as exact changes, and quotes back whatever it cannot."""

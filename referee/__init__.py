"""Runs a Nomic club by email. The rulebook is the program; the engine knows no game."""

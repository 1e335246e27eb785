"""Discourse: its API, its posts, and whose words they hold."""

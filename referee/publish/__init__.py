"""Puts what the judge decided into words, through the templates."""

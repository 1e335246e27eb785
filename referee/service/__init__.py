"""The one place where the judge, the store and the mail are wired together."""

"""The error that an operator is shown in place of a traceback."""


class SetUpError(Exception):
    """Something is wrong with a setting, a file or a folder. The message names it."""

"""The numbers that people write in words."""

UNITS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen""".split()  # noqa: SIM905
TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
NUMERALS = {word: n for n, word in enumerate(UNITS)} | {
    word: 10 * n for n, word in enumerate(TENS, 2)
}
FIGURE = rf"(?:[-+]?\d+(?:\.\d+)?|(?:{'|'.join(NUMERALS)}|(?:a )?(?:dozen|hundred))(?:-\w+)?)\b"
"""A pattern for a number, however it is written."""

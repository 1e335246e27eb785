"""Numbers, lengths of time, times of day, comparisons and how often."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from referee.english.parsing.patterns import Grammar
from referee.english.parsing.tokens import Token
from referee.english.syntax import (
    Arithmetic,
    Bound,
    HowMany,
    HowOften,
    Noun,
    Period,
    Pronoun,
    Thing,
    fits,
)
from referee.english.tree import MINUTES, NUMBER, QUANTITIES, TEXT, TIME, Name, number
from referee.rulebook.numerals import TENS, UNITS

ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh
    twelfth""".split()  # noqa: SIM905
ROLL = Pronoun("roll", NUMBER)

BEFORE = {
    ">=": "at least | no less than | not less than | [a] minimum of | "
    "(greater|more) than or equal to"
    " | equal to or (greater|more|higher) than | no lower than",
    "<=": "at most | (no|not) (more|greater|higher|longer) than | [a] maximum of | up to"
    " | less than or equal to | equal to or (less|lower) than | not exceeding",
    ">": "(more|greater|higher|longer|further) than | above | over | in excess of | exceeding",
    "<": "(less|lower|shorter|smaller) than | below | under",
    "==": "exactly | precisely | equal to | the same as | just | only",
    "%": "a multiple of | divisible by",
}
AFTER = {
    ">=": "or (more|greater|higher|above|over|longer|better|beyond|further [out])"
    " | and (above|over|up|beyond)",
    "<=": "or (less|lower|below|under|shorter) | and (below|under)",
}


def _counts(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, Name]]:
    word, after = tokens[at].word, tokens[at + 1].word
    if re.fullmatch(r"[-+]?(?:0|[1-9]\d{0,5})", word):
        yield at + 1, number(int(word))
    elif word in UNITS:
        yield at + 1, number(UNITS.index(word))
    elif word in TENS:
        tens = 20 + 10 * TENS.index(word)
        yield (
            (at + 2, number(tens + UNITS.index(after)))
            if after in UNITS[1:10]
            else (at + 1, number(tens))
        )


def _times(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, Name]]:
    word, after = tokens[at].word, tokens[at + 1].word
    if after in ("am", "pm") and (
        found := re.fullmatch(r"(1[0-2]|0?[1-9])(?:[:.]([0-5]\d))?", word)
    ):
        hours = int(found[1]) % 12 + 12 * (after == "pm")
        yield at + 2, Name(TIME, hours * 60 + int(found[2] or 0))
    elif found := re.fullmatch(r"([01]\d|2[0-4]|\d(?=:)):?([0-5]\d)", word):
        yield at + 1, Name(TIME, (int(found[1]) * 60 + int(found[2])) % (24 * 60))


def _ordinals(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, int]]:
    word = tokens[at].word
    if word in ORDINALS:
        yield at + 1, ORDINALS.index(word) + 1
    elif re.fullmatch(r"[1-9]\d?", word) and tokens[at + 1].word in ("st", "nd", "rd", "th"):
        yield at + 2, int(word)


def _texts(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, Name]]:
    """A whole quotation, a word in square brackets, or one word with a capital."""
    first, end = tokens[at], at + 1
    if first.word.startswith("["):
        yield end, Name(TEXT, first.text.strip("[] "))
    elif (
        len(first.text) == 1
        and first.text.isupper()
        and at
        and tokens[at - 1].word == "letter"
        and not first.quotation
    ):
        yield end, Name(TEXT, first.text)
    elif first.quotation and (at == 0 or tokens[at - 1].quotation != first.quotation):
        text = first.text
        while tokens[end].quotation == first.quotation:
            text += " " * (tokens[end].start > tokens[end - 1].end) + tokens[end].text
            end += 1
        yield end, Name(TEXT, text)


def _rule_numbers(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, str]]:
    if tokens[at].word[0].isdigit():
        yield at + 1, tokens[at].word


def _words(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, bool]]:
    if tokens[at].word.isalpha():
        yield at + 1, True


def _bracketed(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, bool]]:
    """A title in round brackets."""
    words = [token.word for token in tokens[at : at + 10]]
    if words[0] == "(" and ")" in words and tokens[at + 1].is_capital:
        yield at + words.index(")") + 1, True


def _quantity(noun: Noun) -> Noun | None:
    if isinstance(noun, Thing) and not noun.counter:
        return None
    return noun if any(fits(noun, kind) for kind in QUANTITIES) else None


def _scaled(unit: int, count: Name) -> Name:
    return Name(MINUTES, unit * int(count.value))


def _sum(left: Noun, op: str | None, right: Noun | None) -> Noun:
    return (
        Arithmetic("plus" if op == "plus" else "minus" if op == "minus" else "times", left, right)
        if right
        else left
    )


def add_to(grammar: Grammar) -> None:
    add, say = grammar.add, grammar.say
    grammar.scanners |= {
        "count": _counts,
        "time": _times,
        "ordinal": _ordinals,
        "text": _texts,
        "rule number": _rule_numbers,
        "bracketed": _bracketed,
        "word": _words,
    }
    say("count", "(a|one) hundred", number(100))
    say("count", "a dozen", number(12))
    say("count", "nought | nil", number(0))
    add("count", "(minus|negative) {count}", lambda count: number(-count.value))
    say("time", "noon | midday", Name(TIME, 12 * 60))
    say("time", "midnight", Name(TIME, 0))

    add("minutes", "{count} (minute|minutes)", lambda count: _scaled(1, count))
    add("minutes", "{count} (hour|hours)", lambda count: _scaled(60, count))
    say("minutes", "a hour", Name(MINUTES, 60))
    say("minutes", "half a hour | a half hour", Name(MINUTES, 30))
    say("minutes", "a quarter of a hour", Name(MINUTES, 15))
    add("minutes", "{count} game (minute|minutes)", lambda count: _scaled(1, count))
    say("count", "a couple of | a pair of", number(2))

    add("figure", "{count}")
    add("figure", "{setting}", _quantity)
    add("figure", "{blank}", _quantity)
    add("figure", "OPEN {number} CLOSE")
    add("figure", "OPEN {value} up to {value} CLOSE", lambda n, most: Arithmetic("up to", n, most))
    add(
        "figure",
        "OPEN {value} in excess of {value} CLOSE",
        lambda n, mark: Arithmetic("in excess of", n, mark),
    )
    add("value", "{figure}")
    add("value", "{minutes} [of {clock}]", lambda minutes, _: minutes)
    add("value", "{owned}", _quantity)
    add("value", "the [total] number of {np}", HowMany)
    add(
        "value",
        "the number of times {period} that OPEN {clause} CLOSE",
        lambda period, it: HowOften(it, period),
    )
    say(
        "value",
        "the (roll|result|total|number (rolled|thrown|shown)|die|coin|score|throw) [(of|on) the "
        "(roll|die|dice|toss)]",
        ROLL,
    )
    say("value", "that (number|amount)", Pronoun("it", NUMBER))
    add("value", "{multiple} {value}", lambda n, value: Arithmetic("times", n, value))
    add("value", "half [of] {value} {rounded}", lambda it, op: Arithmetic(op, it, number(2)))
    add("number", "{value} [{=plus|minus|times} {value}]", _sum)
    add(
        "number",
        "{value} divided by {count} {rounded}",
        lambda a, b, op: Arithmetic(op, a, b) if b.value > 0 else None,
    )
    for rounding in ("{}", "OPEN {} CLOSE"):
        say("rounded", rounding.format("(rounded|rounding) down"), "over")
        say("rounded", rounding.format("(rounded|rounding) up"), "over up")
    say("multiple", "twice | double", number(2))
    say("multiple", "triple | treble | thrice", number(3))

    # `bound` stands by itself. `how many` comes before a noun, so its number is a short one.
    for category, value in (("bound", "{number}"), ("how many", "{figure}")):
        add(category, value, lambda it: Bound("", it))
        for op, words in BEFORE.items():
            add(category, f"({words}) {value}", lambda it, op=op: Bound(op, it))
        add(category, f"{value} {{or more}}", lambda it, op: Bound(op, it))
        between = f"(between|from) {value} (and|to) {value} [inclusive | OPEN inclusive CLOSE]"
        add(category, between, lambda low, high: Bound("between", low, high))
        add(category, "{count} to {count}", lambda low, high: Bound("between", low, high))

    for op, words in AFTER.items():
        say("or more", words, op)
    for words, bound in {
        "even": Bound("%", number(2)),
        "odd": Bound("odd", number(2)),
        "positive": Bound(">", number(0)),
        "negative": Bound("<", number(0)),
        "non zero": Bound("!=", number(0)),
    }.items():
        say("sign", words, bound)
        say("bound", f"{words} | a {words} number", bound)
        say("how many", f"a {words} number of", bound)

    say("times", "once | one time", number(1))
    say("times", "twice", number(2))
    say("times", "thrice", number(3))
    add("times", "{figure} times")
    add("how often", "{times}", lambda it: Bound("", it))
    add("how often", "{times} at (most|the most)", lambda it: Bound("<=", it))
    add("how often", "{times} or more", lambda it: Bound(">=", it))
    add("how often", "{count} or more times", lambda it: Bound(">=", it))
    for op, words in BEFORE.items():
        add("how often", f"({words}) {{times}}", lambda it, op=op: Bound(op, it))

    during = "(in|during|on|within|in the course of)"
    add(
        "period",
        f"({during} (a|any|one|each|the|a single|any one|any single|any given|a given|"
        "one and the same|the current|the whole|eir [own|current])"
        " | per | a | each | every | [earlier] [in|during|on] (this|that|the same) | earlier in "
        "(the|eir)) {period noun} [of {clock}]",
        lambda word, _: Period(word),
    )
    add(
        "period",
        f"([{during}] (eir|the) (last|previous|preceding) | last) {{period noun}}",
        lambda word: Period(word, 1, 1),
    )
    add(
        "period",
        f"{during} (eir|the) (last|previous|preceding) {{count}} {{period noun}}",
        lambda n, word: _back(Period(word, 0, 1), n.value),
    )
    add(
        "period",
        "{count} {period noun} ago",
        lambda n, word: _back(Period(word, 0, n.value), n.value),
    )
    add(
        "period",
        f"(every | {during} any | per) {{count}} [consecutive] {{period noun}}",
        lambda n, word: _back(Period(word), n.value - 1),
    )


def _back(period: Period, back: int) -> Period | None:
    return replace(period, back=back) if 0 < back <= 50 else None

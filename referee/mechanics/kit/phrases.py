"""Reads a sentence with a phrasebook that is held in tables, wholly or not at all.

The table `Cause phrases` has the rows that can fill the blank `<cause>`, and so on. In its Phrase
column `a/b` is either word, `(a b)` may be left out, and `<cause>` or `<cause2>` is a blank. The
Meaning is one that some rule marks with `@means`, or else another way to say the same thing.
In such a Meaning, the sorts on one row of `Phrase families` may fill each other's blanks.
"""

import json
from collections.abc import Callable
from typing import Any

from .call import loading_rule
from .expressions import compiled
from .records import Record
from .speech import QUOTATION, is_quoted, unquoted
from .tables import _tables
from .traces import _leave_trace

__all__ = [
    "folded",
    "means",
    "meant",
    "meant_by_all",
    "restate",
    "sense_of",
    "understand",
    "unfolded",
    "unreadable_meanings",
]

_DEEPEST_PHRASE = 36  # the sandbox limits recursion
_PASSED_OVER = ("the", "[", "]")
_SIGNS = {"(": "[", "{": "[", ")": "]", "}": "]", ":": ",", ";": ",", "&": "and", "!": "."}
_DASHES = ("-", "--", "–", "—", "->", "=>", "→")
_TOKEN = '|<[a-z_]+[0-9]?>|[-=]>|[<>]=|\\+/-|--|[^ ,;:.!?()\\[\\]{}"“”+*/<>=&#–—-]+|[^ #]'

# Each meaning is known by its text with the blanks as <>.
_meanings: set[str] = set()
_stages: dict[str, dict[str, Any]] = {"word": {}, "any word": {}, "reading": {}}


def _without_blanks(meaning: str) -> str:
    parts = meaning.split("<")
    return "<>".join([parts[0], *(part.partition(">")[2] for part in parts[1:])])


def _blanks_in(meaning: str) -> list[str]:
    return ["<" + part.partition(">")[0] + ">" for part in meaning.split("<")[1:]]


def means(meaning: str, stage: str = "") -> Callable[[Any], Any]:
    """Marks what a meaning does at one stage. The function is given the facts, then the blanks.

    At the stage "word", the meaning is a blank's name and the function reads one word or gives
    None; "any word" is the same, but what it reads still counts as unknown in a sentence that
    fails. At the stage "reading", what the function returns takes the meaning's place at once.
    """

    def register(function: Any) -> Any:
        rule = loading_rule("@means")
        _meanings.add(_without_blanks(meaning))
        if not rule["suspended"]:
            _stages.setdefault(stage, {})[_without_blanks(meaning)] = function
        return function

    return register


def sense_of(meaning: str, *blanks: Any) -> dict[str, Any]:
    """A meaning with its blanks filled, as `understand` gives it. It can be kept in the state."""
    return {"is": _without_blanks(meaning), "of": list(blanks)}


def folded(sense: Any) -> str:
    """A sense as one text, which costs far less to keep in the state than its parts do."""
    return json.dumps(sense, separators=(",", ":"))


def unfolded(text: str) -> Any:
    """The sense that `folded` was given."""
    return json.loads(text)


def meant(sense: Any, stage: str, *facts: Any) -> Any:
    """Runs what the sense does at this stage. Gives None if that is nothing."""
    function = _stages[stage].get(sense["is"]) if stage in _stages else None
    return None if function is None else function(*facts, *sense["of"])


def meant_by_all(senses: Any, stage: str, start: Any, *facts: Any) -> Any:
    """Passes a value through each sense that has a say in it. The last has the last word."""
    speaking = _stages.get(stage, {})
    for sense in senses:
        if sense["is"] in speaking:
            answer = speaking[sense["is"]](start, *facts, *sense["of"])
            if answer is not None:
                start = answer
    return start


def restate(sense: Any, show: Callable[[Any], str] = str) -> str:
    """The sense in the words of its meanings. `show` words whatever else fills a blank."""
    if not isinstance(sense, dict):
        return show(sense)
    parts = sense["is"].split("<>")
    text: str = parts[0]
    for blank, following in zip(sense["of"], parts[1:], strict=True):
        shown = restate(blank, show)
        words = following.split(" ")
        is_one = shown == "1" or shown.endswith(" 1")
        if is_one and len(words) > 1 and words[1].strip(",:").endswith("s") and len(words[1]) > 3:
            words[1] = "".join(words[1].rsplit("s", 1))
        text += shown + " ".join(words)
    return text


def _tokens(text: str) -> list[str]:
    text = compiled("([0-9])[-–]([0-9])").sub("\\1\u2011\\2", " ".join(text.split()))
    text = compiled("([A-Za-z0-9])-([A-Za-z])").sub("\\1\u2010\\2", text)
    tokens: list[str] = []
    for token in compiled(QUOTATION + _TOKEN).findall(text):
        if is_quoted(token):
            tokens += _quotation_tokens(
                unquoted(token).replace("\u2010", "-").replace("\u2011", "-")
            )
        elif token in _DASHES:
            tokens.append(",")
        else:
            tokens += (
                _SIGNS.get(token, token).replace("\u2011", " to ").replace("\u2010", " ").split()
            )
    while tokens and tokens[-1] in ".,":
        tokens.pop()
    return [each for i, each in enumerate(tokens) if each != "," or tokens[i + 1] != ","]


def _quotation_tokens(words: str) -> list[str]:
    """Brackets in a quotation describe words, as in "Hello, (your name)"."""
    if "(" not in words and "{" not in words:
        return [f'"{words}"']
    tokens: list[str] = []
    for piece in compiled("[({][^(){}]+[)}]|[^({]+|.").findall(words):
        if len(piece) > 2 and piece[0] in "({":
            tokens += ["+", *_tokens(piece)]
        elif piece.strip(" .,!?"):
            tokens += ["+", f'"{piece.strip()}"']
    return tokens[1:]


class Phrase:
    """One row. Its steps are worked out only for a sentence that has the words which it needs."""

    def __init__(self, sort: str, text: str, meaning: str) -> None:
        self._sort, self._text, self._meaning = sort, text, meaning
        self._needs: list[str] = []
        self._fills: list[str] = []
        self._steps: list[tuple[str, bool, bool]] = []
        optional = False
        for word in text.replace(":", ",").replace(",", " ,").replace("( ,", "(,").split():
            opens, closes = word[0] == "(", word[-1] == ")"
            word = word.strip("()")
            if word[0] != "<" or word[-1] != ">":
                if not (optional or opens):
                    self._needs.append(word)
            elif not (optional or opens):
                self._fills.append(word)
            self._steps.append((word, opens, closes))
            optional = (optional or opens) and not closes


class Phrasebook:
    def __init__(self) -> None:
        self._usual: dict[str, str] = {}
        for row in _tables.get("phrasebook words", ()):
            for word in [row.word, *row.also.replace(",", " ").split()]:
                self._usual[word.lower()] = row.word.lower()
        self._families: dict[str, list[str]] = {}
        for row in _tables.get("phrase families", ()):
            sorts = [row.family, *row.also.replace(",", " ").split()]
            self._families.update(dict.fromkeys(sorts, sorts))
        self._choices: dict[str, set[str]] = {}
        self._sorts: dict[str, list[Phrase]] = {}
        self._expanding: list[Phrase] = []

    def _word(self, token: str) -> str:
        """A word without its case, its apostrophe or a plural's ending."""
        if token[0] == '"':
            return token
        word = token.lower().replace("’", "'").replace("\ufe0f", "")
        if word.endswith("'s") and word not in self._usual:
            word = word[:-2]
        word = word.replace("'", "")
        if word not in self._usual and len(word) > 3 and word[-1] == "s" and word[-2] != "s":
            word = word[:-2] if word[-4:] in ("ches", "shes", "sses") else word[:-1]
        return self._usual.get(word, word)

    def _either(self, step: str) -> set[str]:
        if step not in self._choices:
            words = [step] if step in ("/", "+/-") else step.split("/")
            self._choices[step] = {self._word(_SIGNS.get(word, word)) for word in words}
        return self._choices[step]

    def _phrases(self, sort: str) -> list[Phrase]:
        if sort not in self._sorts:
            filler = _tables["fillers"].get(sort) if "fillers" in _tables else None
            rows = [(each, "-") for each in filler.stands_for.split(";")] if filler else []
            for row in _tables.get(f"{sort} phrases", ()):
                rows.append((row.phrase, row.meaning))
            # So that whatever the referee restates can be sent back to it.
            for meaning in dict.fromkeys([meaning for _, meaning in rows]):
                known = _without_blanks(meaning)
                if known in _meanings and known not in _stages["reading"]:
                    rows.append((meaning, meaning))
            self._sorts[sort] = [Phrase(sort, text, meaning) for text, meaning in rows]
        return self._sorts[sort]

    def _sense(self, found: Any) -> Any:
        """What a parse comes to: a word's value, or a phrase and what filled its blanks."""
        phrase, filled = found
        if phrase is None:
            return filled
        meaning = phrase._meaning
        names, given = _blanks_in(meaning), dict(filled)
        blanks = {name: self._sense(given[name]) for name in names}
        if meaning in blanks:
            return blanks[meaning]
        if _without_blanks(meaning) not in _meanings:
            return self._reworded(phrase, blanks)
        values = [blanks[name] for name in names]
        at_once = _stages["reading"].get(_without_blanks(meaning))
        return sense_of(meaning, *values) if at_once is None else at_once(*values)

    def _reworded(self, phrase: Phrase, blanks: dict[str, Any]) -> Any:
        self._expanding.append(phrase)
        found = self._rewording(phrase, blanks)
        if found is None:
            raise LookupError(f'the phrasebook cannot read its own meaning "{phrase._meaning}"')
        sense = self._sense(found)
        self._expanding.pop()
        return sense

    def _rewording(self, phrase: Phrase, blanks: dict[str, Any]) -> Any:
        reading = Reading(self, _tokens(phrase._meaning), blanks)
        for sort in [phrase._sort, *self._families.get(phrase._sort, [])]:
            found = reading._whole(sort)
            if found is not None:
                return found
        return None

    def _is_sound(self, phrase: Phrase) -> bool:
        meaning, names = phrase._meaning, _blanks_in(phrase._meaning)
        if not set(names) <= set(phrase._fills):
            return False
        if meaning in ("-", *names) or _without_blanks(meaning) in _meanings:
            return True
        self._expanding = [phrase]
        return self._rewording(phrase, dict.fromkeys(names)) is not None

    def _unknown(self, tokens: list[str]) -> list[str]:
        fillers = list(_tables["fillers"].names) if "fillers" in _tables else []
        known = set(_PASSED_OVER)
        for sort in _phrase_sorts() + fillers:
            for phrase in self._phrases(sort):
                for step, _, _ in phrase._steps:
                    known.update(self._either(step))
        readers = list(_stages["word"].values())
        return [
            token
            for token in dict.fromkeys(tokens)
            if self._word(token) not in known and all(read(token) is None for read in readers)
        ]


def _phrase_sorts() -> list[str]:
    return [name.removesuffix(" phrases") for name in _tables if name.endswith(" phrases")]


class Reading:
    """One sentence. Where a stretch can be read in two ways, the earlier row wins."""

    def __init__(self, book: Phrasebook, tokens: list[str], blanks: dict[str, Any]) -> None:
        self._book, self._tokens, self._blanks = book, tokens, blanks
        words = [book._word(token) for token in tokens]
        self._present = set(words)
        # The words that can come next at each place, and the place after each.
        self._next: list[dict[str, int]] = [{}]
        for place in range(len(words) - 1, -1, -1):
            beyond = self._next[0] if words[place] in _PASSED_OVER else {}
            self._next.insert(0, beyond | {words[place]: place + 1})
        self._depth = 0
        self._usable: dict[str, list[Phrase]] = {}
        self._known: dict[tuple[str, int], list[tuple[int, Any]]] = {}

    def _whole(self, sort: str) -> Any:
        for end, found in self._from(sort, 0):
            if all(token == "]" for token in self._tokens[end:]):
                return found
        return None

    def _from(self, sort: str, start: int) -> list[tuple[int, Any]]:
        """Each place at which a phrase of this sort can end, the furthest first."""
        if (sort, start) in self._known:
            return self._known[sort, start]
        self._known[sort, start] = []  # a phrase that begins with its own sort never fits
        ends: dict[int, Any] = {}
        self._depth += 1
        place = start
        while place < len(self._tokens) - 1 and self._tokens[place].lower() in _PASSED_OVER:
            place += 1
        if place < len(self._tokens) and self._depth <= _DEEPEST_PHRASE:
            token = self._tokens[place]
            read = _stages["word"].get(sort) or _stages["any word"].get(sort)
            if token in self._blanks:
                if token[1:-1].rstrip("0123456789") in self._book._families.get(sort, [sort]):
                    ends[place + 1] = (None, self._blanks[token])
            elif read is not None and (held := read(token)) is not None:
                ends[place + 1] = (None, held)
            for phrase in self._fitting(sort):
                for end, filled in self._follow(phrase, start):
                    if end > start and end not in ends:
                        ends[end] = (phrase, filled)
        self._depth -= 1
        self._known[sort, start] = [(end, ends[end]) for end in sorted(ends, reverse=True)]
        return self._known[sort, start]

    def _fitting(self, sort: str) -> list[Phrase]:
        if sort not in self._usable:
            book, usable = self._book, []
            for phrase in book._phrases(sort):
                for step in phrase._needs:
                    if self._present.isdisjoint(book._either(step)):
                        break
                else:
                    if phrase not in book._expanding:
                        usable.append(phrase)
            self._usable[sort] = usable
        return self._usable[sort]

    def _follow(self, phrase: Phrase, start: int) -> Any:
        reached: dict[int, Any] = {start: []}
        without: dict[int, Any] = {}
        for step, opens, closes in phrase._steps:
            if opens:
                without = reached
            before, reached = reached, {}
            for place, filled in before.items():
                if step[0] == "<" and step[-1] == ">":
                    for end, found in self._from(step[1:-1].rstrip("0123456789"), place):
                        if end not in reached:
                            reached[end] = [*filled, (step, found)]
                else:
                    for word, end in self._next[place].items():
                        if word in self._book._either(step) and end not in reached:
                            reached[end] = filled
            if closes:
                for place, filled in without.items():
                    reached.setdefault(place, filled)
                without = {}
            if not reached and not without:
                break
        return reached.items()


def unreadable_meanings(sorts: Any) -> list[str]:
    """The Meanings of these sorts that have no mechanics and cannot be read either."""
    book = Phrasebook()
    phrases = [phrase for sort in sorts for phrase in book._phrases(sort)]
    return [phrase._meaning for phrase in phrases if not book._is_sound(phrase)]


_phrasebooks: list[Phrasebook] = []


def understand(text: str, sort: str, most_words: int = 80) -> Record:
    """Gives the `sense` of the text as a phrase of that sort, or None and the `unknown` words."""
    tokens = _tokens(text)
    if not tokens or len(tokens) > most_words:
        return Record(sense=None, unknown=[])
    if not _phrasebooks:
        _phrasebooks.append(Phrasebook())
    _leave_trace()  # a sense may share its parts with the phrasebook
    book = _phrasebooks[0]
    book._expanding = []
    found = Reading(book, tokens, {})._whole(sort)
    if found is None:
        return Record(sense=None, unknown=book._unknown(tokens))
    return Record(sense=book._sense(found), unknown=[])

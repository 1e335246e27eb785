"""Says what a house rule's tree means, in words that read back as the same tree."""

import re
from collections.abc import Iterable
from typing import Any

from referee.english.house import tree as h
from referee.english.house.lexicon import Lexicon
from referee.english.house.packs import listing, with_article
from referee.english.restating.words import capital, inflected, plainest
from referee.english.tree import TEXT, Name

_SIZES = {
    "==": "exactly {}",
    ">=": "at least {}",
    "<=": "at most {}",
    ">": "more than {}",
    "<": "less than {}",
    "%": "a multiple of {}",
    "odd": "an odd number",
    "prime": "a prime number",
}
_VERDICTS = {"legal": "is legal", "illegal": "is illegal", "out of turn": "may be made out of turn"}


def restate(provisions: Iterable[h.Provision], lexicon: Lexicon, plainly: bool = False) -> str:
    """`plainly` puts rulings as a player would, which does not always read back."""
    restatement = (PlainRestatement if plainly else Restatement)(lexicon)
    sentences = [restatement.provision(each) for each in provisions]
    return " ".join(capital(it) + ("" if it[-2:] in ('."', '!"') else ".") for it in sentences)


def wording_of(phrase: str, lexicon: Lexicon) -> str:
    """A declared phrase in the plainest words, with its blanks left."""

    def filler(found: re.Match[str]) -> str:
        wordings = lexicon.notation.wordings(found[0])
        passed = re.fullmatch("<after (.*)>", found[0])
        return plainest(wordings[0]) if wordings else passed[1] if passed else found[0]

    phrase = re.sub("<[^<>]+>", filler, plainest(f"({phrase})"))
    return re.sub(r" ,", ",", re.sub(r"[~^]| !", "", phrase))


class Restatement:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def provision(self, provision: h.Provision) -> str:
        match provision:
            case h.Ruling(verdict, cause):
                return f"a play {_VERDICTS[verdict]} if {self.cause(cause)}"
            case h.While(cause, laws):
                return f"while {self.cause(cause)} ({'; '.join(map(self.provision, laws))})"
            case h.Trigger((), effects):
                return f"right now, {self._effects(effects)}"
            case h.Trigger(cause, effects, once):
                opening = "the next time" if once else "when"
                return f"{opening} {self.cause(cause)}, {self._effects(effects)}"
        return self._phrase(provision)

    def cause(self, cause: h.Cause) -> str:
        return ", or when ".join(map(self._branch, cause))

    def _branch(self, branch: h.Branch) -> str:
        barred = " and not when ".join(self._exception(each, branch) for each in branch.barred)
        return self._facts(branch.holds) + (f" but not when {barred}" if barred else "")

    def _exception(self, facts: tuple[h.Said, ...], branch: h.Branch) -> str:
        manners = [self._phrase(each) for each in facts if each.word.sort == "manner"]
        has_a_card = any(it.has("move") or it.word.sort == "manner" for it in branch.holds)
        is_of_the_card = has_a_card and len(manners) == len(facts)
        if is_of_the_card and not manners[0].startswith(("that ", "as ")):
            return f"it is {' and '.join(manners)}"
        return self._facts(facts)

    def _facts(self, facts: tuple[h.Said, ...]) -> str:
        manners = [each for each in facts if each.word.sort == "manner"]
        moves = [each for each in facts if each.has("move")]
        said = [self._fact(each) for each in facts if each not in (*manners, *moves)]
        if manners or moves:
            move = moves[0] if moves else self._lexicon.said("move", self._lexicon.pack.whole)
            said.insert(0, f"{self._fact(move)} {' and '.join(map(self._phrase, manners))}".strip())
        return " and ".join(said)

    def _fact(self, fact: h.Said) -> str:
        text = self._phrase(fact)
        if not text.startswith("<you> "):
            return text
        return "you " + inflected(text.removeprefix("<you> "), "plural")

    def _effects(self, effects: Iterable[h.Act | h.Lasting]) -> str:
        said, last = [], None
        for each in effects:
            if isinstance(each, h.Lasting):
                said.append(self._lasting(each))
                last = None
                continue
            text = self._phrase(each.deed)
            if each.who is None:
                said.append(text.replace("<it>", "it"))
                continue
            if each.deed.has("befalls"):
                is_you = each.who.has("you")
                said.append(
                    self._fact(each.deed)
                    if is_you
                    else text.replace("<you>", self._phrase(each.who))
                )
                last = None
                continue
            mood = "may" if each.optional else "must"
            subject = f"{self._phrase(each.who)} {mood} "
            if last and last[0] == each.who:
                subject = "" if last[1] == mood == "must" else f"{mood} "
            said.append(subject + inflected(text.removeprefix("<you> "), "plain"))
            last = (each.who, mood)
        return " and ".join(said)

    def _lasting(self, lasting: h.Lasting) -> str:
        span = {
            "turns": "for the next turn" if lasting.turns == 1 else f"for {lasting.turns} turns",
            "card": f"for the next {self._lexicon.pack.noun}",
            "round": "for a round",
            "always": "from then on",
            "switch": "toggle",
            "until": f"until {self.cause(lasting.until)}",
        }[lasting.span]
        return f"{span} ({'; '.join(map(self.provision, lasting.provisions))})"

    def _phrase(self, said: h.Said) -> str:
        values = dict(zip(self._lexicon.labels(said.word), said.args, strict=True))

        def blank(found: re.Match[str]) -> str:
            if found[1] not in values:
                return found[0]
            text, noun = self._value(values[found[1]], found[1]), found[2] or ""
            if isinstance(values[found[1]], h.Size) and text.endswith("number") and noun:
                text += " of"
            if isinstance(values[found[1]], h.Said) and found[1] == "amount" and noun:
                return f"as many{noun} as {text}"
            is_one = re.search(r"(?<![\w\"])1$", text) and noun.endswith("s")
            return text + (noun[:-1] if is_one else noun)

        return re.sub(
            r"<([^<>]+)>( [a-z]{3,}s\b)?", blank, wording_of(said.word.name, self._lexicon)
        )

    def _value(self, value: Any, label: str) -> str:
        match value:
            case h.Cards():
                return self._lexicon.pack.described(value)
            case h.Size(op, values):
                return _SIZES[op].format(values and listing(self._value(it, "") for it in values))
            case h.Growth():
                return f'"{value.phrase(0)}", then "{value.phrase(1)}"'
            case Name(kind, text) if kind == TEXT:
                return f'"{text}"'
            case Name("Rank", code):
                return with_article(
                    next(r["name"] for r in self._lexicon.pack.ranks if r["rank"] == code)
                )
            case Name("Suit", code):
                return next(s["name"] for s in self._lexicon.pack.suits if s["suit"] == code)
            case Name(_, text):
                return str(text)
            case h.Said() if value.word.sort == "deed":
                predicate = self._phrase(value).removeprefix("<you> ")
                return predicate if label == "Act" else inflected(predicate, "plain")
            case h.Said():
                return self._phrase(value)
        return str(value)


class PlainRestatement(Restatement):
    def provision(self, provision: h.Provision) -> str:
        return self._licence(provision, "you") or super().provision(provision)

    def _lasting(self, lasting: h.Lasting) -> str:
        law, *others = lasting.provisions
        said = "" if others else self._licence(law, "the next player")
        if said and (lasting.span, lasting.turns) == ("turns", 1):
            return said
        if said and lasting.span == "card":
            return self._licence(law, f"the player of the next {self._lexicon.pack.noun}")
        return super()._lasting(lasting)

    def _licence(self, law: h.Provision, who: str) -> str:
        """Nothing, unless it is a ruling on one sort of play."""
        if not isinstance(law, h.Ruling) or law.cause[1:] or law.cause[0].barred[1:]:
            return ""
        branch, whole = law.cause[0], self._lexicon.said("move", self._lexicon.pack.whole)
        of_play = tuple(it for it in branch.holds if it.has("move") or it.word.sort == "manner")
        others = tuple(it for it in branch.holds if it not in of_play)
        if not all(it.has("state") or it.has("setting") for it in others):
            return ""  # "the last two cards" would seem to be those before the play
        play = self._facts(of_play or (whole,)).removeprefix("you ")
        if law.verdict == "out of turn":
            play += " out of turn"
        elif law.verdict == "legal" and all(it.has("move") for it in of_play):
            play += f" on any {self._lexicon.pack.noun}"
        said = f"{who} {'may not' if law.verdict == 'illegal' else 'may'} {play}"
        said += f" if {self._facts(others)}" if others else ""
        return said + "".join(f" unless {self._exception(it, branch)}" for it in branch.barred)

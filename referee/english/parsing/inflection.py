"""The forms of English verbs and nouns."""

import re
from dataclasses import dataclass
from functools import lru_cache

_IRREGULAR = {
    "become": ("became", "become"), "begin": ("began", "begun"), "bear": ("bore", "borne"),
    "bring": ("brought", "brought"), "build": ("built", "built"), "buy": ("bought", "bought"),
    "cast": ("cast", "cast"), "choose": ("chose", "chosen"), "come": ("came", "come"),
    "cost": ("cost", "cost"), "cut": ("cut", "cut"), "dig": ("dug", "dug"), "do": ("did", "done"),
    "draw": ("drew", "drawn"), "drink": ("drank", "drunk"), "eat": ("ate", "eaten"),
    "fall": ("fell", "fallen"), "feed": ("fed", "fed"), "find": ("found", "found"),
    "fly": ("flew", "flown"), "get": ("got", "got"), "give": ("gave", "given"),
    "go": ("went", "gone"), "have": ("had", "had"), "hide": ("hid", "hidden"),
    "hold": ("held", "held"), "keep": ("kept", "kept"), "lay": ("laid", "laid"),
    "leave": ("left", "left"), "lie": ("lay", "lain"), "lose": ("lost", "lost"),
    "make": ("made", "made"), "pay": ("paid", "paid"), "put": ("put", "put"),
    "read": ("read", "read"), "reset": ("reset", "reset"), "ride": ("rode", "ridden"),
    "rise": ("rose", "risen"), "run": ("ran", "run"), "say": ("said", "said"),
    "sell": ("sold", "sold"), "send": ("sent", "sent"), "set": ("set", "set"),
    "sing": ("sang", "sung"), "sit": ("sat", "sat"), "sleep": ("slept", "slept"),
    "spend": ("spent", "spent"), "stand": ("stood", "stood"), "steal": ("stole", "stolen"),
    "take": ("took", "taken"), "throw": ("threw", "thrown"), "wear": ("wore", "worn"),
    "catch": ("caught", "caught"), "hit": ("hit", "hit"), "ring": ("rang", "rung"),
    "wake": ("woke", "woken"), "break": ("broke", "broken"), "blow": ("blew", "blown"),
    "swim": ("swam", "swum"), "drive": ("drove", "driven"), "write": ("wrote", "written"),
    "light": ("lit", "lit"), "shine": ("shone", "shone"), "lend": ("lent", "lent"),
    "speak": ("spoke", "spoken"), "shake": ("shook", "shaken"), "tell": ("told", "told"),
    "lead": ("led", "led"), "win": ("won", "won"), "withdraw": ("withdrew", "withdrawn"),
}  # fmt: skip
_ODD_PLURALS = (
    (r"\b(?:li|kni|wi)ves$", "fe"),
    (r"\b(?:lea|loa|wol|el|hal|shea|thie|cal|dwar)ves$", "f"),
    (r"\b(?:cook|brown|zomb|pix|p|t|l|mov|calor|smooth|good|freeb)ies$", "ie"),
)


@dataclass(frozen=True)
class Forms:
    """Each is a set, since spelling alone cannot say whether `travel` doubles its last letter."""

    present: frozenset[str]
    past: frozenset[str]
    participle: frozenset[str]
    ing: frozenset[str]


def with_s(word: str) -> str:
    """A verb's third person, or a noun's plural."""
    if word == "have":
        return "has"
    if word.endswith(("s", "sh", "ch", "x", "z")) or word in ("go", "do"):
        return f"{word}es"
    if word.endswith("y") and word[-2:-1] not in "aeiou":
        return f"{word[:-1]}ies"
    return f"{word}s"


def without_s(verb: str) -> str:
    """The plain form of a verb that is given in the third person."""
    if verb in ("has", "is", "lies"):
        return {"has": "have", "is": "be", "lies": "lie"}[verb]
    if verb.endswith("ies"):
        return f"{verb[:-3]}y"
    return verb[:-2] if verb.endswith(("sses", "shes", "ches", "xes", "zzes", "oes")) else verb[:-1]


@lru_cache(maxsize=1024)
def forms(*verbs: str) -> Forms:
    present, past, participle, ing = set(), set(), set(), set()
    for verb in map(str.lower, verbs):
        stems = {verb.removesuffix("e")} if verb.endswith("e") else {verb, verb + verb[-1]}
        regular = {f"{stem}ed" for stem in stems} | {f"{verb[:-1]}ied"}
        present |= {verb, with_s(verb)}
        past |= {_IRREGULAR[verb][0]} if verb in _IRREGULAR else regular
        participle |= {_IRREGULAR[verb][1]} if verb in _IRREGULAR else regular
        ing |= {f"{stem}ing" for stem in stems} | ({"lying"} if verb == "lie" else set())
    return Forms(frozenset(present), frozenset(past), frozenset(participle), frozenset(ing))


def stems_of(gerund: str) -> tuple[str, ...]:
    """The verbs that could have this form in `-ing`."""
    stem = gerund.removesuffix("ing")
    return (stem, f"{stem}e", *([stem[:-1]] if stem[-1:] == stem[-2:-1] else []))


def singular_of(name: str) -> str:
    for plural_ending, ending in _ODD_PLURALS:
        if re.search(plural_ending, name, re.IGNORECASE):
            return name[:-3] + ending
    return without_s(name) if name.endswith("s") and not name.endswith(("ss", "os", "us")) else name


def plurals(noun: str) -> set[str]:
    latin = {f"{noun[:-2]}i"} if noun.endswith("us") else set()
    men = {f"{noun[:-2]}en"} if noun.endswith("man") else set()
    ves = {noun.removesuffix("e")[:-1] + "ves"} if noun.endswith(("f", "fe")) else set()
    return {with_s(noun), f"{noun}s", *latin, *men, *ves}

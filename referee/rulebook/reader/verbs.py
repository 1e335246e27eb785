"""The verbs with which proposals give orders, sorted by what they can be done to."""

import re

_OF_TEXT = (
    "amend repeal replace reword rewrite renumber rename retitle strike delete remove insert "
    "append prepend add change set merge enact reenact re-enact create adopt update adjust trim "
    "modify alter edit revise substitute move swap abolish rescind revoke transmute"
)
_OF_ANYTHING = (
    "make increase decrease raise lower reduce double halve drop scrap cut fix correct extend "
    "shorten restore reinstate revert undo erase omit cancel suspend combine split capitalise "
    "capitalize reorder rephrase switch eliminate axe ditch"
)
OF_PLAY = frozenset(
    re.findall(
        r"\w+",
        "grant give award transfer pay fine credit debit deduct refund earn gain receive lose win "
        "flip initiate appoint install elect dismiss register deregister ratify expunge destroy "
        "confiscate bestow confer levy pardon forgive discharge render deem get forfeit hand dock "
        "donate reward compensate reimburse repay collect distribute redistribute strip knight "
        "assume resign vacate depose promote demote surrender thank congratulate commend "
        "censure perform conduct",
    )
)
"""These are done to players and what they hold."""
OF_AMOUNTS = frozenset(
    re.findall(r"\w+", "set reset increase decrease raise lower reduce double halve restore erase")
)
OF_ENDING = frozenset(["remove", "revoke", "cancel", "end", "conclude", "terminate", "close"])
_OF_EITHER = frozenset(["start", "begin", "call", "hold", "take", "put", "reset", "become"])
_OF_A_STATE = re.compile(
    r"(?:cost|count|last|belong|consist|contain|comprise|include|mean|need|require|own|carry|carrie"
    r"|entitle|allow|permit|let|prevent|protect|forbid|apply|applie|exist|remain|stay|keep|equal"
    r"|serve|govern|depend|lie|stand|weigh|override|outrank|beat|cover|exempt|qualify|qualifie"
    r"|represent|refer|track|record|maintain|manage|oversee|administer|guard|look|decide|determine"
    r"|define|constitute|denote|prevail|act|vote|chair|preside|suffice|incur|attract)s?"
)
_PASSIVE_OF_A_STATE = re.compile(
    r"(?:term|titl|entitl|allow|permitt|requir|prohibit|bann|barr|oblig|expect|encourag"
    r"|discourag|suppos|defin|consider|deem|treat|count|address|list|track|record|stor|publish"
    r"|display|bas|compos|limit|capp|restrict|own|us|play|judg|decid|determin|elect|govern|protect"
    r"|exempt|exclud|includ|connect|locat|situat|serv|mark|number|measur|calculat|round|referr"
    r"|describ|specifi|intend|affect|bless|curs|rank|order|sort|secur|reserv|need|manag|maintain"
    r"|pric|valu|outlaw|disallow|authori[sz]|un\w+)ed|forbidden|known|kept|hidden|bound|worn|cast"
)
_FINAL = re.compile(
    r"(?:stop|cease|quit|end|finish|begin|start|restart|resume|become|go|goe|come|return|revert"
    r"|rise|fall|drop|double|triple|halve|increase|decrease|change|vanish|disappear|lapse|turn|move|close)s?"
    r"|(?:abolish|scrapp|remov|cancell?|rais|lower|reduc|increas|decreas|doubl|tripl|halv|chang"
    r"|renam|replac|suspend|wip|clear|zero|eras|refund|return|restor|revers|waiv|discontinu|end|destroy|confiscat"
    r"|dropp|retir|extend|shorten|reopen|re?distribut)ed|reset|cut|forgiven|done|withdrawn"
)
_IRREGULAR = {
    "given": "give",
    "paid": "pay",
    "made": "make",
    "taken": "take",
    "repaid": "repay",
    "goes": "give",
    "forgiven": "forgive",
}


def _orders(verbs: str) -> str:
    """A pattern for verbs in their plain and -ing forms."""
    forms = (f"{v}|{v.removesuffix('e')}ing|{v}{v[-1]}ing" for v in verbs.split())
    return rf"(?:{'|'.join(forms)})\b"


AMEND = _orders(_OF_TEXT)
MEDDLE = _orders(_OF_ANYTHING)
AMENDED = (
    r"(?:amend|repeal|replac|reword|renumber|renam|retitl|delet|remov|insert|append|add|chang|merg"
    r"|enact|updat|modifi|alter|revis|mov|abolish|rescind|revok|transmut|scrapp|dropp)(?:ed|e?s)\b"
    r"|struck\b|stricken\b|rewritten\b"
)
LEAD = (
    r"[-*_•>#. ]{0,8}(?:\(?\w{1,3}[.)] )?"
    r"(?:(?:and|also|then|next|further|furthermore|finally|additionally|otherwise|please|by|hereby"
    r"|let's|we should|i (?:hereby |also )?(?:propose|move|suggest|want|would like)"
    r"(?: to| that we| that| we)?),? ){0,4}[*_]{0,2}"
)
"""What may come before the verb of an order."""

_ALL = OF_PLAY | OF_ENDING | _OF_EITHER | {*_OF_TEXT.split(), *_OF_ANYTHING.split()}
_PLAIN = {
    form: verb
    for verb in sorted(_ALL)
    for form in (verb, f"{verb}s", f"{verb.removesuffix('e')}ed", f"{verb}{verb[-1]}ed")
} | _IRREGULAR
DONE = "|".join(sorted(_PLAIN, key=lambda form: (-len(form), form)))
"""A pattern for any of them as a statement has it."""

_MEDDLING = re.compile(rf"{LEAD}(?:{AMEND}|{MEDDLE}|get rid\b)(?<!ing)", re.IGNORECASE)
_AS_NOUN = re.compile(
    r"(?: of \w+)?(?: [A-Z]\w+| \w+s){0,2} (?:is|are|may|must|shall|cannot|takes|do|does)\b"
)
"""What shows that the word before it was no verb, as in "Double Moves are forbidden"."""
_AMENDING = re.compile(AMEND, re.IGNORECASE)
_NO_VERBS = (
    r"an?|the|each|every\w*|all|any\w*|no\w*|some\w*|one|both|either|neither|only|such|and|but|or"
    r"|so|th(?:is|at|ese|ose|ere\w*|en|ey|eir|us|an|ough|rough\w*)|it|e|we|you|if|unless|wh\w+"
    r"|how\w*|once|in|on|at|to|for|from|with\w*|by|of|after|before|until|upon|under|over|outside"
    r"|inside|between|per|except|despite|half|twice|even|just|like|unlike|also|ever|next|first"
    r"|otherwise|instead|else|here\w*|hence\w*|above|below|among|against|across|around|beyond|near"
    r"|given|because|since|although|should|today|tomorrow|dear|hi|hello|rule|section|table|see"
)
STANDING = (
    "allow|let|permit|forbid|ban|prohibit|require|limit|cap|restrict|treat|do|be|consider"
    "|define|use"
)
"""An order with one of these says how things are to be from now on."""
_TAKES_OBJECT = re.compile(
    rf"(?!(?i:{_NO_VERBS}|{STANDING})\b)[A-Za-z][a-z]+(?<![^s]s)(?<!ing|[^e]ed)(?<!ly)"
    r"(?: (?:up|down|out|off|away|back|over))? (?:(?:an?|the|all|each|every) \w"
    r"|(?:every|any)(?:one|body)|(?P<name>\d+ \w|[A-Z]\w+(?:['’]s | [a-z]|(?: \d+)?\.$)))"
)
_SUBORDINATE = re.compile(r" (?:who|whose|which|that|because|if|unless|so|as)\b")
_AUXILIARY = re.compile(
    r"\b(?:is|are|was|were|has|have|do|does|may|must|shall|will|can|cannot|should|would)\b|[:=|]",
    re.IGNORECASE,
)
_FINITE = re.compile(
    r"(?:[A-Z]\w*s|\d) (?:cost|count|take|pay|gain|lose|score|move)\b"
    rf"|^\w+ [A-Z]\w*s (?!(?:{_NO_VERBS}|up|down|out|off|away|back|again|now|into|as)\b)[a-z]+ \w"
    r"|(?<!['’]s)(?<!\ball)"
    r"(?<!\bthe)(?<!\bof)(?<!eir)(?<!\bhis)(?<!\bher)(?<!\d) [a-z]+[^s\W]s\b(?!\.?$)"
)


def plain_form(verb: str) -> str:
    return _PLAIN.get(verb.lower(), verb)


def is_known(verb: str) -> bool:
    return verb.lower() in _ALL


def is_state(verb: str) -> bool:
    """Whether it says how a thing is, and not that something happens."""
    return bool(_OF_A_STATE.fullmatch(verb))


def is_passive_state(participle: str) -> bool:
    return bool(_PASSIVE_OF_A_STATE.fullmatch(participle))


def is_final(verb: str) -> bool:
    """Whether it leaves its subject changed, and so is seldom said of what always happens."""
    return bool(_FINAL.fullmatch(verb))


def is_known_order(clause: str) -> bool:
    verb = clause.partition(" ")[0]
    return is_known(verb) and not _AS_NOUN.match(clause, len(verb))


def is_order(clause: str) -> bool:
    """Any word is the verb of an order if an object follows it, and no other verb does."""
    if is_known(clause.partition(" ")[0]):
        return is_known_order(clause)
    main = _SUBORDINATE.split(clause)[0]
    found = _TAKES_OBJECT.match(main)
    # A name after the first word could be more of a subject, with its verb still to come.
    return bool(found and not (_AUXILIARY.search(main) or (found["name"] and _FINITE.search(main))))


def amends(clause: str) -> bool:
    """Whether it opens with a verb that is done to text."""
    return bool(_AMENDING.match(clause))


def opens_an_amendment(passage: str) -> bool:
    """The same, as a sentence of its own would."""
    return passage[:1].isupper() and amends(passage) and not re.match(r"\w+ing\b", passage)


def is_meddling(clause: str) -> bool:
    """Whether it is an order whose verb could be meant of the rules."""
    order = _MEDDLING.match(clause)
    return bool(order and not _AS_NOUN.match(clause, order.end()))

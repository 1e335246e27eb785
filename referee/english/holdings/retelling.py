"""Puts back what a club's sentence leaves to be understood: whose it is, and of what holding.

A retelling is read only if the sentence has no reading as it was written.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from referee.english.holdings import forms
from referee.english.parsing.inflection import with_s
from referee.english.parsing.tokens import Words, tokenise
from referee.english.tree import GAME, NUMBER, PLAYER
from referee.mechanics.declarations import Declaration

_BALANCE = re.compile(
    r"(?:(?<=eir )|(?<=his )|(?<=her )|(?<=our )|(?<='s )|(?<=s' )|(?<=hose )|(?<=est )|(?<=ll )|"
    r"(?<=ach )|^)"
    r"(?:(?:[A-Z]\w+ )?(?:[Bb]alance|[Pp]urse|[Ww]allet|[Ss]tash|[Hh]oard|account|[Ss]core|"
    r"holding|total)s?|money|wealth)\b"
)
_POINTS = re.compile(r"\b(?:(?<=\d )([A-Z]\w+) )?[Pp]oints?\b(?: of ([A-Z]\w+))?(?! of)")
_PRONOUN = re.compile(
    r"(?<!ing )(?<!for )(?<!against )(?<! on )\b(?:[Ii]ts holder|the (?:office|post|holder)\b(?! "
    r"of)"
    r"|[Ii]t|[Tt]hem|^They|(?<!no )(?<!by )(?:another )?one(?! [A-Z]| of| more)|(?:between|among) "
    r"(?:the two|them)(?: states| values)?|(?<=ick )a side|(?<=ose )a side|(?:sides|teams|"
    r"allegiance|yours|theirs(?<! of "
    r"theirs)(?<! of yours)))\b"
)
_COUNT = r"\d+|two|three|four|five|six|seven|eight|nine|ten|one|zero"
_BARE_COUNT = re.compile(
    rf"(?<!a )(?<!by )(?<!no )(?<![\w.-])(?:(?:{_COUNT})(?: or (?:more|fewer))?+(?: more)?+|"
    r"(?:fewer|more)(?= than (?:e|they)\b)|"
    r"fewest|(?<=the )most)\b(?! ?%|-| [A-Z]| (?:of|or|times?|per ?cent|\w*days?|weeks?|months?|"
    r"players?|other|another|votes?|proposals?|extra|go|fails|passes|is (?:adopted|rejected))\b)"
)
_OTHER_NOUNS = re.compile(r"(?i)\b(?:proposal|case|rule|ballot|report)s?\b")
_TRADING = "buy|sell|give|trade|exchange|destroy|convert|transfer|donate"
_TRADED = "bought|sold|given|traded|exchanged|destroyed|converted|transferred|spent|redeemed"
_AND_ALSO = re.compile(
    rf"(?P<who>.+? (?:may|can)) (?P<be>be )?(?P<one>(?P<verb>\w+) .+?),? (?:and|or) (?:may |can )?"
    rf"(?:be )?(?:(?P<other>(?:{_TRADING}|{_TRADED}) .+)|(?P<lot>(?:{_COUNT}|an?) \w+ for .+))",
    re.IGNORECASE,
)
_RECURS = r"(?:(?:a|each|every|per) (?:\w*day|week|month)|daily|weekly|monthly)"
_TIME_BETWEEN = re.compile(
    rf"(.+?) ({_RECURS})(?:(?:,? (?:and|while)|;) (?!.*{_RECURS})(.+)|(,? (?:up )?to an? m.+))"
)
_TWO_REWARDS = re.compile(
    rf"(.+? (?:gains?|gets?|earns?|scores?|receives?|loses?)) ((?:{_COUNT}) .*\b(?:for|per|when|"
    r"if) .+?)"
    rf",? (?:and|plus) ((?:{_COUNT}) .*\b(?:for|per|when|if) .+)"
)
_LOT = rf"((?:{_COUNT}|an?) [A-Z]\w+)"
_BOTH_WAYS = re.compile(
    rf"(.*?){_LOT}( (?:(?:may|can) be \w+ )?(?:for|into) ){_LOT},? (?:and|or) vice versa\W*", re.I
)
_FRAMES = {
    rf"\b(may|can) (?!pay|put|give)[a-z]+( {_LOT} into {_LOT})": r"\1 convert\2",
    r"(?:with|who has) (?:over|more than) (\w+) ([A-Z]\w+) (?:loses|forfeits) the (?:excess|surplus"
    r"|rest)": r"loses any \2 above \1",
    r"^Should (.+?) (reach|hit|fall|drop|exceed)\b": r"Whenever \1 \2",
    r"^(?:Up)?on (?:a|any) win\b": "Whenever a Player wins",
    rf"^(?:Hit|Reach|Get to) ({_LOT[1:-1]}) and .*\b(?:wins?|won)\W*$": r"A Player with \1 wins.",
    rf"({_COUNT}) of them\b(?=[.,;]|$)": r"\1",
    rf"( {_RECURS})(,? (?:payable|paid) (?:to|into) the [A-Z]\w+)": r"\2,\1",
    r"\b(can|may) (\w+(?: \w+){1,3}) once(?=[.]|$)": r"\1 \2 once a game",
}
_FREE_TRADE = re.compile(
    r"(?i)(?:transfers|gifts|trades)(?: between players)? are (?:allowed|permitted|free)"
    r"(?: and (?:free|unlimited))?\W*"
)
_ITS_PRICES = re.compile(r"(.+?) (costs? .+?),? and ((?:may|can) be sold .+)")
_PER_PROPOSAL = {
    r"\b(?:per|for (?:each|every)) (adopted|rejected|successful|failed|passed) proposal(?! of)": (
        r"for each Proposal of eirs that is \1"
    ),
    r"\b(?:per|for (?:each|every)) proposal (adopted|rejected|passed)\b": (
        r"for each Proposal of eirs that is \1"
    ),
    r"\b(?:per|for (?:each|every)) proposal(?: made| submitted)?(?=[.;,]|$)": (
        "whenever e makes a Proposal"
    ),
    r"\b(?:per|for (?:each|every)) vote (?:(?:e|they|you) )?casts?\b|\bfor voting(?=[.;,]|$)": (
        "for each Proposal that e votes on"
    ),
    r"\b(?:per|for (?:each|every)) (?:ballot|week) (?:in which (?:e|they|you) votes?|(?:e|they|"
    r"you) "
    r"votes? in)": "whenever e votes in a ballot",
    r"(?<!way you )(?<!way they )\b(votes?)\b(?= ?[.,]|$| (?:gains?|gets?|earns?|"
    r"receives?) )": r"\1 on a Proposal",
    r"\bpropose(?=[.,;]|$| (?:if|unless|while|until|more|again))": "make a Proposal",
    r"\bevery one of (?:yours|theirs)\b": "each Proposal of eirs",
    r"^Proposing\b": "Making a Proposal",
    r"^(\w+ing an? \w+) (?:uses up|uses|consumes|takes|burns)\b": r"\1 costs",
    r"^Get a proposal (\w+ed) and (?:you|a Player) ": r"Whenever a Proposal is \1, its author ",
    r"\b(\w+ed proposal) (?:that )?(?:e|they|you) (?:wrote|authored|made|submitted)": r"\1",
    r"(?<=roposal)(.*)\bfor each (\w+ed) one\b": r"\1for each Proposal of eirs that is \2",
    r"^((?:(?!player).)*) for (?:each|every) proposal that ": r"\1 whenever a Proposal ",
    r"^Pass a proposal(?:,| and) (?:you |a Player "
    r")?": "Whenever a Proposal is adopted, its author ",
    r"\b(?:per|for (?:each|every)) vote(?=[.;,]|$)": "for each Proposal that e votes on",
    r"\bvoted (?:at least once )?(?:during|in) (?:a|the|that|any) week\b": "casts a Vote",
    r"\b(?:with|in) the m(?:aj|in)ority\b(?! on)": r"\g<0> on the Proposal",
    r"\bon the (?:winning|losing) side\b(?! of)": r"\g<0> of the Proposal",
    r"^Voting (?=earns|gets|gains|is|pays|gives)": "Voting on a Proposal ",
    r"(?<=roposal)(.*)\b(an? \w+ed) one\b": r"\1\2 Proposal",
    r"(?<=roposal)(.*)\b(when|whenever|if|time) one (?=fails|passes|"
    r"is)": r"\1\2 a Proposal of eirs ",
}
_REFUNDED = re.compile(
    r"(?i)(?:^(?:the|this|that) (?:fee|deposit|cost|stake|\w+)|(?:,? (?:and )?(?:which|this))|,? "
    r"and|,) "
    r"(?:(?:is|are) )?(?:refunded|returned|repaid|paid back)(?: to (?:them|em|the author))? "
    r"(if|when|should) (?:the proposal|it) "
)
_HELPS_OR_HARMS = re.compile(
    r"(.+ (?:may|can) \w+ an\w* (?:other )?[Pp]layer\b.*?),? (?:which |thereby )?(restor(?:es|ing)|"
    r"add(?:s|ing)|giv(?:es|ing)|grant(?:s|ing)|tak(?:es|ing) (?:off|away)|remov(?:es|ing)|"
    r"deal(?:s|"
    rf"ing)) (?:them |em |that player )?((?:{_COUNT}) .+)"
)
_GIVER_PAYS = re.compile(r"((?:gives|transfers|sends) [^,]+,) (?:e|they) ((?:\w+ ){0,2}pays?\b)")
_ONE_MAY = ("pay", "spend", "buy", "sell", "trade", "exchange", "change", "switch", "swap", "claim")
_ONE_DOES = ("gain", "get", "earn", "lose", "receive", "score", "add")
_IT_DOES = tuple(
    form
    for verb in ("refill", "reset", "halve", "double", "increase", "decrease", "regenerate", "go")
    for form in (verb, with_s(verb))
)
_BARE_CHANGE = re.compile(
    r"\b(?:may|can) (?:swap|switch|change)(?= (?:once|twice|by|at|when)|\W*$)"
)
_AT_A_COUNT = re.compile(rf"^[Aa]t ({_COUNT})(?: or more)?(?: [A-Z]\w+)?,? an? [Pp]layer ")
_ON_A_DAY = re.compile(r"(.+?) (?:on|each|every) (\w+day)s? (?=[a-z]+s\b)(.+)")
_FOR_GOOD = re.compile(
    r"(?i)(?:once (?:set|chosen|made),? (?:it|this) (?:can|may) ?(?:not|never) be changed|(?:the|"
    r"this)"
    r" choice is (?:final|permanent)|(?:it )?(?:can|may) ?(?:not|never) be changed (?:once|after)"
    r"(?:wards| set| chosen| that))\W*"
)
Holdings = Sequence[Declaration]


@dataclass(frozen=True)
class Setting:
    topics: Holdings
    """What the rule has last declared."""
    kept: Holdings
    before: str
    """The rule's earlier sentences."""

    def units(self, text: str) -> str | None:
        """The one number of the Players' that the sentence could be about."""
        floored = [it for it in self.kept if it.least == 0]
        named = named_in(text, self.kept)
        counted = [it for it in named if re.search(rf"(?i)\b(?:{_COUNT}) {it.name[:-1]}", text)]
        for group in (counted, named, named_in(self.before, self.kept), floored):
            if found := [it for it in group if it.of == PLAYER and it.counted]:
                return None if found[1:] else forms.many(found[0])
        return None


def named_in(text: str, kept: Holdings) -> list[Declaration]:
    """In the order in which it last speaks of them."""
    lower = text.lower()
    places = {
        it: max(found, default=-1)
        for it in kept
        for names in [f"{re.escape(it.name)}|{re.escape(forms.many(it))}".lower()]
        for found in [[each.start() for each in re.finditer(rf"\b(?:{names})\b", lower)]]
    }
    return sorted((it for it in kept if places[it] >= 0), key=places.__getitem__)


def retellings(text: str, setting: Setting) -> list[Words]:
    """The sentence itself, and then the least changed first."""
    texts = [text]
    for change in (
        _with_a_subject,
        _by_name,
        _for_pronouns,
        _with_units,
        _apart,
        _of_proposals,
        _in_full,
        _by_its_frame,
    ):
        texts += [new for text in texts for new in change(text, setting) if new not in texts]
    return [tokenise(each) for each in dict.fromkeys(texts)]


def _by_name(text: str, setting: Setting) -> Iterator[str]:
    """`eir balance` and `5 points`."""
    if units := setting.units(text):
        named = _BALANCE.sub(units, text)
        named = _POINTS.sub(lambda it: it[2] or it[1] or units, named)
        yield named
        yield re.sub(
            rf"(?i)(^|, |each ){units}\b(?! (?:may|can))", rf"\1Each Player's {units}", named
        ).replace("each Each", "each")


def _with_units(text: str, setting: Setting) -> Iterator[str]:
    if units := setting.units(text):
        yield _BARE_COUNT.sub(lambda it: f"{it[0]} {units}", text)


def _for_pronouns(text: str, setting: Setting) -> Iterator[str]:
    """Each is the holding that was last spoken of, if nothing else that it could be was."""
    text = re.sub(r"^(?:[Tt]hey|E|Each) (?=may|can)(?!\w+ be)", "A Player ", text)
    yield text
    found = _PRONOUN.search(text)
    if found is None or _OTHER_NOUNS.search(before := text[: found.start()]):
        return
    for word in _antecedents(before, found[0].lower(), setting):
        for name in _as_said(word, found[0].lower(), before):
            told = f"{before}{name}{text[found.end() :]}"
            yield told
            yield from list(_for_pronouns(told, setting))[1:3]


def _antecedents(before: str, pronoun: str, setting: Setting) -> list[Declaration]:
    """The latest of each sort, since a sentence makes sense of only one. Never one of a pair."""
    named = named_in(before, setting.kept)
    if not named and len({(it.of, it.gives) for it in setting.topics}) < len(setting.topics):
        return []
    spoken_of = [*named_in(setting.before, setting.kept), *setting.topics, *named]
    is_many = pronoun in ("them", "they")
    latest = {(it.of, it.gives): it for it in spoken_of if it.counted or not is_many}
    return sorted(latest.values(), key=spoken_of[::-1].index)[:2]


def _as_said(word: Declaration, pronoun: str, before: str) -> list[str]:
    if word.gives == PLAYER:
        return [f"the {word.name}", f"the office of {word.name}"]
    if word.of == GAME:
        return [f"the {word.name}"]
    if pronoun.endswith("one"):
        return [f"a {word.name}"]
    if word.gives != NUMBER:
        return [f"eir {word.name}"]
    owners = ["eir"] if "player" in before.lower() else ["each Player's", "a Player's"]
    many = forms.many(word)
    return [many] * (pronoun in ("them", "they")) + [f"{it} {many}" for it in owners]


def _with_a_subject(text: str, setting: Setting) -> Iterator[str]:
    """Notes leave it out, as in `Gain 1 a day`, and so may a verb's object."""
    first = text.partition(" ")[0].lower()
    rest, units = text[:1].lower() + text[1:], setting.units(text)
    if first in _ONE_MAY:
        yield f"A Player may {rest}"
    elif first in _ONE_DOES and setting.before:
        yield (
            f"{'Each' if re.search(_RECURS, text, re.I) else 'A'} Player "
            f"{re.sub('^add', 'gain', rest)}"
        )
    elif first in _IT_DOES and units and setting.before:
        yield f"Each Player's {units} {rest}"
    if len(setting.topics) == 1 and forms.setting_of(word := setting.topics[0]):
        whose = "the" if word.of == GAME else "eir"
        yield _BARE_CHANGE.sub(rf"\g<0> {whose} {word.name}", text)
    if units:
        yield _AT_A_COUNT.sub(partial(_with_so_many, units), text)


def _with_so_many(units: str, found: re.Match[str]) -> str:
    return f"A Player with {'no' if found[1] in ('0', 'zero') else f'at least {found[1]}'} {units} "


def _for_the_target(found: re.Match[str]) -> str:
    verb = "gains" if re.match("restor|add|giv|grant|heal|earn", found[2]) else "loses"
    return f"{found[1]}, and the target {verb} {found[3]}"


def as_meant(text: str, scores: Collection[str]) -> str:
    """A Player who gives another a point of some score has none of eir own to part with."""
    if not scores or not re.search(rf"(?:{_COUNT}|an?) (?:{'|'.join(scores)})", text):
        return text
    if re.search(r"\b(?:eir|their|your) own\b|\bof (?:eir|their|your)\b", text):
        return text
    text = _HELPS_OR_HARMS.sub(_for_the_target, text)
    return re.sub(r"\b(may|can) give\b(?!.*at no cost)", r"\1 award", text)


def _signed(units: str, found: re.Match[str]) -> str:
    return f"a Player {'gains' if found[1] == '+' else 'loses'} {found[2]} {units}"


def _by_its_frame(text: str, setting: Setting) -> Iterator[str]:
    """Where what stands around some words leaves only one thing that they could mean."""
    told = text
    for pattern, meant in _FRAMES.items():
        told = re.sub(pattern, meant, told)
    for fund in (it.name for it in setting.kept if it.holds):
        told = re.sub(
            rf"(?<=layer )(?!may|can)[a-z]+s(?: in)?( {_LOT} into the {fund})", r"pays\1", told
        )
    if (units := setting.units(text)) and _FREE_TRADE.fullmatch(text):
        told = f"{units} are transferable."
    yield told


def _apart(text: str, _: Setting) -> Iterator[str]:
    """Where two things share words that are said only once."""
    found = _AND_ALSO.fullmatch(text)
    if found and not re.search(r"\b(?:once|twice|times|if|unless|only|provided|while)\b", text):
        who = f"{found['who']} {found['be'] or ''}"
        other = found["other"] or f"{found['verb']} {found['lot']}"
        yield f"{who}{found['one']}; {who}{other}"
    if found := _TWO_REWARDS.fullmatch(text) or _ITS_PRICES.fullmatch(text):
        yield f"{found[1]} {found[2]}; {found[1]} {found[3]}"
    if found := _TIME_BETWEEN.fullmatch(text):
        rest = f" and {found[3]}" if found[3] else found[4]
        yield f"{re.sub('^(?:a|per) ', 'each ', found[2])}, {found[1]}{rest}"
    yield re.sub(r"\band ((?:up|down|back) (?:by|to|\d+))\b", r"and goes \1", text)
    yield _ON_A_DAY.sub(r"Each \2, \1 \3", text)
    if found := _BOTH_WAYS.fullmatch(text):
        one_way, back = (f"{found[a]}{found[3]}{found[b]}" for a, b in ((2, 4), (4, 2)))
        yield f"{found[1]}{one_way}; {found[1]}{back}"


def _of_proposals(text: str, setting: Setting) -> Iterator[str]:
    """Where it goes without saying that something is for a Proposal, or for one's own."""
    for pattern, meant in _PER_PROPOSAL.items():
        text = re.sub(pattern, meant, text, flags=re.IGNORECASE)
    yield text
    if (found := _REFUNDED.search(text)) and (units := setting.units(text)):
        earlier = text[: found.start()] or setting.before.rpartition(". ")[2]
        paid = re.findall(rf"(?i)\b({_COUNT}) {units[:-1]}", earlier)
        funds = [f" from the {it.name}" for it in named_in(earlier, setting.kept) if it.holds]
        if len(paid) == 1 and "ropos" in earlier and len(funds) < 2:
            units += "".join(funds)
            refund = f"the author of a Proposal gains {paid[0]} {units} if it {text[found.end() :]}"
            yield "; ".join(filter(None, [text[: found.start()], refund]))


def _in_full(text: str, setting: Setting) -> Iterator[str]:
    """What is given at no cost is awarded, what is done by paying may be done, and so on."""
    yield re.sub(
        rf"(?i)^({_RECURS},?) a player (?=gains|earns|gets|receives|pays|loses)",
        r"\1 each Player ",
        text,
    )
    if re.search(rf"{_RECURS}\W*$", text) and not re.search(r"\b(?:may|can)", text):
        yield re.sub(r"^[Aa] [Pp]layer\b", "Each Player", text)
    if units := setting.units(text):
        yield re.sub(r"\b(?:may|can) pay (?:one another|each other)", rf"\g<0> {units}", text)
        yield re.sub(r"\bruns? out(?: of (\w+))?", lambda it: f"has no {it[1] or units}", text)
        signed = re.sub(
            r"(?:^|(?<=, )|(?<=and ))([-+])(\d+)(?: [A-Z]\w+)?", partial(_signed, units), text
        )
        yield re.sub(r",? (?:and )?(?=a Player (?:gains|loses))", "; ", signed)
    if len(setting.topics) == 2 and all(it.counted for it in setting.topics):
        both = (rf"\1 {forms.many(it)}" for it in setting.topics)
        yield re.sub(rf"((?:at least )?(?:{_COUNT})) of (?:each|both)\b", " and ".join(both), text)
    if len(setting.topics) == 1 and (whole := setting.topics[0]).of == GAME:
        told = re.sub(rf"\badds (?:{_COUNT})\b(?! to| [A-Z])", rf"\g<0> to the {whole.name}", text)
        taken = rf"\b(?:subtracts|deducts|takes (?:away|off)) ({_COUNT})\b(?! from| [A-Z])"
        yield re.sub(taken, rf"subtracts \1 from the {whole.name}", told)
    yield _HELPS_OR_HARMS.sub(_for_the_target, text)
    yield _GIVER_PAYS.sub(r"\1 the giver \2", text)
    if _FOR_GOOD.fullmatch(text) and len(chosen := setting.topics) == 1:
        yield f"A Player who has a {chosen[0].name} may not change eir {chosen[0].name}."
    free = r",? (?:at no cost to \w+|from the bank|out of (?:nothing|thin air)|without losing any)"
    if re.search(free, text):
        yield re.sub(r"\bgive\b", "award", re.sub(free, "", text))
    yield re.sub(r"^(By paying [^,]+?),? ((?:an?|any) [Pp]layer) (\w+?)s\b", r"\1, \2 may \3", text)

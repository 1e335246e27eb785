"""Finds the announcements that a club's rule could mean to allow. Those that it does are kept."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product

from referee.english.grammar import grammar_of
from referee.english.holdings import forms, powers
from referee.english.holdings.declarations.names import FUNDS
from referee.english.holdings.declaring import Declared, declared_in
from referee.english.holdings.frames import is_a_clubs, is_a_verb, things_held
from referee.english.holdings.offers import OFFERED, SAYING, is_offered, offered_form, quoted_form
from referee.english.holdings.plainly import is_a_slip, plainly
from referee.english.holdings.retelling import Setting, as_meant, named_in, retellings
from referee.english.holdings.words import Number
from referee.english.new_words.counters import counters_in, divided
from referee.english.new_words.things import actions_in
from referee.english.new_words.words import NewWord, is_known, names_at
from referee.english.parsing.chart import Chart
from referee.english.parsing.inflection import forms as inflected
from referee.english.parsing.inflection import singular_of, with_s
from referee.english.parsing.patterns import Grammar
from referee.english.parsing.tokens import Words, tokenise
from referee.english.tree import GAME, PLAYER
from referee.english.vocabulary import Vocabulary, form_of
from referee.mechanics.declarations import Declaration
from referee.mechanics.outline import outline
from referee.mechanics.scope import field_name
from referee.rulebook import Rule
from referee.rulebook.wordlists import word_set

_MOST_FORMS = 24
_MOST_RETELLINGS = 40
_MOST_WORDS_OFFERED = 16
_ALLOWING = frozenset({"may", "can", "allowed", "permitted", "entitled", "able"})
_PRICING = frozenset({"cost", "costs", "price", "bought", "purchased", "spend", "pay"})
_PASSING = frozenset({"given", "transferred", "transferable", "traded", "tradeable", "tradable"})
_QUOTED = re.compile(rf"""\bby (?:{"|".join(SAYING)}),? ["“]([A-Za-z][A-Za-z ]{{1,40}})[.!]?["”]""")
_NAMED = r"(?P<name>[A-Z][a-z]+(?: [A-Z][a-z]+)?)\b"
_COMES_BY = (
    re.compile(
        r"\b(?:buy|purchase|(?:gain|get|earn|receive|collect|accrue)(?:s|ing)?|(?:give|award|"
        r"grant) (?:an?|any|another|any other) [Pp]layer|award|(?:is|are) (?:awarded|granted)) "
        r"(?:at most |up to |only )?(?P<count>an? |one |two |three |\d+ |(?<=buy )|(?<=purchase "
        rf")){_NAMED}"
    ),
    re.compile(
        rf"^(?P<count>An? |)(?!The |It |Each |Every |\w+ing ){_NAMED} (?:costs? \w+ [A-Z]|(?:may|"
        r"can) be bought)"
    ),
)
_DONE_TO_YOU = re.compile(r"\b(?:may|can) \w+ you\b")
_PAID_IN = re.compile(
    rf"(?i)\b(?:to|into|in) the (?:club's |club )?({'|'.join(sorted(FUNDS - {'bank', 'pool'}))})\b"
)
_NO_DEEDS = word_set(
    """have hold own do go choose also then never vote propose give make take use spend pay buy sell
    see know agree decide refuse ask
    not only be perform veto block skip resign stand step assume"""
)
_ITS_OBJECT = re.compile(
    r"(?:((?:the|a) [a-z]+) ?)??(?:$|(?:by|for|once|twice|at|to|and|which|in|if|\w+ing|[:;]) )"
)
_AFTER_A_DEED = word_set(
    """if when whenever while unless once twice only by for at per each every a provided but
    and as in who whose with ;"""
)


@dataclass(frozen=True)
class Announcement(NewWord):
    does: str = ""

    def source(self, vocabulary: Vocabulary) -> str:
        declared = super().source(vocabulary)
        body = "".join(f"\n        {line}" for line in self.does.splitlines())
        return declared + (
            f'\n\n@effect("announcement", first=True)\ndef {field_name(self.name)}(player, act):\n'
            f"    if act.form == {self.name!r}:{body}"
        )


@dataclass(frozen=True)
class Brought:
    """What a rule's sentences bring in, each by its place among them."""

    words: list[NewWord]
    declaring: dict[int, str]
    """The name of the first counter that one declares."""
    told: dict[int, list[Words]]
    """For one that is not to be read only as it stands, each thing to try in turn."""
    plain: list[Words]
    """Each as it is searched for other new words."""
    clashes: dict[int, str] = field(default_factory=dict)
    """A name that one would bring in, but that means something already."""


def new_words_in(
    sentences: Sequence[Words], vocabulary: Vocabulary, grammar: Grammar, taken: Collection[str]
) -> Brought:
    """The counters and Actions of any rule."""
    if not is_a_clubs(vocabulary):
        halves = [divided(each) for each in sentences]
        counters, declaring = counters_in([first for first, _ in halves], grammar)
        besides = {at: [rest] for at, (_, rest) in enumerate(halves) if rest}
        actions = [*counters, *actions_in(sentences, vocabulary)]
        rests = [rest or each for each, (_, rest) in zip(sentences, halves, strict=True)]
        return Brought(actions, declaring, besides, rests)
    plain = plainly(sentences, grammar)
    declared = _declared(plain, vocabulary, grammar, taken)
    held = declared.words
    declaring = {at: words[0].name for at, words in declared.by_sentence.items()}
    vocabulary = _plus(vocabulary, held)
    coins = things_held(vocabulary)[0]
    unfunded = [it for it in held if isinstance(it, Number) and not _is_funded(it, coins)]
    words: list[NewWord] = [it for it in held if it not in unfunded]
    rests = [declared.rests[at][0] if at in declared.rests else it for at, it in enumerate(plain)]
    for implied in (_wares, _funds):
        words += (more := implied(rests, vocabulary, [*taken, *(it.field for it in held)]))
        vocabulary = _plus(vocabulary, more)
    kept = [it for it in vocabulary.all("attribute") if it.field and it.of in (PLAYER, GAME)]
    besides = _retold(sentences, plain, declared, kept)
    sentences = [each for told in besides.values() for each in told]
    fines = _paid_into(sentences, vocabulary)
    is_of_holdings = any(named_in(each.text, kept) for each in sentences)
    found = [form for each in sentences for form in _forms_in(each, vocabulary, fines)]
    found += [form for each in rests for form in _named_deeds(each, vocabulary, is_of_holdings)]
    texts = dict.fromkeys(form for form in found if form not in vocabulary.forms)
    offered = [_announcement(form, vocabulary) for form in list(texts)[:_MOST_FORMS]]
    words += [each for each in offered if each]
    words += actions_in(sentences, _plus(vocabulary, offered))
    return Brought(words, declaring, besides, rests, declared.clashes)


def _declared(
    plain: Sequence[Words], vocabulary: Vocabulary, grammar: Grammar, taken: Collection[str]
) -> Declared:
    """What is bought with no declaration may still be given a limit."""
    declared = declared_in(plain, grammar, taken, vocabulary.all("attribute"))
    fields = [*taken, *(it.field for it in declared.words)]
    wares = _wares(plain, _plus(vocabulary, declared.words), fields)
    if not wares:
        return declared
    return declared_in(plain, grammar, taken, _plus(vocabulary, wares).all("attribute"))


def _retold(
    written: Sequence[Words], plain: Sequence[Words], declared: Declared, kept: list[Declaration]
) -> dict[int, list[Words]]:
    found: dict[int, list[Words]] = {}
    topics: list[Declaration] = []
    for at, words in enumerate(plain):
        if names := [each.name for each in declared.by_sentence.get(at, ())]:
            topics = [it for it in kept if it.name in names]
        setting = Setting(topics, kept, " ".join(each.text for each in plain[:at]))
        meant = as_meant(words.text, declared.scores)
        is_plain = meant == words.text and not _DONE_TO_YOU.search(written[at].text)
        own = [written[at], words] if is_plain else [tokenise(meant)] * 2
        if told := declared.rests.get(at) if names else own:
            more = (it for each in told[not names :] for it in retellings(each.text, setting))
            found[at] = list(dict.fromkeys([*told, *more]))[:_MOST_RETELLINGS]
    return found


def _plus(vocabulary: Vocabulary, words: Sequence[NewWord | None]) -> Vocabulary:
    sources = (Rule(0, "", "", (), each.source(vocabulary)) for each in words if each)
    declared = [it for rule in sources for it in outline(rule).declarations]
    return vocabulary.plus(declared) if declared else vocabulary


def _is_funded(number: Number, coins: list[Declaration]) -> bool:
    return not number.of or any(it.field == field_name(number.of) for it in coins)


def _wares(sentences: Sequence[Words], vocabulary: Vocabulary, taken: list[str]) -> list[NewWord]:
    """What a Player can buy or be given, as in `may buy a Hat`, needs no other declaration."""
    found: dict[str, NewWord] = {}
    kept = [forms.many(it) for it in things_held(vocabulary)[0]]
    for words in sentences:
        for said in (it for pattern in _COMES_BY for it in pattern.finditer(words.text)):
            name, is_one = said["name"], said["count"] in ("a ", "an ", "A ", "An ", "one ", "1 ")
            many = with_s(name) if is_one and f"2 {name} " not in words.text else name
            ware = Number("goods", singular_of(many), PLAYER, True, least=0, many=many)
            is_new = ware.field not in taken and not is_a_slip(many, kept)
            is_new = is_new and not named_in(name, things_held(vocabulary)[0])
            if is_new and not is_known(
                name, grammar_of(vocabulary), has_capital=bool(said.start())
            ):
                found.setdefault(ware.name, ware)
    return list(found.values())


def _funds(sentences: Sequence[Words], vocabulary: Vocabulary, taken: list[str]) -> list[NewWord]:
    """In `pays 2 Coins into the Kitty`, the Kitty needs no other declaration."""
    found: dict[str, NewWord] = {}
    for words in sentences:
        before = words.text[: found_at.start()] if (found_at := _PAID_IN.search(words.text)) else ""
        coins = named_in(before, [it for it in things_held(vocabulary)[0] if it.least == 0])
        coins = coins or named_in(words.text, things_held(vocabulary)[0])
        for name in map(str.title, _PAID_IN.findall(words.text)) if len(coins) == 1 else ():
            fund = Number("goods", name, GAME, least=0, of=forms.many(coins[0]))
            if fund.field not in taken and not is_known(name, grammar_of(vocabulary), True):
                found[name] = fund
    return list(found.values())


def _paid_into(sentences: Sequence[Words], vocabulary: Vocabulary) -> Declaration | None:
    """The fund to which the rule says that its fines go."""
    funds = (it for it in vocabulary.all("attribute") if it.holds)
    says = r"(?i)\bfines?\b.* (?:to|into|in) the {}\b"
    return next(
        (it for it in funds if any(re.search(says.format(it.name), w.text) for w in sentences)),
        None,
    )


def _forms_in(words: Words, vocabulary: Vocabulary, fines: Declaration | None) -> Iterator[str]:
    tokens = words.tokens
    said = {token.word for token in tokens}
    for token in tokens:
        if token.word.startswith("[") and forms.shape_of(form_of(token.text)):
            yield form_of(token.text)
    if said & _ALLOWING:
        yield from _deeds(words, vocabulary)
        yield from map(quoted_form, _QUOTED.findall(words.text))

    def has(shape: forms.Shape) -> bool:
        verb = inflected(*shape.verbs)
        return bool(said & (verb.present | verb.ing | verb.participle))

    text = " ".join(token.word for token in tokens)
    coins, funds, choices = (
        [it for it in group if re.search(rf"\b(?:{it.name}|{forms.many(it)})s?\b".lower(), text)]
        for group in things_held(vocabulary)
    )
    offices = [it.name.lower() for it in vocabulary.all("attribute") if it.gives == PLAYER]
    is_official = not said & {"eir", "own", "their"} and any(
        re.search(rf"\bthe {name} (?:may|can)\b", text) for name in (*offices, "speaker")
    )
    giving = forms.GIVEN if is_official else forms.GIVE
    for it in coins:
        for shape in (giving, forms.TAKE, forms.AWARD, forms.FINE, forms.DESTROY):
            is_passive = shape is forms.GIVE and bool(said & _PASSING)
            is_denied = is_passive and bool(said & {"not", "never", "non", "for"})
            if shape is forms.FINE and has(shape) and fines and fines.holds == it.field:
                yield forms.LEVY.form.format(what=forms.many(it), into=fines.name)
            elif (has(shape) or is_passive) and not (is_denied or "change hands" in text):
                yield shape.form.format(what=forms.many(it))
        for shape, fund in product(filter(has, (forms.DONATE, forms.DRAW)), funds):
            yield shape.form.format(what=forms.many(it), into=fund.name)
    for it in things_held(vocabulary)[2]:
        values = (name.lower() for name, _ in vocabulary.names.get(it.name, ()))
        is_its_verb = it.gives == "flag" and any(
            it.name.lower().startswith(w) for w in said if len(w) > 2
        )
        if (it in choices or is_its_verb or said.intersection(values)) and (
            setting := forms.setting_of(it)
        ):
            yield setting.form.format(what=it.name)
            if setting is forms.CHOOSE and is_official:
                yield forms.ASSIGN.form.format(what=it.name)
            if setting is forms.TOGGLE and is_official:
                yield forms.FLAG.form.format(what=it.name)
    if coins and (has(forms.BUY) or has(forms.EXCHANGE) or said & _PRICING):
        chart = Chart(grammar_of(vocabulary), tokens)
        amounts = [
            (count, it)
            for at in range(len(tokens))
            for _, (count, it) in chart.find("so many held", at)
        ]
        wares = [*amounts, *((1, it) for it in coins)]
        counts = [n.value for at in range(len(tokens)) for _, n in chart.find("count", at)]
        if said & {"rate", "per"} and len(coins) == 2 and counts:
            amounts += [(n, it) for n in (*counts, 1) for it in coins if n > 0]
            wares = amounts
        for count, it in wares:
            yield forms.BUY.form.format(n=count, what=forms.units(count, it))
        for (n, one), (m, other) in product(wares, amounts) if has(forms.EXCHANGE) else ():
            if one is not other:
                what, into = forms.units(n, one), forms.units(m, other)
                yield forms.EXCHANGE.form.format(n=n, what=what, m=m, into=into)


def _named_deeds(words: Words, vocabulary: Vocabulary, is_of_holdings: bool) -> Iterator[str]:
    """A verb of the rule's own, as in `may Mine by ...` or `may thank another Player`."""
    tokens, grammar = words.tokens, grammar_of(vocabulary)
    chart = Chart(grammar, tokens)
    taken = _NO_DEEDS.union(
        OFFERED, powers.verbs_of(vocabulary), *(it.verbs for it in forms.SHAPES)
    )
    for at in range(1, len(tokens)):
        token, allowed = tokens[at], _ALLOWING & {it.word for it in tokens[:at]}
        if not (allowed and tokens[at - 1].word in ("may", "can", "to")):
            continue
        if any(chart.probe(each, at) for each in ("verb", "deed", "single", "count")):
            continue
        end, name = [(0, ""), *names_at(tokens, at)][-1]
        is_termed = tokens[end : end + 1] and tokens[end].word in ("by", "for", "once")
        if token.text.istitle() and is_a_verb(name) and is_termed:
            yield name
        elif is_of_holdings and name and not name.endswith("ing") and token.word not in taken:
            whom = any(it.kind == PLAYER for _, it in chart.probe("single", at + 1))
            rest = " ".join(it.word for it in tokens[at + 1 :])
            found = _ITS_OBJECT.match(rest)
            if whom or found:
                what = " <Player>" if whom else f" {found[1].title()}" if found and found[1] else ""
                yield _gerund(token.word).title() + what.replace("The ", "the ")


def _gerund(verb: str) -> str:
    if re.fullmatch(r"[^aeiou]*[aeiou][^aeiouwxy]", verb):
        return f"{verb}{verb[-1]}ing"
    return re.sub(r"(?<=[^e])e$", "", verb) + "ing"


def _deeds(words: Words, vocabulary: Vocabulary) -> Iterator[str]:
    """Whatever follows `may`, as far as each place at which it could end."""
    tokens = words.tokens
    chart, orders = Chart(grammar_of(vocabulary), tokens), powers.verbs_of(vocabulary)
    allowed = next(at for at, token in enumerate(tokens) if token.word in _ALLOWING)
    for at in range(allowed + 1, len(tokens)):
        is_taken = tokens[at].word == "take" and "office" not in (it.word for it in tokens[at:])
        if is_offered(tokens[at].word) and not is_taken:
            yield from filter(
                None, (offered_form(tokens[at:end]) for end, _ in chart.probe("deed", at))
            )
        for end in range(at + 1, min(at + _MOST_WORDS_OFFERED, len(tokens)) + 1):
            following = tokens[end] if end < len(tokens) else None
            if following is None or following.after_comma or following.word in _AFTER_A_DEED:
                if tokens[at].word in OFFERED:  # It may be to something that the rule brings in.
                    yield from filter(None, [offered_form(tokens[at:end])])
                if tokens[at].word in orders:
                    yield from filter(None, [powers.power_form(tokens[at:end], vocabulary)])


def _announcement(form: str, vocabulary: Vocabulary) -> NewWord | None:
    kind = vocabulary.action_kind or ""
    if (found := forms.shape_of(form)) is None:
        return NewWord("action", form, kind, needs_an_effect=form.split()[0].endswith("ing"))
    shape, parts = found
    coins, funds, choices = things_held(vocabulary)
    what = forms.called(parts["what"], choices if shape in forms.SETTINGS else coins)
    into = forms.called(parts.get("into", parts["what"]), [*coins, *funds, *choices])
    if what is None or into is None:
        return None
    if shape in (forms.DONATE, forms.DRAW, forms.LEVY) and into.holds != what.field:
        return None

    def terms(word: Declaration) -> str:
        name = forms.many(word) if word.counted else word.name
        return f"{name!r}, {word.least!r}, {word.most!r}"

    does = shape.does.format(
        held=what.field,
        got=into.field,
        held_terms=terms(what),
        got_terms=terms(into),
        least=what.least,
        **parts,
    )
    return Announcement("action", form, kind, is_sold=True, does=does)

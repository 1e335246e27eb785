"""The parts of a sentence that say when, if, unless and for each what."""

from dataclasses import replace
from typing import Any

from referee.english.grammar.clauses import TURNS, about, is_mixed, joined
from referee.english.grammar.connectives import IF, UNLESS, WHEN
from referee.english.grammar.nouns import EIR, E
from referee.english.parsing.patterns import Grammar
from referee.english.syntax import (
    GAP,
    HOLE,
    About,
    Being,
    Bound,
    Citation,
    Clause,
    Echo,
    Ever,
    Group,
    Having,
    Joined,
    Noun,
    Nth,
    Period,
    Pronoun,
    Qualifier,
    Say,
    Slot,
    Thing,
    takes,
)
from referee.english.tree import NUMBER, PLAYER, number, walk
from referee.mechanics.declarations import Declaration


def _qualifier(sort: Any) -> Any:
    return lambda clause, *_: Qualifier(sort, clause)


def _cited(rules: object) -> Citation | None:
    return rules if isinstance(rules, Citation) else None


def _if(clause: Clause) -> Qualifier:
    match clause:
        case About(Pronoun("e"), Having(things=Pronoun("them"))):
            return Qualifier("able", clause)
        case About(Pronoun("e"), Having(things=Thing(det="a", flags=flags))) if "again" in flags:
            return Qualifier("able", clause)
    return Qualifier("if", clause)


def _openings(one: Qualifier, apart: Any, joined_on: Any) -> tuple[Qualifier, ...] | None:
    """With no comma, `by [X]` after a clause says how that came about."""
    if joined_on and one.clause and joined_on[0].sort == "where" and joined_on[0].things:
        return None
    if joined_on and one.clause and joined_on[0].sort == "while" and joined_on[0].own:
        return None  # a place straight after a clause belongs to that clause
    return (one, *(apart or joined_on or ()))


def _where(apart: Clause | None, joined_on: Clause | None) -> Qualifier | None:
    """With no comma it is about a blank, or else it describes the place before it."""
    is_of_a_blank = any(isinstance(node, Slot) for node in walk(joined_on))
    return Qualifier("where", apart or joined_on) if apart or is_of_a_blank else None


def _named_being(named: Noun, sort: Clause) -> Qualifier | None:
    """`the Depot named being a busy one`."""
    is_a_blank = isinstance(named, Slot) or "named" in getattr(named, "flags", ())
    return Qualifier("where", it) if is_a_blank and (it := about(named, sort)) else None


def _in_which(occasion: Clause, who: Noun, did: Clause) -> Qualifier | None:
    """`At the end of a Turn in which a Player sings` is at the end of that Player's."""
    if not (isinstance(occasion, Say) and occasion.args == (None,) and about(who, did)):
        return None
    own = replace(occasion, args=(HOLE,))
    return Qualifier("when", About(who, Joined("and", (own, Ever(did, Period(TURNS))))))


def add_to(grammar: Grammar) -> None:
    add, say = grammar.add, grammar.say
    add("condition", "{clause}")
    add("condition", "{elliptical}")
    add("plain qualifier", f"{IF} {{condition}}", _if)
    add(
        "plain qualifier",
        "should {np} {states}",
        lambda who, does: (it := about(who, does)) and Qualifier("if", it),
    )
    add("plain qualifier", f"({WHEN}|after|as) {{clause}}", _qualifier("when"))
    add("plain qualifier", "the next time [that] {clause}", _qualifier("when"))
    # `once at a Depot` may say how often.
    when = WHEN.replace("|once|", "|")
    add("plain qualifier", f"({when}|after|as) {{elliptical}}", _qualifier("when"))
    add(
        "plain qualifier", "(on|after|by|for) {ing}", lambda does: Qualifier("when", About(E, does))
    )
    add("plain qualifier", "(while|for (as|so) long as) {condition}", _qualifier("while"))
    add("plain qualifier", "{adverbial}", _qualifier("while"))
    add("plain qualifier", "{occasion}", _qualifier("when"))
    add(
        "plain qualifier",
        "(in|on|during) (a|any|the same) {period noun} (in which|on which|that|as|when|where) "
        "{clause}",
        lambda word, clause: Qualifier("while", Ever(clause, Period(word), either_order=True)),
    )
    add("qualifier", "{plain qualifier}")
    add("qualifier", "{ending}", _qualifier("later"))
    add(
        "qualifier",
        "[but|and] only {plain qualifier} | {plain qualifier} (! only $|and (on|at) no other "
        "(day|time)|and never otherwise)",
        lambda a, b: replace(a or b, sort="only"),
    )
    add(
        "qualifier",
        "(except|but not|save|[anywhere] other than|anywhere (but|except)) {adjuncts}",
        lambda where: Qualifier("unless", of_the_doing(where)),
    )
    add(
        "qualifier",
        "(except|but not) for {holder} $",
        lambda who: Qualifier("unless", About(E, Being(HOLE, who))),
    )
    add("qualifier", "(save|other than) {adverbials}", _qualifier("unless"))
    add(
        "qualifier",
        "(except|save|other than) ({adjuncts} or {adverbials}|{adverbials} or {adjuncts})",
        lambda a, x, y, b: Qualifier("unless", Joined("or", (of_the_doing(a or b), x or y))),
    )
    say(
        "qualifier",
        "for (each|every) [one|of them] [{nominal}] [so] "
        "{=discarded|lost|destroyed|removed|surrendered|spent} | for each [one|of them]",
        Qualifier("each gone"),
    )
    add(
        "qualifier",
        "(for (each|every)|per) [{count}] [full] (point|points|unit|units) of [{owner}] "
        "{attribute} [[that] e (has|had)]",
        _for_each_point,
    )
    add(
        "qualifier",
        "(notwithstanding|despite|regardless of|in spite of) {rules} | {rules} notwithstanding",
        lambda a, b: Qualifier("despite", cited=_cited(a or b)),
    )
    say(
        "rules",
        "the (above|foregoing) | (any|all) other (rule|rules) | any rule to the contrary | "
        "anything (above|else|to the contrary)",
        True,
    )
    add("rules", "[anything in] {rule}")
    add("rule", "rule {rule number} [{bracketed}]", lambda number, _: Citation(number))
    add("qualifier", "if and only if {condition}", _qualifier("only"))
    add("qualifier", f"{UNLESS} {{condition}}", _qualifier("unless"))
    add("qualifier", "but not {adverbials}", _qualifier("unless"))
    add("qualifier", "(, where {clause}|! where {clause})", _where)
    add("opening", "where {clause}", _qualifier("where"))
    add("opening", "having {participle}", lambda did: Qualifier("when", About(E, did)))
    add(
        "opening",
        "having {past} {period}",
        lambda did, period: Qualifier("while", About(E, Ever(did, period))),
    )
    add("qualifier", ", {single} being {predicatives}", _named_being)
    add("plain qualifier", "{occasion} in which {np} {states}", _in_which)
    add(
        "qualifier",
        "(naming|specifying|choosing|nominating|citing|in which e names) {single} [and {single}]",
        lambda a, b: Qualifier("where", things=Group("and", (a, b)) if b else a),
    )
    add("qualifier", "(for (each|every)|per) [{count}] {nominal} [{tails}]", _for_each)
    add("excess", "(beyond|after|past) the {ordinal}", number)
    add("excess", "(beyond|after|past) the first {count}")
    add("excess", "(beyond|over|above|in excess of) {count}")
    add(
        "qualifier",
        "(for (each|every)|per) {nominal} [{tails}] {excess}",
        lambda thing, tails, n: _past(_for_each(None, thing, tails), Bound(">", n)),
    )
    add(
        "qualifier",
        "(for (each|every)|per) point [by which|that] {owner} {attribute} (exceeds {count}|is "
        "{comparison})",
        lambda who, word, n, compared: _past(
            _for_each_point(None, who, word), compared.bound if compared else Bound(">", n)
        ),
    )
    add(
        "qualifier",
        "(for (each|every)|per) point of [{owner}] {attribute} {comparison}",
        lambda who, word, compared: _past(_for_each_point(None, who, word), compared.bound),
    )
    add(
        "qualifier",
        "the {ordinal} time [that] {np} {vp} [{period}]",
        lambda n, who, does, period: (
            about(who, does) and Qualifier("when", About(who, Nth(does, n, period)))
        ),
    )
    add(
        "qualifier",
        "every {ordinal} time [that] {np} {vp}",
        lambda n, who, does: (
            about(who, does) and Qualifier("when", About(who, Nth(does, n, every=True)))
        ),
    )
    add("qualifier", "on (a [roll of] [a]|rolling [a]) {rolls}", _qualifier("if"))
    say(
        "qualifier",
        "if (e|they) (can|is able [to]|has (it|them|enough|that many)) | if (possible|able) | (so|"
        "as) far as e (can|is able)",
        Qualifier("able"),
    )
    add(
        "qualifier",
        "([up] to a (maximum|limit) of|up to|but (never|no|not) more than) {count} [{noun}] $",
        lambda most, unit: (
            None
            if unit and (unit.name or "goods" not in unit.flags)
            else Qualifier("cap", things=most)
        ),
    )
    say(
        "opening",
        f"{IF} e (can not|is unable to) [pay|do so|afford (it|to|this)]",
        Qualifier("instead", Echo("owing")),
    )
    say("qualifier", "instead", Qualifier("instead"))
    say("qualifier", "each | apiece", Qualifier("each gone", own=True))
    say(
        "qualifier",
        "or (as (many|much) as|all [the {nominal}]|whatever|what) [that] e "
        "(has|holds|can [afford]) [if (that is less|less|e has less)] "
        "| or all of (them|eirs) if e (has less|does not have "
        "(enough|that many))",
        Qualifier("able"),
    )
    add(
        "plain qualifier",
        "(on|after) becoming {adjectives}",
        lambda it: Qualifier("when", About(E, it)),
    )
    say(
        "qualifier",
        f"{IF} e has (one|any|them|enough|it) (to (pay|give|lose|spare|discard)|left) | if any | "
        "should e have (one|any) [left]",
        Qualifier("able"),
    )
    say("opening", "(as a|by way of) exception [to {rules}|to this]", Qualifier("despite"))
    say("the usual", "(whatever|what|anything) {rule} {word} [em]", True)
    say("qualifier", "than (usual|normal|e (otherwise|normally) would [have])", Qualifier("aside"))
    add(
        "qualifier",
        "whatever {rules} (says|may say) | (although|though|even though) {rules} (says otherwise|"
        "forbids (it|this))",
        lambda a, b: Qualifier("despite", cited=_cited(a or b)),
    )
    add("qualifier", "{concession}", lambda _: Qualifier("even"))
    add("qualifier", "even (if|when|while|though) {condition}", _qualifier("even"))
    add("qualifier", "even {adverbials}", _qualifier("while"))
    say("qualifier", "(for (doing so|it|this)|please)", Qualifier("aside"))
    add(
        "plain qualifier",
        "((after|on|for) (each|every|a|any)|with (each|every)) {nominal} [{tails}]",
        lambda thing, tails: it if (it := _for_each(None, thing, tails)) and it.counts else None,
    )
    add("qualifier", "{flavour}", lambda _: Qualifier("aside"))
    add("qualifier", "{aside}", lambda _: Qualifier("aside"))
    say(
        "qualifier",
        "(over and above|on top of|in addition to|as well as|besides) {the usual}",
        Qualifier("besides"),
    )
    say(
        "qualifier",
        "as (usual|normal) | in the (usual|normal) way | (any|the) (fraction|fractions|remainder) "
        "being (ignored|lost) | fractions being ignored | ignoring [any] (fraction|fractions)",
        Qualifier("aside"),
    )
    say(
        "the usual",
        "eir (reward|earnings) | (any|all|the|eir|its|whatever) (other|usual|normal|ordinary) "
        "[change|changes|cost|costs|gain|gains|earnings|rewards|reward|award|awards|effects|"
        "penalty|collection|{figure noun}|{nominal}] | [any] {figure noun} | anything else [e "
        "(gains|earns|collects)] | the above | (those|any|that|the) [{word}] [{word}] "
        "(under|in|by|of) {rule}",
        True,
    )
    add("qualifier", "OPEN {qualifier} CLOSE", lambda it: replace(it, after_comma=True))
    add(
        "qualifiers",
        "(, {qualifier}|! {qualifier}) [{qualifiers}]",
        lambda a, b, more: (
            None
            if more
            and not more[0].after_comma
            and more[0].sort == "while"
            and is_mixed((a or b).clause)
            else (replace(a, after_comma=True) if a else b, *(more or ()))
        ),
    )

    add(
        "opening",
        "{qualifier}",
        lambda it: replace(it, sort="if") if it.sort == "able" and it.clause else it,
    )
    add("opening", "on {rolls}", _qualifier("if"))
    add("opening", "{rolls} : ", _qualifier("if"))
    add("opening", "{side} ,", _qualifier("if"))
    results = (
        "((the [following]|this) [results] table [below]|the following [results|effects]|the "
        "list below)"
    )
    say(
        "qualifier",
        f"as follows [:] | with {results} [:] | and (gains|wins|receives|takes) the "
        "(prize|reward) (shown|listed|below) [below] [:] | (and|to) (consults|consult|refers "
        "to|follows|applies|looks the result "
        f"up in) {results} [:]",
        Qualifier("aside"),
    )
    add(
        "opening",
        "{located}",
        lambda where: Qualifier("while", About(E, where), own=True) if takes(where, E) else None,
    )
    add(
        "opening",
        "{located} and ([at|from|in] nowhere else|only there)",
        lambda where: Qualifier("only", About(E, where)) if takes(where, E) else None,
    )
    add(
        "opening",
        "{located}",
        lambda it: None if takes(it, E) else Qualifier("while", of_the_doing((it,))),
    )
    add("opening", "[in order] to be {adjective}", _qualifier("to"))
    add("opening", "(in order to|to|before) ({finite}|{ing})", lambda a, b: Qualifier("to", a or b))
    add(
        "opening",
        "(by [means of]|with|through|using) {single} [which {figuring} [and {figuring}]]",
        lambda act, *terms: (
            Qualifier("where", things=replace(act, terms=(*act.terms, *filter(None, terms))))
            if isinstance(act, Thing)
            and "action" in act.flags
            and all(takes(each, act) for each in terms if each)
            else None
        ),
    )
    add(
        "opening",
        "for one {nominal} [{tails}]",
        lambda thing, tails: (
            (it := _for_each(None, thing, tails)) and replace(it, sort="random")
            if tails and "random" in tails
            else None
        ),
    )
    say(
        "opening",
        "otherwise | if not | on any other (roll|result|number) | on anything else | else | "
        "failing that | at [all|any] other (times|time) | in any other case | in all other cases",
        Qualifier("otherwise"),
    )
    say(
        "opening",
        "in any (case|event) | either way | in either case | win or lose | whatever (the "
        "(result|roll|outcome|table says)|happens|is rolled) | regardless [of the "
        "(result|roll|outcome)]",
        Qualifier("anyway"),
    )
    add(
        "opening",
        "(for|in the case of) {single}",
        lambda who: Qualifier("for", things=who) if who.kind == PLAYER else None,
    )
    add(
        "plain qualifier",
        f"{IF} {{occasion}} {{clause}}",
        lambda at, it: Qualifier("if", Joined("and", (it, at))),
    )
    add(
        "opening",
        f"{IF} {{adverbials}} {{clause}}",
        lambda at, it: Qualifier("if", Joined("and", (it, at))),
    )
    add("opening", "{preamble}", lambda _: Qualifier("aside"))
    say(
        "opening",
        "(in|by) (doing so|so doing) | in (that|this|such a) case | (if|when) e does | if so | "
        "having done so | (if|when) this happens | as a consequence",
        Qualifier("where"),
    )
    add("openings", "{opening} [:] [, {openings}|! {openings}]", _openings)


def _for_each(count: Any, thing: Thing, tails: tuple[Any, ...] | None) -> Qualifier | None:
    mods = [each for each in tails or () if not isinstance(each, str)]
    if not thing.counter and not all(takes(each, thing) for each in mods):
        return None
    if (count and count.value < 1) or ("measured" in (tails or ()) and not thing.counter):
        return None
    if thing.flags & {"occasion", "action"} and not count:
        each = replace(thing, det="a", mods=(*thing.mods, *mods))
        is_past = any(isinstance(node, Ever) for node in walk(each))
        return None if is_past else Qualifier("when", About(each, Joined("and", ())), counts=True)
    bound = Bound("", count) if count else None
    return Qualifier(
        "each", things=replace(thing, det="each", mods=(*thing.mods, *mods), bound=bound)
    )


def _past(each: Qualifier | None, mark: Bound) -> Qualifier | None:
    """`for each Card beyond the second`."""
    if each is None or not isinstance(each.things, Thing) or mark.op not in ("<", ">"):
        return None
    return replace(each, things=replace(each.things, bound=mark))


def of_the_doing(adjuncts: tuple[Clause, ...]) -> Clause:
    """To forbid or allow it `at a Depot and in Area 1` is to do so in either."""

    def said(each: Clause) -> Clause:
        if isinstance(each, Joined) and each.joint == "each":
            return Joined("or", tuple(map(said, each.parts)))
        return About(Pronoun("doing"), each)

    return joined("and", *map(said, adjuncts))


def _for_each_point(count: Any, owner: Noun | None, word: Declaration) -> Qualifier | None:
    if word.counted or word.gives != NUMBER:
        return None
    held = (About(owner or EIR, Having(HOLE, GAP)),) if word.of == PLAYER else ()
    return _for_each(count, Thing(word.name, mods=held, counter=word), None)

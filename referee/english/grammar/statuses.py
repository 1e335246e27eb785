"""How a status begins, lasts and ends."""

from referee.english.grammar.effects import IS
from referee.english.parsing.patterns import Grammar
from referee.english.syntax import (
    HOLE,
    Becoming,
    Echo,
    Joined,
    Lasting,
    Part,
    Pronoun,
)


def add_to(grammar: Grammar) -> None:
    add = grammar.add
    add("status", "[in] {adjective}")
    add("status", "a {noun}", lambda thing: thing.mods[0] if len(thing.mods) == 1 else None)
    stays = "(remains|stays|remain|stay) [so|one|that way|{adjective}]"
    add("lasting", f"[and {stays}|(which|and this) lasts] {{spans}}", lambda _, it: it)
    add("spans", "{span}")
    add(
        "spans",
        "{span} or ({span}|{clause}) [whichever (comes|happens|is) (first|sooner|earlier|the "
        "sooner)]",
        lambda a, b, c: Joined("or", (a, b or c)),
    )
    add(
        "part",
        f"({{np}} [shall|will] {stays}|(this|it|(this|the) (status|state|condition|effect)) "
        f"[shall|will] (lasts|last|persists|continues)) {{spans}}",
        lambda _, __, span: Part(None, Lasting(span)),
    )
    add(
        "deed",
        f"(become~|{IS} (made|appointed|named|crowned|declared)|take~ over as) {{title}} "
        f"[{{lasting}}] [{{succession}}]",
        lambda title, span, _: Becoming(HOLE, title.mods[0], span, sole=True),
    )
    add(
        "deed",
        f"{IS} {{title}} [{{lasting}}] [{{succession}}]",
        lambda title, span, _: Becoming(HOLE, title.mods[0], span, standing=True, sole=True),
    )
    add(
        "deed",
        f"(cease~ to be|{IS} no longer|stop~ being) {{title}}",
        lambda title: Becoming(HOLE, title.mods[0], on=False),
    )
    earlier = (
        "(the|any) (previous|old|former|last|existing|current) (one|holder|incumbent|{adjective})"
    )
    grammar.say(
        "succession",
        f"(replacing|displacing|deposing|ousting|in place of|instead of|succeeding) {earlier} "
        f"[if any|if there is one|OPEN if any CLOSE] | and {earlier} "
        "(ceases to be [so]|stops being [so]|loses the "
        "title|is deposed) | in place of (any|every) other [player] | until (somebody "
        "else|another player) does [so] | and any other player who "
        "(was|is) {adjective} (ceases to be|stops being) [so]",
        True,
    )
    add(
        "deed",
        "(lose~|shed~) (the|eir|its|this) {adjective} (status|state|mark)",
        lambda status: Becoming(HOLE, status, on=False),
    )
    add(
        "deed",
        "(gain~|acquire~|receive~|get~) the ({adjective} (status|state)|(status|state) [of] "
        "{adjective}) [{lasting}]",
        lambda a, b, span: Becoming(HOLE, a or b, span),
    )
    add(
        "deed",
        "become~ {status} [{lasting}] {succession}",
        lambda status, span, _: Becoming(HOLE, status, span, sole=True),
    )
    add("span", "until {clause}")
    add(
        "deed",
        f"(become~|turn~|enter~|fall~|{IS} (made|rendered|left|put)) {{status}} [{{lasting}}]",
        lambda status, span: Becoming(HOLE, status, span),
    )
    add(
        "deed",
        f"({IS} [all|both] [considered|deemed|said|declared] [to be]|count~ as|{IS} "
        "(treated|regarded|"
        f"known|marked) as) [{{=not}}] {{status}} [{{lasting}}]",
        lambda no, status, span: Becoming(HOLE, status, span, not no, standing=True),
    )
    add(
        "deed",
        f"(cease~ to be|{IS} no longer|stop~ being) {{status}}",
        lambda status: Becoming(HOLE, status, on=False),
    )
    add(
        "deed",
        "(make~|render~|put~|declare~|leave~|mark~) {np} [to be|as] {status} [{lasting}]",
        lambda who, status, span: Becoming(who, status, span),
    )
    add(
        "impersonal",
        "{game state} (end~|lift~|clear~|cease~|stop~|is over|is lifted|wear~ off)",
        lambda status: Becoming(Pronoun("bearer"), status, on=False),
    )
    add(
        "impersonal",
        "{game state} (is declared|is called|begin~|start~|descend~|fall~|set~ in) [{lasting}]",
        lambda status, span: Becoming(Pronoun("bearer"), status, span),
    )
    grammar.say(
        "deed",
        f"{IS} (cured|released|freed|healed) | recover~ | wake~ [up] | sober~ up | dry~ (off|out)",
        Becoming(HOLE, Echo("status"), on=False),
    )

"""Whose a holding is, and who may see it."""

from referee.english.holdings.declarations.names import says
from referee.english.parsing.patterns import Grammar
from referee.english.tree import GAME, PLAYER


def add_holders(grammar: Grammar) -> None:
    add = grammar.add
    players = "(player|players|member|members|person)"
    says(
        grammar, f"[each and every|each of the|every|all|per] {players} | everybody", holder=PLAYER
    )
    says(grammar, "the (club|game) | club | communal | common | shared | global", holder=GAME)
    says(
        grammar,
        "have~ | has | keep~ | hold~ | own~ | possess~ | carry~ | contain~ | store~ | maintain~ | "
        "(held|owned|ownable|possessed) by | belong~ to | [is|are] a member of | accumulate~ | "
        "(is|are) (assigned|in)",
        is_had=True,
    )
    says(
        grammar,
        "(may|can) (own|have|hold|possess|accumulate|accrue|earn|collect|be (held|owned))",
        may=True,
    )
    add("facts", "(earn~|collect~|use~) {capitals}", lambda it: (("may", True), ("name", it)))
    add("plain names", "[a] {name} [(and|,) {plain names}]", lambda one, more: (one, *(more or ())))
    add(
        "facts",
        "(has|have|hold~|own~|keep~) {plain names}",
        lambda names: (("is_had", True), ("loose", names)),
    )
    # A club may call itself a ship, a village or anything else.
    says(grammar, "the {plain word} (has|keeps|holds|owns|'s)", holder=GAME, is_had=True)
    says(grammar, "everybody (aboard|on board|here|in the (club|game|{plain word}))", holder=PLAYER)
    says(grammar, "(each|every) (purse|wallet|account|stash|balance)", holder=PLAYER)
    says(grammar, "(purse|purses|wallet|wallets|[bank] (account|accounts))", is_described=True)
    says(grammar, "as do [the] (current|existing) (ones|players)", is_described=True)
    add("name", "{capitals}")
    add("name", "{plain word}", str.title)
    add("facts", "{capitals}", lambda name: (("name", name),))
    add("facts", "(called|named|known as) [the|eir|a] {name}", lambda name: (("name", name),))
    says(
        grammar,
        "[we] (introduce|create|establish|add|define) | (is|are) (introduced|created|established) "
        "| official | main | sole | indestructible | destructible | going to be | (let|lets) [us] "
        "[have|add|make] | we [shall|will] (have|use|need) | for (now|the moment)",
        is_described=True,
    )
    add(
        "facts",
        "(represent~|measure~|reflect~|denote~|indicate~|a measure of) {description}",
        lambda _: (("is_described", True),),
    )
    says(
        grammar,
        "(tracked|recorded|kept|maintained) [by the (referee|club|speaker|{capitals})] | track~ | "
        "whose recordkeepor is the {capitals} | "
        "(shown|listed|tracked|recorded) (in|on) the (digest|ledger) | [exactly] one [of them]",
        is_described=True,
    )


def add_secrecy(grammar: Grammar) -> None:
    says(grammar, "(secret|hidden) from (all|every) (player|players)", seen_by="nobody")
    owner = (
        "(em | them | (its|their|the) (owner|holder|owners|holders) | that player "
        "| the player [emself]) [and the referee]"
    )
    says(
        grammar,
        f"only {owner} (knows|know|sees|see|(may|can) (see|know)) [how (many|much) [(e|they|you) "
        "(has|have)]|it|them|the (amount|number|total)]",
        seen_by="owner",
    )
    seen, see = "(known|visible|shown|revealed)", "(may|can) (see|know)"
    says(
        grammar,
        "[kept] (secret|hidden|private|privately|secretly|confidential) [from [the|all] (others|"
        "other players)] | "
        f"({seen} only|only {seen}) to {owner} | {seen} to {owner} alone | only (e|they|a player"
        f"|{owner}) "
        f"{see} [it|them] | {see} [only] eir own | not {seen} to other players | ((nobody|no "
        f"one) else|no other player) ({see}|sees|knows) (it|them) $ | (others|other players) (may|"
        "can) not (see|know) (it|them)",
        seen_by="owner",
    )
    says(
        grammar,
        f"{seen} to nobody | (secret|hidden) from everybody | nobody ! {see} [it|them] | {seen} "
        "only "
        "to the referee",
        seen_by="nobody",
    )
    says(
        grammar,
        f"public [knowledge|information] | publicly [{seen}] | {seen} to (all [players]|everybody) "
        "| "
        f"(everybody|anybody|any player|all players) {see} [it|them|how many (a player|you|e|they) "
        "(has|have)]",
        seen_by="all",
    )

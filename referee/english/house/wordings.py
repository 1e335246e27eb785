"""Ways of saying the same thing that belong to English, and not to any one game."""

from collections.abc import Mapping

from referee.english.grammar.connectives import IF, UNLESS, WHEN

BE = "(is|are [all|both]|be|being|been|was|were|am|get|gets|getting|got)"
ALIKE: Mapping[str, tuple[str, ...]] = {
    "is": ("is", "are [all|both]", "be", "was", "were"),
    "your": ("your", "their", "eir", "her"),
    "that": ("that", "which"),
    "player": ("player", "person", "guy"),
    "players": ("players", "people", "persons"),
    "<be>": (f"[has|have] [just] {BE}",),
    "<when>": (
        WHEN, IF, "anytime", "everytime", "where", "wherever", "should",
        "the second <not before Sort> <not before number>",
        "from the moment [that]",
    ),
    "<lasting>": ("; [and] (this|it|that) (continue~|last~|go~ on|apply~|hold~)",),
    "<unless>": (UNLESS,),
    "<must>": (
        "must", "should", "shall", "will", "[will] (has|have|having|needs|need) [got] to",
        "[has|have] gotta", "(ought|got) to", "is going to", "[had] better",
        "[will] is [(required|forced|obliged|made|supposed|bound|expected)] to",
    ),
    "<may>": (
        "(may|can) [(choose|opt) to]", "[will] is (allowed|able|free|permitted) to",
        "(has|have|gets|get) the (option|choice|right) (to|of)",
    ),
    "<may not>": (
        "(may|must|can|shall|should) (not|never|no longer)", "(do|does) not get to",
        "is (not|never) to",
        "(had better|ought) not [to]", "will (not|never) be (allowed|able) to",
        "is (not|never|no longer) (allowed|able|permitted) to",
        "is (forbidden|banned|prohibited|barred) (to|from)",
    ),
    "<anyone>": (
        "you", "they", "e", "[a|any|each|every] player", "[all] players", "anybody", "somebody",
        "everybody",
    ),
    "<nobody may>": ("<nobody> (<may>|(get|gets) to|shall|should|is to)",),
    "<nobody>": ("nobody", "noone", "no (one|player|players)"),
    "<allowed>": (
        "allowed", "legal", "permitted", "valid", "playable", "ok", "okay", "fine", "good",
    ),
    "<illegal>": (
        "against the rules", "off limits", "a no no", "outlawed", "a (offence|offense|foul|crime)",
        "barred", "no go",
        "illegal", "banned", "forbidden", "prohibited", "disallowed", "invalid", "unplayable",
        "(not|never|no longer) <allowed>",
    ),
    "<omission>": (
        "(failure|failing|forgetting) [to [do so|do it|say it|say so]]",
        "not (doing so|saying it)", "(forget|fail) [to] [it] and",
    ),
    "<pleasantry>": (
        "enjoy", "have fun", "good luck [all|everybody]", "no exceptions", "sorry [all|everybody]",
        "thanks", "cheers", "that is (it|all|my rule)", "simple [as that]", "easy", "haha", "lol",
        "hehe", "you are welcome", "full stop", "period", "you have been warned", "every time",
        "no excuses", "no arguments", "mwahaha", "muahaha", "ha", "ha ha", "you heard me",
        "that is rule", "nice and simple", "easy peasy", "go", "there", "sorry not sorry",
        "thank you", "i mean it", "seriously", "have at it",
        "let us see how that goes", "simples", "end of", "deal with it", "ok", "okay",
        "got it", "btw",
    ),
    "<preamble>": (
        "ok", "okay", "lol", "right", "so", "alright", "well", "hi [all|everybody]", "here goes",
        "um", "here [is] (mine|my [new] rule|one|a [new|good] (one|rule))", "mine [is [that]]",
        "[my] [new|house] rule [is [that|this]]", "(how|what) about [this]", "let us say [that]",
        "(going forward|from here on [in|out]|from this point [on]|in future|effective)",
        "i (propose|declare|decree|say|think|reckon|suggest) [that]", "be it (known|enacted) that",
        "let it be known that", "let us", "let us have it [so] that", "make it so [that]",
        "(note|remember|beware) [that]",
        "(this is|it is) [a] (simple|easy) one", "(simple|easy|quick|nasty|silly|fun) (one|rule)",
        "for rest of game", "as of this turn", "(starting|beginning|as of|from) <after now>",
    ),
    "<bidding>": (
        "i (would like|want|need|expect)", "(make|be) sure (to|[that] you)", "remember to",
        "(do not|never) forget to", "kindly",
        "could", "would", "can we have", "let us have", "let us make",
        "it (is|<must> be) (compulsory|mandatory|required|obligatory|necessary) [for] [to]",
    ),
    "<next time round>": (
        "before (you|they|e) (take|takes|have|has|start|starts) your [next] (turn|go)",
        "(on|during|with) your next (turn|go)", "(before|at start of) your [next] (turn|go)",
        "when it is your (turn|go)",
    ),
    "<timing>": (
        "before anything else", "(just|right) before", "beforehand", "afterward", "after it",
        "at the same time", "first",
    ),
    "<stack up>": ("stack~", "be stacked", "is (cumulative|stackable)"),
    "<exempt>": ("do~ not [count]", "is not", "is (exempt|excluded|a exception|exception)"),
    "<in passing>": (
        "for all purposes", "in every way", "to (mark|celebrate) it",
        "before (you|they|e) (play|plays|go|goes|can play|may play) [it]", "before playing [it]",
        "(before|when|as|while) (you|they|e) (do|does) (so|it)",
        "as (you|they|e) (play|plays|draw|draws) it", "for (luck|fun|your trouble|good measure)",
        "as a (reward|bonus|treat)", "apiece", "each",
        "like it or not",
        "whether (you|they) like it or not", "without fail", "in all cases",
        "as (you|they|e) do [so|it]", "(while|when) doing so", "with it",
        "with (that|the|your) play", "clearly", "in (response|reply)",
        "every time", "each time", "no exceptions", "to (celebrate|apologise|apologize|be polite)",
        "for good luck", "(out of|to show) respect", "as (usual|normal)",
        "on top of that",
        "so [that] (everybody|all [players]|others) (can hear|hears|knows) [you|it]",
        "before (next|following) player (plays|goes|(starts|takes|begins|has) your (turn|go))",
        "before (your turn (ends|is over)|ending your turn|end of your turn|play moves on)",
    ),
    "<inclusive>": (
        "including (you|yourself|player [who (played|laid) it])", ", (you|me) <after too>",
        "(you|yourself|me) included", "(;|,) even (me|you)",
    ),
    "<that is>": ("i ; e", "i e", "ie", "that is", "meaning", "so", "namely"),
    "<at will>": (
        "[but] [only] if (you|they|e) [so] (want~|like~|wish~|choose~|prefer~|fancy~|feel~ like) "
        "[to|it]",
        "should (you|they|e) [so] (wish|want|choose) [to]", "[it is] your (choice|call)",
        "[but] (you|they|e) (do~ not have to|need not)", "[but] [it is|this is|that is] optional",
        "[it is] up to (you|them)", "at your (option|discretion)",
    ),
    "<once only>": (
        "once only", "only once", "just [this] once", "one time only", "[as] [a] one (off|shot)",
        "(this|it|[this] rule) [only] (happens|works|applies|fires) [only|just] once [only]",
        "[and] [after that] [this] (rule|it) (is (spent|gone|over|done|finished|used up)|"
        "expires|ends|disappears|lapses|goes away) [after that]",
        "for one time only", "once and once only", "[and] never again",
    ),
    "<hereafter>": (
        "after (this [rule] [is (made|announced|added)|comes in|starts|takes effect]|i say this)",
        "from (here|this point) [on]", "from <after now>",
    ),
    "<for good>": (
        "for rest of (game|night)", "permanently", "until further notice", "for good",
        "forever", "until end of game",
    ),
    "<or else>": (
        "or [else]", "[;|and] otherwise", "[;|and|but] if not", "; failing that",
        "[;|and|but] if (you|they|e) (forget~|fail~|do~ not) [to] [do so|do it|say it]",
        "[;|and] <omission> [in time|before playing] [means|and|results in|"
        "(requires|forces|obliges) (you|them|[that|a] player) to]",
        "[;|and|but] if (a|that|) player (forget~|fail~|do~ not) [to] [do so|do it|say it]",
        "[;|and] (whoever|<anyone> who) (forget~|fail~|do~ not) [to] [do so|say it]",
        "[;|and] (whoever|<anyone> who|if (you|they|e)) (does [so|it|that]|say~ it|tries)",
    ),
}  # fmt: skip

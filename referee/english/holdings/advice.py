"""What to offer the author of a club's sentence that was not understood, in eir own nouns."""

import re
from collections.abc import Collection, Iterator

from referee.english.grammar import grammar_of
from referee.english.holdings import forms
from referee.english.holdings.declaring import declared_in
from referee.english.holdings.retelling import named_in
from referee.english.parsing.chart import Chart
from referee.english.parsing.tokens import Words
from referee.english.tree import PLAYER
from referee.english.vocabulary import Vocabulary

_MOST_LEFT_OUT = 8
_MOST_TRIED = 60
_LONGEST = 35
_DECLARING = frozenset(
    {"currency", "currencies", "initially", "starts", "start", "starting", "begins", "begin"}
    | {"has", "have", "holds", "keeps", "either", "office", "called"}
)
_CAUSES = {
    r"(?:miss|fail\w* to vote|not vot|without voting)": "Whenever a Player misses a ballot, e",
    r"(?:reject|defeat|voted down|fail)": "Whenever a Proposal is rejected, its author",
    r"(?:adopt|pass(?:es|ed|ing)|enact)": "Whenever a Proposal is adopted, its author",
    r"vot(?:e|ing)": "Whenever a Player votes on a Proposal, e",
    r"(?:propos|submit)": "Whenever a Player makes a Proposal, e",
    r"(?:join|new player|newcomer)": "Whenever a Player joins, e",
    r"leav": "Whenever a Player leaves, e",
    r"week": "At the end of each week, each Player",
    r"month": "At the start of each month, each Player",
    r"(?:day|daily)": "At the start of each day, each Player",
}
_GAINING = r"(?:gain|gets? (?!\w+ed)|earn|receiv|award|scor|increas|rais|worth|goes up)"
_LOSING = r"(?:los[et]|pays?|fine|cost|tax|forfeit|dues|rent|takes? off|deduct|decreas|reduc|drop)"


def nearest_declaration(words: Words, vocabulary: Vocabulary, taken: Collection[str]) -> str:
    """What it would declare, with the fewest words left out."""
    tokens, grammar = words.tokens, grammar_of(vocabulary)
    if len(tokens) > _LONGEST or _DECLARING.isdisjoint(each.word for each in tokens):
        return ""  # each try reads the whole sentence, so none is made on plain prose
    most = min(_MOST_LEFT_OUT, len(tokens) // 2)
    gaps = [(at, at + n) for n in range(1, most + 1) for at in range(len(tokens) - n, 0, -1)]

    def terms_lost(gap: tuple[int, int]) -> int:
        return sum(it.is_capital or it.word.isdigit() for it in tokens[slice(*gap)])

    for start, end in sorted(gaps, key=terms_lost)[:_MOST_TRIED]:
        kept = Words("", tokens[:start] + tokens[end:], words.cues)
        if found := declared_in([kept], grammar, taken, vocabulary.all("attribute")).words:
            return " ".join(each.described_fully for each in found)
    return ""


def plain_sentences(words: Words, rule: str, vocabulary: Vocabulary) -> Iterator[str]:
    """The commonest things that clubs lay down, where the sentence has a word for them."""
    text = words.text.lower()
    kept = [it for it in vocabulary.all("attribute") if it.field and it.of == PLAYER]
    named = named_in(text, kept) or named_in(rule, kept)
    chart = Chart(grammar_of(vocabulary), words.tokens)
    counts = [n.value for at in range(len(words.tokens)) for _, n in chart.probe("count", at)]
    count = next((abs(n) for n in counts if n), 1)
    often = re.search(r"\b(?:once|twice) (?:a|per|each) (?:day|week|month)\b", text)
    limit = f", {often[0]}" if often else ""

    def has(cue: str) -> bool:
        return bool(re.search(rf"\b{cue}", text))

    for word in named:
        if forms.setting_of(word) and has("(?:may|can)"):
            yield f"A Player may change eir {word.name}{limit}."
        if not word.counted:
            continue
        amount, many = f"{count} {forms.units(count, word)}", forms.many(word)
        change = f"{'loses' if has(_LOSING) else 'gains'} {amount}"
        is_said = has(_LOSING) != has(_GAINING) and not has(r"(?:nobody|no|not|cannot)\b")
        if has(r"(?:wins?|winner|victory)\b") and has("(?:first|reach|at least|or more)"):
            yield f"The first Player to have {amount} wins the Game."
        elif has(r"(?:may|can) (?:give|transfer|send|pay)\b"):
            yield f"A Player may give any number of eir {many} to another Player{limit}."
        elif has("(?:cost|fee)") and has("propos"):
            yield f"Making a Proposal costs {amount}."
        elif is_said and has(r"(?:may|can)\b"):
            yield from _allowing(text, f"{limit}, and", change)
        elif is_said:
            yield from (f"{cause} {change}." for cue, cause in _CAUSES.items() if has(cue))


def _allowing(text: str, joint: str, change: str) -> Iterator[str]:
    found = re.search(r"\b(?:may|can) (?!give|transfer|send|pay|not|only)(\w+)( an\w* )?", text)
    if found and found[2] and "player" in text[found.end() :]:
        yield f"A Player may perform [{found[1].title()} <Player>]{joint} <Player> {change}."
    elif found:
        yield f"A Player may perform [{found[1].title()}]{joint} {change}."


def lays_down(words: Words, vocabulary: Vocabulary) -> bool:
    """Whether it speaks of a holding, or of what may be done, and so is no mere remark."""
    kept = [it for it in vocabulary.all("attribute") if it.field]
    is_modal = any(it.word in ("may", "can", "must", "shall", "whenever") for it in words.tokens)
    return is_modal or bool(named_in(words.text, kept))

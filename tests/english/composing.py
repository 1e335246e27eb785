"""Makes well-typed rules for Mornington Crescent by lot, from causes, conditions and effects."""

import re

PARTS = {
    "rule": [
        "Whenever a Player {event}, e {effect}.",
        "Whenever a Player {event}, if {condition}, e {effect}.",
        "A Player who {event} {effect}, unless {condition}.",
        "If a Player {event} while {condition}, e {effect} and {effect}.",
        "At the end of a Player's Turn, if {condition}, e {effect}.",
        "Whenever a Player {event}, each other Player {own effect}.",
        "Whenever a Player {event}, e rolls a die. On a {n}, e {effect}. Otherwise, e {effect}.",
        "Whenever a Player {event}, {later}, e {effect}.",
        "{moment}, each Player {own effect}.",
        "A Player who {state} may not {deed}.",
        "A Player who {state} may {freedom}.",
        "A Player may {deed} only if {condition} and {condition}.",
        "No Player may {deed} unless {condition} or {condition}.",
        "No Player may {deed} more than {times} in a {period}.",
        "A Player who {state} may pay {tokens} and perform the Action [{new}ing], and {effect}.",
        "A Player who {event} becomes {new}y {span}. A {same}y Player may not {deed}.",
        "{action} costs {tokens} more {time}.",
        "A Standard Move that ends at {station} takes {n} minutes longer.",
        "{category} Stations are Closed {time}.",
    ],
    "event": [
        "ends a Move at {station}",
        "ends a Standard Move in Zone {n}",
        "passes through {station}",
        "makes a Move of {bound} Stations",
        "crosses the river",
        "changes Line",
        "Passes",
        "performs {action}",
    ],
    "deed": [
        "end a Move at {station}",
        "pass through {station}",
        "make a Standard Move of {bound} Stations",
        "cross the river",
        "perform {action}",
    ],
    "later": ["at the start of eir next Turn", "at the end of that Turn", "after 2 Turns"],
    "moment": ["At the end of each Round", "At the start of each Round", "At 0930"],
    "freedom": ["end a Move at a Closed Station", "pass through a Blocked Station"],
    "condition": ["e {state}", "e {state}", "eir LV is {bound}", "it is {day}", "it is Peak Hours"],
    "state": [
        "is at {station}",
        "is not at {station}",
        "is in Zone {n}",
        "is on the {line} Line",
        "has {bound} {colour} Tokens",
        "has more {colour} Tokens than Gold Tokens",
        "carries a {possession}",
        "does not carry a {possession}",
        "has {bound} Possessions",
    ],
    "effect": ["{own effect}"] * 7 + ["gives {tokens} to each other Player"],
    "own effect": [
        "gains {tokens}",
        "loses {tokens}",
        "loses all eir {colour} Tokens",
        "gains a {possession}",
        "loses a {possession}",
        "is moved to {named}",
        "misses eir next Turn",
    ],
    "station": ["{named}", "a {category} Station", "a Terminus", "eir Home"],
    "named": ["Pimlico", "Victoria", "Stockwell", "Green Park", "Kennington"],
    "category": ["Holy", "Verdant", "Hill", "British Rail"],
    "action": ["[Walking to <Station>]", "[Home]", "[Blocking <Station>]", "[Busking]"],
    "tokens": ["1 {colour} Token", "2 {colour} Tokens", "three {colour} Tokens"],
    "colour": ["Red", "Black", "Blue", "Bronze", "Silver"],
    "possession": ["Drum", "Pigeon", "Hard Hat"],
    "bound": ["at least {n}", "at most {n}", "more than {n}", "exactly {n}"],
    "time": ["on {day}s", "during Peak Hours", "between 0900 and 1100", "after 1000"],
    "span": ["until the end of eir next Turn", "for 2 Turns", "for 30 minutes"],
    "line": ["Victoria", "Northern"],
    "day": ["Monday", "Sunday"],
    "period": ["Turn", "Round", "Game"],
    "times": ["once", "twice"],
    "n": ["2", "3", "4"],
}


def compose(lots):
    """One rule. Any word that it brings in is unlikely to be another's."""
    word = "Z" + "".join(lots.choice(letters) for letters in ("aeiou", "lmnr", "aeiou") * 2) + "rk"
    parts = PARTS | {"new": [word], "same": [word]}
    text = "{rule}"
    while "{" in text:
        text = re.sub(r"\{([\w ]+)\}", lambda found: lots.choice(parts[found[1]]), text)
    return text

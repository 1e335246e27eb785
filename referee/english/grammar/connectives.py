"""The words that bring in a condition, in a rule of the rulebook or in a house rule."""

IF = (
    "(if|provided [that]|providing [that]|(so|as) long as|on condition that|in the event that|"
    "in case|assuming [that]|in the case that|on the condition that)"
)
WHEN = (
    "(when|whenever|(each|every|any) time [that|when]|as soon as|once|[at|from] the moment [that]|"
    "on (any|each|every) occasion (that|on which|when)|the instant [that]|if and when)"
)
UNLESS = "(unless|(except|save) (if|when|while|where)|but not (if|when|while|where))"

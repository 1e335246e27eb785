"""What a club's own rules can bring in: holdings, offices, and things done by announcement.

A rule is first written `plainly`. `declarations` has the words in which holdings and offices are
declared, `facts` makes one of a clause, `dividing` parts that from the rest of its sentence,
`declaring` gathers those of a rule, and `words` makes their mechanics.

`forms` has the shapes of an announcement, and `offering` finds those that a rule could mean to
allow. `frames` joins to the grammar all that lets sentences speak of them. A sentence with no
reading goes to `retelling`, and failing that to `advice`. `announced` reads a player's line.
"""

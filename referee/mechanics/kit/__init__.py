"""What rules can call. These modules run inside the sandbox, beside the rules.

They are ordinary Python, limited to what Monty runs: no generators, `del`, properties or
`__len__`. The sandbox joins them into one namespace, so no two may define the same name.
A module's `__all__` is what rules may use, and it is loaded only if some rule does.
"""

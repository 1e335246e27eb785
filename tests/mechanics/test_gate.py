import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.mechanics.errors import Fault
from referee.mechanics.gate import gate
from referee.rulebook import Rule


def objection(code):
    try:
        gate(Rule(1, "9.1", "Trial", (), code))
    except Fault as fault:
        return fault
    return None


@pytest.mark.parametrize(
    ("code", "line", "cause"),
    [
        ("x = 1\nimport os", 2, "cannot import"),
        ("def f():\n    try:\n        pass\n    finally:\n        pass", 2, "attempt()"),
        ("x = 1.5", 1, "whole numbers"),
        ("x = 1 / 2", 1, "//"),
        ("x = 1 << 99", 1, "LShift"),
        ("x = b'a'", 1, "whole numbers"),
        ("x = ().__class__", 1, "underscore"),
        ("x = _call", 1, "underscore"),
        ("x = Record(_writable=None)", 1, "underscore"),
        ("x = '{0._fields}'.format(game)", 1, "f-string"),
        ("class A:\n    pass", 1, "Record()"),
        ("def f():\n    global x", 2, "keep()"),
        ("def f():\n    yield 1", 2, "Yield"),
        ("x = refuse", 1, "refuse(reason)"),
        ("def f():\n    refuse('as another rule', 3)", 2, "refuse(reason)"),
        ("def f():\n    refuse(*['as another rule', 3])", 2, "refuse(reason)"),
        ("while True:\n    pass", 1, "outside a function"),
        ("def f(\uff49\uff46):\n    pass", 1, "Python's own words"),
        (r"x = table('\ud800')", 1, "half of a character"),
        ("x = (", 1, "not Python"),
        ("x = " + "-" * 60 + "1", 1, "nested too deeply"),
        ("x = " + "1+" * 600 + "1", 1, "at most 1000 characters"),
        ("x = 1\n" * 4000, 0, "at most 20000 bytes"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_is_kept_out(code, line, cause):
    fault = objection(code)
    assert cause in fault.cause
    assert fault.line == line


def test_what_is_let_in_can_be_written_out_again():
    code = "x = f\"{'\x7f'}\""
    assert objection(code) or ast.unparse(ast.parse(code))


def test_ordinary_python_is_let_in():
    code = """SIZES = {n: n * 2 for n in range(3) if n}
def f(items, most=2):
    for _ in sorted(items, key=lambda each: -each)[:most]:
        require(len(items) > 1, f"{items!r:>9}")"""
    assert objection(code) is None


@given(st.text(alphabet="()[]{}:=\n\t 'ax_.,*\0\\"))
def test_an_objection_is_always_a_fault_that_can_be_shown(code):
    fault = objection(code)
    assert fault is None or str(fault).startswith("Rule 9.1 - Trial")

"""The kit as a value that a club stores, so that an upgrade never changes what its rules do."""

import ast
import hashlib
import json
from collections.abc import Collection, Iterator
from dataclasses import asdict, dataclass
from functools import cache, cached_property
from importlib import resources

_FOR_TYPES_ONLY = {"__future__", "typing", "collections.abc"}
# Monty finds a global name in half the time that it takes to find a built-in one.
_BUSIEST = "any, dict, getattr, id, int, isinstance, len, list, max, min, set, setattr, str, type"


@dataclass(frozen=True)
class Module:
    name: str
    source: str
    needs: tuple[str, ...]
    names: tuple[str, ...]
    """What rules may call."""


@dataclass(frozen=True)
class Kit:
    modules: tuple[Module, ...]
    attributes: tuple[str, ...]
    """The fields and methods of the things that it hands to rules."""

    @cached_property
    def hash(self) -> str:
        return hashlib.sha256(json.dumps(asdict(self)).encode()).hexdigest()[:16]

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(name for module in self.modules for name in module.names)

    def source(self, used: Collection[str]) -> str:
        """The modules that these names need. A smaller session is restored sooner."""
        modules = {module.name: module for module in self.modules}
        ordered: dict[str, str] = {}

        def take(module: Module) -> None:
            if module.name not in ordered:
                for name in module.needs:
                    take(modules[name])
                ordered[module.name] = module.source

        for module in self.modules:
            if module.name == "contract" or any(name in used for name in module.names):
                take(module)
        return "\n".join([f"{_BUSIEST} = {_BUSIEST}", *ordered.values()])


@cache
def current_kit() -> Kit:
    """The kit that this release ships."""
    files = sorted(resources.files("referee.mechanics.kit").iterdir(), key=lambda file: file.name)
    trees = {
        file.name.removesuffix(".py"): ast.parse(file.read_text(encoding="utf-8"))
        for file in files
        if file.name.endswith(".py") and file.name != "__init__.py"
    }
    attributes = {name for tree in trees.values() for name in _attributes(tree)}
    return Kit(
        tuple(_module(name, tree) for name, tree in trees.items()),
        tuple(sorted(name for name in attributes if not name.startswith("_"))),
    )


def _attributes(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(value=ast.Name("self"), ctx=ast.Store()):
                yield node.attr
            case ast.ClassDef():
                yield from (each.name for each in node.body if isinstance(each, ast.FunctionDef))
            case ast.Call(func=ast.Name("Record")):
                yield from (keyword.arg for keyword in node.keywords if keyword.arg)


def _module(name: str, tree: ast.Module) -> Module:
    needs: list[str] = []
    names: list[str] = []
    body = []
    for statement in tree.body:
        match statement:
            case ast.ImportFrom(module=str(sibling), level=1):
                needs.append(sibling)
            case ast.Assign(targets=[ast.Name("__all__")]):
                names = ast.literal_eval(statement.value)
            case ast.ImportFrom(module=module) if module in _FOR_TYPES_ONLY:
                pass
            case _:
                body.append(statement)
    source = ast.unparse(_WithoutTypes().visit(ast.Module(body, [])))
    return Module(name, source, tuple(needs), tuple(names))


class _WithoutTypes(ast.NodeTransformer):
    def visit_If(self, node: ast.If) -> ast.AST:
        if isinstance(node.test, ast.Name) and node.test.id == "TYPE_CHECKING":
            return ast.Pass()
        return self.generic_visit(node)

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        """A change to a docstring does not make a new kit."""
        return ast.Pass() if isinstance(node.value, ast.Constant) else node

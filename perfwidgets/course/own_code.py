"""What can be told of a lecturer's notebook without running it, such as where its answers are."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from symtable import SymbolTable, symtable

from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode

_MAKERS = {"Exercise", "Calculation", "varied", "Feedback"}
_FILLERS = {"add", "append", "extend", "insert", "setdefault", "update"}
_WRAPPERS = re.compile(r"\A\s*%%.*|^%time(it)? +", re.M)
"""Magics whose code IPython would turn into a string."""


class Code:
    """A code cell, and the notebook's names that it `reads` and `sets`. Imports set none."""

    def __init__(self, cell: NotebookNode) -> None:
        self.cell, self.tags = cell, set(cell.metadata.get("tags", ()))
        python = TransformerManager().transform_cell(_WRAPPERS.sub("", cell.source))
        try:
            self.tree = ast.parse(python)
            self.reads = _globals(symtable(python, "<cell>", "exec"))
        except SyntaxError:  # it is there for the student to complete
            self.tree, self.reads = ast.parse(""), set()
        self.sets = _set_by(self.tree)
        self.calls = [x for x in ast.walk(self.tree) if isinstance(x, ast.Call)]

    @property
    def start(self) -> str:
        """Its first words, by which the lecturer will know it."""
        return repr(self.cell.source.strip().partition("\n")[0][:60])

    def new_makers(self, makers: set[str]) -> Iterator[str]:
        """Yield the names that it gives to things which make a question from an answer."""
        for part in ast.walk(self.tree):
            match part:
                case ast.FunctionDef(name) | ast.ClassDef(name) if _names(part) & makers:
                    yield name
                case ast.alias(name, str(other)) if name in makers:
                    yield other
                case ast.Assign(value=ast.Name() | ast.Attribute() | ast.Lambda() as value):
                    yield from _set_by(part) if _names(value) & makers else ()

    def asks(self, makers: set[str]) -> bool:
        """Return whether it makes an exercise or a guess."""
        keywords = {keyword.arg for call in self.calls for keyword in call.keywords}
        names = _names(self.tree)
        return bool(names & makers) or ("Lab" in names and "guess" in keywords)

    def tests(self, secrets: set[str]) -> bool:
        """Return whether it asserts something of a secret, or checks the lecturer's own answer."""
        asserted = (x for x in ast.walk(self.tree) if isinstance(x, ast.Assert))
        checked = (x.args[0] for x in self.calls if x.args and "check" in _names(x.func))
        return any(_names(x) & secrets for x in asserted) or any(
            _names(x) <= secrets and ast.unparse(x) not in ("...", "None", "''") for x in checked
        )


def _globals(scope: SymbolTable) -> set[str]:
    own = {x.get_name() for x in scope.get_symbols() if x.is_global() and x.is_referenced()}
    return own.union(*map(_globals, scope.get_children()))


def _names(tree: ast.AST) -> set[str]:
    named = (x for x in ast.walk(tree) if isinstance(x, ast.Name | ast.Attribute))
    return {x.id if isinstance(x, ast.Name) else x.attr for x in named}


def _set_by(node: ast.AST) -> set[str]:
    """Return the notebook's names that some code assigns, or fills."""
    match node:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return {name}
        case ast.Call(ast.Attribute(ast.Name(name), method)) if method in _FILLERS:
            return {name}
        case ast.comprehension():
            return set()
    if isinstance(getattr(node, "ctx", None), ast.Store):
        return {x.id for x in ast.walk(node) if isinstance(x, ast.Name)}
    return {name for child in ast.iter_child_nodes(node) for name in _set_by(child)}


def code_of(cells: Iterable[NotebookNode]) -> list[Code]:
    """Read the code cells."""
    return [Code(cell) for cell in cells if cell.cell_type == "code"]


def revealing(cells: Sequence[Code]) -> list[Code]:
    """Return the cells that make a question, earlier ones whose names they use, and tests."""
    makers, found, needed = set(_MAKERS), [], set[str]()
    for code in cells:
        makers.update(list(code.new_makers(makers)))
    for code in reversed(unmarked := [x for x in cells if "visible" not in x.tags]):
        if code.asks(makers) or code.sets & needed or "hidden" in code.tags:
            found.append(code)
            needed |= code.reads
    secrets = {name for code in found for name in code.sets}
    return [code for code in unmarked if code in found or code.tests(secrets)]


def shared_name(cells: Sequence[Code]) -> str | None:
    """Return a name, or a question that has none, under which two exercises would be stored."""
    made = defaultdict[str, set[str]](set)
    for call in (call for code in cells for call in code.calls if "Exercise" in _names(call.func)):
        keywords = {keyword.arg: keyword.value for keyword in call.keywords}
        match keywords.get("name") or next(iter(call.args), keywords.get("question")):
            case ast.Constant(str(name)):
                made[name].add(ast.dump(call))
    return next((name for name, calls in made.items() if len(calls) > 1), None)

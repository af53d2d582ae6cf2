"""Taking a lecturer's answers out of plain view. The code is packed, not encrypted."""

import ast
import zlib
from base64 import b64decode, b64encode
from symtable import SymbolTable, symtable
from textwrap import wrap
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode

from ..answers.place import REHEARSING
from . import pages

_MAKERS = {"Exercise", "Calculation", "varied", "Feedback"}
_CELL = '''# This cell sets up a question. Run it as it is.
from perfwidgets.course.hidden import run

run(
    """
{packed}
""",
    globals(),
)'''


def run(packed: str, namespace: dict[str, Any]) -> Any:
    """Run a hidden cell, and return its last value. Handouts that are out call this by name."""
    module = ast.parse(zlib.decompress(b64decode(packed)))
    last = module.body.pop() if module.body and isinstance(module.body[-1], ast.Expr) else None
    token = REHEARSING.set(True)
    try:
        exec(compile(module, "<question>", "exec"), namespace)
        if isinstance(last, ast.Expr):
            return eval(compile(ast.Expression(last.value), "<question>", "eval"), namespace)
        return None
    finally:
        REHEARSING.reset(token)


class _Code:
    """A code cell, and the notebook's names that it `reads` and `sets`. Imports set none."""

    def __init__(self, cell: NotebookNode) -> None:
        self.cell, self.tags = cell, set(cell.metadata.get("tags", ()))
        self.python = TransformerManager().transform_cell(cell.source)
        try:
            self.tree = ast.parse(self.python)
            self.reads = _globals(symtable(self.python, "<cell>", "exec"))
        except SyntaxError:  # it is there for the student to complete
            self.tree, self.reads = ast.parse(""), set()
        self.sets = {name for statement in self.tree.body for name in _set_by(statement)}

    def makers(self, known: set[str]) -> set[str]:
        """Return the new names that it gives to things which make a question from an answer."""
        functions = (x for x in self.tree.body if isinstance(x, ast.FunctionDef | ast.ClassDef))
        renamed = (x for x in ast.walk(self.tree) if isinstance(x, ast.alias) and x.asname)
        shortened = (x for x in self.tree.body if isinstance(x, ast.Assign))
        return {
            *(x.name for x in functions if _names(x) & known),
            *(str(x.asname) for x in renamed if x.name in known),
            *(
                name
                for x in shortened
                if not isinstance(x.value, ast.Call) and _names(x.value) & known
                for name in _set_by(x)
            ),
        }

    def holds_an_answer(self, makers: set[str]) -> bool:
        """Return whether it makes an exercise or a guess, or asserts that an answer passes."""
        names, parts = _names(self.tree), list(ast.walk(self.tree))
        guess = "Lab" in names and any(
            isinstance(x, ast.keyword) and x.arg == "guess" for x in parts
        )
        test = any(isinstance(x, ast.Assert) and "check" in _names(x) for x in parts)
        return bool(names & makers) or guess or test


def _globals(scope: SymbolTable) -> set[str]:
    own = {x.get_name() for x in scope.get_symbols() if x.is_global() and x.is_referenced()}
    return own.union(*map(_globals, scope.get_children()))


def _names(tree: ast.AST) -> set[str]:
    named = (x for x in ast.walk(tree) if isinstance(x, ast.Name | ast.Attribute))
    return {x.id if isinstance(x, ast.Name) else x.attr for x in named}


def _set_by(node: ast.AST) -> set[str]:
    """Return the notebook's names that a statement assigns, or assigns into."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    if isinstance(getattr(node, "ctx", None), ast.Store):
        return {x.id for x in ast.walk(node) if isinstance(x, ast.Name)}
    if isinstance(node, ast.comprehension):
        return set()
    return {name for child in ast.iter_child_nodes(node) for name in _set_by(child)}


def _revealing(cells: list[_Code]) -> list[_Code]:
    """Return the cells that make a question, and the earlier ones whose names those use."""
    makers = set(_MAKERS)
    for code in cells:
        makers |= code.makers(makers)
    found, needed = [], set[str]()
    for code in reversed(cells):
        asks = code.holds_an_answer(makers) or "hidden" in code.tags
        if (asks or code.sets & needed) and "visible" not in code.tags:
            found.append(code)
            needed |= code.reads
    return found


def hide_answers(notebook: NotebookNode) -> int:
    """Pack each cell that could give an answer away, and return how many there were."""
    cells = [_Code(x) for x in notebook.cells if x.cell_type == "code" and not pages.is_hidden(x)]
    for code in (found := _revealing(cells)):
        packed = b64encode(zlib.compress(code.python.encode())).decode()
        code.cell.source = _CELL.format(packed="\n".join(wrap(packed, 96)))
        code.cell.metadata.setdefault("jupyter", {})["source_hidden"] = True
    return len(found)

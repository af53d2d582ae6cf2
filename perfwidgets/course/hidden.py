"""Taking a lecturer's answers out of plain view. The code is packed, not encrypted."""

import ast
import zlib
from base64 import b64decode, b64encode
from textwrap import wrap
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode

from ..answers.place import REHEARSING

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


def hide(cell: NotebookNode) -> None:
    """Pack a cell's code, and fold it."""
    python = TransformerManager().transform_cell(cell.source)
    silent = "\nNone" * python.rstrip().endswith(";")
    packed = b64encode(zlib.compress((python + silent).encode())).decode()
    cell.source = _CELL.format(packed="\n".join(wrap(packed, 96)))
    cell.metadata.setdefault("jupyter", {})["source_hidden"] = True

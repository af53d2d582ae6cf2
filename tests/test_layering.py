import ast
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import perfwidgets

PACKAGE = Path(perfwidgets.__file__).parent
MAY_IMPORT = {
    "solver": {"solver"},
    "widgets": {"solver", "widgets"},
    "labs": {"solver", "widgets", "labs"},
    "exercises": {"solver", "widgets", "exercises"},
}
HEAVY = {"ipywidgets", "bqplot", "traitlets", "matplotlib", "sympy", "IPython"}


def imports(path):
    package = ".".join(path.relative_to(PACKAGE.parent).parent.parts)
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield resolve_name("." * node.level + (node.module or ""), package).split(".")
        elif isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)


def test_imports_run_one_way():
    for layer, allowed in MAY_IMPORT.items():
        for path in (PACKAGE / layer).rglob("*.py"):
            for top, *rest in imports(path):
                assert top != "perfwidgets" or rest[0] in allowed, path
                assert layer != "solver" or top not in HEAVY, path


def test_solving_loads_no_widget_library():
    code = (
        "import sys, perfwidgets as pw; pw.solve(pw.rules.Log(), pw.maps.BankRun()); "
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not (HEAVY | {"pandas"}) & set(loaded)

"""The layout: imports run one way, and what the docs name is real and typed."""

import ast
import graphlib
import importlib
import re
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

import perfwidgets as pw

PACKAGE = Path(pw.__file__).parent
# Each may import from the lines above its own, and from itself.
LAYERS = [
    "core",
    "intervals",
    "formula simplex forecasts",
    "rules maps",
    "solver answers",
    "bounds decisions experiments dynamics markets experts",
    "constructions oracles",
    "widgets",
    "controls theme labs exercises",
    "course",
    "cli",
    "__main__",
]
ROOMS = [
    "base",
    "charts",
    "inputs plots",
    "dragging guessing panel proving wiring",
    "recording",
    "lab explorer",
]
HEAVY = {"ipywidgets", "bqplot", "traitlets", "matplotlib", "IPython"}
FILES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}


def imports(module):
    """Yield every module that a file imports, except a `from_` constructor's own subclass."""
    tree = ast.parse(FILES[module].read_text("utf-8"))
    package = module if FILES[module].stem == "__init__" else module.rpartition(".")[0]
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and node.name.startswith("from_"):
            node.body = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                yield inner if (inner := f"{source}.{alias.name}") in FILES else source


GRAPH = {module: set(imports(module)) for module in FILES}


def rank(name, order):
    (index,) = (k for k, line in enumerate(order) if name in line.split())
    return index


@pytest.mark.parametrize(
    ("root", "order"), [("perfwidgets", LAYERS), ("perfwidgets.widgets", ROOMS)]
)
def test_imports_run_one_way(root, order):
    def part(module):
        return (
            module.removeprefix(f"{root}.").split(".")[0] if module.startswith(f"{root}.") else ""
        )

    for module, targets in GRAPH.items():
        for target in targets:
            if part(module) and part(target) not in ("", part(module)):
                assert rank(part(target), order) < rank(part(module), order), (module, target)


def test_no_files_import_each_other_in_a_circle():
    assert sum(map(len, GRAPH.values())) > len(FILES)
    graphlib.TopologicalSorter(GRAPH).prepare()


def test_the_mathematics_imports_no_widget_library():
    for module, targets in GRAPH.items():
        if "." in module and rank(module.split(".")[1], LAYERS) < rank("widgets", LAYERS):
            assert not HEAVY & {target.split(".")[0] for target in targets}, module


def foreign_private_names():
    """Yield each private attribute or keyword that a file uses and the package does not define."""
    nodes = [(x, n) for x, path in FILES.items() for n in ast.walk(ast.parse(path.read_bytes()))]
    own = set()
    for _, node in nodes:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            own.add(node.name)
        elif isinstance(getattr(node, "ctx", None), ast.Store):
            own.add(getattr(node, "id", None) or getattr(node, "attr", None))
    for module, node in nodes:
        for field in ("attr", "arg") if isinstance(node, ast.Attribute | ast.keyword) else ():
            name = getattr(node, field, None) or ""
            if re.fullmatch(r"_[a-z]\w*", name) and name not in own:
                yield module.removeprefix("perfwidgets."), name


def test_python_uses_only_the_private_parts_that_architecture_md_accounts_for():
    assert set(foreign_private_names()) == {
        ("widgets.base.internals", "_instances"),
        ("course.reader.handlers", "_execution_data"),
    }


def test_javascript_uses_only_the_private_parts_that_architecture_md_accounts_for():
    private = r"""[.'"`](_[a-zA-Z]\w*)|(\w+\.prototype\.\w+) *=[^=]|(__proto__|setPrototypeOf)"""
    scripts = [*PACKAGE.rglob("*.js"), *PACKAGE.rglob("*.html")]
    assert {
        (path.name, "".join(found))
        for path in scripts
        for found in re.findall(private, path.read_text("utf-8"))
    } == {
        ("slides.js", "HTMLDivElement.prototype.getBoundingClientRect"),
        ("slides.js", "SVGGraphicsElement.prototype.getScreenCTM"),
        *(("stage.js", f"_{x}_{y}") for x in ("model", "view") for y in ("module", "name")),
    }


def test_solving_loads_no_widget_library():
    code = (
        "import sys, perfwidgets as pw; pw.solve(pw.rules.Log(), pw.maps.BankRun()); "
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not (HEAVY | {"pandas"}) & set(loaded)


@pytest.mark.parametrize("name", [name for name in pw.__all__ if f"perfwidgets.{name}" in FILES])
def test_a_documented_module_is_a_real_one(name):
    module = importlib.import_module(f"perfwidgets.{name}")
    assert getattr(pw, name) is module
    assert module.__name__ == f"perfwidgets.{name}"
    assert all(hasattr(module, public) for public in module.__all__)


def test_a_type_checker_sees_through_the_package(tmp_path):
    lines = {
        "import perfwidgets as pw": "",
        "from perfwidgets import labs, maps, rules": "",
        "from perfwidgets.rules import Brier": "",
        "score: float = pw.solve(Brier(), maps.BankRun()).score": "",
        "kept: bool = labs.design().result.kept": "",
        "pw.solve(maps.BankRun(), rules.Brier())": "arg-type",
        "pw.sovle": "attr-defined",
        "rules.Breir()": "attr-defined",
        "labs.design().result.score": "attr-defined",
        "pw.RulePicker().value.lipschitz": "attr-defined",
        "pw.Explorer(layuot={})": "call-arg",
        "pw.controls.slider(0.5, 1)": "arg-type",
    }
    (tmp_path / "use.py").write_text("\n".join(lines))
    command = [sys.executable, "-m", "mypy", tmp_path / "use.py"]
    report = subprocess.run(command, capture_output=True, text=True, cwd=PACKAGE.parent).stdout
    found = dict(re.findall(r"use\.py:(\d+): error.*\[([\w-]+)\]", report))
    assert found == {str(k): code for k, code in enumerate(lines.values(), 1) if code}, report

"""Widgets, a solver and a course about forecasts that change the world or their author's standing.

Names load on first use, so a script that only solves never imports a widget library.
"""

from importlib import import_module
from importlib.metadata import version
from typing import Any

__version__ = version("perfwidgets")

_MODULES = {
    "bounds": "solver.bounds",
    "constructions": "solver.constructions",
    "controls": "widgets.controls",
    "dynamics": "solver.dynamics",
    "exercises": "exercises",
    "experiments": "solver.experiments",
    "experts": "solver.experts",
    "labs": "labs",
    "maps": "solver.maps",
    "markets": "solver.markets",
    "rules": "solver.rules",
    "simplex": "solver.simplex",
    "theme": "widgets.theme",
}
_NAMES = {
    "ResponseMap": "solver.maps",
    "ScoringRule": "solver.rules",
    "Solution": "solver.optimum",
    "fixed_points": "solver.fixed_points",
    "gradient_terms": "solver.bounds",
    "solve": "solver.optimum",
    "BinaryPlot": "widgets.binary_plot",
    "Chart": "widgets.chart",
    "Exercise": "exercises.checker",
    "Explorer": "widgets.explorer",
    "Lab": "widgets.lab",
    "MapEditor": "widgets.map_editor",
    "Readout": "widgets.readout",
    "ReportInput": "widgets.report_input",
    "RulePicker": "widgets.rule_picker",
    "SimplexPlot": "widgets.simplex_plot",
}
__all__ = [*_MODULES, *_NAMES]


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return import_module(f"{__name__}.{_MODULES[name]}")
    if name in _NAMES:
        return getattr(import_module(f"{__name__}.{_NAMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__

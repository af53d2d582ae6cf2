"""Widgets, a solver and a course about forecasts that change the world or their author's standing.

Names load on first use, so a script that only solves never imports a widget library. They are
listed in `__init__.pyi`, which type checkers and editors read too.
"""

from importlib.metadata import version

import lazy_loader

__version__ = version("perfwidgets")
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

"""Sphinx's settings. The sources are read from the repository's root, so links work as on disk."""

import inspect

from sphinx.util.inspect import stringify_signature

project = "perfwidgets"
root_doc = "docs/index"
include_patterns = ["README.md", "CONTRIBUTING.md", "CHANGELOG.md", "docs/**"]
exclude_patterns = ["docs/templates", "docs/build"]
templates_path = ["docs/templates"]
extensions = ["myst_parser", "sphinx.ext.autosummary", "sphinx.ext.napoleon"]

html_theme = "furo"
html_title = "perfwidgets"
html_show_copyright = False
myst_heading_anchors = 3

default_role = "code"
autosummary_ignore_module_all = False
autodoc_member_order = "bysource"
autodoc_typehints = "none"
autodoc_inherit_docstrings = False
add_module_names = False
napoleon_google_docstring = False
napoleon_use_ivar = True
napoleon_use_rtype = False
suppress_warnings = ["ref.python"]  # the n of a shape is taken for a name


def keep_bars(app, what, name, thing, options, lines):
    """Have |p − r| read as an absolute value, not as a substitution."""
    lines[:] = [x if "`" in x or ">>>" in x else x.replace("|", r"\|") for x in lines]


def own_signature(app, what, name, thing, options, signature, returns):
    """Show a widget's own arguments, and not those of the `__new__` that traitlets gives it."""
    if what == "class" and signature == "(*args, **kwargs)":
        own = inspect.signature(thing.__init__)
        own = own.replace(parameters=list(own.parameters.values())[1:])
        return stringify_signature(own, show_annotation=False, show_return_annotation=False), None
    return None


def skip_fields(app, what, name, thing, skip, options):
    """Leave out a named tuple's fields, which its docstring has already described."""
    return str(getattr(thing, "__doc__", "")).startswith("Alias for field number") or None


def setup(app):
    app.connect("autodoc-process-signature", own_signature)
    app.connect("autodoc-skip-member", skip_fields)
    app.connect("autodoc-process-docstring", keep_bars)

"""Sphinx's settings. The sources are read from the repository's root, so links work as on disk."""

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


def setup(app):
    app.connect("autodoc-process-docstring", keep_bars)

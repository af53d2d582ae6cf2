"""A recording as HTML, with the scripts that play it. Other projects' are read where installed."""

import re
from functools import cache
from hashlib import sha256
from html import escape
from pathlib import Path

from jupyter_core.paths import jupyter_path

from ...core.errors import InputError
from .recorder import Recording

_LIBRARIES = {
    "nbextensions/jupyter-js-widgets/extension.js": [
        "@jupyter-widgets/base",
        "@jupyter-widgets/controls",
    ],
    "nbextensions/bqscales/index.js": ["bqscales"],
    "nbextensions/bqplot/index.js": ["bqplot"],
}
_CREDIT = (
    "/* Includes ipywidgets (Project Jupyter, BSD-3-Clause), bqplot and bqscales (The BQplot"
    " Project, Apache-2.0), and the libraries that they bundle, under their own licences. */"
)


def _own(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


def _installed(name: str) -> str:
    for folder in jupyter_path():
        if (path := Path(folder, name)).is_file():
            return path.read_text("utf-8")
    raise InputError(f"Jupyter's data folders have no {name}. Install its package again with pip.")


@cache
def player() -> str:
    """Return the script that draws and plays recordings. It can stand inside a script element."""
    libraries = "".join(
        f"provide({names}, (define) => {{\n{_installed(path)}\n}});\n"
        for path, names in _LIBRARIES.items()
    )
    whole = f"(() => {{\n{_own('amd.js')}{libraries}{_own('stage.js')}{_own('player.js')}}})();\n"
    whole = re.sub(r"//# sourceMappingURL=\S+\.map\n", "", whole)
    return f"{_CREDIT}\n" + re.sub(r"(?i)<(?=/script|!--)", r"\\x3C", whole)


def loader(player_address: str = "") -> str:
    """Return the element that starts a page's panels. It goes after them."""
    return f'<script data-player="{escape(player_address)}">{_own("loader.js")}</script>'


def style() -> str:
    """Return JupyterLab's colours, light and dark, and the rules for a panel's place."""
    light, dark = (
        re.findall(
            r":root ?\{[^}]*\}", _installed(f"lab/themes/@jupyterlab/theme-{x}-extension/index.css")
        )
        for x in ("light", "dark")
    )
    # ipywidgets adds the light colours itself, later, so these must outweigh them.
    light, dark = ([f"html{block}" for block in blocks] for blocks in (light, dark))
    return (
        f"{''.join(light)}@media (prefers-color-scheme: dark){{{''.join(dark)}}}{_own('page.css')}"
    )


def version_of(content: str) -> str:
    """Return a short digest, by which a browser can tell a file from an earlier build's."""
    return sha256(content.encode()).hexdigest()[:12]


def script_of(recording: Recording) -> tuple[str, str]:
    """Return a recording's version, and the script that hands it to the page."""
    version = version_of(packed := recording.packed())
    return version, f'(window.perfwidgetsRecordings ??= {{}})["{version}"] = "{packed}";\n'


def place(recording: Recording, picture: str, elsewhere: str, **data: str) -> str:
    """Return a panel's place in a page. `elsewhere` is the HTML for where the live panel is."""
    said = escape(" ".join(recording.limits))
    aside = said and f'<p class="pw-aside">{said} There are no such limits in {elsewhere}.</p>'
    attributes = "".join(f' data-{name}="{escape(value)}"' for name, value in data.items())
    return (
        f'<div class="pw-place"{attributes}><div class="pw-still">{picture}</div>'
        f'<div class="pw-recorded"></div><p class="pw-remark" role="status"></p>{aside}</div>'
    )


def whole_page(recording: Recording, picture: str, title: str) -> str:
    """Return one page that holds a recording and all that it needs."""
    version, script = script_of(recording)
    panel = place(recording, picture, "Jupyter, where this page was made", version=version)
    return (
        '<!doctype html><html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<title>{escape(title)}</title><link rel="icon" href="data:,"><style>{style()}'
        "main { max-width: 62rem; margin: auto; }</style></head>"
        f"<body><main>{panel}</main><script>{script}</script><script>{player()}</script>{loader()}"
        "</body></html>"
    )

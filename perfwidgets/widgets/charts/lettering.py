"""Words for matplotlib: in a font that has them, on lines that fit, and as mathematics if asked."""

import re
from contextlib import suppress
from functools import cache
from typing import Any

import matplotlib as mpl
from matplotlib import font_manager
from matplotlib.font_manager import FontProperties
from matplotlib.mathtext import MathTextParser
from matplotlib.textpath import text_to_path

from ..base import maths

_WORD = re.compile(f"(?:{maths.FORMULA.pattern}|[^ ])+")
_LETTER = re.compile(f"{maths.FORMULA.pattern}|.")


@cache
def _letters(path: str) -> frozenset[int]:
    try:
        return frozenset(font_manager.get_font(path).get_charmap())
    except (OSError, RuntimeError):  # removed since it was listed, or made of bitmaps
        return frozenset()


@cache
def _installed() -> list[font_manager.FontEntry]:
    """Return the upright fonts, plain sans-serif ones first. matplotlib's own list may be old."""
    manager = font_manager.fontManager
    for path in {*font_manager.findSystemFonts()} - {font.fname for font in manager.ttflist}:
        with suppress(OSError, RuntimeError):
            manager.addfont(path)
    fonts = [x for x in manager.ttflist if x.style == "normal" and "Last Resort" not in x.name]
    return sorted(fonts, key=lambda x: ("Sans" not in x.name, x.weight != 400, len(x.name), x.name))


@cache
def _font_with(letter: str) -> font_manager.FontEntry | None:
    return next((font for font in _installed() if ord(letter) in _letters(font.fname)), None)


@cache
def _formula(latex: str) -> str:
    """Return a formula for mathtext or, if that knows too little LaTeX, in Unicode."""
    try:
        MathTextParser("path").parse(f"${latex}$")
    except ValueError:
        return maths.plain(maths.math(f"${latex}$")).replace("$", r"\$")
    return f"${latex}$"


def _for_matplotlib(words: str) -> str:
    return maths.written(words, lambda text: text.replace("$", r"\$"), _formula)


class Lettering:
    """Sets the words of one figure. It notes the fonts `borrowed`, and the letters `missing`."""

    def __init__(self) -> None:
        self.borrowed: dict[str, str] = {}
        self.missing: dict[str, None] = {}

    def _families(self, words: str) -> list[str]:
        own, extra = list(mpl.rcParams["font.family"]), dict[str, str]()
        known = _letters(font_manager.findfont(FontProperties(family=own)))
        for letter in maths.FORMULA.sub("", words):
            if ord(letter) in known or not letter.isprintable():
                continue
            if font := _font_with(letter):
                extra[font.name] = font.fname
            else:
                self.missing[letter] = None
        self.borrowed |= extra
        # Beside a formula, only the first font is used.
        return [*extra, *own] if maths.FORMULA.search(words) else [*own, *extra]

    def weight(self, words: str, wanted: str) -> str:
        """Return the weight for some words. A borrowed font may have only the one."""
        return (
            wanted if len(self._families(words)) == len(mpl.rcParams["font.family"]) else "normal"
        )

    def style(self, words: str) -> dict[str, Any]:
        """Return the properties that a `Text` needs for these words, whatever the user's style."""
        return {"family": self._families(words), "parse_math": True, "usetex": False}

    def width(self, words: str, size: float, weight: str = "normal") -> float:
        """Return the width of one line, in points."""
        font = FontProperties(family=self._families(words), size=size, weight=weight)
        formula = bool(maths.FORMULA.search(words))
        line = _for_matplotlib(words) if formula else words
        return text_to_path.get_text_width_height_descent(line, font, formula)[0]

    def fitted(self, words: str, room: float, size: float, weight: str = "normal") -> str:
        """Return the words for a `Text`, on lines at most `room` points wide."""

        def fits(line: str) -> bool:
            return len(line) * size <= room or self.width(line, size, weight) <= room

        if fits(words := " ".join(words.split("\n"))):
            return _for_matplotlib(words)
        lines = [""]
        for word in (found[0] for found in _WORD.finditer(words)):
            pieces = [word] if fits(word) else [found[0] for found in _LETTER.finditer(word)]
            for k, piece in enumerate(pieces):
                longer = lines[-1] + (" " if lines[-1] and not k else "") + piece
                hyphen = "-" if k and piece.isascii() and (lines[-1][-1:] + piece).isalpha() else ""
                if not lines[-1] or fits(longer + ("-" if 0 < k < len(pieces) - 1 else "")):
                    lines[-1] = longer
                else:
                    lines[-1:] = [lines[-1] + hyphen, piece]
        return "\n".join(map(_for_matplotlib, lines))

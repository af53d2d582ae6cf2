"""Splitting typed text into numbers, names and signs, however each was spelled."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from ..core.errors import InputError
from .typesetting import name_in_latex

MAX_LENGTH = 2000
_SIGNS = {
    **dict.fromkeys("−–—‐‑", "-"),
    **dict.fromkeys(("·", "×", "⋅", "∙", "∗", r"\cdot", r"\times"), "*"),
    **dict.fromkeys(("≤", r"\le", r"\leq"), "<="),
    **dict.fromkeys(("≥", r"\ge", r"\geq"), ">="),
    **dict.fromkeys(("÷", "⁄"), "/"),
    **dict.fromkeys(("‖", r"\|"), "‖"),
    **{"**": "^", r"\lt": "<", r"\gt": ">", r"\begin{cases}": "(", r"\end{cases}": ")"},
    **{r"\left|": "|(", r"\right|": "|)", r"\left\|": "‖(", r"\right\|": "‖)", "\\\\": "else"},
}
_SYNONYMS = {
    **{"log": "ln", "atan": "arctan", "expit": "sigmoid", "logistic": "sigmoid", "√": "sqrt"},
    **{"minimum": "min", "maximum": "max", "P": "p"},
    **{"dfrac": "frac", "tfrac": "frac"},
}
_FRACTIONS = {"½": 1 / 2, "⅓": 1 / 3, "⅔": 2 / 3, "¼": 1 / 4, "¾": 3 / 4}
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_LOWERED = str.maketrans("₀₁₂₃₄₅₆₇₈₉ᵢ", "0123456789i")
_TOKEN = re.compile(
    r"""
    (?P<skip>[\s$\u200b\ufeff]+|\\(?:left|right)(?![a-z|]|\\\|)|\\[,;!\ ]|(?:numpy|np|math)\.
        |\\(?:text|display)style|&\s*(?:\\text\{\s*otherwise\s*\}|(?=\\text\{\s*if)))
    |(?P<dotted>(?<![\w.^·])[0-9]+[·∙⋅](?!10\s*(?:\^|\*\*|[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]))[0-9]+(?![0-9.]))
    |(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?(?:\s*\\?%)?|[½⅓⅔¼¾])
    |(?P<raised>⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+)
    |(?P<sign>\*\*|[<>=]=|\\(?:cdot|times|leq?|geq?|lt|gt)(?![a-z])|\\\\
        |\\(?:left|right)\\?\||\\\||\\(?:begin|end)\{cases\}
        |[-+*/^(){}\[\]|‖,;<>=−–—‐‑·×⋅∙∗÷⁄≤≥])
    |(?P<name>(?:[Σ∑]|\\sum|sum(?=_))(?:_i|_\{i\}|ᵢ)?|√
        |\\(?:operatorname|mathit|mathrm|text)\{\s*[\w\\]+\s*\}(?:_\{[0-9]+\})?|\\?[A-Za-zα-ω_](?:_\{(?:[0-9]+|i)\}|[A-Za-zα-ω_0-9₀-₉ᵢ])*)
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class Token:
    """A "number" with its value, a "name", a sign (which is its own kind) or the "end"."""

    kind: str
    text: str
    place: int
    value: float = 0.0


class UnknownName(InputError):
    """A word that is no report, function or parameter; `name` is its plain spelling."""

    def __init__(self, word: str, name: str, place: int) -> None:
        problem = (
            f"Unknown name {word[:40]!r} at character {place}. Use p, p1, p2, ..., a function such "
            "as exp or ln, or"
        )
        super().__init__(
            f"{problem} a name that was passed in `parameters`.",
            f"{problem} a parameter with its value after the formula, as in: rate*p, rate = 0.5",
        )
        self.name = name


def _number(text: str, place: int) -> Token:
    digits = text.rstrip("%\\ \t\n\r\f\v").strip()
    value = _FRACTIONS.get(text) or float(digits) / (100 if text.endswith("%") else 1)
    return Token("number", text, place, value)


def _names(word: str, known: Collection[str], place: int) -> list[Token]:
    """Read a run of letters as one name or, as in "plnp", as the only names that spell it."""
    if re.match(r"[Σ∑]|\\sum|sum_", word) or word == r"\pi":
        return [Token("name", "π" if word == r"\pi" else "Σ", place)]
    plain = word.replace("ᵢ", "_i").translate(_LOWERED)
    plain = re.sub(r"\\(?:operatorname|mathit|mathrm|text)(?=\{)|[\\{}\s]", "", plain)
    if plain not in known and (same := [x for x in known if name_in_latex(x) == word]):
        return [Token("name", min(same), place)]
    for spelling in (plain, plain.lower() if len(plain) > 2 else plain):
        name = spelling if spelling in known else _SYNONYMS.get(spelling, spelling)
        if name in known:
            return [Token("name", name, place)]
    readings: list[list[list[str]]] = [[[]]]
    for end in range(1, min(len(plain), 40) + 1):
        pieces = ((plain[start:end], readings[start]) for start in range(end))
        named = ((x if x in known else _SYNONYMS.get(x, x), heads) for x, heads in pieces)
        readings.append([[*head, x] for x, heads in named if x in known for head in heads][:2])
    if len(plain) > 40 or not readings[-1]:
        raise UnknownName(word, plain, place)
    if len(readings[-1]) > 1:
        first, second = (" ".join(names) for names in readings[-1])
        raise InputError(f"{word!r} has two readings. Write {first} or {second}, with the spaces.")
    return [Token("name", name, place) for name in readings[-1][0]]


def tokenize(text: str, known: Collection[str], start: int = 0) -> list[Token]:
    """Return the tokens of the text from `start` on; `known` holds every allowed name."""
    tokens, at = [], start
    while at < len(text):
        found, place = _TOKEN.match(text, at), at + 1
        if not found:
            raise InputError(f"Cannot read {text[at]!r} at character {place}.")
        word, at = found[0], found.end()
        if found.lastgroup == "number":
            tokens.append(_number(word, place))
        elif found.lastgroup == "dotted":
            whole, rest = re.split("[·∙⋅]", word)
            if whole != "0":
                raise InputError(
                    f"{word} has two readings. Write {whole}.{rest} or {whole}*{rest}."
                )
            tokens.append(_number(f"0.{rest}", place))
        elif found.lastgroup == "raised":
            if text[at : at + 1] == "√":
                raise InputError(
                    f"{word}√ has two readings. Write it like p^(1/3) or like p^3 * √p."
                )
            digits = word.translate(_RAISED)
            minus = [Token("-", "-", place)] if digits[0] == "-" else []
            tokens += [
                Token("^", word, place),
                Token("{", word, place),
                *minus,
                _number(digits.lstrip("-"), place),
                Token("}", word, place),
            ]
        elif found.lastgroup == "sign":
            sign = _SIGNS.get(word, word)
            tokens.append(
                Token("name", sign, place) if sign == "else" else Token(sign, word, place)
            )
        elif found.lastgroup == "name":
            tokens += _names(word, known, place)
    return [*tokens, Token("end", "", len(text) + 1)]

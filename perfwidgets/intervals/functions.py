"""Functions, cases and derivatives of expressions.

A jump or a kink hangs on a switch: a "sign" or a "floor", whose value is a whole number. Once every
switch is fixed, what is left is smooth.
"""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction

from scipy import special

from ..core.elementary import ELEMENTARY
from .algebra import (
    Expr,
    Operand,
    as_expr,
    factored,
    family,
    in_order,
    monomial,
    node,
    total,
    weighted,
)

SWITCHES = ("sign", "floor")
SIGNS = {"<": (-1, -1), "<=": (-1, 0), "==": (0, 0), ">=": (0, 1), ">": (1, 1)}
"""The lowest and highest sign of a − b for which each comparison holds."""


def roughly(value: float) -> Expr:
    """Return a positive constant that a library function computed."""
    return node("roughly", data=value, nonnegative=True)


def exp(x: Expr) -> Expr:
    """Return e^x."""
    return node("exp", x, nonnegative=True)


def ln(x: Expr) -> Expr:
    """Return ln x; that of a product is a sum."""
    scale, powers = factored(x).factors()
    if scale <= 0 or not all(base.nonnegative for base in powers):
        return node("ln", x)
    logs = [(e, node("ln", base)) for base, e in powers.items()]
    return weighted([*logs, (int(scale != 1), node("ln", as_expr(scale)))])


def softmax(xs: Sequence[Operand]) -> list[Expr]:
    """Return each e^x as a share of their sum."""
    return family("share", [as_expr(x) for x in xs], len(xs))


def incomplete_beta(x: Expr, alpha: float) -> Expr:
    """Return I(x; α + 1, α), for x from 0 to 1."""
    return node("beta", x, data=alpha, nonnegative=True)


def _sign(x: Expr) -> tuple[Expr, bool]:
    """Return the switch on the sign of x, and whether it is reversed.

    Multiples of x share one switch, so that p < 0.5 and 2p ≥ 1 are never both taken to hold.
    """
    _, terms = x.terms()
    lead = (
        terms[min(terms, key=lambda t: t.data[0] if t.op == "report" else math.inf)] if terms else 1
    )
    return node("sign", weighted([(1 / Fraction(lead), x)])), lead < 0


def is_upright(switch: Expr) -> bool:
    """Return whether a switch compares one entry of the report with a number."""
    return switch.op == "sign" and [x.op for x in switch.args[0].terms()[1]] == ["report"]


def compare(a: Operand, comparison: str, b: Operand) -> Expr:
    """Return 1 where the comparison holds, and 0 elsewhere."""
    switch, reverse = _sign(as_expr(a) - b)
    low, high = SIGNS[comparison]
    return node("test", switch, data=(-high, -low) if reverse else (low, high), nonnegative=True)


def choose(test: Expr, a: Operand, b: Operand) -> Expr:
    """Return a where the test is 1, and b where it is 0."""
    a, b = as_expr(a), as_expr(b)
    return a if a is b else node("choose", test, a, b, nonnegative=a.nonnegative and b.nonnegative)


def maximum(a: Operand, b: Operand) -> Expr:
    """Return the larger; at a tie, its slope is that of a."""
    return _extreme("maximum", compare(a, ">=", b), as_expr(a), as_expr(b))


def minimum(a: Operand, b: Operand) -> Expr:
    """Return the smaller; at a tie, its slope is that of a."""
    return _extreme("minimum", compare(a, "<=", b), as_expr(a), as_expr(b))


def _extreme(op: str, test: Expr, a: Expr, b: Expr) -> Expr:
    return a if a is b else node(op, test, a, b, nonnegative=a.nonnegative and b.nonnegative)


def absolute(x: Expr) -> Expr:
    """Return |x|; at 0, its slope is 0."""
    return node("abs", compare(x, ">", 0), compare(x, "<", 0), x)


def piecewise(x: Expr, cuts: Sequence[float], pieces: Sequence[Expr]) -> Expr:
    """Return the piece for the stretch that x is in; there is one more piece than cuts."""
    if not len(cuts):
        return pieces[0]
    k = len(cuts) // 2
    below, above = (
        piecewise(x, cuts[:k], pieces[: k + 1]),
        piecewise(x, cuts[k + 1 :], pieces[k + 1 :]),
    )
    return choose(compare(x, "<", cuts[k]), below, above)


_FORMS: dict[str, Callable[[Expr], Expr]] = {
    "exp": exp,
    "ln": ln,
    "log2": lambda x: ln(x) * (1 / math.log(2)),
    "log10": lambda x: ln(x) * (1 / math.log(10)),
    "sqrt": lambda x: x**0.5,
    "abs": absolute,
    "signum": lambda x: compare(x, ">", 0) - compare(x, "<", 0),
    "tan": lambda x: node("sin", x) * node("cos", x) ** -1,
    "sinh": lambda x: 0.5 * (exp(x) - exp(-x)),
    "cosh": lambda x: 0.5 * (exp(x) + exp(-x)),
    "tanh": lambda x: 2 * softmax([2 * x, 0])[0] - 1,
    "sigmoid": lambda x: softmax([x, 0])[0],
    "logit": lambda x: ln(x) - ln(1 - x),
}
"""Functions that are written in terms of others. `Program` bounds the rest directly."""


def apply(name: str, x: Expr) -> Expr:
    """Return one of the `ELEMENTARY` functions of x."""
    return _FORMS[name](x) if name in _FORMS else node(name, x)


def _pulled_back(x: Expr, pull: Expr) -> list[tuple[Expr, Expr]]:
    """Return each argument of x, with `pull` times the slope of x in it."""
    args = x.args
    match x.op:
        case "sum":
            return [(arg, weighted([(c, pull)])) for arg, c in x.terms()[1].items()]
        case "product":
            powers = x.factors()[1]
            return [(b, pull * monomial(e, {**powers, b: e - 1})) for b, e in powers.items()]
        case "choose" | "maximum" | "minimum":
            return [(args[1], choose(args[0], pull, 0)), (args[2], choose(args[0], 0, pull))]
        case op if op in ELEMENTARY:
            return [(args[-1], pull * ELEMENTARY[op].slope(args[-1], apply))]
        case "beta":
            scale = roughly(1 / special.beta(x.data + 1, x.data))
            slope = scale * args[0] ** x.data * (1 - args[0]) ** (Fraction(x.data) - 1)
            return [(args[0], pull * slope)]
    return []


def gradient(x: Expr, p: Sequence[Expr]) -> list[Expr]:
    """Return the slope of x in each entry of the report, with every switch held still."""
    pulls: dict[Expr, list[Expr]] = {x: [as_expr(1)]}
    order = in_order([x])
    # The shares of one softmax are taken together, at the first of them, after all their uses.
    firsts = {part.args: part for part in reversed(order) if part.op == "share"}
    for part in reversed(order):
        if part.op == "share":
            moves = _through_softmax(part.args, pulls) if firsts[part.args] is part else []
        else:
            moves = _pulled_back(part, total(pulls[part])) if part in pulls else []
        for arg, pull in moves:
            if pull.number != 0:
                pulls.setdefault(arg, []).append(pull)
    return [total(pulls.get(entry, ())) for entry in p]


def _through_softmax(
    args: Sequence[Expr], pulls: dict[Expr, list[Expr]]
) -> list[tuple[Expr, Expr]]:
    """Write the slopes as flows between pairs of shares, so that what is common cancels."""
    shares = softmax(args)
    own = [total(pulls.get(share, ())) for share in shares]
    moves = []
    for i, share in enumerate(shares):
        for j in range(i):
            flow = share * shares[j] * (own[i] - own[j])
            moves += [(args[i], flow), (args[j], -flow)]
    return moves

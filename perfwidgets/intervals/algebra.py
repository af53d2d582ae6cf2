"""Expressions in the report, with exact rational coefficients.

Equal expressions are one object, and like terms and factors merge. That is what makes bounds tight:
the slope of p·ln p must come out as ln p + 1, not as ln p + p/p, to be bounded near p = 0.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any
from weakref import WeakValueDictionary

Rational = int | Fraction
_SUMS_TO_ONE = ("report", "share")
_MOST_BITS = 2000
"""A constant's power is left unevaluated if it would take more bits than this."""


@dataclass(frozen=True, eq=False, repr=False)
class Expr:
    """An operation on `args`. It is `nonnegative` if its form shows that, off the simplex too.

    A "sum" has the data (constant, coefficients), a "product" its exponents, and a "report" or a
    "share" (index, count). A number is a sum of no terms.
    """

    op: str
    args: tuple["Expr", ...]
    data: Any
    nonnegative: bool

    @property
    def number(self) -> Rational | None:
        """The value, if this is a number."""
        return self.data[0] if self.op == "sum" and not self.args else None

    def terms(self) -> tuple[Rational, dict["Expr", Rational]]:
        """Return the constant, and each term's coefficient."""
        if self.op == "sum":
            return self.data[0], dict(zip(self.args, self.data[1], strict=True))
        return 0, {self: 1}

    def factors(self) -> tuple[Rational, dict["Expr", Rational]]:
        """Return the coefficient, and each factor's exponent."""
        if self.op == "product":
            return 1, dict(zip(self.args, self.data, strict=True))
        if self.number is not None:
            return self.number, {}
        if self.op == "sum" and len(self.args) == 1 and not self.data[0]:
            return self.data[1][0], self.args[0].factors()[1]
        return 1, {self: 1}

    def __add__(self, other: "Operand") -> "Expr":
        return total([self, other])

    def __sub__(self, other: "Operand") -> "Expr":
        return weighted([(1, self), (-1, other)])

    def __rsub__(self, other: "Operand") -> "Expr":
        return weighted([(1, other), (-1, self)])

    def __neg__(self) -> "Expr":
        return weighted([(-1, self)])

    def __mul__(self, other: "Operand") -> "Expr":
        return product([self, other])

    def __pow__(self, exponent: float | Rational) -> "Expr":
        return _power(self, exact(exponent))

    __radd__, __rmul__ = __add__, __mul__


Operand = Expr | float | Rational
_KNOWN: WeakValueDictionary[Hashable, Expr] = WeakValueDictionary()


def exact(x: float | Rational) -> Rational:
    """Return a number's exact value, as an int if it is whole."""
    value = x if isinstance(x, int | Fraction) else Fraction(x)
    return value.numerator if value.denominator == 1 else value


def node(
    op: str, *args: Expr, data: Any = None, nonnegative: bool = False, key: Hashable = None
) -> Expr:
    """Return the one expression with this operation on these arguments."""
    return _KNOWN.setdefault((op, key or (args, data)), Expr(op, args, data, nonnegative))


def as_expr(x: Operand) -> Expr:
    """Return an expression as it is, and a number as an expression."""
    return x if isinstance(x, Expr) else _sum(exact(x), {})


def family(op: str, args: Sequence[Expr], count: int) -> list[Expr]:
    """Return entries from 0 to 1 that sum to 1."""
    return [node(op, *args, data=(i, count), nonnegative=True) for i in range(count)]


def reports(n: int) -> list[Expr]:
    """Return the entries of the report."""
    return family("report", (), n)


def total(parts: Iterable[Operand]) -> Expr:
    """Return a sum."""
    return weighted((1, part) for part in parts)


def weighted(pairs: Iterable[tuple[float | Rational, Operand]]) -> Expr:
    """Return the sum of weight × part."""
    constant: Rational = 0
    terms: dict[Expr, Rational] = {}
    for weight, part in pairs:
        k = exact(weight)
        shift, own = part.terms() if isinstance(part, Expr) else (exact(part), {})
        constant += k * shift
        for term, c in own.items():
            terms[term] = terms.get(term, 0) + k * c
    for op, args, count in {(t.op, t.args, t.data[1]): 0 for t in terms if t.op in _SUMS_TO_ONE}:
        constant = _shortest(constant, terms, family(op, args, count))
    return _sum(constant, {term: c for term, c in terms.items() if c})


def _shortest(constant: Rational, terms: dict[Expr, Rational], members: list[Expr]) -> Rational:
    """Rewrite terms in entries that sum to 1 with the fewest of them, as p3 for 1 − p1 − p2."""
    values = [terms.get(member, 0) + constant for member in members]
    counts = Counter(values)
    common = max(reversed(values), key=lambda value: (counts[value], value == 0))
    terms.update({member: x - common for member, x in zip(members, values, strict=True)})
    return common


def _sum(constant: Rational, terms: dict[Expr, Rational]) -> Expr:
    if not constant and list(terms.values()) == [1]:
        return next(iter(terms))
    nonnegative = all(t.nonnegative and (c > 0 or t.op in _SUMS_TO_ONE) for t, c in terms.items())
    nonnegative &= constant + sum(c for c in terms.values() if c < 0) >= 0
    data, key = (constant, tuple(terms.values())), (constant, frozenset(terms.items()))
    return node("sum", *terms, data=data, nonnegative=nonnegative, key=key)


def product(parts: Iterable[Operand]) -> Expr:
    """Return a product. Sums are not multiplied out."""
    scale: Rational = 1
    powers: dict[Expr, Rational] = {}
    for part in parts:
        c, own = part.factors() if isinstance(part, Expr) else (exact(part), {})
        scale *= c
        for base, e in own.items():
            powers[base] = exact(powers.get(base, 0) + e)
    return monomial(scale, powers)


def monomial(scale: Rational, powers: dict[Expr, Rational]) -> Expr:
    """Return scale × Π base^exponent."""
    powers = {base: e for base, e in powers.items() if e}
    if not scale or not powers:
        return as_expr(scale)
    if list(powers.values()) == [1]:
        core = next(iter(powers))
    else:
        nonnegative = all(
            b.nonnegative or e.denominator > 1 or e % 2 == 0 for b, e in powers.items()
        )
        data, key = tuple(powers.values()), frozenset(powers.items())
        core = node("product", *powers, data=data, nonnegative=nonnegative, key=key)
    return core if scale == 1 else weighted([(scale, core)])


def factored(x: Expr) -> Expr:
    """Take out of a sum what all its terms hold, so that p − p² is p1·p2 and keeps its sign."""
    constant, terms = x.terms()
    if constant or len(terms) < 2:
        return x
    every = [term.factors()[1] for term in terms]
    least = {base: min(powers.get(base, 0) for powers in every) for base in every[0]}
    common = {base: e for base, e in least.items() if e > 0}
    inverse = monomial(1, {base: -e for base, e in common.items()})
    return monomial(1, common) * multiplied_out(inverse, x) if common else x


def _power(x: Expr, e: Rational) -> Expr:
    whole = e.denominator == 1
    scale, powers = (x if whole else factored(x)).factors()
    plain = whole or (scale > 0 and all(base.nonnegative for base in powers))
    if not plain or not scale or not all(-1e6 <= k <= 1e6 for k in (e, *powers.values())):
        return monomial(1, {x: e})
    powers = {base: exact(k * e) for base, k in powers.items()}
    bits = scale.numerator.bit_length() + scale.denominator.bit_length()
    if whole and bits * abs(int(e)) <= _MOST_BITS:
        return monomial(exact(Fraction(scale) ** int(e)), powers)
    return monomial(1, powers if scale == 1 else {**powers, as_expr(scale): e})


def multiplied_out(factor: Expr, x: Expr) -> Expr:
    """Return factor × x, term by term."""
    constant, terms = x.terms()
    return weighted([(constant, factor), *((c, factor * term) for term, c in terms.items())])


def mass(entries: Sequence[Expr]) -> Expr:
    """Return a total, which is seen to be 1 if the entries were divided by their own."""
    whole = total(entries)
    divisors = [base for base, e in entries[0].factors()[1].items() if e == -1]
    return as_expr(1) if any(multiplied_out(base, whole) is base for base in divisors) else whole


def in_order(roots: Iterable[Expr]) -> list[Expr]:
    """Return every part of the expressions once, each after its arguments."""
    done: dict[Expr, None] = {}
    stack = [(root, False) for root in roots][::-1]
    while stack:
        x, ready = stack.pop()
        if ready:
            done[x] = None
        elif x not in done:
            stack += [(x, True), *((arg, False) for arg in reversed(x.args))]
    return list(done)

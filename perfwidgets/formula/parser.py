"""Reading tokens as a tree. Text with two readings is refused, with the way to write each."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from ..core.elementary import TYPED
from ..core.errors import InputError
from ..core.inputs import as_number
from ..core.sampling import probe
from ..core.simplex import Array
from .jets import evaluate
from .tokens import MAX_LENGTH, Token, tokenize
from .tree import COMPARISONS, TESTS, Node
from .typesetting import name_in_latex, number_in_latex

MAX_DEPTH = 50
_REDUCERS = ("sum", "norm", "softmax")
_INVERSES = {"tan": "arctan", "exp": "ln", "ln": "exp", "logit": "sigmoid", "sigmoid": "logit"}
FUNCTIONS = (*TYPED, *_REDUCERS, "Σ", "min", "max", "clip", "where", "pow", "frac")
_ONE = Node("number", value=1, shown="1")
_KEYWORDS = ("if", "else", "and", "or")
RESERVED = (*FUNCTIONS, *_KEYWORDS, "e", "pi", "π", "log")
_CLOSERS = {"(": ")", "{": "}", "[": "]"}
_HEAD = re.compile(r"[\s$]*(?:[fGqy](?:_?1|₁)?)\s*(?:\(\s*([^()=]*?)\s*\))?\s*=(?!=)")
_DECIMAL_COMMA = re.compile(r"(?<![\w.^])\d+,\d+(?![\d.])")
_USE_POINT = "Write decimals with a point, as in 0.5, and put a space after a comma in a list."


def parse(text: str, n: int, parameters: Mapping[str, float]) -> Node:
    """Return the tree of a formula in the report p, with n outcomes."""
    if len(text) > MAX_LENGTH:
        raise InputError(f"The formula has {len(text):,} characters; the limit is {MAX_LENGTH:,}.")
    leaves = {
        "e": Node("number", value=math.e, shown="e"),
        **dict.fromkeys(("pi", "π"), Node("number", value=math.pi, shown=r"\pi")),
        "p_i": Node("reports", shown="p_i", size=n, varies=True),
    }
    for i in range(n):
        entry = Node("report", value=i, shown=f"p_{{{i + 1}}}", varies=True)
        leaves[f"p{i + 1}"] = leaves[f"p_{i + 1}"] = entry
    leaves["p"] = replace(leaves["p1" if n == 2 else "p_i"], shown="p")
    head = _HEAD.match(text)
    if head and re.fullmatch("[a-df-z]", head[1] or ""):
        leaves[head[1]] = leaves["p"]  # f(x) = ...
    for name, value in parameters.items():
        leaves[name] = Node("number", value=value, shown=name_in_latex(name), parameter=name)
    tokens = tokenize(text, {*leaves, *FUNCTIONS, *_KEYWORDS}, head.end() if head else 0)
    parser = _Parser(tokens, leaves, n, bool(_DECIMAL_COMMA.search(text)))
    return parser.joined(parser.items("end"))


def read_constant(text: str) -> float:
    """Return the value of a formula in which the report does not occur, such as 0.105*sqrt(2)."""
    tree = parse(text, 2, {})
    if tree.varies or tree.size > 1 or tree.op in TESTS:
        raise InputError(f"{text.strip()[:40]!r} is not a number.")
    return as_number(float(_values(tree, 2)[0, 0]), "The number")


def _values(node: Node, n: int) -> Array:
    return evaluate(node, 0.9 * probe(n)[-8:] + 0.1 / n).value


def _changes(node: Node, n: int) -> bool:
    values = _values(node, n)
    return not np.allclose(values, values[:, :1], rtol=1e-12, atol=1e-14)


class _Parser:
    """Recursive descent, from the loosest binding (`items`) to the tightest (`atom`)."""

    def __init__(self, tokens: list[Token], leaves: dict[str, Node], n: int, commas: bool) -> None:
        self.tokens, self.leaves, self.n, self.maybe_decimal_commas = tokens, leaves, n, commas
        self.at, self.depth, self.in_sum = 0, 0, False
        self.open_bar = ""

    @property
    def next(self) -> Token:
        return self.tokens[self.at]

    def take(self, *kinds: str) -> str:
        """Consume and return the next sign or keyword if it is one of these; otherwise ""."""
        word = self.next.text if self.next.kind == "name" else self.next.kind
        if word not in kinds:
            return ""
        self.at += 1
        return word

    def expect(self, kind: str) -> None:
        if not self.take(kind):
            raise self.unexpected("nothing more" if kind == "end" else repr(kind))

    def unexpected(self, wanted: str) -> InputError:
        token = self.next
        found = "the end" if token.kind == "end" else repr(token.text)
        return InputError(f"Expected {wanted} at character {token.place}, but found {found}.")

    def nested(self, read: Callable[[], Node]) -> Node:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise InputError(f"The formula is nested past the limit of {MAX_DEPTH} levels.")
        node = read()
        self.depth -= 1
        return node

    def build(self, op: str, *parts: Node, size: int | None = None) -> Node:
        conditions = len(parts) if op in ("and", "or") else int(op == "if")
        if any((part.op in TESTS) != (i < conditions) for i, part in enumerate(parts)) and (
            conditions or op not in ("*", "+", "neg")
        ):
            raise InputError("Write a condition like this: 0.9 if p > 0.4 else 0.1.")
        varies = any(part.varies for part in parts)
        node = Node(op, parts, size=size or max(part.size for part in parts), varies=varies)
        if not varies and op in ("^", "exp", "over", "ln", "sqrt"):
            value = evaluate(node, np.zeros((1, 2))).value
            if not np.isfinite(value).all():
                raise InputError(
                    f"The number that ends at character {self.next.place - 1} is undefined, or "
                    "past the limit of about 10^308."
                )
        return node

    def items(self, closer: str) -> list[Node]:
        outer, self.open_bar = self.open_bar, ""
        found, separators = [self.choice()], set()
        while separator := self.take(",", ";"):
            separators.add(separator)
            found.append(self.choice())
        self.expect(closer)
        self.open_bar = outer
        if len(separators) > 1:
            raise InputError(f"The list mixes commas and semicolons. {_USE_POINT}")
        return found

    def joined(self, found: list[Node]) -> Node:
        """Return one expression as it is, and one for each outcome as a list."""
        if len(found) == 1:
            return found[0]
        if self.maybe_decimal_commas and (len(found) != self.n or self.n == 2):
            raise InputError(_USE_POINT)
        if len(found) != self.n or any(node.size > 1 for node in found):
            raise InputError(f"A list needs {self.n} single values, one for each outcome.")
        return self.build("list", *found, size=self.n)

    def choice(self) -> Node:
        node = self.condition()
        if not self.take("if"):
            return node
        test = self.nested(self.condition)
        self.expect("else")
        return self.build("if", test, node, self.nested(self.choice))

    def condition(self, word: str = "or") -> Node:
        node = self.condition("and") if word == "or" else self.comparison()
        if self.take(word):
            return self.build(word, node, self.nested(lambda: self.condition(word)))
        return node

    def comparison(self) -> Node:
        left = self.sum()
        if not (sign := self.comparison_sign()):
            return left
        middle = self.sum()
        if second := self.comparison_sign():
            return replace(
                self.build("between", left, middle, self.sum()), shown=f"{sign} {second}"
            )
        return self.build(sign, left, middle)

    def comparison_sign(self) -> str:
        # Outside all brackets and conditions, "p = …" is more likely meant as a definition.
        return "==" if self.depth and self.take("=") else self.take(*COMPARISONS)

    def sum(self) -> Node:
        terms = [self.product()]
        while sign := self.take("+", "-"):
            terms.append(self.product() if sign == "+" else self.build("neg", self.product()))
        if self.n == 2 and len(terms) == 2 and (terms[0].shown, terms[1].op) == ("1", "neg"):
            first = terms[1].parts[0]
            if (first.op, first.value) == ("report", 0):  # 1 − p is p2, which keeps its digits
                return replace(first, value=1, shown=rf"\left(1 - {first.shown}\right)")
        return terms[0] if len(terms) == 1 else self.build("+", *terms)

    def factor_follows(self) -> bool:
        token = self.next
        if token.kind in ("|", "‖"):
            return token.kind != self.open_bar
        return token.kind in ("number", "|(", "‖(", *_CLOSERS) or (
            token.kind == "name" and token.text not in _KEYWORDS
        )

    def two_readings(self, first: str, second: str) -> InputError:
        return InputError(
            f"The text at character {self.next.place} has two readings. "
            f"Write it like {first} or like {second}."
        )

    def product(self, first: Node | None = None) -> Node:
        factors = [first or self.signed()]
        while (sign := self.take("*", "/")) or self.factor_follows():
            if not sign and factors[-1].op == "over":
                raise self.two_readings("(1/2)p", "1/(2p)")
            if not sign and self.next.kind == "number":
                raise self.unexpected("a sign such as * or ^")
            factor = self.signed()
            factors.append(self.build("over", factor) if sign == "/" else factor)
        return factors[0] if len(factors) == 1 else self.build("*", *factors)

    def signed(self) -> Node:
        if sign := self.take("-", "+"):
            node = self.nested(self.signed)
            return self.build("neg", node) if sign == "-" else node
        return self.raised(self.atom())

    def raised(self, base: Node) -> Node:
        if not self.take("^"):
            return base
        exponent = self.nested(self.signed)
        bare = self.tokens[self.at - 1].kind not in _CLOSERS.values()
        if bare and self.factor_follows() and not (base.varies or exponent.varies):
            raise self.two_readings("e^(2p)", "e^2 * p")
        return self.build("^", base, exponent)

    def atom(self) -> Node:
        token = self.next
        if self.take("number"):
            if math.isinf(token.value):
                raise InputError(f"{token.text[:20]} is past the limit of about 10^308.")
            return Node("number", value=token.value, shown=number_in_latex(token.value))
        if opener := self.take(*_CLOSERS):
            return self.nested(lambda: self.joined(self.items(_CLOSERS[opener])))
        if bar := self.take("|", "‖", "|(", "‖("):
            return self.nested(lambda: self.between_bars(bar))
        if name := self.take(*FUNCTIONS):
            return self.nested(lambda: self.call(name))
        if token.kind != "name" or token.text not in self.leaves:
            raise self.unexpected("a number, a name or a bracket")
        if token.text == "pi" and self.in_sum:
            raise self.two_readings("sum(p_i)", "3.14159")
        self.at += 1
        if self.leaves[token.text].varies and [t.kind for t in self.tokens[self.at :][:3]] in (
            ["[", "number", "]"],
            ["(", "number", ")"],
        ):
            raise self.two_readings("p1 for the first outcome", "p2 for the second (p*2 doubles p)")
        return self.leaves[token.text]

    def between_bars(self, bar: str) -> Node:
        outer, self.open_bar, start = self.open_bar, bar, self.at
        inner = self.sum()
        doubled = inner.op == "abs" and self.tokens[start].kind in ("|", "|(")
        self.expect(bar.replace("(", ")"))
        self.open_bar = outer
        if "‖" in bar or doubled:  # ‖p‖ or ||p||
            return self.function("norm", [inner if "‖" in bar else inner.parts[0]])
        return self.build("abs", inner)

    def call(self, name: str) -> Node:
        if name == "frac":
            return self.build("*", self.bracketed(), self.build("over", self.bracketed()))
        if name in ("sum", "Σ"):
            outer, self.in_sum = self.in_sum, True
            node = self.summation(operator=name == "Σ")
            self.in_sum = outer
            return node
        power = self.nested(self.exponent_of_name) if self.take("^") else None  # sin²p
        if power and not power.varies and _values(power, self.n).max() == -1:
            if name not in _INVERSES:
                raise InputError(
                    f"The inverse of {name} is not known. For 1 over it, write 1/{name}(p)."
                )
            name, power = _INVERSES[name], None
        if opener := self.take(*_CLOSERS):
            arguments = self.items(_CLOSERS[opener])
            if (
                (name, opener) == ("sqrt", "[")
                and not arguments[0].varies
                and self.factor_follows()
            ):
                return self.build(
                    "^",
                    self.atom(),
                    self.build("*", _ONE, self.build("over", self.joined(arguments))),
                )
        else:
            arguments = [self.signed()]
            if self.factor_follows() and self.next.text not in FUNCTIONS:
                raise self.two_readings(f"{name}(2p)", f"{name}(2) * p")
        node = self.function(name, arguments)
        return self.build("^", node, power) if power else node

    def bracketed(self) -> Node:
        if self.next.kind not in _CLOSERS:
            raise self.unexpected(r"a brace, as in \frac{1}{2},")
        return self.atom()

    def exponent_of_name(self) -> Node:
        return self.build("neg", self.atom()) if self.take("-") else self.atom()

    def summation(self, operator: bool) -> Node:
        """Read what is summed. The word sum takes its brackets, and Σ the whole product."""
        if self.next.kind not in _CLOSERS:
            return self.function("sum", [self.product()])
        spaced = self.next.place > self.tokens[self.at - 1].place + len("sum")
        bracket = self.atom()
        if self.next.kind == "^":
            return self.power_of_bracket(bracket, operator, operator or spaced)
        if not operator:
            return self.function("sum", [bracket])
        after = self.at
        terms = self.product(bracket)
        more = terms is not bracket and any(part.size > 1 for part in terms.parts[1:])
        if more and not any(token.text == "p_i" for token in self.tokens[after : self.at]):
            raise self.two_readings("sum(p_i^2) * p", "sum(p_i^2 * p_i)")
        return self.function("sum", [terms])

    def power_of_bracket(self, bracket: Node, operator: bool, loose: bool) -> Node:
        """Read Σ(x)^2 in the one way that is not a constant, and sum(x)^2 as a power of the sum."""
        place = self.at
        raised = self.raised(bracket)
        inside = self.function("sum", [raised])
        outside = self.build("^", self.function("sum", [bracket]), raised.parts[1])
        inside_varies, outside_varies = (_changes(x, self.n) for x in (inside, outside))
        if operator and not outside_varies:
            return self.function("sum", [self.product(raised)])
        if not inside_varies or (outside_varies and not loose):
            return outside
        self.at = place
        raise self.two_readings("sum((1 - p_i)^2)", "(sum(1 - p_i))^2")

    def function(self, name: str, arguments: list[Node]) -> Node:
        count = len(arguments)
        wanted = {"clip": 3, "where": 3, "pow": 2, "min": 2, "max": 2}.get(name, 1)
        if self.maybe_decimal_commas and count > wanted and name not in _REDUCERS:
            raise InputError(_USE_POINT)
        if name in _REDUCERS or (name in ("min", "max") and count == 1):
            vector = self.joined(arguments)
            if (vector.op, vector.shown) == ("report", "p"):  # ‖p‖ with two outcomes
                vector = replace(self.leaves["p_i"], shown="p")
            if vector.size == 1:
                raise InputError(f"{name} needs one value per outcome, as in {name}(p_i^2).")
            return self.build(name, vector, size=self.n if name == "softmax" else 1)
        if count != wanted and name not in ("min", "max"):
            values = "1 value" if wanted == 1 else f"{wanted} values"
            raise InputError(f"{name} takes {values}, not {count}.")
        if name == "clip":
            return self.build("min", self.build("max", *arguments[:2]), arguments[2])
        return self.build({"where": "if", "pow": "^"}.get(name, name), *arguments)

"""The grammar of every sum on a card. It uses the whole of its text, or refuses it.

sum      = ["-"] product {("+" | "-") product}
product  = power {("*" | "/") power}
power    = operand ["^" operand]
operand  = number | letter | "(" sum ")"
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _
from paperfleet.text import excerpt

MAX_BRACKET_DEPTH = 8
MAX_POWER_BITS = 512

# Every way to write an operator, with the spaces around it.
OPERATOR = r"(?: ?(?:\*\*|[-+*/:^×÷·•⋅∙∗∕]) ?| [xX] |(?<=[0-9)])[xX](?=[0-9(]))"

# A letter's digits, or None while they are unknown.
Lookup = Callable[[str], str | None]
# A number, a letter, or an operator with its operands. JOIN sets digits side by side.
Tree = str | tuple[str, "Tree", "Tree"]
JOIN = "join"

_SPELLINGS = str.maketrans("[{]}×·•⋅∙∗÷:∕", "(())******///")
_TIMES_BY_X = re.compile(r"(?<=[\w)]) [xX] (?=[\w(])|(?<=[0-9)])[xX](?=[0-9(])")
_NUMBER = re.compile(r"[0-9]+(?:[.,][0-9]+)?")
_TOKEN = re.compile(r"[0-9]+[.,][0-9]+(?![A-Za-z])|[0-9A-Za-z]+|\S")


@dataclass(frozen=True, slots=True)
class Sum:
    tree: Tree
    text: str = field(compare=False)

    @property
    def letters(self) -> set[str]:
        return {leaf for leaf in _leaves(self.tree) if leaf.isalpha()}

    @property
    def is_bracketed(self) -> bool:
        return self.text[0] in "([{" and self.text[-1] in ")]}"

    def value(self, lookup: Lookup) -> Fraction | None:
        """None while one of its letters is unknown."""
        return self._value(self.tree, lookup)

    def digits(self, lookup: Lookup) -> str | None:
        """Its value, which must be whole. A lone number or letter keeps its leading zeros."""
        return self._digits(self.tree, lookup)

    def first_digits(self, lookup: Lookup) -> str:
        """Those of the term that the rest is added to, or taken from."""
        tree = self.tree
        while isinstance(tree, tuple) and tree[0] in "+-":
            tree = tree[1]
        is_digits = tree.isalnum() if isinstance(tree, str) else tree[0] == JOIN
        return (is_digits and self._digits(tree, lookup)) or ""

    def _digits(self, tree: Tree, lookup: Lookup) -> str | None:
        if isinstance(tree, str) and tree.isalnum():
            return lookup(tree) if tree.isalpha() else tree
        if isinstance(tree, tuple) and tree[0] == JOIN:
            left, right = self._digits(tree[1], lookup), self._digits(tree[2], lookup)
            return left and right and left + right
        value = self._value(tree, lookup)
        if value is not None and (value < 0 or value.denominator != 1):
            raise self.misfit(value)
        return None if value is None else str(value)

    def _value(self, tree: Tree, lookup: Lookup) -> Fraction | None:
        if isinstance(tree, str) and not tree.isalpha():
            return Fraction(tree)
        if isinstance(tree, str) or tree[0] == JOIN:
            digits = self._digits(tree, lookup)
            return None if digits is None else Fraction(digits)
        operator, left, right = tree[0], self._value(tree[1], lookup), self._value(tree[2], lookup)
        if operator == "/" and right == 0:
            raise PaperfleetError(
                "contradiction", _("{text} divides by 0.", text=excerpt(self.text))
            )
        if left is None or right is None:
            return None
        if operator == "^":
            return self._power(left, right)
        if operator == "/":
            return left / right
        return {"+": left + right, "-": left - right, "*": left * right}[operator]

    def _power(self, base: Fraction, exponent: Fraction) -> Fraction:
        bits = max(abs(base.numerator), base.denominator).bit_length() * exponent
        if exponent < 0 or exponent.denominator != 1 or bits > MAX_POWER_BITS:
            raise PaperfleetError(
                "contradiction",
                _("{text} has a power that is too large or not whole.", text=excerpt(self.text)),
            )
        return base**exponent.numerator

    def misfit(self, value: Fraction) -> PaperfleetError:
        shown = str(value) if len(str(value)) <= 20 else f"{str(value)[:20]}…"
        return PaperfleetError(
            "contradiction",
            _(
                "{text} comes to {value}, which can't be part of a position.",
                text=excerpt(self.text),
                value=shown,
            ),
        )


def _leaves(tree: Tree) -> Iterator[str]:
    if isinstance(tree, str):
        yield tree
    else:
        yield from _leaves(tree[1])
        yield from _leaves(tree[2])


def read_sum(text: str) -> Sum:
    return Sum(_Parser(text, None).read(), text.strip())


def read_sum_after(places: Sequence[str], rest: str) -> Sum:
    """A sum like "3A(B+1) - C", which starts with digits side by side."""
    first = read_sum(places[0]).tree
    for place in places[1:]:
        first = (JOIN, first, read_sum(place).tree)
    return Sum(_Parser(rest, first).read(), "".join(places) + rest)


class _Parser:
    def __init__(self, text: str, first: Tree | None) -> None:
        self.text = text
        self.first = first
        spelled = text.translate(_SPELLINGS).replace("**", "^")
        spelled = _TIMES_BY_X.sub("*", f"0{spelled}" if first else spelled)
        self.tokens = ["", *reversed(_TOKEN.findall(spelled))]

    def read(self) -> Tree:
        tree = self._sum(0)
        if self.tokens != [""]:
            raise self._unreadable()
        return tree

    def _sum(self, depth: int) -> Tree:
        tree = "0" if self.tokens[-1] == "-" else self._product(depth)
        while self.tokens[-1] in ("+", "-"):
            tree = (self.tokens.pop(), tree, self._product(depth))
        return tree

    def _product(self, depth: int) -> Tree:
        tree = self._power(depth)
        while self.tokens[-1] in ("*", "/"):
            tree = (self.tokens.pop(), tree, self._power(depth))
        return tree

    def _power(self, depth: int) -> Tree:
        # Calculators disagree on A^B^C, so a second ^ is left over, and refused.
        base = self._operand(depth)
        return (self.tokens.pop(), base, self._operand(depth)) if self.tokens[-1] == "^" else base

    def _operand(self, depth: int) -> Tree:
        if self.tokens == [""] or depth > MAX_BRACKET_DEPTH:
            raise self._unreadable()
        token = self.tokens.pop()
        if self.first:
            first, self.first = self.first, None
            return first
        if token == "(":
            tree = self._sum(depth + 1)
            if self.tokens.pop() != ")":
                raise self._unreadable()
            return tree
        if _NUMBER.fullmatch(token) or re.fullmatch("[A-Za-z]", token):
            return token.replace(",", ".")
        if re.fullmatch("[0-9A-Za-z]{2,3}", token):
            one, other = token[0], token[1]
            raise PaperfleetError(
                "ambiguous",
                _(
                    "{text} in a sum can mean a product, or digits side by side. Write "
                    "{one}*{other} or 10*{one}+{other}.",
                    text=excerpt(token),
                    one=one,
                    other=other,
                ),
            )
        raise self._unreadable()

    def _unreadable(self) -> PaperfleetError:
        return PaperfleetError(
            "unreadable",
            _(
                "Can't work out {text}. Use letters, numbers and + - * / ^ ( ).",
                text=excerpt(self.text),
            ),
        )

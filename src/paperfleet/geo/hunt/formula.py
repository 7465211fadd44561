"""The arithmetic inside a formula's brackets, like the `(A+2*B)` of `N 40 12.(A+2*B)47`."""

import re
from collections.abc import Callable
from fractions import Fraction

from paperfleet.errors import PaperfleetError
from paperfleet.text import excerpt

MAX_BRACKET_DEPTH = 8

# A letter's digits, or None while they are unknown.
Lookup = Callable[[str], str | None]

_SPELLINGS = str.maketrans("[{]}×·•÷:", "(())***//")
_TIMES_BY_X = re.compile(r"(?<=[\w)]) [xX] (?=[\w(])")
_TOKEN = re.compile(r"[0-9A-Za-z]+|\S")


def evaluate(expression: str, lookup: Lookup) -> str | None:
    """The digits that an expression comes to, or None while one of its letters is unknown."""
    reader = _Reader(expression, lookup)
    value = reader.read()
    if value is None:
        return None
    if value < 0 or value.denominator != 1:
        raise PaperfleetError(
            "contradiction",
            f"{excerpt(expression)} comes to {value}, which can't be part of a position.",
        )
    return str(value)


class _Reader:
    """Recursive descent. An unknown letter makes all that depends on it None."""

    def __init__(self, expression: str, lookup: Lookup) -> None:
        self.expression = expression
        self.lookup = lookup
        spelled = _TIMES_BY_X.sub("*", expression.translate(_SPELLINGS))
        self.tokens = ["", *reversed(_TOKEN.findall(spelled))]

    def read(self) -> Fraction | None:
        value = self._sum(0)
        if self.tokens != [""]:
            raise self._unreadable()
        return value

    def _sum(self, depth: int) -> Fraction | None:
        total = self._product(depth)
        while self.tokens[-1] in ("+", "-"):
            sign = 1 if self.tokens.pop() == "+" else -1
            term = self._product(depth)
            total = None if total is None or term is None else total + sign * term
        return total

    def _product(self, depth: int) -> Fraction | None:
        product = self._operand(depth)
        while self.tokens[-1] in ("*", "/"):
            divide = self.tokens.pop() == "/"
            factor = self._operand(depth)
            if divide and factor == 0:
                raise PaperfleetError("contradiction", f"{excerpt(self.expression)} divides by 0.")
            if product is None or factor is None:
                product = None
            else:
                product = product / factor if divide else product * factor
        return product

    def _operand(self, depth: int) -> Fraction | None:
        if self.tokens == [""] or depth > MAX_BRACKET_DEPTH:
            raise self._unreadable()
        token = self.tokens.pop()
        if token == "(":
            value = self._sum(depth + 1)
            if self.tokens.pop() != ")":
                raise self._unreadable()
            return value
        if re.fullmatch("[0-9]+", token):
            return Fraction(int(token))
        if re.fullmatch("[A-Za-z]", token):
            digits = self.lookup(token)
            return None if digits is None else Fraction(int(digits))
        if re.fullmatch("[0-9A-Za-z]{2,3}", token):
            first, second = token[0], token[1]
            raise PaperfleetError(
                "ambiguous",
                f"{excerpt(token)} in a sum can mean a product, or digits side by side. "
                f"Write {first}*{second} or 10*{first}+{second}.",
            )
        raise self._unreadable()

    def _unreadable(self) -> PaperfleetError:
        return PaperfleetError(
            "unreadable",
            f"Can't work out {excerpt(self.expression)}. Use letters, numbers and + - * / ( ).",
        )

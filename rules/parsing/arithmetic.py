"""Operands joined by `+`, `-`, `*`, `/` and brackets."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from rules.core.refusal import Refusal
from rules.core.rolls import Formula, Product

if TYPE_CHECKING:
    from lark import Lark, Token, Tree

OPERAND = "x"
# A sign covers the whole product after it, so -7/2 is minus the half of 7.
GRAMMAR = f"""
    ?sum:     signed  | sum "+" signed -> add  | sum "-" signed -> subtract
    ?signed:  product | "+" signed | "-" signed -> negate
    ?product: atom    | product "*" factor -> multiply | product "/" factor -> divide
    ?factor:  atom    | "+" factor | "-" factor -> negate
    ?atom:    "{OPERAND}" -> operand | "(" sum ")"
"""
_FLAT_SUM = re.compile(f"-?{OPERAND}(?:[+-]{OPERAND})*")


def formula(shape: str, operands: Sequence[Formula]) -> Formula:
    """`shape` is the text with each operand reduced to one letter, such as `(x+x)*x`."""
    if _FLAT_SUM.fullmatch(shape):
        # Nearly every roll is one, and so never waits for the parser to be loaded.
        signs = zip(shape.split(OPERAND), operands, strict=False)
        return sum((-operand if sign == "-" else operand for sign, operand in signs), Formula())
    from lark import UnexpectedInput

    try:
        tree = _parser().parse(shape)
    except UnexpectedInput as error:
        fault = "a term" if shape.count("(") == shape.count(")") else "a bracket"
        raise Refusal(f"That roll is missing {fault}. Try something like (2d6 + 1) * 2.") from error
    return _built(tree, iter(operands))


@cache
def _parser() -> Lark:
    from lark import Lark

    return Lark(GRAMMAR, start="sum", parser="lalr")


def _built(tree: Tree[Token], operands: Iterator[Formula]) -> Formula:
    match tree.data, [_built(child, operands) for child in tree.children]:  # type: ignore[arg-type]
        case "add", [left, right]:
            return left + right
        case "subtract", [left, right]:
            return left + -right
        case "negate", [inner]:
            return -inner
        case operation, [left, right]:
            return Formula((Product(left, right, divides=operation == "divide"),))
        case _:
            return next(operands)

"""Reads a term of the language with Python's parser, whose operators bind in the same way."""

import ast

from flint import arb
from reals import FUNCTIONS, decimal

OPERATORS = {ast.Add: "add", ast.Sub: "subtract", ast.Mult: "multiply", ast.Div: "divide", ast.Pow: "power"}
CONSTANTS = {"e": arb.const_e, "pi": arb.pi}


def read(text):
    """The function from a dictionary of variables to the term's value."""
    source = text.replace("^", "**")

    def call(name, operands):
        function, parts = FUNCTIONS[name], [build(operand) for operand in operands]
        return lambda point: function(*[part(point) for part in parts])

    def build(node):
        match node:
            case ast.Constant():
                value = decimal(source[node.col_offset : node.end_col_offset])
                return lambda _: value
            case ast.Name(id=name):
                return (lambda _: CONSTANTS[name]()) if name in CONSTANTS else lambda point: point[name]
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return call("negate", [operand])
            case ast.BinOp(left=left, op=op, right=right):
                return call(OPERATORS[type(op)], [left, right])
            case ast.Call(func=ast.Name(id=name), args=operands):
                return call(name, operands)
        raise ValueError(f"cannot read {text}")

    return build(ast.parse(source, mode="eval").body)

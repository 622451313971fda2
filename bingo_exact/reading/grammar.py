"""The grammar of patterns: text in, a tree of tuples out."""

from functools import cache
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput

from ..errors import BingoError, LimitError, quoted

MAX_DEPTH = 20

Node = tuple[Any, ...]

_GRAMMAR = r"""
    ?either: both ("or" both)*
    ?both:   unary ("and" unary)*
    ?unary:  words "of" unary   -> count
           | words "away" "from" unary -> away
           | "crazy" unary      -> crazy
           | "floating" unary   -> floating
           | atom "anywhere"    -> floating
           | atom
    ?atom:   "(" either ")"
           | words
    words:   WORD+
    WORD:    /[^\s()]+/
    %ignore /\s+/
"""


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="either", parser="lalr", lexer="basic")


def parse(text: str) -> Node:
    """The tree of a pattern. `and` binds tighter than `or`, and the prefixes tighter than both.

    >>> parse("2 of row or full house")
    ('either', ('count', ('words', '2'), ('words', 'row')), ('words', 'full house'))
    """
    depth = 0
    for mark in text:
        depth += (mark == "(") - (mark == ")")
        _check_depth(depth)
    try:
        return _node(_parser().parse(text.lower()), 0)
    except UnexpectedInput as error:
        token = getattr(error, "token", "")
        fault = f"did not expect {quoted(token)} at character {error.column}" if token else "it ends too soon"
        raise BingoError(f"cannot read the pattern {quoted(text)}: {fault}") from None


def _check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise LimitError(f"the pattern is nested more than {MAX_DEPTH} deep; write it with fewer levels")


def _node(tree: Tree[Token], depth: int) -> Node:
    _check_depth(depth)
    if tree.data == "words":
        return ("words", " ".join(map(str, tree.children)))
    return (str(tree.data), *(_node(child, depth + 1) for child in tree.children if isinstance(child, Tree)))

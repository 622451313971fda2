"""Blocks as plain text."""

import textwrap

from .blocks import Block, Code, Drawing, Equation, Heading, Picture, Prose, figure_columns, plain

_GLUE = "\xa0"


def text_block(block: Block) -> str:
    if isinstance(block, Drawing | Picture | Code):
        return block.text
    if isinstance(block, Equation):
        return textwrap.indent(block.text, "    ")
    if isinstance(block, Heading):
        return f"{plain(block.text)}\n{'=' * min(len(block.text), 100)}"
    if isinstance(block, Prose):  # no line breaks inside its mathematics
        parts = (plain(part) if isinstance(part, str) else part.text.replace(" ", _GLUE) for part in block.parts)
        return text_block("".join(parts)).replace(_GLUE, " ")
    if isinstance(block, str):
        return textwrap.fill(plain(block), 100, break_long_words=False, break_on_hyphens=False)
    # Aligned here because importing tabulate would add a fifth to the time of a simple question.
    rows = [[plain(cell) for cell in row] for row in (block.headers, *block.rows)]
    widths = [max(len(cell) if len(cell) <= 80 else 0 for cell in column) for column in zip(*rows)]
    rows[:1] = [rows[0], ["-" * width for width in widths]] if any(block.headers) else []
    aligners = [str.rjust if figures else str.ljust for figures in figure_columns(block)]
    lines = ("  ".join(align(*pair) for align, *pair in zip(aligners, row, widths)) for row in rows)  # type: ignore[arg-type]
    return "\n".join(line.rstrip() for line in lines)

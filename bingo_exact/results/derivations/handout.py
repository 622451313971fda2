"""Sets an argument out for a student: the card, the symbols, the steps, and the numbers put in."""

from collections.abc import Iterator, Sequence
from typing import Any

import sympy

from ...model.hall import Hall
from ...output.blocks import Block, Equation, Picture, Table
from ...output.gallery import LARGEST_DRAWN, SHAPES_DRAWN, card_ranges, picture
from ...output.numbers import count_of
from ...symbolic.language.argument import Argument
from ...symbolic.language.notation import sentence
from ...symbolic.worked.workings import WorkedCases, Working
from ...symbolic.writing.typesetting import typeset
from ..math_blocks import cell_of, number_text, prose, table_of, tables_of
from .explanations import first_coefficients


def case_blocks(tables: Sequence[WorkedCases], limit: int) -> list[Block]:
    return [block for cases in tables for block in (prose(cases.sentence), table_of(cases.listing, limit))]


def pictures(hall: Hall, patterns: bool = True) -> Iterator[Block]:
    """The card, and the ways to make each pattern."""
    game, card = hall.game, hall.game.card_word
    if game.rows * game.columns > LARGEST_DRAWN:
        yield f"A {card} has {game.rows} rows and {game.columns} columns, which is too many to draw."
        return
    if len(game.bands) > 1 and not game.unlimited:
        blanks = f" Each row has {game.per_row} numbers, and blanks in its other cells." if game.per_row else ""
        yield f"Each cell of a {card} holds a different number from its range.{blanks}"
        yield Table(list(game.letters) if len(game.letters) == game.columns else [""] * game.columns, card_ranges(game))
    elif not game.unlimited:
        yield f"Each cell of a {card} holds a different one of the {game.balls:,} things that can be called."
    blanks = " The picture shows a whole row, though only its numbers need marking."
    blanks *= bool(game.per_row and game.is_whole_rows(hall.cells))
    prizes = [prize.pattern for prize in hall.pays.prizes if prize.pattern] if hall.pays else hall.patterns
    for pattern in dict.fromkeys(prizes) if patterns else ():
        ways, count = pattern.ways[: SHAPES_DRAWN // (3 if hall.pays else 1)], pattern.shape_count
        shown = f"these {pattern.fewest} numbers" if count == 1 else f"any of {count_of(count, 'shape')}"
        shown += f", of which {len(ways)} are drawn" * (len(ways) < len(pattern.ways))
        if pattern.quotas and not pattern.shapes:
            shown = f"any {pattern.quotas[0].need} of the cells that are picked out" + " in one of these" * (
                len(ways) > 1
            )
        free = " The free cell counts as marked." * bool(game.free and pattern.shapes)
        yield f"The pattern {pattern.quoted} takes {shown}.{free}{blanks}"
        yield Picture([picture(game, way) for way in ways])


def legend(argument: Argument, primer: bool) -> list[Block]:
    """The constants that the steps use, and with `primer` a reminder of what a binomial coefficient is."""
    used = set[Any]().union(*(line.equation.free_symbols for line in argument.lines))
    used = used.union(
        *(part.free_symbols for line in argument.lines for part in line.sentence if not isinstance(part, str))
    )
    rows = [
        [
            cell_of(symbol, 0),
            meaning,
            ", ".join(map(str, value)) if isinstance(value, tuple) else "any" if value is None else f"{value:,}",
        ]
        for symbol, (meaning, value) in argument.meanings.items()
        if symbol in used
    ]
    words = sentence(
        "A binomial coefficient counts choices: {choose} is the number of pairs among 5 things.",
        choose=sympy.Eq(sympy.binomial(5, 2, evaluate=False), 10, evaluate=False),
    )
    has_binomial = primer and any(line.equation.has(sympy.binomial) for line in argument.lines)
    return [*([Table(["Symbol", "Meaning", "Here"], rows)] if rows else []), *([prose(words)] if has_binomial else [])]


def steps(argument: Argument) -> Iterator[Block]:
    for number, line in enumerate(argument.lines, 1):
        yield prose((f"({number}) ", *line.sentence))
        yield Equation(*typeset(line.equation))
        if line.listing:
            yield from tables_of(line.listing)
        if (union := argument.union) and union.number == number:
            yield from first_coefficients(union.game, union.pattern, union.by_bands)


def working(line: Working) -> Equation:
    if line.value is None:
        return Equation(*typeset(line.equation))
    return Equation(*typeset(line.equation, ("≈" if "." in (text := number_text(line.value)) else "=", text)))

"""What a student needs beside a derivation's steps: where its coefficients come from, and how A(x) adds up."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from math import comb, perm, prod

from sympy import Symbol

from ...arithmetic.numerals import latex_number
from ...model.game import Game
from ...model.pattern import Pattern
from ...output.blocks import Block, Cell, Equation, Picture, Rows, Table
from ...output.gallery import picture
from ...symbolic.forms.unions import by_profile, by_size
from ...symbolic.language.notation import A, Sentence, j_c, sentence
from ..math_blocks import cell_of, maths, prose

_MOST_SHAPES = 60  # whose pairs are worth counting
_ROWS_SHOWN = 6
_MOST_CELLS_COUNTED = 4


def first_coefficients(game: Game, pattern: Pattern, by_bands: bool) -> Iterator[Block]:
    """Single shapes and the smallest pairs, counted as a student would, with a picture of one such pair."""
    if pattern.quotas or not 2 <= len(pattern.shapes) <= _MOST_SHAPES:
        return
    singles = Counter(shape.bit_count() for shape in pattern.shapes)
    pairs = sorted(combinations(pattern.shapes, 2), key=lambda pair: (pair[0] | pair[1]).bit_count())
    paired, coefficients = Counter((one | other).bit_count() for one, other in pairs), by_size(pattern)
    size = next((size for size, count in paired.items() if count > 2 and coefficients.get(size) == -count), min(paired))
    of_that_size = [pair for pair in pairs if (pair[0] | pair[1]).bit_count() == size]
    one, other = max(of_that_size, key=lambda pair: (pair[0] & pair[1]).bit_count())  # one that overlaps, if any does

    def counted(count: int, noun: str, cells: int, sign: int) -> Sentence:
        """So many shapes or pairs need so many numbers; and the coefficient, if nothing else adds to it."""
        words = f"{count} {noun}s need" if count > 1 else f"1 {noun} needs"
        if by_bands or coefficients.get(cells) != sign * count:
            return (f"{words} {cells} numbers",)
        value = str(sign * count).replace("-", "−")
        return sentence(f"{words} {cells} numbers, so {{u}} = {value}", u=Symbol(f"u_{cells}"))

    words = sentence("To see how the sum begins:")
    for index, (cells, count) in enumerate(sorted(singles.items())):
        words += ("; " if index else " ", *counted(count, "shape", cells, 1))
    words += (". Pairs have the other sign, and ", *counted(paired[size], "pair", size, -1))
    shared, added = (one & other).bit_count(), f"{one.bit_count()} + {other.bit_count()}"
    together = f"{added} − {shared} = {size}, as what they share counts once" if shared else f"{added} = {size}"
    together += " numbers, not counting the blanks" * bool(game.per_row)
    yield prose((*words, f". Here is one such pair, and the two together: {together}."))
    yield Picture([picture(game, shape) for shape in (one, other, one | other)])


def can_be_counted(game: Game) -> bool:
    """Whether a card is so small that its markings can be listed."""
    return game.rows * game.columns <= _MOST_CELLS_COUNTED and not game.per_row and not game.free


def by_counting_cards(game: Game, pattern: Pattern, counts: Sequence[int]) -> Iterator[Block]:
    """A(x) for one list of counts, as the share of all cards that have not won."""

    def cards_marked(marks: int) -> int:
        """In each band, the marked cells take called numbers, and the others take uncalled ones."""
        bands = zip(game.band_masks, game.bands, counts)
        return prod(
            perm(called, (cells & marks).bit_count()) * perm(size - called, (cells & ~marks).bit_count())
            for cells, size, called in bands
        )

    cards = {marks: count for marks in range(game.numbered + 1) if (count := cards_marked(marks))}
    winning = {marks: count for marks, count in cards.items() if pattern.holds(marks)}
    total, waiting = sum(cards.values()), sum(cards.values()) - sum(winning.values())
    yield (
        f"We can count the cards directly. There are {total:,} in all, and with these counts a card that has won is "
        f"marked like {'this' if len(winning) == 1 else 'one of these'}:"
    )
    yield Picture([picture(game, marks) for marks in winning])
    yield f"That makes {' + '.join(f'{count:,}' for count in winning.values())} cards, and leaves {waiting:,} waiting."
    name, share = maths(A(*counts)), Fraction(waiting, total)
    fractions = list(dict.fromkeys([f"{waiting}/{total}", str(share)]))
    yield Equation(" = ".join([name.text, *fractions]), " = ".join([name.latex, *map(latex_number, fractions)]))


def one_cards_chance(game: Game, pattern: Pattern, counts: Sequence[int]) -> Iterator[Block]:
    """A(x) for one list of counts, term by term."""

    def band_chances(cells: Sequence[int]) -> list[Fraction]:
        return [Fraction(comb(x, j), comb(s, j)) for x, s, j in zip(counts, game.bands, cells) if j]

    terms = [(cells, -weight, prod(band_chances(cells))) for cells, weight in by_profile(game, pattern).items()]
    possible = sorted((term for term in terms if term[2]), key=lambda term: -abs(Fraction(term[1] * term[2])))
    shown, rest = possible[:_ROWS_SHOWN], possible[_ROWS_SHOWN:]
    if not shown:
        return

    def factors(cells: Sequence[int]) -> str:
        return " · ".join(map(str, band_chances(cells)))

    def figure(number: Fraction | int) -> str | Cell:
        return cell_of(number, limit=10**3)

    rows: Rows = [["none", figure(1), "1", figure(1)]]
    rows += [
        [", ".join(map(str, cells)), figure(weight), factors(cells), figure(weight * chance)]
        for cells, weight, chance in shown
    ]
    rows += [[f"{len(rest):,} more", "", "", figure(sum(weight * chance for _, weight, chance in rest))]] * bool(rest)
    rows.append(["Total", "", "", figure(1 + sum(weight * chance for _, weight, chance in possible))])
    words = sentence(
        "Here is how {A} adds up{largest}. Sets of shapes that need the same numbers {j_c} from each band have the "
        "same chance, so they share a row, with their signs added up{averaged}. A set that needs more of a band than "
        "have been called has the chance 0.",
        A=A(*counts),
        largest=", with its largest terms one by one" * bool(rest),
        averaged=" and averaged over the layouts" * bool(game.per_row),
    )
    yield prose(words)
    needed = maths(j_c)
    yield Table([Cell(needed.text, latex=needed.latex), "Signed count", "Chance, band by band", "Term"], rows)

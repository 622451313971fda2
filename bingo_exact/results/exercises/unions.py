"""Exercises on inclusion and exclusion. Any j given balls are all among t calls with chance C(t, j)/C(N, j)."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import combinations
from operator import or_

from ...model.pattern import Pattern
from ...output.blocks import Block, Table, whole_cell
from ...output.numbers import list_in_words
from ...symbolic.forms.unions import by_size
from .kinds import Exercise, Takes, Topic
from .settings import Chooser, Setting, UnsuitedError
from .working import Working, signed_sum

TOPIC = Topic("unions", Takes.GAME)
_GRIDS = ("us75", "bingo30", "bingo80", "loteria")  # on which shapes can overlap
_MOST_TERMS = 4
_COUNTED_BY_HAND = 3  # shapes


def _covered(shapes: Sequence[Pattern]) -> int:
    return reduce(or_, (shape.cells for shape in shapes)).bit_count()


def _by_sizes(setting: Setting, counts: Mapping[int, int], t: int) -> str:
    return signed_sum((count, setting.all_out_by(j, t)) for j, count in counts.items() if count)


def _one_or_other(setting: Setting, shapes: Sequence[Pattern], t: int) -> str:
    one, other, both = (setting.all_out_by(j, t) for j in (*(shape.fewest for shape in shapes), _covered(shapes)))
    return f"{one} + {other} - {both}"


def _either(shapes: Sequence[Pattern]) -> str:
    return " or ".join(shape.text for shape in shapes)


def _named(shapes: Sequence[Pattern]) -> str:
    return list_in_words(shape.quoted for shape in shapes)


def coefficients_found(coefficients: Mapping[int, int]) -> str:
    counts = list_in_words(str(count).replace("-", "−") for count in coefficients.values())
    return f"The signed counts of the sets of shapes are {counts}, for {list_in_words(coefficients)} cells."


def coefficients_given(pattern: Pattern, coefficients: Mapping[int, int]) -> list[Block]:
    """Nothing, if the student can count them."""
    if len(pattern.shapes) <= _COUNTED_BY_HAND:
        return []
    words = (
        "Count each set of winning shapes as +1 if it has an odd number of them, and as −1 if even. Sorted by the "
        "number of cells that they cover, the sets add up to:"
    )
    table = Table(
        ["Cells", *map(whole_cell, coefficients)], [["Signed count", *map(whole_cell, coefficients.values())]]
    )
    return [words, table]


@TOPIC.kind(1, "by")
def both(choose: Chooser) -> Exercise:
    setting, key = choose.setting(_GRIDS), Working()
    one, other = shapes = choose.shapes(setting, 2, overlapping=True)
    j, together = _covered(shapes), setting.pattern(f"{one.text} and {other.text}")
    t, shared = choose.late_call(setting, together), one.fewest + other.fewest - j
    words = f"What they share counts once, so together they need {one.fewest} + {other.fewest} − {shared} = {j}."
    key.step(words, setting.all_out_by(j, t))
    asks = f"What is the chance that {_named(shapes)} are both complete after {t} calls?"
    return Exercise(setting, asks, key, setting.question(pattern=together.text, by=t), setting.pictures(*shapes))


@TOPIC.kind(1, "by", Takes.PATTERN)
def earliest_win(choose: Chooser) -> Exercise:
    setting, key = choose.setting(), Working()
    pattern = choose.several_ways(setting)
    t = pattern.fewest
    count = sum(shape.bit_count() == t for shape in pattern.shapes)
    words = (
        f"The calls must be just the {setting.things} of one shape that needs only {t}. Count those shapes, among all "
        f"sets of {t}."
    )
    key.step(words, f"{count}/C({setting.balls}, {t})")
    asks = f"Any of these shapes wins. What is the chance of a win in only {t} calls?"
    return Exercise(setting, asks, key, setting.question(pattern=pattern.text, by=t), _drawn(setting, pattern))


def _drawn(setting: Setting, pattern: Pattern) -> list[Block]:
    """For a question that cannot be answered without seeing the shapes."""
    if not (pictures := setting.pictures(pattern)):
        raise UnsuitedError
    return pictures


@TOPIC.kind(2, "by")
def either_of_two_apart(choose: Chooser) -> Exercise:
    setting, key = choose.setting(), Working()
    shapes = choose.shapes(setting, 2, overlapping=False)
    t = choose.late_call(setting, shapes[0])
    words = "Sharing no cell does not stop both from being complete. Add their chances, and subtract that of both."
    key.step(words, _one_or_other(setting, shapes, t))
    asks = (
        f"The shapes {_named(shapes)} share no cell. What is the chance that at least one is complete after {t} calls?"
    )
    return Exercise(setting, asks, key, setting.question(pattern=_either(shapes), by=t), setting.pictures(*shapes))


@TOPIC.kind(2, "shapes", Takes.PATTERN)
def mean_complete(choose: Chooser) -> Exercise:
    setting, key = choose.setting(), Working()
    pattern = choose.several_ways(setting)
    t, sizes = choose.late_call(setting, pattern), Counter(shape.bit_count() for shape in pattern.shapes)
    key.step("Means add, however the shapes overlap, so there is nothing to subtract.", _by_sizes(setting, sizes, t))
    asks = f"How many of these shapes are complete after {t} calls, on average?"
    question = setting.question(pattern=pattern.text, by=t, quantity="shapes")
    return Exercise(setting, asks, key, question, _drawn(setting, pattern))


@TOPIC.kind(2, "by")
def either_of_two_that_cross(choose: Chooser) -> Exercise:
    setting, key = choose.setting(_GRIDS), Working()
    one, other = shapes = choose.shapes(setting, 2, overlapping=True)
    t, j = choose.late_call(setting, one), _covered(shapes)
    key.step(
        f"Add their chances, and subtract that of both, which takes {j} {setting.things}.",
        _one_or_other(setting, shapes, t),
    )
    asks = f"Either {one.quoted} or {other.quoted} wins. What is the chance of a win within {t} calls?"
    return Exercise(setting, asks, key, setting.question(pattern=_either(shapes), by=t), setting.pictures(*shapes))


@TOPIC.kind(3, "by")
def one_but_not_the_other(choose: Chooser) -> Exercise:
    setting, key = choose.setting(_GRIDS), Working()
    one, other = shapes = choose.shapes(setting, 2, overlapping=True)
    t, j = choose.late_call(setting, one), _covered(shapes)
    words = f"From the chance of the first, take away that of both, which takes {j} {setting.things}."
    key.step(words, f"{setting.all_out_by(one.fewest, t)} - {setting.all_out_by(j, t)}")
    asks = f"What is the chance that after {t} calls {one.quoted} is complete, but {other.quoted} is not?"
    check = setting.value(pattern=_either(shapes), by=t) - setting.value(pattern=other.text, by=t)
    return Exercise(setting, asks, key, check, setting.pictures(*shapes))


def _early_terms(choose: Chooser, setting: Setting, pattern: Pattern) -> tuple[int, dict[int, int], list[Block]]:
    """A call by which only a few of a pattern's coefficients count; those coefficients; and how they are given."""
    first = dict(list(by_size(pattern).items())[: _MOST_TERMS + 1])
    is_whole = len(first) <= _MOST_TERMS
    t = choose.late_call(setting, pattern) if is_whole else max(first) - 1
    others = [f"The sets that are not listed cover more than {t + 1} cells."] * (
        not is_whole and len(pattern.shapes) > _COUNTED_BY_HAND
    )
    shown = [*setting.pictures(pattern), *coefficients_given(pattern, first), *others]
    return t, {j: count for j, count in first.items() if j <= t}, shown


@TOPIC.kind(3, "by", Takes.PATTERN)
def from_the_coefficients(choose: Chooser) -> Exercise:
    setting, key = choose.setting(), Working()
    pattern = choose.several_ways(setting)
    t, terms, shown = _early_terms(choose, setting, pattern)
    key.say(coefficients_found(terms))
    key.step("Weigh each count by the chance that so many given cells are all marked.", _by_sizes(setting, terms, t))
    asks = f"Any shape of the pattern {pattern.quoted} wins. What is the chance of a win within {t} calls?"
    return Exercise(setting, asks, key, setting.question(pattern=pattern.text, by=t), shown)


@TOPIC.kind(4, "on", Takes.PATTERN)
def first_win_on_a_call(choose: Chooser) -> Exercise:
    setting, key = choose.setting(), Working()
    pattern = choose.several_ways(setting)
    t, terms, shown = _early_terms(choose, setting, pattern)
    key.say(coefficients_found(terms))
    words = f"A set of j cells is completed on call {t} if one of them has that place, and the others earlier ones."
    key.step(words, signed_sum((count, setting.last_out_on(j, t)) for j, count in terms.items()))
    asks = f"Any shape of the pattern {pattern.quoted} wins. What is the chance that the first win comes on call {t}?"
    return Exercise(setting, asks, key, setting.question(pattern=pattern.text, on=t), shown)


@TOPIC.kind(3, "first")
def which_comes_first(choose: Chooser) -> Exercise:
    setting, key = choose.played_out(_GRIDS), Working()
    one, other = shapes = choose.shapes(setting, 2, overlapping=True)
    j = _covered(shapes)
    words = (
        f"Each of the {j} {setting.things} in the two shapes is as likely to be the last of them to come. The first "
        f"shape is the earlier just when that last one is among the {j - one.fewest} that only the second has."
    )
    key.step(words, f"{j - one.fewest}/{j}")
    asks = f"What is the chance that {one.quoted} is complete on an earlier call than {other.quoted}?"
    question = setting.question(pattern=one.text, against=other.text, quantity="first")
    return Exercise(setting, asks, key, question, setting.pictures(*shapes))


@TOPIC.kind(4, "by")
def any_of_three(choose: Chooser) -> Exercise:
    setting, key = choose.setting(_GRIDS), Working()
    shapes = choose.shapes(setting, 3, overlapping=True)
    t = choose.late_call(setting, shapes[0])
    singles, pairs, [triple] = ([_covered(chosen) for chosen in combinations(shapes, size)] for size in (1, 2, 3))
    counts = Counter([*singles, triple])
    counts.subtract(pairs)
    words = (
        f"Add the single shapes, which need {list_in_words(singles)}. Subtract the pairs, which need "
        f"{list_in_words(pairs)}. Add back all three, which need {triple}. With like terms gathered:"
    )
    key.step(words, _by_sizes(setting, dict(sorted(counts.items())), t))
    asks = f"What is the chance that at least one of {_named(shapes)} is complete after {t} calls?"
    return Exercise(setting, asks, key, setting.question(pattern=_either(shapes), by=t), setting.pictures(*shapes))


@TOPIC.kind(4, "by")
def two_rows_of_three(choose: Chooser) -> Exercise:
    setting, key = choose.setting(("uk90", "bingo30")), Working()
    if setting.game.rows != 3 or setting.game.free:
        raise UnsuitedError
    row, pattern = setting.numbers // 3, setting.pattern("2 of row")
    t = choose.late_call(setting, pattern)
    words = f"Add the three pairs of rows. That counts a full {setting.card} three times, so take it away twice."
    key.step(words, _by_sizes(setting, {2 * row: 3, 3 * row: -2}, t))
    asks = f"What is the chance that at least two of its three rows are complete after {t} calls?"
    return Exercise(setting, asks, key, setting.question(pattern=pattern.text, by=t))

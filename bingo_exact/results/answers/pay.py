"""`pay`: a pay table's par sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, reduce
from math import comb, lcm, perm
from operator import or_
from typing import Unpack

from ...arithmetic.numerals import as_fraction, fraction_text
from ...arithmetic.value import Value
from ...errors import BingoError, ignored, option, quoted
from ...exact.pay import pays
from ...exact.pay.plays import chance_ahead
from ...exact.pay.scaling import priced
from ...exact.plan import WorkPlan
from ...model.hall import Hall
from ...model.paytable import RULES, PayTable
from ...model.quantity import as_percentage
from ...model.question import Question
from ...output.blocks import Block, Cell, Hint, Record, Rows, Table, assumptions, whole_cell
from ...output.charts import Chart, Series
from ...output.numbers import Detail, count_of, decimal, figures_of, in_full, one_in, percent, record
from ...output.report import Report
from ...reading.halls import read_hall
from ...reading.keywords import takes_keywords
from ...reading.paytables import read_written
from ...reading.questions import question_words
from ...reading.words import Called, CardWords, Count, Level, Money, One, PatternWord, PayWord
from ...typed import amount, read_number, whole

_CENT = Fraction(1, 100)
_READABLE_COUNT = 10**12


def _money(amount: Fraction) -> Cell:
    whole_units = amount.denominator == 1
    return Cell(
        f"{Value.of(amount):,.{0 if whole_units else 2}f}", float(amount), "#,##0" if whole_units else "#,##0.00"
    )


def _outcomes(table: PayTable) -> tuple[int, str]:
    """The equally likely cases that a prize's combinations are counted among, and what they are."""
    balls, [*earlier, last] = table.game.balls, table.deadlines
    if table.wild:
        return lcm(*(chance.denominator for chance in pays.paid(table))), "equally likely cases"
    if not earlier:
        return comb(balls, last), f"sets of {last} balls"
    patterns = {prize.pattern for prize in table.prizes if prize.pattern}
    cells = reduce(or_, (pattern.cells for pattern in patterns)).bit_count()
    if len(patterns) == 1 and next(iter(patterns)).is_one_shape:
        return comb(balls, cells), f"sets of calls on which the pattern's {cells} numbers can come"
    return perm(balls, cells), f"ways to place the {cells} numbers that matter among the calls"


class ParSheet(Report):
    """A pay table's chances, and what follows from them, all exact."""

    def __init__(self, hall: Hall, detail: Detail, plays: int | None, notes: Sequence[str]) -> None:
        assert hall.pays is not None
        self._hall, self._table, self._detail, self._plays, self._notes = hall, hall.pays, detail, plays, notes
        self._title = hall.title
        self._rows = [Question(hall, "prize", row=row) for row in range(1, len(hall.pays.prizes) + 1)]
        self._totals = [Question(hall, quantity) for quantity in ("return", "hit", "pay_sd")]
        self._plan = WorkPlan([*self._totals, *self._rows])
        self._ahead = None if plays is None else chance_ahead(hall.pays, plays)

    def _total(self, quantity: str) -> Value:
        return self._detail.shown(self._plan.value(Question(self._hall, quantity)))

    @property
    def chances(self) -> list[Value]:
        """Each prize's chance of being paid, in the table's order."""
        return [self._detail.shown(self._plan.value(question)) for question in self._rows]

    @property
    def pays(self) -> list[Fraction]:
        """What each prize pays, once any has been solved for or scaled."""
        return list(self._table.amounts)

    @property
    def return_(self) -> Value:
        """The mean payout over the bet."""
        return self._total("return")

    @property
    def edge(self) -> Value:
        """The house's: 1 less the return."""
        return self._detail.shown(1 - self.return_)

    @property
    def hit(self) -> Value:
        """The chance of any prize."""
        return self._total("hit")

    @property
    def sd(self) -> Value:
        """The payout's standard deviation, in bets."""
        return self._total("pay_sd")

    def ahead(self, plays: int) -> Value:
        """The chance that so many plays pay more than they cost."""
        return self._detail.shown(chance_ahead(self._table, whole(plays, "plays", 1)))

    def records(self) -> list[Record]:
        out_of, _ = _outcomes(self._table)
        records: list[Record] = [
            record(question, self._plan.value(question), self._detail)
            | {"combinations": str(chance * out_of), "out_of": str(out_of)}
            | {"part_of_return": fraction_text(pays.mean_return(self._table, [index]))}
            | ({"times_paid": fraction_text(pays.times_paid(self._table, index))} if self._table.is_by_shape else {})
            for index, (question, chance) in enumerate(zip(self._rows, pays.paid(self._table)))
        ]
        records += [record(question, self._plan.value(question), self._detail) for question in self._totals]
        records[-1]["variance"] = fraction_text(as_fraction(pays.payout_moment(self._table, 2)))
        if self._ahead is not None:
            figures = figures_of(self._ahead, self._detail, has_fraction=self._detail.exact)
            records.append(self._totals[0].fields() | {"quantity": "ahead", **figures, "plays": self._plays})
        return records

    @cached_property
    def _shows_combinations(self) -> bool:
        """A lottery's are short enough to read, but most have dozens of digits."""
        return self._detail.exact or _outcomes(self._table)[0] < _READABLE_COUNT

    def _prizes(self) -> Table:
        table, digits, (out_of, _) = self._table, self._detail.digits, _outcomes(self._table)
        rows: Rows = []
        for index, (prize, chance) in enumerate(zip(table.prizes, pays.paid(table))):
            part = pays.mean_return(table, [index])
            combinations = in_full(Value.of(int(chance * out_of))) if self._shows_combinations else ""
            figures: list[str | Cell] = [
                decimal(Value.of(chance), digits),
                one_in(Value.of(chance), digits),
                decimal(Value.of(pays.times_paid(table, index)), digits) if table.is_by_shape else "",
                decimal(Value.of(part), digits),
            ]
            rows.append([prize.name, whole_cell(prize.within), _money(table.amounts[index]), combinations, *figures])
        headers = ["Prize", "Within", "Pays", "Combinations", "Chance", "Odds", "Times paid", "Return"]
        return Table(headers, rows).without_empty_columns()

    def _fractions(self) -> Table:
        """Each prize's chance and part of the return, exactly."""
        table = self._table
        rows = [
            [prize.name, str(prize.within), fraction_text(chance), fraction_text(pays.mean_return(table, [index]))]
            for index, (prize, chance) in enumerate(zip(table.prizes, pays.paid(table)))
        ]
        return Table(["Prize", "Within", "Chance, exactly", "Return, exactly"], rows)

    def _summary(self) -> Table:
        digits = self._detail.digits
        shares = {"Return": self.return_, "House edge": self.edge, "Hit frequency": self.hit}
        rows: Rows = [[label, _as_percent(share, digits)] for label, share in shares.items()]
        rows.append(["Standard deviation, in bets", decimal(self.sd, digits)])
        if self._ahead is not None:
            rows.append([f"Ahead after {count_of(self._plays or 0, 'play')}", percent(self._ahead, digits)])
        if not self._detail.exact:
            return Table(["", "Value"], rows)
        exactly = [fraction_text(Fraction(share)) for share in shares.values()]
        exactly.append(f"sqrt({fraction_text(as_fraction(pays.payout_moment(self._table, 2)))})")
        if self._ahead is not None:
            exactly.append("" if self._ahead.exact is None else fraction_text(self._ahead.exact))
        return Table(["", "Value", "Exactly"], [[*row, text] for row, text in zip(rows, exactly)])

    def _never_paid(self) -> Iterator[str]:
        table = self._table
        for index, (prize, chance) in enumerate(zip(table.prizes, pays.paid(table))):
            if chance:
                continue
            if not pays.any_made(table, [index]):
                reason = "it cannot be made in so few calls" if prize.pattern else "no card has exactly so many by then"
            elif table.is_by_shape:
                reason = "its shapes lie inside greater ones, which are always complete with them"
            elif (greater := pays.outranked_by(table, index)) is None:
                reason = "some greater prize always comes with it"
            else:
                other = table.prizes[greater]
                reason = f"{other.name!r} within {other.within} always comes with it, and goes before it"
            yield f"{prize.name!r} within {prize.within} can never be paid: {reason}."

    def _rule(self) -> list[str]:
        """What is paid when several shapes are made at once, which exact numbers of marks never are."""
        table = self._table
        columns = " The chance is that of being paid at least once, and the times paid are a mean for one play."
        return [] if table.is_by_marks else [RULES[table.rule].sentence + columns * table.is_by_shape]

    def _caveats(self) -> list[str]:
        return assumptions([self._hall])

    def _blocks(self) -> list[Block]:
        out_of, cases = _outcomes(self._table)
        bet = _money(self._table.bet).text
        counted = f"Combinations are out of {out_of:,} {cases}. " * self._shows_combinations
        return [
            self._prizes(),
            self._summary(),
            *self._rule(),
            *self._never_paid(),
            *self._notes,
            f"{counted}The bet is {bet}, and what is paid includes it.",
            *self._caveats(),
            self._fractions()
            if self._detail.exact
            else Hint(f"{option('exact')} adds the exact counts and fractions."),
        ]

    def _charts(self) -> list[Chart]:
        table = self._table
        parts = [float(pays.mean_return(table, [index])) for index in range(len(table.prizes))]
        names = [
            str(
                prize.marks
                if table.is_by_marks
                else prize.name
                if len(table.deadlines) == 1
                else f"{prize.name} by {prize.within}"
            )
            for prize in table.prizes
        ]
        few = len(parts) <= 12
        bars = Series("", range(len(parts)) if few else range(1, len(parts) + 1), parts, "bars")
        axis = "Row" if not few else "Marks" if table.is_by_marks else "Prize"
        return [Chart(self._title, axis, "Part of the return", [bars], ticks=names if few else ())]


def _as_percent(share: Value, digits: int | None) -> Cell:
    text = (100 * share).digits(digits)
    return Cell(f"{text}%", float(share), "0." + "0" * max(1, min(len(text.partition(".")[2]), 12)) + "%")


def _read_return(given: object) -> Fraction:
    wanted = read_number(given, "the return")
    most = 10 if "%" in str(given) else 2  # a bare 9.5 or 95 is more likely a percentage that lacks its sign
    if not 0 < wanted <= most:
        raise BingoError(f"the return must be a share of the bet, such as 0.95 or 95%, not {quoted(given)}")
    return wanted


@takes_keywords
def pay(
    table: PayWord,
    *,
    pattern: PatternWord = None,
    within: Count = None,
    rule: str | None = None,
    bet: Money = None,
    wild: Called = None,
    return_: Level = None,
    unit: Money = None,
    plays: Count = None,
    digits: int | None = None,
    exact: bool = False,
    **words: Unpack[CardWords[One]],
) -> ParSheet:
    """A pay table's par sheet, for one card.

    table     a TOML, CSV or .xlsx file, a data frame, a dictionary of a TOML file's keys, or a list of its prizes.
              The game's words, `pattern`, `within`, `rule`, `bet` and `wild` give what it leaves out.
    return_   solve for the prize that pays "?", or else scale them all, rounding to `unit` (0.01).
    plays     also give the chance of being ahead after so many plays.

    >>> sheet = pay([{"pattern": "full", "pays": 80}], game="bingo30", within=20)
    >>> sheet.return_.digits(), sheet.chances
    ('0.939167', [1292/110055 ≈ 0.0117396])
    """
    fields, written = question_words(locals(), words), read_written(table)
    hall, notes = read_hall(fields | {"pay": written}), list(written.notes)
    assert hall.pays is not None
    prizes = hall.pays
    if return_ is not None:
        wanted, step = _read_return(return_), _CENT if unit is None else Fraction(amount(unit, "unit"))
        if not step:
            raise BingoError("the unit must be at least 0.01")
        unsolved = prizes.paying(prize.pays or Fraction(0) for prize in prizes.prizes)
        WorkPlan(
            [Question(replace(hall, pays=unsolved), "return")]
        )  # a table past a limit is refused before it is solved
        solved = [prize.name for prize in prizes.prizes if prize.pays is None]
        changed = f"The prize for {solved[0]!r} is solved for" if solved else "Every prize is scaled"
        notes.append(
            f"{changed} to return {as_percentage(wanted)}, and rounded to {_money(step).text}. The return above "
            f"is what really results."
        )
        before, prizes = prizes.prizes, priced(prizes, wanted, step)
        notes += [
            f"{old.name!r} within {old.within} now pays 0; a smaller unit may keep it."
            for old, new in zip(before, prizes.amounts)
            if old.pays and not new
        ]
    elif unit is not None:
        ignored("unit", f"without {option('return_')}")
    return ParSheet(
        replace(hall, pays=prizes),
        Detail.read(digits, exact),
        None if plays is None else whole(plays, "plays", 1),
        notes,
    )

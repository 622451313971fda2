"""A keno ticket's catches, or a lotto ticket's matches: how many of its numbers are in a draw of fixed length."""

from ...arithmetic.value import Value
from ...exact.plan import WorkPlan
from ...model.hall import Hall
from ...model.question import Question
from ...output.blocks import Rows, Table, whole_cell
from ...output.charts import Chart, Series
from ...output.numbers import Detail, decimal, one_in
from ...reading.questions import ask


def catch_questions(hall: Hall) -> list[Question]:
    """The chances of 0, 1, 2, ... catches on one fresh ticket."""
    ticket, game = Hall(hall.game, hall.pattern, wild=hall.wild), hall.game
    return [Question(ticket, "marks", game.draws, k) for k in range(game.numbered.bit_count() + 1)]


def draw_questions(hall: Hall) -> list[Question]:
    """What is asked of a draw: a ticket's catches, unless something is known of it, and a win within the draw."""
    return [*([] if hall.start or hall.known else catch_questions(hall)), ask(hall, "by")]


def catch_chances(hall: Hall) -> list[Value]:
    return list(map(WorkPlan(questions := catch_questions(hall)).value, questions))


def with_at_least(chances: list[Value]) -> list[tuple[Value, Value]]:
    """For each number of catches, the chance of exactly so many and of at least so many."""
    return [(exactly, sum(chances[catches:], Value.of(0))) for catches, exactly in enumerate(chances)]


def _heading(hall: Hall) -> str:
    return f"One ticket's {hall.game.marks_word} in {hall.game.draws} drawn"


def catch_table(hall: Hall, detail: Detail) -> Table:
    chances, digits = catch_chances(hall), detail.digits
    rows: Rows = []
    for catches, (exactly, at_least) in enumerate(with_at_least(chances)):
        figures = (cell for chance in (exactly, at_least) for cell in (decimal(chance, digits), one_in(chance)))
        rows.append([whole_cell(catches), *figures, *[str(exactly.exact)] * detail.exact])
    corner = _heading(hall)
    return Table([corner, "Exactly", "Odds", "At least", "Odds", *["Exactly, as a fraction"] * detail.exact], rows)


def catch_chart(hall: Hall) -> Chart:
    chances = [float(chance) for chance in catch_chances(hall)]
    bars = Series("", range(len(chances)), chances, "bars")
    return Chart(hall.title, _heading(hall), "Chance", [bars])

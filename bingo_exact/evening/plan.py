"""`plan`: an evening's timing, prizes and margin."""

from decimal import Decimal
from fractions import Fraction
from typing import Any

from ..arithmetic.value import Value
from ..exact.quantities import answer, first_call_reaching
from ..model.question import Question
from ..output.blocks import Block, Cell, Heading, Record, Rows, Table, assumptions, whole_cell
from ..output.numbers import count_of, percent
from ..output.report import Report
from . import prizes, timing
from .programme import Programme, Round, Stage

Figures = dict[str, Any]  # a quantity's name, and its Value, Decimal (money), int or None

_MONEY = ("prize", "share", "jackpot", "fair_price", "takings", "prizes", "payout", "return", "margin")
_CHANCES = ("shared", "jackpot_chance")
_STAGES = {
    "ends_on": "Ends on call",
    "calls": "Calls",
    "minutes": "Minutes",
    "call_90": "90% by call",
    "shared": "Shared",
    "prize": "Prize",
    "share": "Winner's share",
}
_JACKPOTS = {
    "jackpot": "Jackpot",
    "within": "Within calls",
    "jackpot_chance": "Chance",
    "fair_price": "Fair price a card",
}
_RULES = {"time": "equal pay for each minute of play", "rarity": "in proportion to rarity"}


class Plan(Report):
    def __init__(self, programme: Programme, note: str = "") -> None:
        self._programme = programme = prizes.with_budget_split(programme)
        self._title, self._note = f"{programme.title}: {count_of(programme.cards, 'card')}", note
        self._stages = [
            (number, game, stage, self._stage(stage, calls, minutes))
            for number, game in enumerate(programme.rounds, 1)
            for stage, calls, minutes in zip(
                game.stages, prizes.stage_calls(game), prizes.stage_minutes(programme, game)
            )
        ]
        self._evening = self._time() | self._money()

    def _stage(self, stage: Stage, calls: Value, minutes: Value) -> Figures:
        hall, programme = stage.hall, self._programme
        figures = {
            "ends_on": answer(Question(hall, "mean")),
            "calls": calls,
            "minutes": minutes,
            "call_90": first_call_reaching(hall, timing.SURE),
            "shared": 1 - answer(Question(hall, "exactly", k=1)),
            "prize": stage.prize,
            # A card gets prize / n on average, and is among the winners with chance E[winners] / n.
            "share": stage.prize / answer(Question(hall, "winners")),
        }
        if stage.within:
            chance = prizes.jackpot_chance(stage, programme.cards)
            figures |= {"jackpot": stage.jackpot, "within": stage.within, "jackpot_chance": chance}
            figures["fair_price"] = stage.jackpot * chance / programme.cards
            figures["safe_within"] = first_call_reaching(hall, programme.risk) - 1
        return figures

    def _time(self) -> Figures:
        programme = self._programme
        calls = sum(answer(Question(game.stages[-1].hall, "mean")) for game in programme.rounds)
        sure, pace = timing.sure_calls(programme), Fraction(programme.seconds) / 60
        fixed = timing.fixed_minutes(programme, programme.rounds)
        figures = {
            "calls": calls,
            "minutes": calls * pace + fixed,
            "call_90": sure,
            "minutes_90": Value.of(sure * pace + fixed),
        }
        if programme.slot:
            figures["games_in_slot"] = timing.games_that_fit(programme, Fraction(programme.slot))
        return figures

    def _money(self) -> Figures:
        programme = self._programme
        payout = prizes.mean_payout(programme, programme.cards)
        figures: Figures = {"prizes": sum(stage.prize for _, _, stage, _ in self._stages)}
        figures |= {"payout": Decimal(f"{payout:.2f}"), "return": payout / programme.cards}
        if programme.price is not None:
            figures["takings"] = programme.price * programme.cards
            figures["margin"] = figures["takings"] - figures["payout"]  # of the rounded payout, so that they add up
            figures["break_even"] = prizes.break_even(programme, programme.price)
        return figures

    def _cell(self, name: str, figure: Any) -> Cell:
        if figure is None:
            return Cell("none")
        if name in _MONEY:
            places = 4 if name == "fair_price" else 2  # often less than a cent
            text = f"{figure:z,.{places}f}"
            signed = "-" * text.startswith("-") + self._programme.currency + text.lstrip("-")
            return Cell(signed, float(text.replace(",", "")), "#,##0." + "0" * places)
        if name in _CHANCES:
            return percent(figure, 3)
        return whole_cell(figure) if isinstance(figure, int) else Cell(f"{figure:z,.1f}", float(figure), "0.0")

    def _stage_table(self, columns: dict[str, str]) -> Table:
        rows: Rows = [
            [game.name, stage.hall.pattern.text, *(self._cell(name, figures[name]) for name in columns)]
            for _, game, stage, figures in self._stages
            if set(columns) <= set(figures)
        ]
        return Table(["Game", "Stage", *columns.values()], rows)

    def _blocks(self) -> list[Block]:
        programme, evening = self._programme, self._evening
        labels = {
            "calls": "Calls, on average",
            "minutes": f"Minutes, on average, at {programme.seconds.normalize():f} s a call",
            "call_90": "90% of evenings end within, calls",
            "minutes_90": "90% of evenings end within, minutes",
            "games_in_slot": (
                f"Games that fit {(programme.slot or Decimal(0)).normalize():f} minutes on 90% of evenings"
            ),
            "takings": "Takings",
            "prizes": "Prizes",
            "payout": "Paid out on average, jackpots included",
            "margin": "Organiser's margin on average",
            "return": "A card's expected return",
            "break_even": "Cards to break even",
        }
        rows: Rows = [[label, self._cell(name, evening[name])] for name, label in labels.items() if name in evening]
        blocks: list[Block] = [*filter(None, [self._note]), self._stage_table(_STAGES)]
        blocks.append("Calls and minutes are means. A winner's share is what a winning card gets on average.")
        if programme.budget is not None:
            blocks.append(f"The budget is split over the stages: {_RULES[programme.split]}.")
        safe = f"Most calls for a risk under {percent(Value.of(programme.risk)).text}"
        if (jackpots := self._stage_table(_JACKPOTS | {"safe_within": safe})).rows:
            blocks += [Heading("Jackpots"), jackpots]
        notes = assumptions(stage.hall for _, _, stage, _ in self._stages)
        return [*blocks, Heading("The evening"), Table(["", ""], rows), *notes]

    def records(self) -> list[Record]:
        """One for each figure of each stage, then of the evening, whose `round` is null."""
        parts: list[tuple[int | None, Round | None, Stage | None, Figures]] = [
            *self._stages,
            (None, None, None, self._evening),
        ]
        records = []
        for number, game, stage, figures in parts:
            where = stage.hall.fields() if stage else {"cards": self._programme.cards}
            for name, figure in figures.items():
                found: Record = {"value": figure, "digits": None if figure is None else str(figure), "error": None}
                if isinstance(figure, Value):
                    found.update(value=float(figure), error=figure.error)
                elif isinstance(figure, Decimal):
                    found.update(value=float(figure), digits=f"{figure:z.2f}")
                records.append({**where, "quantity": name, "round": number, "name": game and game.name, **found})
        return records

"""Commands that answer a question."""

import inspect
import math
import os
import shlex
from functools import partial
from typing import Any

import click

from ..errors import BingoError, ignored
from ..output.files import would_lose
from ..output.numbers import Detail
from .delivery import WRITTEN, Delivery, ending, protect
from .flags import ANY_QUESTION, GAME, HALL, OUTPUT, PLOT, QUESTION, flags, subcommand
from .streams import complain

_USUAL_EXERCISES = "8"


def _detail(options: dict[str, Any]) -> Detail:
    return Detail.read(options.pop("digits"), options.pop("exact"))


@subcommand
@flags(GAME, "pattern", OUTPUT)
def games(**options: Any) -> None:
    """Draw the games and patterns.

    \b
    Examples:
      bingo-exact games
      bingo-exact games --game bingo80 --pattern "crazy kite"
    """
    from ..output.gallery import Gallery
    from ..reading.games import PRESETS, load_game
    from ..reading.halls import read_hall

    delivery, hall = Delivery(options), read_hall(options)
    shown = [hall.game] if any(options.values()) else [load_game(name) for name in PRESETS]
    delivery.send(Gallery(shown, hall.pattern if options["pattern"] else None))


@subcommand
@flags(HALL, "my-cards by on given-none from-call level digits exact all", OUTPUT, PLOT)
def odds(**options: Any) -> None:
    """When the first win comes.

    \b
    Examples:
      bingo-exact odds --cards 100
      bingo-exact odds --pattern full --by 50
      bingo-exact odds --cards 100 --called 3,7,18,22,29,34
      bingo-exact odds --game uk90 --pattern two-lines --cards 50 --all
    """
    from ..results.answers.odds import odds_report

    Delivery(options).send(odds_report(options, _detail(options), options["all"]))


@subcommand
@flags(HALL, "on given-none k digits exact all", OUTPUT, PLOT)
def winners(**options: Any) -> None:
    """How many cards share the win.

    \b
    Examples:
      bingo-exact winners --cards 100
      bingo-exact winners --game loteria --cards 1000 --on 5 --given-none
    """
    from ..results.answers.winners import winners_report

    Delivery(options).send(winners_report(options, _detail(options), options["all"]))


@subcommand
@flags(HALL, "against")
@click.option("--among", metavar="PATTERNS", multiple=True, help="Race several patterns: row,column,diagonal.")
@flags("digits exact", OUTPUT, PLOT)
@click.option("--chain", is_flag=True, help="With --plot: draw the Markov chain, not the race against the cards.")
def race(chain: bool, among: tuple[str, ...], **options: Any) -> None:
    """Which pattern comes first.

    \b
    Examples:
      bingo-exact race --game square --cards inf
      bingo-exact race --pattern corners --against diagonal --cards 200
      bingo-exact race --among row,column,diagonal --cards 100
    """
    from ..results.answers.race import race_report

    delivery, detail = Delivery(options), _detail(options)
    if among and not chain:
        from ..results.answers.contest import contest_report

        return delivery.send(contest_report(options, among, detail))
    report = race_report(options, detail)
    if not chain:
        return delivery.send(report)
    from ..exact.infinite.markov import chain_of
    from ..output.plots import draw_chain

    hall = report._hall
    if among or not (delivery.plot and hall.is_paradox and hall.cards == math.inf):
        raise BingoError("--chain draws row against column; it needs --game square --cards inf --plot FILE")
    graph = chain_of(hall.game).graph
    delivery.send(report, partial(draw_chain, graph))


@subcommand
@flags(ANY_QUESTION, "digits exact", OUTPUT, PLOT, "workers scheduler seed", repeatable=ANY_QUESTION)
@click.option("--cells", metavar="FORM", help="decimal, percent, one-in, fraction or formula.  [default: decimal]")
@click.option("--across", metavar="WORDS", help="The axes that go across the page, the outermost first: cards,model.")
@click.option("--games", metavar="N", help="Also play N games at each point, and show them beside the exact values.")
def table(**options: Any) -> None:
    """Any quantity over a grid of questions.

    A flag takes a list (1,10,100), a range (40..75), a range with a step (40..75:5) or with a factor
    (1..1e6:x10), and may be repeated.

    \b
    Examples:
      bingo-exact table --quantity mean --cards 1,10,100 --pattern line --pattern full
      bingo-exact table --pattern full --by 50..60 --cells one-in --format latex
      bingo-exact table --pattern line,full --cards 10,100 --model dealt,independent --across cards,model
      bingo-exact table --pattern full,line --quantity by,mean --by t --cells formula
    """
    from ..results.tables.table import table
    from ..tasks import all_cores

    delivery = Delivery(options)
    if options["across"] is not None and delivery.is_records and not delivery.plot:
        ignored("across", f"in {delivery.format}, which has a record for each figure")
    if options["scheduler"] is None:
        options["workers"] = options["workers"] or all_cores()
    delivery.send(table(**{name: value for name, value in options.items() if value != ()}, progress=True))


@subcommand
@click.option("--worked", is_flag=True, help="List every case and add them up; if too many, in a tiny game first.")
@click.option(
    "--exercises", metavar="[N]", is_flag=False, flag_value=_USUAL_EXERCISES, help="Set N practice questions (8)."
)
@click.option("--topic", metavar="TOPIC", help="Of exercises: marks, mean, unions, dependence, chain or errors.")
@click.option(
    "--key", metavar="FILE", type=click.Path(), help="Their answers.  [default: beside --output, as NAME-key]"
)
@flags("seed", ANY_QUESTION, "digits exact", OUTPUT)
def derive(exercises: str | None, key: str | None, **options: Any) -> None:
    """The closed form, step by step.

    \b
    Examples:
      bingo-exact derive --pattern letter-n --by 70
      bingo-exact derive --cards 100 --by 10 --worked --output hall.tex
      bingo-exact derive --pattern corners --format ipynb
      bingo-exact derive --exercises --topic dependence --seed 1 --output sheet.html
    """
    delivery = Delivery(options, endings=(*WRITTEN, "ipynb"))
    if exercises is not None or options["topic"] is not None:
        return _set_exercises(exercises or _USUAL_EXERCISES, key, delivery, options)
    del options["topic"]
    from ..results.derivations.derive import derive

    for word, value in (("key", key), ("seed", options.pop("seed"))):
        if value is not None:
            ignored(word, "without --exercises")
    delivery.send(derive(**options))


def _set_exercises(count: str, key: str | None, delivery: Delivery, options: dict[str, Any]) -> None:
    from ..results.exercises.sheet import exercises

    taken = {word: options.pop(word) for word in inspect.signature(exercises).parameters if word in options}
    for word in (word for word, value in options.items() if value):
        ignored(word, "by --exercises")
    sheet = exercises(count, **taken)
    if key is None and not delivery.output:
        complain(f"for the answers, add --seed {sheet.seed} --key FILE")
        return delivery.send(sheet)
    path = key or "{}-key{}".format(*os.path.splitext(delivery.output))
    protect(path, delivery.output)
    chosen = None if ending(path) in (*WRITTEN, "ipynb") else delivery.format
    answers = Delivery({"output": path, "format": chosen}, endings=(*WRITTEN, "ipynb"))
    if answers.output is None:
        answers.send(sheet.key)
        return delivery.send(sheet)
    content = answers.content(sheet.key)
    if key is None and would_lose(path, content):
        raise BingoError(f"the answers would replace {path}; to allow that, add --key {shlex.quote(path)}")
    delivery.send(sheet, beside={path: content})


@subcommand
@flags(HALL, "mine my-cards digits exact", OUTPUT, PLOT)
def player(**options: Any) -> None:
    """My chances against the rest of the hall.

    \b
    Examples:
      bingo-exact player --cards 200 --mine 6
      bingo-exact player --cards 100 --my-cards mine.csv --called B7,I18,N34,G52
    """
    from ..results.answers.player import player

    delivery = Delivery(options)
    delivery.send(player(**options))


@subcommand
@click.option("--for", "for_", metavar="WORD", default="cards", help="cards, numbers, deck or mine.  [default: cards]")
@click.option("--target", metavar="X", required=True, help="The value that the quantity should reach: 70, 0.5 or 50%.")
@click.option("--up-to", metavar="N", help="Go no further than N, and list every crossing up to there.")
@flags(QUESTION, "digits exact", OUTPUT, PLOT)
def solve(**options: Any) -> None:
    """How many cards, numbers or songs reach a target.

    The quantity is the mean number of calls, or for a player the chance to win, unless another is named.

    \b
    Examples:
      bingo-exact solve --for cards --game uk90 --pattern full --target 70
      bingo-exact solve --for deck --game words --cards 30 --target 25
      bingo-exact solve --for mine --cards 200 --target 10%
    """
    from ..results.answers.solve import solve

    delivery = Delivery(options)
    delivery.send(solve(**options, progress=True))


@subcommand
@click.argument("file", type=click.Path(allow_dash=True))
@flags("game size numbers deck spots draws no-free pattern within rule bet wild")
@click.option("--return", "return_", metavar="SHARE", help='Solve for the prize that pays "?", or scale them all: 95%.')
@click.option("--unit", metavar="MONEY", help="With --return: round to this.  [default: 0.01]")
@click.option("--plays", metavar="N", help="Give the chance of being ahead after N plays.")
@flags("digits exact", OUTPUT, PLOT)
def pay(file: str, **options: Any) -> None:
    """A pay table's chances, return and house edge.

    FILE is TOML, or CSV, .xlsx or a paste (-) with the columns pattern, pays and perhaps within.
    Flags give what it leaves out.

    \b
    Examples:
      bingo-exact pay pays.csv --within 35
      bingo-exact pay pays.toml --return 95% --unit 5 --plays 1000
    """
    from ..results.answers.pay import pay

    delivery = Delivery(options, file)
    delivery.send(pay(file, **options))

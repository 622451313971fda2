"""Commands that test a number: by playing, by comparing the routes, or against a claim."""

import os
from importlib.util import find_spec
from typing import Any

import click

from ..errors import BingoError, quoted
from . import BAD_INPUT
from .delivery import Delivery, ending, protect, save
from .flags import ANY_QUESTION, OUTPUT, PLOT, flags, subcommand
from .streams import complain, say

FAILED = 1


@subcommand
@flags(ANY_QUESTION, "games seed", repeatable="pattern")
@click.option("--each", is_flag=True, help="Give every game played, for each --pattern: the call and the winners.")
@click.option("--among", metavar="PATTERNS", multiple=True, help="Race several patterns: row,column,diagonal.")
@click.option("--sorted", is_flag=True, help="Sort each column, as printed tickets do.")
@click.option(
    "--set", metavar="FILE", type=click.Path(), help="Play the cards in this file: CSV, a spreadsheet, JSON or text."
)
@flags("workers scheduler", OUTPUT)
def simulate(pattern: tuple[str, ...], **options: Any) -> None:
    """The same quantities from played games.

    \b
    Examples:
      bingo-exact simulate --cards 100 --games 1e6 --seed 1
      bingo-exact simulate --game uk90 --cards 600 --strips
      bingo-exact simulate --cards 100 --each --pattern line --pattern full --output games.csv
    """
    from ..results.simulation.simulate import simulate

    delivery = Delivery(options, options["set"])
    if len(pattern) > 1 and not options["each"]:
        complain(
            f"--pattern is given {len(pattern)} times; only the last, {quoted(pattern[-1])}, is used without --each"
        )
    options["pattern"] = (pattern if options["each"] else pattern[-1]) if pattern else None
    options["among"] = options["among"] or None
    delivery.send(simulate(**options, progress=True))


@subcommand
@click.option(
    "--observed",
    metavar="FILE",
    type=click.Path(allow_dash=True),
    help="Test your own games: the columns `call` and perhaps `winners`, or `call` and `count`.",
)
@flags(ANY_QUESTION, "games seed workers scheduler", OUTPUT, PLOT)
def verify(**options: Any) -> int:
    """Exact against closed form against sampled.

    With no question it checks every preset, quantity and closed form. With --observed it tests a hall's log or a
    simulator's output against the exact law. The status is 1 if anything disagrees.

    \b
    Examples:
      bingo-exact verify
      bingo-exact verify --pattern "crazy kite" --cards 40
      bingo-exact verify --pay pays.toml
      bingo-exact verify --observed games.csv --cards 100 --plot games.png
    """
    from ..results.verification.verify import verify

    delivery = Delivery(options, options["observed"])
    delivery.send(result := verify(**options, progress=True))
    return 0 if result else FAILED


def _check_draft(draft: str, page: str | None) -> None:
    from ..claims.draft import check_replaceable

    if page is None or ending(page) == "toml":
        raise BingoError("--draft needs a page or a table to draft from, as in: check page.html --draft page.toml")
    protect(draft, page)
    if ending(draft) != "toml":
        raise BingoError(f"--draft needs a file ending in .toml, not {quoted(draft)}")
    check_replaceable(draft)


def _path_from(draft: str, page: str) -> str | None:
    """How a draft names its page, so that the two can be moved together."""
    return None if page == "-" else os.path.relpath(page, os.path.dirname(os.path.abspath(draft))).replace(os.sep, "/")


@subcommand
@click.argument("file", required=False, type=click.Path(allow_dash=True))
@click.option("--claimed", metavar="FIGURE", help='One figure as printed, such as "2.29%" or "1 in 212,085".')
@click.option(
    "--formula", metavar="TEXT", help="One formula, plain or in LaTeX. Give its letters to the question's flags."
)
@flags(ANY_QUESTION, repeatable="pattern cards k")
@click.option("--samples", metavar="N", help="The figures come from a simulation of N games.")
@click.option("--tolerance", metavar="X", help="How far off a figure read from a plot may be.")
@click.option("--complement", is_flag=True, help="The figures are the chance that the thing does not happen.")
@click.option("--source", metavar="TEXT", help="Where the figures come from.")
@click.option("--decimal", metavar="MARK", help="The decimal mark, point or comma, where the figures leave it open.")
@click.option("--key", metavar="FIELD", help="What a table's first column counts: calls, cards or winners.")
@click.option("--means", metavar="WORDS=MEANING", multiple=True, help="What a file's own words mean, if anything.")
@click.option("--column", metavar="N=MEANING", multiple=True, help="One column's pattern, quantity, game or cards.")
@click.option("--figure", metavar="FIGURE=MEANING", multiple=True, help="The same for one figure, as it is printed.")
@click.option("--draft", metavar="FILE", type=click.Path(), help="Write a claims file in which to settle each figure.")
@click.option("--all", is_flag=True, help="In JSON and CSV, give the open and doubtful figures too.")
@click.option("--summary", is_flag=True, help="Show only the count of verdicts for each source.")
@click.option("--exit-zero", is_flag=True, help="Report failures without failing.")
@flags(OUTPUT)
def check(file: str | None, draft: str | None, summary: bool, exit_zero: bool, **options: Any) -> int:
    """Whether published numbers and formulas are right, and if not, why.

    FILE is a whole page in any language, a PDF, a table or a list of claims; - reads standard input. With no FILE,
    --claimed or --formula, the bundled catalogue of published figures is checked. Repeat --pattern, --cards or --k to
    name a table's columns.

    \b
    Examples:
      bingo-exact check page.html --draft page.toml
      bingo-exact check page.toml --output marked.html
      bingo-exact check --claimed "1 in 212,085" --pattern full --by 50
      bingo-exact check --formula "C(t,4)/C(75,4)" --pattern corners --by t
    """
    from ..claims.check import check
    from ..output.numbers import count_of

    wants_report = draft is None or options["output"] is not None or options["format"] is not None
    delivery = Delivery(options, file, draft)
    if draft is not None:
        _check_draft(draft, file)
    verdicts = check(file, **{name: value for name, value in options.items() if value != ()})
    if (findings := verdicts._findings).drafted_from:
        for target in (delivery.output, delivery.plot):
            protect(target, findings.drafted_path)
    verdicts._summary |= summary
    drafts = {draft: verdicts.draft(_path_from(draft, file))} if draft and file else {}
    unsure = len(verdicts.open) + len(verdicts.doubtful)
    if not wants_report:
        save(drafts)
        advice = "Fill it in as its first lines say" if unsure else "Read it over"
        say(f"{draft}: {count_of(unsure, 'figure')} to confirm. {advice}, and check it.\n")
        for fault in findings.faults:
            complain(f"not drafted: {fault}")
        return BAD_INPUT if findings.faults else 0
    delivery.send(verdicts, beside=drafts)
    left_out = len(verdicts.unchecked) + len(verdicts.doubtful)
    if delivery.format in ("json", "csv") and left_out and not options["all"]:
        complain(f"{count_of(left_out, 'figure')} still open, and left out; --all gives them")
    for fault in verdicts.unreadable:
        complain(fault)
    if verdicts.unreadable or not (len(verdicts) or verdicts.doubtful):
        return BAD_INPUT
    return 0 if verdicts or exit_zero else FAILED


@subcommand
@click.argument("figures", nargs=-1, metavar="FIGURE...")
@flags("game size numbers deck spots draws no-free pattern cards model quantity by on k", OUTPUT)
def identify(figures: tuple[str, ...], **options: Any) -> int:
    """Which questions give a figure, and how surely.

    Several figures are taken to be of one game, as a column's are. The flags narrow the search. The status is 1 if no
    question fits.

    \b
    Examples:
      bingo-exact identify "1 in 212,085"
      bingo-exact identify 2.29% 14.35% 44.56%
    """
    from ..claims.identify import identify

    delivery = Delivery(options)
    delivery.send(result := identify(*figures, **options))
    return 0 if result else FAILED


@subcommand
def mcp() -> None:
    """Serve the engine and the checker to an assistant.

    It speaks the Model Context Protocol on standard input and output, and has the tools ask, derive, draft and check.
    It opens no file or connection.

    \b
    Examples:
      bingo-exact mcp
    """
    if find_spec("mcp") is None:
        raise BingoError('this needs the extra `mcp`; in the project\'s folder, run: pip install ".[mcp]"')
    from ..assistant.server import serve

    serve()

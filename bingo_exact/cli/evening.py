"""Commands that plan, print and call an evening."""

from typing import Any

import click

from ..errors import BingoError, ignored, option
from ..output.files import would_lose
from .delivery import Delivery, check_ending, protect, save
from .flags import GAME, OUTPUT, PLOT, flags, subcommand
from .streams import complain, say, tell

_CALLER = "bingo-caller.html"  # always one path, since some browsers keep a file's storage under its path
_CALLER_SIGN = b'<meta name="generator" content="bingo-exact caller">'
_title = click.option("--title", metavar="TEXT", help="The name of your event.")


@subcommand
@click.argument("file", required=False, type=click.Path(allow_dash=True))
@click.option("--example", is_flag=True, help="Print the bundled programme, to copy and change.")
@flags(GAME, "pattern wild strips place", repeatable="pattern place")
@click.option("--cards", metavar="N", help="Cards sold.")
@click.option("--price", metavar="MONEY", help="The price of a card.")
@click.option("--costs", metavar="MONEY", help="The evening's fixed costs, such as the hire of the hall.")
@click.option(
    "--prize", metavar="MONEY", multiple=True, help='The prize, one for each --pattern; "?" takes it from the --budget.'
)
@click.option(
    "--jackpot", metavar="MONEY", multiple=True, help="Paid on top if the stage is won --within so many calls."
)
@click.option("--within", metavar="T", multiple=True, help="The number of calls that wins the jackpot.")
@click.option("--progressive", metavar="MONEY", multiple=True, help="The jackpot gains this and a call each evening.")
@click.option("--risk", metavar="CHANCE", help="The most that a jackpot's chance should be.  [default: 5%]")
@click.option("--budget", metavar="MONEY", help="Split this sum over the stages, in place of their prizes.")
@click.option("--split", metavar="RULE", help="time (equal pay a minute) or rarity.  [default: time]")
@click.option("--seconds", metavar="S", help="Seconds a call.  [default: 10]")
@click.option("--check-seconds", metavar="S", help="Seconds to check each winner.  [default: 0]")
@click.option("--slot", metavar="MINUTES", help="Say how many games fit this time.")
@click.option("--currency", metavar="SIGN", help="Shown before sums of money.")
@flags(OUTPUT, PLOT)
def plan(file: str | None, example: bool, **options: Any) -> None:
    """An evening's timing and prizes.

    FILE is a TOML programme. Flags alone describe one game; repeat --pattern or --place, and --prize, for its stages.
    A jackpot's flags go with the last stage, or repeated, with each in order: 0 is none.

    \b
    Examples:
      bingo-exact plan --pattern full --cards 1000 --price 3 --prize 2000
      bingo-exact plan --example --output evening.toml
      bingo-exact plan evening.toml --budget 300 --split rarity
    """
    from ..evening.plan import plan
    from ..evening.programme import EXAMPLE

    if example:
        for name in (name for name, value in {"FILE": file, **options}.items() if value and name != "output"):
            complain(f"{name if name.isupper() else option(name)} is ignored with --example")
        delivery = Delivery(options, file, endings=["toml"])
        with open(EXAMPLE, encoding="utf-8") as text:
            programme = text.read()
        if delivery.output and would_lose(delivery.output, programme):
            raise BingoError(f"{delivery.output} exists, and the example would replace it; choose another name")
        return save({delivery.output: programme}) if delivery.output else say(programme)
    delivery = Delivery(options, file)
    delivery.send(plan(file, **options))


@subcommand
@flags(GAME)
@click.option("--cards", metavar="N", default="6", help="How many; 90-ball rounds up to strips of six.")
@flags("seed")
@_title
@click.option("--paper", metavar="SIZE", help="a4 or letter.  [default: the page fits both]")
@click.option("--per-page", metavar="N", help="1, 2, 4 or 6 cards.  [default: as many as stay easy to read]")
@click.option("--folder", metavar="FOLDER", type=click.Path(), help="Write the sheet, the CSV and the caller here.")
@click.option("--pattern", metavar="TEXT", multiple=True, help="With --folder, a stage for the caller; repeat it.")
@flags("wild")
@flags("format output")
def cards(folder: str | None, **options: Any) -> None:
    """Deal distinct cards, to print (.html) or to keep (.csv), or both with their caller.

    \b
    Examples:
      bingo-exact cards --cards 60 --title "Village hall" --folder evening
      bingo-exact cards --cards 60 --seed 7 --per-page 2 --output cards.html
    """
    from ..evening.kit import cards

    if folder is not None and (options["output"] or options["format"]):
        raise BingoError("--folder writes its own three files; leave out --output and --format")
    delivery, dealt = Delivery(options), cards(**options)
    if folder is not None:
        dealt.save(folder)
        return tell(f"Dealt {dealt._summary}. In {folder}, print cards.html and open caller.html.")
    for word in ("paper", "per_page"):
        if options[word] is not None and delivery.format != "html":
            ignored(word, "unless the cards are written as .html")
    for word in ("pattern", "wild"):
        if options[word]:
            ignored(word, "without --folder")
    delivery.send(dealt)
    if delivery.output or delivery.format != "text":
        again = f" Another run deals other cards, unless it has --seed {dealt.seed}." * (options["seed"] is None)
        tell(f"Dealt {dealt._summary}.{again}")


@subcommand
@flags(GAME, "pattern cards wild strips", repeatable="pattern")
@click.option("--balls", metavar="N", help="Call 1 to N, for a game with no preset.")
@click.option("--set", metavar="FILE", type=click.Path(), help="A file of the printed cards, to check claims.")
@click.option("--seed", metavar="S", help="Or the seed that they were dealt from, with --cards.")
@_title
@click.option("--output", metavar="FILE", type=click.Path(), help="Write the page here, and do not open it.")
def caller(
    pattern: tuple[str, ...],
    balls: str | None,
    set: str | None,
    seed: str | None,
    title: str | None,
    output: str | None,
    **fields: Any,
) -> None:
    """Write the calling page, one HTML file that needs no network, and open it.

    Repeat --pattern for a game's stages. With --set, the first --cards count as sold.

    \b
    Examples:
      bingo-exact caller --game uk90 --cards 120 --title "Village hall" --output caller.html
      bingo-exact caller --balls 99 --output caller.html
    """
    import pathlib
    import webbrowser

    from ..evening.caller import caller_page

    check_ending(output, ["html", "htm"])
    protect(None if output == "-" else output, set, fields["game"], fields["names"])
    text = caller_page(fields, pattern, balls, set, seed, title)
    if output is not None:
        return say(text) if output == "-" else save({output: text})
    path = pathlib.Path(_CALLER).absolute()
    if path.is_file() and _CALLER_SIGN not in path.read_bytes():
        raise BingoError(f"{path} is not a calling page, and writing it would lose it; move it, or give --output")
    save({path: text})
    opened = webbrowser.open(path.as_uri())
    tell(f"Wrote {path}." + " Open it in a browser." * (not opened))

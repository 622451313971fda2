"""The group of commands, and how failures become exit statuses."""

import sys
from collections.abc import Sequence

import click

from .. import __version__
from ..errors import BingoError
from . import BAD_INPUT, INTERRUPTED, answers, checks, evening


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="bingo-exact")
def program() -> None:
    """Exact odds of bingo, housie and Lotería, for one card or a whole hall.

    \b
    Examples:
      bingo-exact odds --cards 100
      bingo-exact race --game square --cards 1000
      bingo-exact check --claimed "1 in 212,085" --pattern full --by 50

    \b
    Shell completion (also zsh_source and fish_source):
      eval "$(_BINGO_EXACT_COMPLETE=bash_source bingo-exact)"
    """


for module in (answers, checks, evening):
    for command in module.COMMANDS:
        program.add_command(command)


def run(arguments: Sequence[str]) -> int:
    try:
        return int(program.main(list(arguments) or ["--help"], "bingo-exact", standalone_mode=False) or 0)
    except click.Abort:
        return INTERRUPTED
    except click.ClickException as error:
        message = error.format_message()
    except BingoError as error:
        message = str(error)
    except MemoryError:
        message = "out of memory; ask a smaller question"
    print("bingo-exact:", " ".join(message.splitlines()), file=sys.stderr)
    return BAD_INPUT

"""Where results go, and what happens when they cannot."""

import errno
import os
import shlex
import subprocess
import sys
from contextlib import nullcontext

import pytest

import bingo_exact as bingo
from bingo_exact.tasks import Crew

COMMAND = shlex.join([sys.executable, "-m", "bingo_exact"])


def shell(line, folder, **environment):
    command = line.replace("bingo-exact", COMMAND)
    return subprocess.run(["bash", "-c", command], cwd=folder, capture_output=True, env=os.environ | environment)


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "link"])
def test_output_to_an_open_stream_appends(name, tmp_path):
    shell(f"ln -s /dev/stdout link; echo kept > log; bingo-exact odds --output {name} >> log", tmp_path)
    assert (tmp_path / "log").read_text(encoding="utf-8").startswith("kept\n75-ball")


def test_a_write_protected_file_is_refused_before_the_work(cli, write, monkeypatch):
    os.chmod(path := write("kept.csv", "old"), 0o444)
    monkeypatch.setattr("bingo_exact.results.answers.odds.odds_report", None)
    cli("odds --output", path).refused("write-protected")
    cli("odds --output", path[:-4] + "x" * 300).refused("too long")
    with open(path, encoding="utf-8") as file:
        assert file.read() == "old"


@pytest.mark.parametrize(
    "words", ["odds x.pdf", "derive x.DOCX", "table x.ipynb", "cards x.pdf", "caller x.csv", "plan --example x.xlsx"]
)
def test_an_ending_that_promises_another_format_is_refused(words, cli, tmp_path):
    command, _, name = words.rpartition(" ")
    cli(command, "--output", tmp_path / name).refused("does not write")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("odds --cards 5 --cards=7", "--cards is given 2 times; only the last, '7', is used"),
        ("odds --by 9 --all", "--all is ignored for a single figure"),
        ("table --seed 1", "--seed is ignored without --games"),
        ("table --cards 5 --cards 7", ""),
    ],
)
def test_a_flag_that_is_dropped_says_so(words, message, cli):
    outcome = cli(words)
    assert (outcome.status, outcome.err.strip().removeprefix("bingo-exact: ")) == (0, message)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("odds > /dev/full", b"No space"),
        ("odds --format json > /dev/full", b"No space"),
        ("odds --output /dev/full", b"No space"),
        ("--help > /dev/full", b"No space"),
        ("odds >&-", b"closed"),
        ("check - <&-", b"closed"),
        ("odds --cards 0 2>&-", b""),
        ("odds --cards 0 2> /dev/full", b""),
    ],
)
def test_a_full_or_closed_stream_gives_a_message(line, message, tmp_path):
    done = shell(f"bingo-exact {line}", tmp_path)
    assert (done.returncode, done.stdout) == (2, b"")
    assert message in done.stderr and len(done.stderr.splitlines()) == bool(message)


@pytest.mark.parametrize(
    "words", ["odds --game loteria --format html", "caller --game loteria --output -", "table --game loteria --by t"]
)
def test_output_is_utf8_under_any_code_page(words, tmp_path):
    assert "Lotería" in shell(f"bingo-exact {words}", tmp_path, PYTHONIOENCODING="cp1252").stdout.decode("utf-8")


def test_on_windows_einval_is_a_closed_pipe_and_a_pool_has_61_processes(cli, monkeypatch):
    def fail(*_):
        raise OSError(errno.EINVAL, "Invalid argument")

    sizes = []
    monkeypatch.setattr(
        "concurrent.futures.process.ProcessPoolExecutor", lambda size, *_: sizes.append(size) or nullcontext()
    )
    monkeypatch.setattr("bingo_exact.cli.streams.abandon", lambda stream: None)
    bingo.odds().render()  # its imports are done before the platform is disguised
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        windows.setattr(sys.stdout.buffer, "write", fail)
        with Crew(100).executor(processes=True):
            assert (cli("odds").status, sizes) == (141, [61])

"""Writes a file whole or not at all."""

import os
from contextlib import suppress

from ..errors import BingoError
from ..reading.files import Path


def check_target(path: Path) -> None:
    """Fail before the work, not after it, when a file plainly cannot be written."""
    if not os.fspath(path) or os.path.isdir(path):
        raise BingoError(f"cannot write {os.fspath(path)!r}: name a file, not a folder")
    if not os.path.isdir(folder := os.path.dirname(path) or "."):
        raise BingoError(f"cannot write {path}: there is no folder {folder}")


def write_whole(path: Path, content: str | bytes) -> None:
    """Write beside the target and rename, so that a failure or Ctrl-C leaves any old file as it was."""
    check_target(path)
    data = content.encode(errors="replace") if isinstance(content, str) else content
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".bingo-{os.urandom(6).hex()}.part")
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device cannot be replaced
            with open(path, "wb") as stream:
                stream.write(data)
            return
        with open(draft, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if os.path.exists(target):
            os.chmod(draft, os.stat(target).st_mode)
        os.replace(draft, target)
    except OSError as error:
        raise BingoError(f"cannot write {path}: {error.strerror}") from None
    finally:
        with suppress(OSError):
            os.remove(draft)

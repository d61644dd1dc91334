"""Reading the user's files, and replacing output files whole or not at all."""

import os
import shutil
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from proofkit.errors import UsageError

MAX_BYTES = 5_000_000


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    """The text of a UTF-8 file, with every kind of line end turned into `\\n`."""
    try:
        if path.stat().st_size > limit:
            raise _too_large(path, limit)
        text = path.read_text("utf-8-sig")
    except FileNotFoundError:
        raise UsageError(f"{path}: no such file; check the spelling and the current folder") from None
    except OSError as error:
        raise UsageError(f"{path}: cannot read it: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise UsageError(f"{path}:{line}: this is not UTF-8 text; save the file as UTF-8") from None
    if "\0" in text:
        raise UsageError(f"{path}: this is not UTF-8 text (it holds null bytes); save the file as UTF-8")
    return text


def within(path: Path, text: str, limit: int) -> str:
    """The text of a file that has not been saved, under the same limit."""
    if len(text) > limit:
        raise _too_large(path, limit)
    return text


def _too_large(path: Path, limit: int) -> UsageError:
    return UsageError(f"{path}: the file is larger than {limit // 10**6} MB; split it into chapters")


def write_texts(
    texts: Mapping[Path, str | bytes],
    remedy: str = "choose another place with -o",
    guard: Callable[[], None] = lambda: None,
) -> None:
    """Replace each file with its text. All are written aside first, so a full disk leaves every old file as it was.

    `guard` is called at the last moment, and may raise to leave every file alone.
    """
    staged: dict[Path, Path] = {}
    path = Path()
    try:
        for path, text in texts.items():
            content = text if isinstance(text, bytes) else text.encode("utf-8", "replace")
            if path.exists() and not path.is_file():
                path.write_bytes(content)  # a pipe or a device must not be replaced, and a folder is refused here
                continue
            target = path.resolve()  # a link keeps pointing at the file
            staged[target] = target.with_name(f".proofkit-{os.getpid()}-{len(staged)}.tmp")
            _stage(staged[target], target, content)
        guard()
        for path, aside in staged.items():
            aside.replace(path)
    except FileExistsError, NotADirectoryError:
        raise UsageError(f"{path}: cannot write it: part of the path is a file; {remedy}") from None
    except OSError as error:
        raise UsageError(f"{path}: cannot write it: {error.strerror}; {remedy}") from None
    finally:
        for aside in staged.values():
            with suppress(OSError):
                aside.unlink()


def _stage(aside: Path, target: Path, content: bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    with aside.open("wb") as stream:
        stream.write(content)
        stream.flush()
        os.fsync(stream.fileno())
    if target.exists():
        with suppress(OSError, AttributeError):  # only root may give a file away, and Windows has no owners
            os.chown(aside, target.stat().st_uid, target.stat().st_gid)
        shutil.copymode(target, aside)

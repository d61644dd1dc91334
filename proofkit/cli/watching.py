"""`check --watch`: the report again whenever a file that it rests on is saved."""

import os
import sys
import time
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

import watchfiles

from proofkit.cli.check import Check, Options
from proofkit.cli.terminal import clear, warn
from proofkit.documents.folders import LATEX, MARKDOWN, SUPPORT, files_in, upward
from proofkit.documents.settings import NAME, Settings
from proofkit.errors import UsageError
from proofkit.work import Desk


def watch(options: Options, desk: Desk) -> NoReturn:
    """Until Ctrl-C. A file that is missing or half saved is reported, and looked at again when it changes."""
    files = {path.resolve() for path in (*options.paths, *options.preambles)}
    while True:
        clear()
        started, read = time.time(), set[Path]()
        try:
            check = Check(options, desk)
            try:
                check.report(fix=False)
            finally:
                read = check.files
        except UsageError as error:
            warn(f"proofkit: error: {error}")
        files |= read
        desk.rest()
        sys.stdout.flush()
        warn(f"{time.strftime('%X')} watching for changes; Ctrl-C stops")
        _wait(files, read, options.paths, started)


def _wait(files: Collection[Path], read: Collection[Path], paths: Collection[Path], since: float) -> None:
    """Folders are watched, since editors save by replacing the file; but not their whole trees, which may be vast."""
    named = [path.resolve() for path in paths]
    inside = [file.resolve() for folder in named if folder.is_dir() for file in files_in(folder, Settings())]
    folders = {each.parent for each in (*files, *inside)} | {each for path in named for each in upward(path / NAME)}

    def matters(_: watchfiles.Change, name: str) -> bool:
        path = Path(name)
        is_source = path.suffix.lower() in LATEX + MARKDOWN + SUPPORT or path.is_dir()
        return path in files or path.name == NAME or (is_source and not path.name.startswith("."))

    for changes in watchfiles.watch(
        *filter(os.path.isdir, folders),
        watch_filter=matters,
        recursive=False,
        rust_timeout=500,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    ):
        # What happened during the check came before the watch.
        if changes or not all(map(os.path.exists, read)) or any(_was_saved(f, since) for f in (*files, *inside)):
            return


def _was_saved(file: Path, since: float) -> bool:
    with suppress(OSError):
        return file.is_file() and since <= file.stat().st_mtime <= time.time()
    return False

"""The command line."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from proofkit.errors import HypothesisError, ProofkitError, UnprovedError, bug, is_debugging
lazy from proofkit.cli.commands import app


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run a command and exit with its status. No failure reaches the user as a traceback."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # A run keeps most of what it makes until it ends, so Python's usual pace of collecting would only cost time.
    gc.set_threshold(200_000, 10, 100)
    atexit.register(gc.freeze)  # and so would its last collection
    try:
        try:
            app(args=arguments, prog_name="proofkit")
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it flushes at exit
        sys.exit(1)
    except (ProofkitError, OSError) as error:
        _fail(str(error), 1 if isinstance(error, UnprovedError | HypothesisError) else 2)
    except Exception as error:
        if is_debugging():
            raise
        _fail(bug(error), 2)
    sys.exit(0)


def _fail(message: str, status: int) -> NoReturn:
    print(f"proofkit: error: {message}", file=sys.stderr)
    sys.exit(status)

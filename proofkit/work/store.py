"""Texts by key, in one SQLite file. Whatever goes wrong with the file costs time, and is never an error."""

import os
import sqlite3
import time
from contextlib import suppress
from pathlib import Path
from zlib import crc32

lazy from platformdirs import user_cache_path

from proofkit.work.edition import Edition

MOST_BYTES = 200_000_000  # a larger file is started afresh
MOST_EDITIONS = 3
_SECONDS_BETWEEN_WRITES = 1.0
_SECONDS_FOR_A_LOCK = 2.0
_TROUBLE = (sqlite3.Error, OSError, ValueError, MemoryError)  # SQLite reports some damage as the last two


def cache_folder() -> Path:
    """Never a relative path, which a project could fill with forged verdicts."""
    choices = [Path(os.environ.get("PROOFKIT_CACHE_DIR", "")), user_cache_path("proofkit", appauthor=False)]
    return next((each for each in choices if each.is_absolute()), Path(os.path.expanduser("~/.cache/proofkit")))


class Store:
    """For one thread at a time. Any number of processes may share the file."""

    def __init__(self, folder: Path, edition: Edition) -> None:
        self._file = folder / f"verdicts-{edition.name}.sqlite"
        self._edition = edition
        self._unwritten: list[tuple[str, bytes, int]] = []
        self._written = time.monotonic()
        self._connection: sqlite3.Connection | None = None
        self._may_restart = True
        with suppress(OSError):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._tidy()
        self._open()

    def get(self, key: str) -> str | None:
        try:
            rows = self._connection.execute(_SELECT, [key]).fetchall() if self._connection else []
            return next((text.decode() for text, check in rows if check == _checksum(key, text)), None)
        except (*_TROUBLE, TypeError) as error:
            self._recover(error)
            return None

    def put(self, key: str, text: str) -> None:
        self._unwritten.append((key, content := text.encode(), _checksum(key, content)))
        if time.monotonic() > self._written + _SECONDS_BETWEEN_WRITES:
            self.flush()

    def flush(self) -> None:
        rows, self._unwritten = self._unwritten, []
        try:
            if rows and self._connection and self._edition.is_current():
                with self._connection:
                    self._connection.executemany("INSERT OR REPLACE INTO answers VALUES (?, ?, ?)", rows)
        except _TROUBLE as error:
            self._recover(error)
        self._written = time.monotonic()

    def close(self) -> None:
        self.flush()
        self._disconnect()

    def _tidy(self) -> None:
        if self._file.exists():
            self._file.touch() if self._file.stat().st_size <= MOST_BYTES else self._file.unlink()
        others = [each for each in self._file.parent.glob("verdicts-*.sqlite") if each != self._file]
        for old in sorted(others, key=os.path.getmtime, reverse=True)[MOST_EDITIONS - 1 :]:
            old.unlink()

    def _open(self) -> None:
        try:
            self._connection = sqlite3.connect(self._file, timeout=_SECONDS_FOR_A_LOCK, check_same_thread=False)
            self._connection.execute("PRAGMA synchronous = OFF")  # the checksums catch what a power cut leaves
            self._connection.execute("CREATE TABLE IF NOT EXISTS answers (key TEXT PRIMARY KEY, text BLOB, sum INT)")
        except _TROUBLE as error:
            self._recover(error)

    def _recover(self, error: Exception) -> None:
        """A file that is damaged or gone is started afresh, once. One that is locked, or on a full disk, is left."""
        self._disconnect()
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if self._may_restart and code not in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL):
            self._may_restart = False
            with suppress(OSError):
                self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._file.unlink(missing_ok=True)
                self._open()

    def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            with suppress(*_TROUBLE):
                connection.close()


_SELECT = "SELECT text, sum FROM answers WHERE key = ?"


def _checksum(key: str, content: bytes) -> int:
    """Of the key too, so that a damaged index cannot give one step the verdict of another."""
    return crc32(content, crc32(key.encode()))

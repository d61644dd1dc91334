"""Following the editor. One check runs at a time, off the event loop, and gives way to the next edit."""

import asyncio
import os
import re
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from uuid import uuid4

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.workspace import TextDocument

from proofkit.cli.lsp.messages import Messages
from proofkit.cli.lsp.views import View
from proofkit.documents.folders import LATEX, MARKDOWN
from proofkit.work import Desk

_PATIENCE = 1.0  # seconds between reports of progress, and the most that an outdated check may stay at one step
_PAUSE = 0.3  # seconds with no edit, after which repairs are sought
_SUFFIXES = {"latex": ".tex", "tex": ".tex", "plaintex": ".tex", "markdown": ".md", "quarto": ".qmd", "rmd": ".rmd"}

type _Change = types.DidOpenTextDocumentParams | types.DidChangeTextDocumentParams | types.DidSaveTextDocumentParams


class Session:
    def __init__(self, server: LanguageServer, desk: Desk) -> None:
        self._server, self._desk = server, desk
        self._messages: dict[str, Messages] = {}
        self._due: list[str] = []  # the URIs to check, the most urgent first
        self._edits = 0
        self._edited = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    @property
    def _open(self) -> dict[str, TextDocument]:
        """By the URI as the editor writes it. The workspace's own keys are unquoted."""
        return {each.uri: each for each in self._server.workspace.text_documents.values()}

    def changed(self, uri: str = "") -> None:
        """Any open file may take macros from any other, so all are checked again, this one first."""
        self._due = sorted(self._open, key=lambda each: each != uri)
        self._edits += 1
        self._edited.set()
        self._task = self._task or asyncio.create_task(self._follow())

    def closed(self, uri: str) -> None:
        self._messages.pop(uri, None)
        self._server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))
        self.changed()

    def messages(self, uri: str) -> Messages | None:
        """None while they are about an older text, in which the places differ."""
        found, document = self._messages.get(uri), self._open.get(uri)
        return found if found and document and found.view.source.text == _text(document) else None

    async def _follow(self) -> None:
        while await self._edited.wait():
            self._edited.clear()
            for uri in self._due:
                try:
                    await self._check(uri)
                except _OutdatedError:
                    break
                except Exception as error:
                    message = f"a bug in proofkit stopped the check of {uri}: {error!r}"
                    self._server.window_show_message(types.ShowMessageParams(types.MessageType.Error, message))
            self._desk.rest()

    async def _check(self, uri: str) -> None:
        document, codec = self._open.get(uri), self._server.workspace.position_codec
        if document is None or (path := _path(document)).suffix.lower() not in LATEX + MARKDOWN:
            return
        buffers = {_path(each).resolve(): _text(each) for each in self._open.values()}

        async def publish(find: Callable[[Callable[[str], None]], View]) -> View:
            found = await self._aside(lambda progress: Messages(uri, find(progress), codec))
            self._messages[uri] = found
            parameters = types.PublishDiagnosticsParams(uri, found.diagnostics, document.version)
            self._server.text_document_publish_diagnostics(parameters)
            return found.view

        view = await publish(lambda progress: View.of(path, buffers, self._desk, progress))
        if view.refuted:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._edited.wait(), _PAUSE)
                raise _OutdatedError
            await publish(lambda progress: view.repair(self._desk, progress))

    async def _aside(self, work: Callable[[Callable[[str], None]], Messages]) -> Messages:
        """Run it in a thread. Raises _OutdatedError if the text changes meanwhile."""
        edits, place = self._edits, ""

        def progress(now: str) -> None:
            nonlocal place
            place = now
            if self._edits != edits:
                raise _OutdatedError

        def attempt() -> Messages | None:
            with suppress(CancelledError, _OutdatedError):
                return work(progress)
            return None

        running = asyncio.ensure_future(asyncio.to_thread(attempt))
        try:
            with self._reporting() as report:
                while not (await asyncio.wait([running], timeout=_PATIENCE))[0]:
                    self._desk.interrupt() if self._edits != edits else report(place)
        except asyncio.CancelledError:  # the server is stopping, and must not wait for the thread
            self._edits += 1
            self._desk.close()
            raise
        if (found := running.result()) is None or self._edits != edits:
            raise _OutdatedError
        return found

    @contextmanager
    def _reporting(self) -> Iterator[Callable[[str], None]]:
        """Progress in the editor's status bar, from the first report on."""
        window, bar, token = self._server.client_capabilities.window, self._server.work_done_progress, str(uuid4())
        created = None

        def report(place: str) -> None:
            nonlocal created
            if token in bar.tokens:
                bar.report(token, types.WorkDoneProgressReport(message=place))
            elif window and window.work_done_progress and created is None:
                created = bar.create(token, lambda *_: begin())

        def begin() -> None:
            if created is not None:
                bar.begin(token, types.WorkDoneProgressBegin("proofkit"))

        try:
            yield report
        finally:
            created = None
            if bar.tokens.pop(token, None):
                bar.end(token, types.WorkDoneProgressEnd())


class _OutdatedError(Exception):
    """The text has changed since this check began."""


def _path(document: TextDocument) -> Path:
    """A file that has no name yet, or no suffix, is given one by its language."""
    path = Path(document.path).absolute()
    return path if path.suffix else path.with_name(path.name + _SUFFIXES.get(document.language_id or "", ""))


def _text(document: TextDocument) -> str:
    return re.sub("\r\n?", "\n", document.source)


def serve(desk: Desk) -> None:
    server = LanguageServer("proofkit", version("proofkit"), types.TextDocumentSyncKind.Full)
    session = Session(server, desk)

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def changed(parameters: _Change) -> None:
        session.changed(parameters.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(parameters: types.DidCloseTextDocumentParams) -> None:
        session.closed(parameters.text_document.uri)

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def touched(_: types.DidChangeWatchedFilesParams) -> None:
        session.changed()

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    def hover(parameters: types.HoverParams) -> types.Hover | None:
        messages = session.messages(parameters.text_document.uri)
        return messages.hover(parameters.position) if messages else None

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix]))
    def actions(parameters: types.CodeActionParams) -> list[types.CodeAction]:
        messages = session.messages(parameters.text_document.uri)
        return list(messages.actions(parameters.range)) if messages else []

    # Streams of its own: a worker that is forked closes `sys.stdin`, which it cannot do while a thread reads it.
    server.start_io(os.fdopen(os.dup(sys.stdin.fileno()), "rb"), os.fdopen(os.dup(sys.stdout.fileno()), "wb"))

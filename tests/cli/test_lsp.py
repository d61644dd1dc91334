"""The language server in a process of its own, driven by pygls' client."""

import asyncio
import sys

import pytest
from lsprotocol import types
from pygls.lsp.client import LanguageClient

TEXT = (
    "\\input{macros} % proofkit: assume x \\in \\mathbb{R}\r\n"
    "\\begin{align*}\r\n"
    "(x+1)^2 &= x^2 + 2x + 1\r\n"
    "\\end{align*}\r\n"
    "𝒜 is wide: \\[ \\sq{(x-2)} = x^2 - 3x + 4 \\]\r\n"
)


class Editor:
    def __init__(self, folder):
        self.folder, self.version, self.published = folder, 0, asyncio.Queue()
        self.client = LanguageClient("tests", "1")
        self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda each: self.published.put_nowait(each))

    def uri(self, name):
        return (self.folder / name).as_uri()

    def open(self, name, text):
        item = types.TextDocumentItem(self.uri(name), "latex", self.version, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def type(self, name, text):
        self.version += 1
        document = types.VersionedTextDocumentIdentifier(self.version, self.uri(name))
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    async def diagnostics(self, name, wanted=lambda _: True):
        while True:
            found = await self.published.get()
            if found.uri == self.uri(name) and wanted(found.diagnostics):
                return found.diagnostics

    async def hover(self, name, line, character):
        place = types.HoverParams(types.TextDocumentIdentifier(self.uri(name)), types.Position(line, character))
        found = await self.client.text_document_hover_async(place)
        return found and found.contents.value

    async def actions(self, name, diagnostic):
        document, context = types.TextDocumentIdentifier(self.uri(name)), types.CodeActionContext([diagnostic])
        return await self.client.text_document_code_action_async(
            types.CodeActionParams(document, diagnostic.range, context)
        )


@pytest.fixture
def editing(tmp_path, monkeypatch):
    monkeypatch.setenv("PROOFKIT_WORKERS", "1")

    async def session(script):
        editor = Editor(tmp_path)
        await editor.client.start_io(sys.executable, "-m", "proofkit", "lsp", "--stdio")
        await editor.client.initialize_async(types.InitializeParams(types.ClientCapabilities()))
        editor.client.initialized(types.InitializedParams())
        try:
            await script(editor)
        finally:
            await editor.client.shutdown_async(None)
            editor.client.exit(None)
            await editor.client.stop()

    return lambda script: asyncio.run(asyncio.wait_for(session(script), 120))


def applied(text, edit):
    lines = text.split("\r\n")
    units, start, end = lines[edit.range.start.line].encode("utf-16-le"), edit.range.start, edit.range.end
    changed = units[: 2 * start.character] + edit.new_text.encode("utf-16-le") + units[2 * end.character :]
    return "\r\n".join([*lines[: start.line], changed.decode("utf-16-le"), *lines[start.line + 1 :]])


def test_from_a_slip_to_its_repair(editing, tmp_path):
    (tmp_path / "macros.tex").write_text(r"\newcommand{\sq}[1]{#1^2}")

    async def script(editor):
        editor.open("my notes.tex", TEXT)
        (slip,) = await editor.diagnostics("my notes.tex", lambda found: "repair" in found[0].message)
        assert (slip.severity, slip.code, slip.range.start) == (1, "refuted", types.Position(4, 15))
        assert "counterexample" in slip.message
        assert (await editor.hover("my notes.tex", 2, 12)).startswith("proved")
        assert await editor.hover("my notes.tex", 0, 3) is await editor.hover("my notes.tex", 99, 0) is None
        action, *_ = await editor.actions("my notes.tex", slip)
        assert (action.title, action.is_preferred) == ("Write `4x` for `3x`", True)
        (edit,) = action.edit.changes[editor.uri("my notes.tex")]
        assert applied(TEXT, edit) == TEXT.replace("3x", "4x")

        for end in range(len(TEXT) - 12, len(TEXT)):
            editor.type("my notes.tex", TEXT[:end])
        editor.type("my notes.tex", applied(TEXT, edit))
        assert not await editor.actions("my notes.tex", slip)
        await editor.diagnostics("my notes.tex", lambda found: not found)

        editor.open("macros.tex", r"\newcommand{\sq}[1]{#1^2 + 1}")  # not saved
        await editor.diagnostics("my notes.tex", lambda found: [each.code for each in found] == ["refuted"])
        closed = types.TextDocumentIdentifier(editor.uri("my notes.tex"))
        editor.client.text_document_did_close(types.DidCloseTextDocumentParams(closed))
        await editor.diagnostics("my notes.tex", lambda found: not found)

    editing(script)


def test_warnings_and_settings(editing, tmp_path):
    async def script(editor):
        editor.open("Untitled-1", "\n% proofkit: asume x > 0\n\\[ (a + b = c \\]\n")
        found = await editor.diagnostics("Untitled-1")
        assert [(each.code, each.severity, each.range.start.line) for each in found] == [
            ("warning", 2, 1),
            ("brackets", 2, 2),
        ]
        (tmp_path / "proofkit.toml").write_text("strict = 3")
        editor.type("Untitled-1", "")
        (found,) = await editor.diagnostics("Untitled-1")
        assert "`strict` must be true or false" in found.message

    editing(script)

"""The formulas, directives and prose of Markdown, as GitHub, Jekyll, Quarto, MyST and Jupyter write it."""

import re
from collections import deque
from collections.abc import Iterator, Sequence

from proofkit.documents.events import Directive, Formulas, Inline, Label, Problem, Reference, Source
from proofkit.documents.readers import dollars
from proofkit.documents.readers.blocks import Block, Blocks
from proofkit.documents.readers.environments import DISPLAYS
from proofkit.documents.readers.headers import read_header, read_page
from proofkit.documents.readers.masking import blanked, masked
from proofkit.documents.readers.prose import Found
from proofkit.documents.readers.state import Files, Include, State
from proofkit.errors import ReadError
from proofkit.notation.definers import DEFINERS, define
from proofkit.notation.pending import Pending, Token, lex
from proofkit.notation.tokens import MAX_CHARACTERS

_SPECIAL = re.compile(
    r"""(?P<comment><!--)
    | (?P<hidden>\{%-?\s*(?P<tag>comment|highlight)\b|<(?P<element>pre|code|style|script)\b)
    | (?P<include>\{\{<\s*include\s+(?P<file>[^\s>]+)\s*>\}\}
        | \{%-?\s*include(?:_relative)?\s+(?P<part>[^\s%]+)[^%\n]*%\})
    | (?P<role>\{(?P<name>math|eq|ref|numref|prf:ref)\}`(?P<content>[^`]{1,2000})`)
    | (?P<quoted>\$`(?P<formula>[^`]{1,2000})`\$)
    | (?P<code>`+)
    | (?P<dollar>\$\$?)
    | (?P<bracket>\\\\?[\[(])
    | (?P<environment>\\begin\s*\{(?P<kind>[A-Za-z]+\*?)\})
    | (?P<reference>\\(?:eq|c|auto)?ref\{(?P<label>[^{}\n]*)\}|(?<!\w)@(?P<key>[a-z]{2,3}-[\w-]*\w)
        | \]\(\#(?P<anchor>[^()\s]+)\))
    | (?P<target>^\((?P<id>[\w:.-]+)\)=$)
    | (?P<definition>^[ ]*\\(?:(?:re)?newcommand|providecommand|g?def|let|Declare\w+|NewDocumentCommand)\b[^\n]*)
    | (?P<tagged>\{%\s*(?:math|m|katex|latex)\b[^%\n]*%\}|\{\{<\s*(?:katex|math)\b[^>\n]*>\}\}(?!\s*\$))
    | (?P<markup>\]\([^()\s]*\)|</?[A-Za-z][A-Za-z0-9]*(?:\s+[\w-]+=[^<>$]{0,500})?\s*/?>
        | \{%[^%\n]*%\}|\{[:\#][^{}\n]*\})
    | (?P<escape>\\[^\w\s])""",
    re.VERBOSE | re.MULTILINE,
)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)|\{%-?\s*(?:end)?raw\s*-?%\}|\(\\#(?P<label>eq:[\w-]+)\)", re.DOTALL)
_DIRECTIVE = re.compile(r"<!--+\s*proofkit\s*:(.*?)-*->", re.DOTALL | re.IGNORECASE)
_NAME = re.compile(r"[^\S\n]*(?:\{\s*#([\w:.-]+)[^{}\n]*\}|\(([\w:.-]+)\)[^\S\n]*$)", re.MULTILINE)
_END_TAG = re.compile(r"\{%\s*(?:end\w+|em)\s*%\}|\{\{<\s*/\w+\s*>\}\}")
_TRAILING = re.compile(r"[^\S\n]*<!--.*?-->")
_EMPHASIS = re.compile(
    r"[*\[\]]|(?<!\w)_+|_+(?!\w)|^[ \t]{0,40}(?:#+|[-+]|\d+\.)\s|^-{3,}$|&nbsp;|&emsp;", re.MULTILINE
)
_DEFINES = re.compile(r"\\(?:\w*command|[gex]?def|let|Declare|\w*newenvironment)")


class MarkdownReader:
    """Iterate over it once. `offsets` gives the place in the file of each character of a notebook's cell."""

    def __init__(self, source: Source, state: State, files: Files, text: str, offsets: Sequence[int]) -> None:
        self._source = source
        self._table = state.table
        self._files = files
        self._offsets = offsets
        blocks = Blocks(text)
        self._text = blocks.text
        self._blocks = deque(blocks.found)
        self._is_jekyll = dollars.doubles_are_inline(self._text, source.name)
        self._at = 0

    def __iter__(self) -> Iterator[Found]:
        found = _SPECIAL.search(self._text)
        while found or self._blocks:
            if self._blocks and (found is None or self._blocks[0].start <= found.start()):
                if (block := self._blocks.popleft()).start >= self._at or block.kind == "math":
                    yield self._words(block.start)
                    self._at = max(self._at, block.end)
                    yield from self._block(block)
            elif found:
                yield self._words(found.start())
                self._at = found.end()
                yield from self._special(found)
                while self._blocks and self._blocks[0].start < self._at:
                    self._blocks.popleft()
            if found and found.start() < self._at:
                found = _SPECIAL.search(self._text, self._at)
        yield self._words(len(self._text))

    def _words(self, end: int) -> str:
        return _EMPHASIS.sub("", self._text[self._at : end])

    def _problem(self, at: int, message: str) -> Problem:
        return Problem(self._source.name, self._source.line(self._offsets[at]), message)

    def _block(self, block: Block) -> Iterator[Found]:
        yield from block.events
        if block.kind == "math":
            yield from self._display((block.start, block.end), (block.start, block.end), block.name)
        elif block.kind == "include":
            yield from self._files.read(Include(self._source, self._offsets[block.start], block.name))
        elif block.kind == "settings":
            yield from read_header(self._source, self._text[block.start : block.end], self._table, self._files)

    def _special(self, found: re.Match[str]) -> Iterator[Found]:
        kind, start = found.lastgroup, found.start()
        if kind == "comment":
            self._skip_to("-->")
            yield from self._directives(start, self._at)
        elif kind == "hidden":
            self._skip_to(rf"end{found['tag']}\s*-?%\}}" if found["tag"] else f"</{found['element']}>")
            if found["element"] == "script":
                read_page(self._text[start : self._at], self._table)
        elif kind == "code":
            self._skip_to(f"(?<!`){found[0]}(?!`)", dollars.paragraph_end(self._text, start))
        elif kind == "include":
            name, how = (found["file"], "text") if found["file"] else (found["part"], "optional")
            yield from self._files.read(Include(self._source, self._offsets[start], name.strip("\"'"), how))
        elif kind == "quoted" or found["name"] == "math":
            yield from self._inline(found.span(), found.span("formula" if kind == "quoted" else "content"))
        elif kind in ("role", "reference"):
            label = found["content"] or found["label"] or found["key"] or found["anchor"] or ""
            yield Reference(re.sub(r".*<(.*)>", r"\1", label))
        elif kind == "target":
            yield Label(found["id"])
        elif kind == "definition":
            self._at = dollars.definition_end(self._text, start)
            yield from self._tokens((start, self._at))[1]
        elif kind == "tagged":
            yield from self._tagged(found)
        elif kind == "escape":
            yield found[0][1]
        elif kind != "markup":
            yield from self._delimited(found)

    def _skip_to(self, pattern: str, end: int | None = None) -> None:
        """An opener that is never closed hides the rest of the text, unless it must close by `end`."""
        closer = re.compile(pattern).search(self._text, self._at, len(self._text) if end is None else end)
        self._at = closer.end() if closer else len(self._text) if end is None else self._at

    def _tagged(self, found: re.Match[str]) -> Iterator[Found]:
        """A formula between the tags of a plugin for Jekyll or Hugo."""
        if closer := _END_TAG.search(self._text, found.end(), found.end() + MAX_CHARACTERS):
            self._at = closer.end()
            spans = (found.start(), closer.end()), (found.end(), closer.start())
            yield from self._display(*spans, "") if re.search("math|display", found[0]) else self._inline(*spans)

    def _delimited(self, found: re.Match[str]) -> Iterator[Found]:
        opener, start, name = found[0], found.start(), found["kind"] or ""
        is_display = opener == "$$" or bool(DISPLAYS.fullmatch(name))
        closer = dollars.closer(self._text, found.end(), opener) if is_display or not name else None
        if closer is None:
            if is_display:
                ending = rf"\end{{{name}}}" if name else opener
                yield self._problem(start, f"this display is not checked, since it is never closed; add `{ending}`")
            yield "" if is_display or name else opener[-1]
            return
        self._at = closer[1]
        outer, inner = (start, closer[1]), (start, closer[1]) if name else (found.end(), closer[0])
        if (
            opener[-1] == "("
            or opener == "$"
            or (opener == "$$" and self._is_jekyll and dollars.is_in_line(self._text, *outer))
        ):
            yield from self._inline(outer, inner)
        else:
            label = _NAME.match(self._text, self._at)
            self._at = label.end() if label else self._at
            yield from self._display(outer, inner, label[1] or label[2] if label else "")

    def _directives(self, start: int, end: int) -> Iterator[Directive]:
        for comment in _COMMENT.finditer(self._text, start, end):
            if found := _DIRECTIVE.match(comment[0]):
                yield Directive.written(self._source, self._offsets[comment.start()], found[1], self._table.macros)

    def _tokens(self, span: tuple[int, int]) -> tuple[tuple[Token, ...], list[Problem]]:
        """The tokens of a formula, without its definitions, which hold from here on."""
        text, offsets = self._text[span[0] : span[1]], self._offsets
        tokens = dollars.unescaped(lex(blanked(text, (found.span() for found in _COMMENT.finditer(text)))), text)
        tokens = [Token(t.text, offsets[span[0] + t.offset], 0, offsets[span[0] + t.end]) for t in tokens]
        if not _DEFINES.search(text):
            return tuple(tokens), []
        pending, kept, problems = Pending(tokens), list[Token](), list[Problem]()
        while pending.stack and len(problems) < 10:
            token = pending.take()
            try:
                if token.text in DEFINERS:
                    define(pending, token, self._table)
                elif token.text != r"\global":
                    kept.append(token)
            except ReadError as error:
                line = self._source.line(token.offset)
                problems.append(Problem(self._source.name, line, f"this definition is not read: {error.reason}"))
        return tuple(kept), problems

    def _inline(self, outer: tuple[int, int], inner: tuple[int, int]) -> Iterator[Found]:
        tokens, problems = self._tokens(inner)
        yield from problems
        texts = {token.text for token in tokens}
        if r"\begin" in texts and re.match(r"\s*\\begin\s*\{(align|split|gather|eq)", self._text[inner[0] : inner[1]]):
            yield from self._display(outer, inner, "")
        elif texts - {" "}:
            yield Inline(self._source, self._offsets[outer[0]], self._offsets[outer[1]], tokens, self._table.macros)

    def _display(self, outer: tuple[int, int], inner: tuple[int, int], label: str) -> Iterator[Found]:
        tokens, problems = self._tokens(inner)
        yield from problems
        while trailing := _TRAILING.match(self._text, self._at):
            self._at = trailing.end()
        text, macros = self._text[inner[0] : inner[1]], self._table.macros
        directives = list(self._directives(outer[0], self._at))
        directives += [
            Directive.written(self._source, self._offsets[inner[0] + at], said, macros) for at, said in masked(text)[1]
        ]
        directives.sort(key=lambda directive: directive.offset)
        environment = re.match(r"\s*\\begin\s*\{([A-Za-z]+\*?)\}", text)
        name = environment[1] if environment and DISPLAYS.fullmatch(environment[1]) else ""
        start, end = (self._offsets[at] for at in outer)
        labels = tuple(filter(None, [label, *(found["label"] for found in _COMMENT.finditer(text))]))
        if directives or any(token.text != " " for token in tokens):
            yield Formulas(self._source, start, end, name, tokens, macros, tuple(directives), labels=labels)

"""The structure of a LaTeX file: its prose, formulas, directives, headings, theorems and the files that it names."""

import re
from collections import deque
from collections.abc import Iterator

from proofkit.documents.events import (
    FRAME,
    Directive,
    Enter,
    Formulas,
    Heading,
    Inline,
    Label,
    Leave,
    Paragraph,
    Problem,
    Reference,
)
from proofkit.documents.readers.bodies import BREAK, LEVELS, Bodies, Lexed, as_formula
from proofkit.documents.readers.environments import DISPLAYS, FRAMES, kind_of
from proofkit.documents.readers.prose import Found
from proofkit.documents.readers.state import Files, Include, State
from proofkit.documents.texts import REFERENCES, spell
from proofkit.errors import ExpansionError, ReadError
from proofkit.notation.definers import DEFINERS
from proofkit.notation.lexicon import commands
from proofkit.notation.pending import MAX_TOKENS, Pending, Token, joined
from proofkit.notation.tokens import Expander, expand

MAX_FAULTS = 200  # each may cost a search through a long stretch of the file
MAX_PRODUCED = 2_000_000

_DECLARING = commands("newtheorem declaretheorem newmdtheoremenv newtcbtheorem spnewtheorem")
_INCLUDING = commands("input include subfile subfileinclude InputIfFileExists")
_IMPORTING = commands("import subimport inputfrom subinputfrom includefrom subincludefrom")
_PACKAGES = commands("usepackage RequirePackage")
_CLASSES = commands("documentclass LoadClass LoadClassWithOptions")
_NO_PROSE = commands(
    "cite citep citet citealp includegraphics vspace hspace color textcolor colorbox index pageref bibliography"
    " bibliographystyle setlength setcounter addtocounter usetikzlibrary tikzset hypersetup fontsize"
)
_PICTURES = re.compile(r"(tikz|pgf|ps)?picture|tikzcd")
_SPACING = commands(", ; : quad qquad newline \\") | {"\\ ", "\\\n", "~", "&"}


class LatexReader:
    """Iterate over it once. `files` reads a file that this one names, with the same state."""

    def __init__(self, file: Lexed, state: State, files: Files) -> None:
        self._source = file.source
        self._directives = deque(file.directives)
        self._pending = Pending(file.tokens)
        self._state = state
        self._table = state.table
        self._files = files
        self._expander = Expander(self._pending, state.table, is_math=False)
        self._bodies = Bodies(self._expander, state)
        self._faults = 0
        self._produced = 0
        self._caller = -1  # the offset of the macro call whose expansion is being read
        self._braces: list[bool] = []  # of each open one, whether it makes a group

    def __iter__(self) -> Iterator[Found]:
        stack, words, is_argument = self._pending.stack, list[str](), False
        while stack:
            token = stack.pop()
            text = token.text
            if text in ("{", "}"):
                self._brace(text, is_argument)
                is_argument = text == "}"
            elif text in _SPACING:
                words.append(" ")
            elif text[0] not in "\\$":
                words.append(text)
                is_argument = text in ("]", "*") or (is_argument and text == " ")
            else:
                yield "".join(words)
                words = []
                yield from self._guarded(token)
                is_argument = text not in DEFINERS and text not in (r"\begin", r"\end", r"\[", "$", r"\label", BREAK)
        yield "".join(words)
        yield from self._directives_before(len(self._source.text))

    def _brace(self, text: str, is_argument: bool) -> None:
        """The braces of an argument, as of `\\AtBeginDocument`, make no group."""
        if text == "{":
            self._braces.append(not is_argument)
            if not is_argument:
                self._table.open("}")
        elif self._braces and self._braces.pop():
            self._table.close("}")

    def _guarded(self, token: Token) -> Iterator[Found]:
        if self._directives:
            yield from self._directives_before(token.offset)
        if not token.depth and token.offset > self._caller:
            self._produced += self._expander.produced
            self._caller, self._expander.produced = token.offset, 0
        try:
            yield from self._command(token)
        except ReadError as error:
            self._faults += 1
            is_internal = self._source.name.endswith((".sty", ".cls")) and "@" in self._source.line_text(token.offset)
            if token.text in DEFINERS and not token.depth and not is_internal:
                yield self._problem(token, f"this definition is not read: {error.reason}")
            elif isinstance(error, ExpansionError):
                if not is_internal:
                    yield self._problem(token, f"this macro is passed over: {error.reason}")
                while self._pending.stack and self._pending.stack[-1].depth:
                    self._pending.stack.pop()
        if self._faults > MAX_FAULTS:
            yield self._problem(token, f"the rest of the file is not read, after {MAX_FAULTS} faults; does it compile?")
            self._stop()
        elif self._produced > MAX_PRODUCED:
            yield self._problem(token, f"the rest of the file is not read: its macros give over {MAX_PRODUCED} tokens")
            self._stop()

    def _stop(self) -> None:
        self._pending.stack.clear()
        self._directives.clear()

    def _directives_before(self, offset: int) -> Iterator[Directive]:
        while self._directives and self._directives[0][0] < offset:
            yield Directive.written(self._source, *self._directives.popleft(), self._table.macros)

    def _problem(self, token: Token, message: str) -> Problem:
        return Problem(self._source.name, self._source.line(token.offset), message)

    def _command(self, token: Token) -> Iterator[Found]:
        text, pending = token.text, self._pending
        if text == "$":
            yield from self._display(token, "", "$$") if self._bodies.doubles() else self._inline(token, "$")
        elif text == r"\[":
            yield from self._display(token, "", r"\]")
        elif text == r"\(":
            yield from self._inline(token, r"\)")
        elif text == r"\ensuremath":
            body = as_formula(pending.argument(token))
            yield Inline(self._source, token.offset, max(token.end, pending.end), body, self._table.macros)
        elif text in (BREAK, r"\item"):
            self._overlay(token)
            yield Paragraph()
        elif text in (r"\begin", r"\end"):
            yield from (self._begin if text == r"\begin" else self._end)(token, self._name(token))
        elif text in LEVELS:
            yield Heading(LEVELS[text])
            self._title(token)
        elif text == r"\label":
            yield Label(self._name(token))
        elif text in REFERENCES:
            pending.accept("*")
            yield from (Reference(label.strip()) for label in self._name(token).split(","))
        elif self._table.get(text) is None and (named := self._named(token)) is not None:
            for name, kind in named:
                yield from self._files.read(Include(self._source, token.offset, name, kind))
        else:
            yield from self._other(token)

    def _other(self, token: Token) -> Iterator[Found]:
        text, pending = token.text, self._pending
        pending.end = token.end
        if text in _DECLARING:
            self._declare(token)
        elif text in (r"\begingroup", r"\endgroup"):
            (self._table.open if text == r"\begingroup" else self._table.close)(r"\endgroup")
        elif text == r"\endinput":
            self._stop()
        elif text == r"\excludecomment":
            self._state.hidden.add(self._name(token))
        elif text == r"\hyperref" and pending.peek() == "[":
            yield Reference(spell(pending.optional(token) or ()))
            pending.argument(token)
        elif self._expander.run(token):
            if text.startswith((r"\if", r"\else")):
                list(self._directives_before(pending.end))  # they stand in a branch that was passed over
        elif text in _NO_PROSE:
            pending.accept("*")
            pending.optional(token)
            pending.argument(token)
        elif len(text) == 2 and text[1] in "%&#$_":
            yield text[1]
        else:
            self._overlay(token)

    def _overlay(self, owner: Token) -> None:
        ahead = joined(self._pending.stack[:-30:-1]) if self._pending.peek() == "<" else ""
        if re.match(r"<[^<>$]*[\d+][^<>$]*>", ahead) and self._pending.accept("<"):
            self._pending.until(">", owner)

    def _name(self, owner: Token) -> str:
        """An argument that is a name, in which a macro may stand for a part."""
        tokens = self._pending.argument(owner)
        is_plain = all(token.text[0] != "\\" for token in tokens)
        return joined(tokens if is_plain else expand(tokens, self._table.macros))

    def _title(self, heading: Token) -> None:
        self._pending.accept("*")
        self._pending.optional(heading)
        if heading.text != r"\frame" and self._pending.peek() == "{":
            self._pending.push([*self._pending.argument(heading), heading._replace(text=BREAK)])

    def _named(self, token: Token) -> list[tuple[str, str]] | None:
        """The files that this command names, with the kind of each."""
        text, pending = token.text, self._pending
        if text in _PACKAGES or text in _CLASSES:
            pending.optional(token)
            return [(name.strip(), "class" if text in _CLASSES else "package") for name in self._name(token).split(",")]
        if text in _IMPORTING:
            pending.accept("*")
            return [(f"{self._name(token).rstrip('/') or '.'}/{self._name(token)}", "text")]
        if text == r"\IfFileExists":
            name = self._name(token)
            found, missing = pending.argument(token), pending.argument(token)
            pending.push(found if self._files.exists(Include(self._source, token.offset, name)) else missing)
            return []
        if text not in _INCLUDING:
            return None
        if pending.peek() != "{":
            pieces = [pending.single(token)]
            while pending.stack and pending.stack[-1].text[0] not in " \\{}":
                pieces.append(pending.take())
            pending.push([token._replace(text="{"), *pieces, token._replace(text="}")])
        return [(self._name(token).strip('"'), "optional" if text.endswith("Exists") else "text")]

    def _declare(self, command: Token) -> None:
        pending = self._pending
        pending.accept("*")
        options = joined(pending.optional(command) or ())
        name = self._name(command)
        options += joined(pending.optional(command) or ())
        is_titled = command.text != r"\declaretheorem" and pending.peek() == "{"
        title = (
            joined(pending.argument(command))
            if is_titled
            else "".join(re.findall(r"(?:name|title) ?=([^,]*)", options))
        )
        self._state.kinds[name] = kind_of(title) or kind_of(name) or "other"

    def _begin(self, token: Token, name: str) -> Iterator[Found]:
        pending = self._pending
        if DISPLAYS.fullmatch(name):
            if "alignat" in name or name.startswith(("IEEE", "empheq")):
                pending.optional(token)
                pending.argument(token)
            yield from self._display(token, name, name)
        elif name == "math":
            yield from self._inline(token, name)
        elif name in self._state.hidden or _PICTURES.fullmatch(name):
            self._bodies.skip(name)
        elif name != "document":
            yield from self._enter(token, name)

    def _enter(self, token: Token, name: str) -> Iterator[Found]:
        self._table.open(name)
        self._overlay(token)
        macro = self._table.get(rf"\begin{{{name}}}")
        kind = (
            kind_of(self._name(token))
            if name.startswith("restatable") and self._titled(token)
            else self._state.kind(name)
        )
        if kind is not None:
            self._state.open.append(name)
            yield Enter(kind)
        elif FRAMES.fullmatch(name):
            self._pending.optional(token)
            yield Heading(FRAME)
            self._title(token)
        elif macro is not None:
            self._expander.call(macro, token._replace(end=self._pending.end))
        elif name != "subequations":
            self._pending.optional(token)

    def _titled(self, token: Token) -> bool:
        self._pending.optional(token)
        return self._pending.peek() == "{"

    def _end(self, token: Token, name: str) -> Iterator[Found]:
        macro = self._table.get(rf"\end{{{name}}}")
        if name == "document":
            self._stop()
        elif name in self._state.open:
            while self._state.open.pop() != name:
                yield Leave()
            yield Leave()
        elif macro is not None and not FRAMES.fullmatch(name):
            self._expander.call(macro, token)
        elif name in ("itemize", "enumerate", "description"):
            yield Paragraph()
        self._table.close(name)

    def _inline(self, opener: Token, closer: str) -> Iterator[Found]:
        body, end = self._body(closer)
        if end is not None:
            yield Inline(self._source, opener.offset, end, as_formula(body), self._table.macros)

    def _display(self, opener: Token, environment: str, closer: str) -> Iterator[Found]:
        body, end = self._body(closer)
        if end is None:
            ending = rf"\end{{{closer}}}" if environment else closer
            yield self._problem(opener, f"this display is not checked, since it is never closed; add `{ending}`")
            return
        line_end = self._source.text.find("\n", end, end + MAX_TOKENS) if self._directives else 0
        directives = tuple(self._directives_before(line_end if line_end >= 0 else end + MAX_TOKENS))
        tokens = as_formula(body)
        yield Formulas(self._source, opener.offset, end, environment, tokens, self._table.macros, directives)

    def _body(self, closer: str) -> tuple[list[Token], int | None]:
        body, end = self._bodies.take(closer)
        if end is None:
            self._faults += len(body) > 1000
            self._pending.push(body)
        return body, end

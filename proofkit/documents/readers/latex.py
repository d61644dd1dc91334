"""The structure of a LaTeX file: its prose, formulas, directives, headings, theorems and the files that it names."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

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
    Source,
)
from proofkit.documents.readers.environments import DISPLAYS, FRAMES, kind_of
from proofkit.documents.readers.masking import masked
from proofkit.documents.readers.prose import Found
from proofkit.documents.readers.state import Files, Include, State
from proofkit.documents.texts import REFERENCES, spell
from proofkit.errors import ReadError
from proofkit.notation.definitions import DEFINERS
from proofkit.notation.lexicon import commands
from proofkit.notation.pending import MAX_TOKENS, Pending, Token, joined, lex
from proofkit.notation.tokens import Expander

MAX_FAULTS = 200  # each may cost a search through a long stretch of the file

_LEVELS = {
    rf"\{name}": level for level, name in enumerate(["part", "chapter", "section", "subsection", "subsubsection"])
}
_LEVELS |= {r"\part": 1, r"\paragraph": 5, r"\subparagraph": 6, r"\frame": FRAME}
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
_BLANK_LINE = re.compile(r"[^\S\n]*\n[^\S\n]*\n")
_BREAK = r"\par"


@dataclass(frozen=True)
class Lexed:
    """A file as tokens, in which an empty line is `\\par`."""

    source: Source
    tokens: list[Token]
    directives: list[tuple[int, str]]

    @classmethod
    def of(cls, source: Source) -> Lexed:
        text, directives = masked(source.text)
        tokens = lex(text)
        for at, token in enumerate(tokens):
            if token.end - token.offset > 1 and token.text == " " and _BLANK_LINE.match(text, token.offset):
                tokens[at] = token._replace(text=_BREAK)
        return cls(source, tokens, directives)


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
        self._faults = 0
        self._caller = -1  # the offset of the macro call whose expansion is being read
        self._braces: list[bool] = []  # of each open one, whether it makes a group

    def __iter__(self) -> Iterator[Found]:
        stack, words, is_argument = self._pending.stack, list[str](), False
        while stack:
            token = stack.pop()
            text = token.text
            if text in "{}":
                self._brace(text, is_argument)
                is_argument = text == "}"
            elif text in _SPACING:
                words.append(" ")
            elif text[0] not in "\\$":
                words.append(text)
                is_argument = text in "]*" or (is_argument and text == " ")
            else:
                yield "".join(words)
                words = []
                yield from self._guarded(token)
                is_argument = text not in DEFINERS and text not in (r"\begin", r"\end", r"\[", "$", r"\label", _BREAK)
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
            self._caller, self._expander.produced = token.offset, 0
        try:
            yield from self._command(token)
        except ReadError as error:
            self._faults += 1
            if token.text in DEFINERS and not token.depth:
                yield self._problem(token, f"this definition is not read: {error.reason}")
            elif error.reason.startswith("macros"):
                yield self._problem(token, f"this macro is passed over: {error.reason}")
                while self._pending.stack and self._pending.stack[-1].depth:
                    self._pending.stack.pop()
        if self._faults > MAX_FAULTS:
            yield self._problem(token, f"the rest of the file is not read, after {MAX_FAULTS} faults; does it compile?")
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
            is_double = bool(pending.stack) and pending.stack[-1].text == "$" and pending.accept("$")
            yield from self._display(token, "", "$$") if is_double else self._inline(token, "$")
        elif text == r"\[":
            yield from self._display(token, "", r"\]")
        elif text == r"\(":
            yield from self._inline(token, r"\)")
        elif text == r"\ensuremath":
            body = tuple(pending.argument(token))
            yield Inline(self._source, token.offset, max(token.end, pending.end), body, self._table.macros)
        elif text in (_BREAK, r"\item"):
            self._overlay(token)
            yield Paragraph()
        elif text in (r"\begin", r"\end"):
            yield from (self._begin if text == r"\begin" else self._end)(token, self._name(token))
        elif text in _LEVELS:
            yield Heading(_LEVELS[text])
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
        pieces = [token.text for token in self._pending.argument(owner)]
        for _ in range(3):
            macros = [self._table.get(piece) for piece in pieces[:500]]
            pieces = [
                each
                for piece, macro in zip(pieces, macros, strict=False)
                for each in (macro.body if macro else [piece])
            ]
        return "".join(pieces).strip()

    def _title(self, heading: Token) -> None:
        self._pending.accept("*")
        self._pending.optional(heading)
        if heading.text != r"\frame" and self._pending.peek() == "{":
            self._pending.push([*self._pending.argument(heading), heading._replace(text=_BREAK)])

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

    def _kind(self, name: str) -> str | None:
        return self._state.kinds.get(name) or kind_of(name)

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
            while pending.stack and not self._closes(pending.stack.pop(), name):
                pass
        elif name != "document":
            yield from self._enter(token, name)

    def _enter(self, token: Token, name: str) -> Iterator[Found]:
        self._table.open(name)
        self._overlay(token)
        macro = self._table.get(rf"\begin{{{name}}}")
        kind = kind_of(self._name(token)) if name.startswith("restatable") and self._titled(token) else self._kind(name)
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

    def _next_name(self) -> str:
        """Of the environment whose `\\begin` or `\\end` has just been taken."""
        found = re.match(r"\{([^{}]*)\}", joined(self._pending.stack[:-40:-1]))
        return found[1].strip() if found else ""

    def _closes(self, token: Token, closer: str) -> bool:
        if token.text == r"\end":
            return self._next_name() == closer and bool(self._pending.argument(token))
        if closer == "$$" and token.text == "$":
            return bool(self._pending.stack) and self._pending.stack[-1].text == "$" and self._pending.accept("$")
        return token.text == closer and closer[0] in "$\\"

    def _inline(self, opener: Token, closer: str) -> Iterator[Found]:
        body, end = self._body(closer)
        if end is not None:
            yield Inline(self._source, opener.offset, end, tuple(body), self._table.macros)
        else:
            self._pending.push(body)

    def _display(self, opener: Token, environment: str, closer: str) -> Iterator[Found]:
        body, end = self._body(closer)
        if end is None:
            ending = rf"\end{{{closer}}}" if environment else closer
            yield self._problem(opener, f"this display is not checked, since it is never closed; add `{ending}`")
            self._pending.push(body)
            return
        line_end = self._source.text.find("\n", end, end + MAX_TOKENS) if self._directives else 0
        directives = tuple(self._directives_before(line_end if line_end >= 0 else end + MAX_TOKENS))
        tokens = tuple(token._replace(text=" ") if token.text == _BREAK else token for token in body)
        yield Formulas(self._source, opener.offset, end, environment, tokens, self._table.macros, directives)

    def _body(self, closer: str) -> tuple[list[Token], int | None]:
        """The tokens up to `closer`, and its end unless something that cannot be in a formula comes first."""
        body: list[Token] = []
        stack, depth = self._pending.stack, 0
        while stack:
            token = stack.pop()
            text = token.text
            depth += (text == "{") - (text == "}")
            if text[0] in "\\$":
                self._pending.end = token.end
                if (depth <= 0 or closer != "$") and self._closes(token, closer):
                    return body, self._pending.end
                if self._unwrap(token):
                    continue
                if self._interrupts(token, closer):
                    stack.append(token)
                    break
            body.append(token)
        self._faults += len(body) > 1000
        return body, None

    def _interrupts(self, token: Token, closer: str) -> bool:
        if token.text in (r"\begin", r"\end"):
            name = self._next_name()
            return name in (closer, "document") or bool(self._kind(name) or FRAMES.fullmatch(name))
        return token.text == r"\[" or token.text in _LEVELS or (token.text == _BREAK and closer in ("$", "$$", r"\)"))

    def _unwrap(self, token: Token) -> bool:
        """Expand a macro that closes a display, such as `\\ee`. Others are expanded with their formula."""
        name = f"{token.text}{{{self._next_name()}}}" if token.text == r"\end" else token.text
        return self._may_close(name, 3) and self._expander.run(token)

    def _may_close(self, name: str, depth: int) -> bool:
        macro = self._table.get(name)
        if macro is None or not depth or len(macro.body) > 200:
            return False
        body = "".join(macro.body)
        closed = re.findall(r"\\end ?\{([^{}]*)\}", body)
        if r"\]" in macro.body or "$$" in body or any(map(DISPLAYS.fullmatch, closed)):
            return True
        return any(self._may_close(piece, depth - 1) for piece in set(macro.body) if piece[0] == "\\")

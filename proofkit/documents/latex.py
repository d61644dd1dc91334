"""The structure of a LaTeX file: its displays, directives, headings, theorems and macro definitions."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from proofkit.documents.events import Directive, Enter, Event, Formulas, Heading, Include, Label, Leave, Problem, Source
from proofkit.documents.masking import masked
from proofkit.documents.texts import argument, spell
from proofkit.errors import ReadError
from proofkit.notation import Macros, Token
from proofkit.notation.macros import DEFINERS
from proofkit.notation.tokens import MAX_TOKENS, Pending, lex

DISPLAYS = re.compile(
    r"(equation|displaymath|align|x{0,2}alignat|flalign|gather|multline|eqnarray|IEEEeqnarray|dmath)\*?"
)
_THEOREMS = frozenset(
    {"theorem", "thm", "lemma", "lem", "proposition", "prop", "corollary", "cor", "claim", "fact", "conjecture"}
    | {"definition", "defn", "proof", "example", "remark", "observation", "exercise", "problem", "solution"}
)
_HEADINGS = re.compile(r"\\(part|chapter|(sub){0,2}section|(sub)?paragraph)")
_DECLARING = (r"\newtheorem", r"\declaretheorem", r"\newmdtheoremenv", r"\newtcbtheorem", r"\spnewtheorem")
_WRAPS = re.compile(rf"\\\[|\\\]|\$\$|\\(begin|end) ?\{{({DISPLAYS.pattern})\}}")
_BLANK_LINE = re.compile(r"[^\S\n]*\n[^\S\n]*\n")
_WINDOW = 400  # tokens in which the name of an environment or a label must end


@dataclass(frozen=True)
class Preamble:
    """What one file hands on to the next."""

    macros: Macros
    theorems: frozenset[str] = _THEOREMS


class LatexReader:
    """Iterate over it once for the events. `preamble` then holds what the file has defined."""

    def __init__(self, source: Source, preamble: Preamble) -> None:
        self._source = source
        self._text, directives = masked(source.text)
        self._directives = deque(directives)
        self._stack = lex(self._text)[::-1]
        self._macros = preamble.macros
        self._definitions: list[str] = []  # not yet in `_macros`, since adding them one at a time is slow
        self._theorems = set(preamble.theorems)
        self._open: list[str] = []
        self._groups: list[tuple[str, Macros | None]] = []  # what closes each, and the macros that then come back

    @property
    def macros(self) -> Macros:
        if self._definitions:
            self._macros = self._macros.define("\n".join(self._definitions))
            self._definitions = []
        return self._macros

    @property
    def preamble(self) -> Preamble:
        return Preamble(self.macros, frozenset(self._theorems))

    def __iter__(self) -> Iterator[Event]:
        previous = ""
        while self._stack:
            token = self._stack.pop()
            if token.text == "{":  # the braces of an argument, as of `\AtBeginDocument`, make no group
                is_argument = previous.startswith("\\") or previous in ("}", "]", "*")
                self._groups.append(("}", None if is_argument else self.macros))
            elif token.text == "}":
                self._close_group("}")
            is_complete = token.text in DEFINERS or token.text in (r"\begin", r"\end", r"\[", r"\label")
            previous = "" if is_complete else previous if token.text == " " else token.text
            if token.text[0] in "\\$":
                yield from self._directives_before(token.offset)
                yield from self._command(token)
        yield from self._directives_before(len(self._text))

    def _close_group(self, closer: str) -> None:
        """As in TeX, a definition ends with the group or environment that it was made in."""
        if self._groups and self._groups[-1][0] == closer and (outer := self._groups.pop()[1]) is not None:
            self._macros, self._definitions = outer, []

    def _directives_before(self, offset: int) -> Iterator[Directive]:
        while self._directives and self._directives[0][0] < offset:
            start, text = self._directives.popleft()
            verb, rest = re.findall(r"([A-Za-z]*):?(.*)", text)[0]
            yield Directive(start, verb.lower(), rest.strip(), self.macros)

    def _problem(self, token: Token, message: str) -> Problem:
        return Problem(self._source.name, self._source.line(token.offset), message)

    def _command(self, token: Token) -> Iterator[Event]:
        text = token.text
        if text in DEFINERS:
            yield from self._definition(token, is_global=text in (r"\gdef", r"\xdef"))
        elif text in (r"\newenvironment", r"\renewenvironment"):
            self._accept("*")
            for opener in "{[[{{":
                self._argument(opener, MAX_TOKENS)
        elif text in _DECLARING:
            self._accept("*")
            self._argument("[")
            self._theorems.add(self._argument())
        elif text == r"\begingroup":
            self._groups.append((r"\endgroup", self.macros))
        elif text == r"\endgroup":
            self._close_group(text)
        elif text == r"\global" and self._stack and self._stack[-1].text in DEFINERS:
            yield from self._definition(self._stack.pop(), is_global=True)
        elif text == r"\begin":
            yield from self._begin(token, self._argument())
        elif text == r"\end":
            yield from self._end(self._argument())
        elif text == r"\[" or (text == "$" and self._accept("$")):
            yield from self._display(token, "", r"\]" if text == r"\[" else "$$")
        elif text == "$":
            self._skip_inline()
        elif _HEADINGS.fullmatch(text):
            yield Heading()
        elif text == r"\label":
            yield Label(self._argument())
        elif text in (r"\input", r"\include", r"\subfile"):
            yield Include(token.offset, self._argument())
        else:
            self._unwrap(token)

    def _accept(self, text: str) -> bool:
        found = bool(self._stack) and self._stack[-1].text == text
        if found:
            self._stack.pop()
        return found

    def _group(self, opener: str, window: int) -> list[Token]:
        inner, length = argument(self._stack[: -window - 1 : -1], 0, opener)
        del self._stack[len(self._stack) - length :]
        return list(inner)

    def _argument(self, opener: str = "{", window: int = _WINDOW) -> str:
        return spell(self._group(opener, window))

    def _definition(self, command: Token, is_global: bool) -> Iterator[Problem]:
        """Pass over a definition, whose body may look like the start of a display."""
        window = self._stack[-MAX_TOKENS:]
        pending = Pending("")
        pending.stack = list(window)
        try:
            pending.accept("*")
            name = spell(pending.argument(command))
            is_internal = "@" in name or pending.peek() == "@"
            DEFINERS[command.text](pending, command, {})
        except ReadError as error:
            yield self._problem(command, f"this definition is not read: {error.reason}")
            return
        del self._stack[len(self._stack) - len(window) + len(pending.stack) :]
        if not is_internal:
            definition = spell([command, *reversed(window[len(pending.stack) :])])
            self._definitions.append(definition)
            if is_global:
                self._groups = [(end, None if old is None else old.define(definition)) for end, old in self._groups]

    def _unwrap(self, call: Token) -> bool:
        """Expand a macro that opens or closes a display, such as `\\be`. Others are expanded with their formula."""
        macro = self.macros.get(call.text)
        if macro is None or call.depth or not _WRAPS.search("".join(macro.body)):
            return False
        values = {
            f"#{number}": self._group("{" if parameter.default is None else "[", MAX_TOKENS)
            for number, parameter in enumerate(macro.parameters, 1)
        }
        body = [token for piece in macro.body for token in values.get(piece, [Token(piece, call.offset, 1)])]
        self._stack += reversed(body[:MAX_TOKENS])
        return True

    def _begin(self, token: Token, name: str) -> Iterator[Event]:
        if DISPLAYS.fullmatch(name):
            if "alignat" in name or name.startswith("IEEE"):
                self._argument()
            yield from self._display(token, name, name)
            return
        if name != "document":
            self._groups.append((name, self.macros))
        if name.rstrip("*").lower() in self._theorems or name in self._theorems:
            self._open.append(name)
            yield Enter()

    def _end(self, name: str) -> Iterator[Event]:
        self._close_group(name)
        if name == "document":
            self._stack.clear()
            self._directives.clear()
        while name in self._open:
            yield Leave()
            if self._open.pop() == name:
                break

    def _is_blank_line(self, token: Token) -> bool:
        return token.text == " " and _BLANK_LINE.match(self._text, token.offset) is not None

    def _skip_inline(self) -> None:
        depth = 0
        while self._stack:
            token = self._stack.pop()
            depth += (token.text == "{") - (token.text == "}")
            if (token.text == "$" and depth <= 0) or self._is_blank_line(token):
                return

    def _display(self, opener: Token, environment: str, closer: str) -> Iterator[Event]:
        body, end = self._body(closer)
        if end is None:
            ending = rf"\end{{{closer}}}" if environment else closer
            yield self._problem(opener, f"this display is not checked, since it is never closed; add `{ending}`")
            self._stack += reversed(body)
            return
        last = max(token.offset for token in (*body[-1:], end))
        line_end = self._text.find("\n", last)
        directives = tuple(self._directives_before(line_end if line_end >= 0 else len(self._text)))
        yield Formulas(opener.offset, last, environment, tuple(body), self.macros, directives)

    def _body(self, closer: str) -> tuple[list[Token], Token | None]:
        """The tokens up to `closer`, and the closer unless something that cannot be in a display comes first."""
        body: list[Token] = []
        while self._stack:
            token = self._stack.pop()
            if token.text == closer == r"\]" or (closer == "$$" and token.text == "$" and self._accept("$")):
                return body, token
            name = spell(argument(self._stack[:-_WINDOW:-1], 0)[0]) if token.text in (r"\begin", r"\end") else None
            if token.text == r"\end" and name == closer:
                self._argument()
                return body, token
            if token.text[0] == "\\" and self._unwrap(token):
                continue
            body.append(token)
            reopens = token.text == r"\[" or name in (closer, "document", *self._theorems)
            if reopens or _HEADINGS.fullmatch(token.text) or (closer == "$$" and self._is_blank_line(token)):
                break
        return body, None

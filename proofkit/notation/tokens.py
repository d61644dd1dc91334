"""Expanding macros. Every token remembers where in the text it came from."""

from collections.abc import Callable, Mapping, Sequence

from proofkit.errors import ExpansionError, ReadError
from proofkit.notation.conditionals import BRANCHES, CHOICES, is_conditional, skip_branch
from proofkit.notation.definers import DEFINERS, define
from proofkit.notation.macros import TRUE, Macro, Macros, Parameter, Table
from proofkit.notation.pending import MAX_TOKENS, Pending, Token, commands, joined, lex

__all__ = ["ARITIES", "MAX_CHARACTERS", "Expander", "Token", "expand", "tokenize"]

MAX_CHARACTERS = 20_000
MAX_MACRO_DEPTH = 50

_UNARY = "sqrt hat widehat bar overline tilde widetilde dot ddot vec check underline underbrace overbrace boxed"
_UNARY += " mathbf mathrm mathcal mathbb mathsf mathit boldsymbol bm operatorname text"
_BINARY = "frac dfrac tfrac cfrac nicefrac sfrac binom dbinom tbinom overset underset stackrel"
ARITIES = {f"\\{name}": count for count, names in enumerate((_UNARY, _BINARY), 1) for name in names.split()}
_IDLE = commands("relax xspace protect long protected noexpand makeatletter makeatother")


def tokenize(text: str, macros: Macros | None = None) -> list[Token]:
    """The tokens of `text` after macro expansion."""
    if len(text) > MAX_CHARACTERS:
        raise ReadError(f"the formula is longer than {MAX_CHARACTERS} characters; split it")
    return expand(lex(text), macros, text)


def expand(tokens: Sequence[Token], macros: Macros | None, text: str = "") -> list[Token]:
    """A formula with its macros expanded. Raises ReadError, which points into `text` if that is given."""
    expander = Expander(Pending(tokens, text), Table(macros), is_math=True)
    stack, done = expander.pending.stack, list[Token]()
    while stack:
        token = stack.pop()
        if token.text[0] != "\\":
            done.append(token)
        elif token.text == r"\ensuremath":
            if not joined(done[-1:]).endswith(("^", "_")):  # as a script it needs its braces
                expander.pending.push(expander.pending.argument(token))
        elif not expander.run(token):
            done.append(token)
            expander.enclose(ARITIES.get(token.text, 0), token)
    return done


class Expander:
    """Carries out the commands that produce no output of their own: macros, definitions and conditionals."""

    def __init__(self, pending: Pending, table: Table, is_math: bool) -> None:
        self.pending = pending
        self.table = table
        self.is_math = is_math
        self.produced = 0
        self._branches: list[bool] = []  # of each open conditional, whether its test was decided

    def run(self, token: Token) -> bool:
        """Whether the command, which has just been taken, was one of those. Raises ReadError."""
        text = token.text
        macro = self.table.get(text) if token.depth >= 0 else None
        if macro is not None:
            self.call(macro, token)
        elif text in DEFINERS:
            define(self.pending, token, self.table)
        elif text in _PRIMITIVES:
            return _PRIMITIVES[text](self, token)
        elif text in CHOICES:
            return self._choose(token)
        elif is_conditional(text, self.table):
            return self._branch(token)
        else:
            return text in _IDLE
        return True

    def call(self, macro: Macro, token: Token) -> None:
        pending = self.pending
        if token.depth >= MAX_MACRO_DEPTH:
            raise ExpansionError(
                f"macros nest more than {MAX_MACRO_DEPTH} deep; does `{token.text}` use itself?",
                pending.text,
                token.offset,
            )
        pending.end = token.end
        arguments = self._arguments(macro, token)
        depth = -1 if macro.pinned else max(token.depth, 0) + 1
        expansion: list[Token] = []
        for piece in macro.body:
            if piece in arguments:
                expansion += arguments[piece]
            else:
                expansion.append(Token(piece[1:] if piece[:2] == "##" else piece, token.offset, depth, pending.end))
            if self.produced + len(expansion) > MAX_TOKENS:
                raise ExpansionError(
                    f"macros expand to more than {MAX_TOKENS} tokens; simplify `{token.text}`",
                    pending.text,
                    token.offset,
                )
        self.produced += len(expansion) + 1
        pending.push(expansion)

    def enclose(self, count: int, owner: Token) -> None:
        """In `\\frac\\a\\b` each macro is one argument, however many tokens it stands for."""
        pending, taken = self.pending, list[Token]()
        for left in reversed(range(count)):
            macro = self.table.get(pending.peek())
            if macro is not None and len(macro.body) > 1 and not macro.parameters:
                token = pending.single(owner)
                taken += [token._replace(text="{", depth=1), token, token._replace(text="}", depth=1)]
            elif left and pending.peek() == "{" and (length := _group_length(pending.stack)):
                taken += [pending.stack.pop() for _ in range(length)]
            elif left and pending.peek() not in ("", "{", "["):
                taken.append(pending.single(owner))
        pending.push(taken)

    def _arguments(self, macro: Macro, call: Token) -> dict[str, list[Token]]:
        pending = self.pending
        if macro.problem:
            raise pending.error(f"`{call.text}` {macro.problem}; define it with `\\newcommand`", call)
        if macro.sized and not pending.accept("*"):
            pending.optional(call)
        for expected in macro.prefix:
            if not pending.accept(expected):
                raise pending.error(f"`{call.text}` is defined to be followed by `{expected}`; add it", call)
        return {f"#{number}": self._argument(each, call) for number, each in enumerate(macro.parameters, 1)}

    def _argument(self, parameter: Parameter, call: Token) -> list[Token]:
        pending = self.pending
        if parameter.default is not None and not pending.accept(parameter.opener):
            return [Token(piece, call.offset, max(call.depth, 0) + 1, call.end) for piece in parameter.default]
        if parameter.is_flag:
            return [call._replace(text=TRUE)]
        if not parameter.closer:
            return pending.argument(call)
        return pending.until(parameter.closer, call, "" if parameter.opener == "{" else parameter.opener)

    def _choose(self, token: Token) -> bool:
        pending, ending = self.pending, token.text[-2:]
        answer = CHOICES[token.text](pending, token, self.table)
        if answer is None:
            return not self.is_math
        is_single = ending[1] in "TF" and ending != "TF"
        branches = {value: pending.argument(token) for value in ([ending[1] == "T"] if is_single else [True, False])}
        pending.push(branches.get(answer, []))
        return True

    def _branch(self, token: Token) -> bool:
        """Where the test cannot be decided, prose is read in both branches, and a formula is not read."""
        test = BRANCHES.get(token.text)
        answer = self.is_math if token.text == r"\ifmmode" else test and test(self.pending, token, self.table)
        if answer is not False or skip_branch(self.pending, self.table):
            self._branches.append(answer is not None)
        return answer is not None or not self.is_math

    def _else(self, _: Token) -> bool:
        is_decided = bool(self._branches) and self._branches[-1]
        if is_decided:
            self._branches.pop()
            skip_branch(self.pending, self.table)
        return is_decided or not self.is_math

    def _fi(self, _: Token) -> bool:
        return (bool(self._branches) and self._branches.pop()) or not self.is_math

    def _csname(self, token: Token) -> bool:
        name = joined(expand(self.pending.until([r"\endcsname"], token), self.table.macros, self.pending.text))
        self.pending.push([Token("\\" + name, token.offset, max(token.depth, 0) + 1, self.pending.end)])
        return True

    def _expandafter(self, token: Token) -> bool:
        first, second = self.pending.single(token), self.pending.single(token)
        if second.text in DEFINERS or second.text == token.text or not self.run(second):
            self.pending.push([second])
        self.pending.push([first])
        return True

    def _global(self, token: Token) -> bool:
        if self.pending.peek() in DEFINERS:
            define(self.pending, self.pending.single(token), self.table, is_global=True)
        return True

    def _look_ahead(self, token: Token) -> bool:
        pending = self.pending
        wanted = "*" if token.text == r"\@ifstar" else joined(pending.argument(token))
        found, missing = pending.argument(token), pending.argument(token)
        pending.push(found if (pending.accept(wanted) if wanted == "*" else pending.peek() == wanted) else missing)
        return True

    def _mathchoice(self, token: Token) -> bool:
        self.pending.push([self.pending.argument(token) for _ in range(4)][0])  # noqa: RUF015 (all four are taken)
        return True

    def _environment(self, token: Token) -> bool:
        """The `\\begin` or `\\end` of an environment that the document has defined."""
        stack = self.pending.stack
        length = _group_length(stack, 60) if self.pending.peek() == "{" else 0
        macro = self.table.get(token.text + joined(stack[: -length - 1 : -1]))
        if macro is None or not length:
            return False
        self.call(macro, token._replace(end=[stack.pop() for _ in range(length)][-1].end))
        return True


def _group_length(stack: Sequence[Token], window: int = 500) -> int:
    """How many tokens the group on top of the stack takes, or 0 if it does not end soon."""
    depth = 0
    for length in range(1, min(window, len(stack)) + 1):
        text = stack[-length].text
        depth += (text == "{") - (text == "}")
        if text == "}" and not depth:
            return length
    return 0


_PRIMITIVES: Mapping[str, Callable[[Expander, Token], bool]] = {
    r"\else": Expander._else,
    r"\fi": Expander._fi,
    r"\csname": Expander._csname,
    r"\expandafter": Expander._expandafter,
    r"\global": Expander._global,
    r"\@ifstar": Expander._look_ahead,
    r"\@ifnextchar": Expander._look_ahead,
    r"\mathchoice": Expander._mathchoice,
    r"\begin": Expander._environment,
    r"\end": Expander._environment,
}

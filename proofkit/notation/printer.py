"""Terms to LaTeX. A style is used only where the term still has that style's shape."""

from __future__ import annotations

import re
from functools import reduce

from proofkit.notation.functions import argument_of
from proofkit.notation.printing import BinderPrinter
from proofkit.notation.typeset import Level, Piece, fenced, numeral, script
from proofkit.terms import BOOL, App, Bind, Num, Term, Var, opened
from proofkit.terms.build import ONE, ZERO, call, spine

_CONSTANTS = {"pi": r"\pi", "true": r"\top", "false": r"\bot", "rademacher": r"\mathrm{Rademacher}"}
_FENCES = {"abs": ("|", "|"), "floor": (r"\lfloor", r"\rfloor"), "ceil": (r"\lceil", r"\rceil")}
_CONNECTIVES = {"and": (r"\land", Level.AND), "or": (r"\lor", Level.OR), "implies": (r"\implies", Level.IMPLIES)}
_NEGATED = {"=": r"\ne", r"\in": r"\notin", r"\ne": "="}
_NAME_AT_END = re.compile(r"(\\[A-Za-z]+|[A-Za-z])'*$")


class Printer(BinderPrinter):
    def sides(self, term: Term) -> tuple[str, str, str] | None:
        """The left side, the sign and the right side of a relation, in the author's order."""
        found = self._relation(term)
        return found and (found[0].at(Level.SETS).text, found[1], found[2].at(Level.SETS).text)

    def piece(self, term: Term) -> Piece:
        if isinstance(term, Num):
            return numeral(term.value, term.form.style == "decimal")
        if term.type == BOOL and (sides := self.sides(term)):
            return Piece(" ".join(sides), Level.RELATION)
        if isinstance(term, Bind):
            return self.binder(term)
        if not isinstance(term, App) or term.op == "apply":
            return self._applied(term)
        if term.op in _CONSTANTS:
            return Piece(_CONSTANTS[term.op])
        return self._styled(term) or (self._logic(term) if term.type == BOOL else self._operation(term))

    def _relation(self, term: Term) -> tuple[Piece, str, Piece] | None:
        piece, style = self.piece, term.form.style
        match term:
            case App("le" | "lt", (a, b)) if style == "reversed":
                return piece(b), r"\ge" if term.op == "le" else ">", piece(a)
            case App("le" | "lt" | "eq" | "in", (a, b)) if a.type != BOOL or term.op == "in":
                return piece(a), {"le": r"\le", "lt": "<", "eq": "=", "in": r"\in"}[term.op], piece(b)
            case App("not", (inner,)) if (found := self._relation(inner)) and found[1] in _NEGATED:
                plain = isinstance(inner, App) and inner.op in ("eq", "in")
                return (found[0], _NEGATED[found[1]], found[2]) if plain or found[2].text == r"\emptyset" else None
            case App("integer", (x,)):
                return piece(x), r"\in", Piece(r"\mathbb{Z}")
            case App("possible", (x, law)):
                return piece(x), r"\in", Piece(rf"\mathrm{{supp}}{fenced(self.text(law))}")
            case App("and", (App("integer", (x,)), App("le", (zero, y)))) if style == "natural" and (zero, y) == (ZERO, x):
                return piece(x), r"\in", Piece(r"\mathbb{N}")
            case App("and", (App("le" | "lt", (a, x)) as low, App("le" | "lt", (y, b)) as high)):
                ends = "[" if low.op == "le" else "(", "]" if high.op == "le" else ")"
                interval = style == "interval" and x == y
                return (piece(x), r"\in", Piece(fenced(f"{self.text(a)}, {self.text(b)}", *ends))) if interval else None
            case Bind():
                return self.binder_relation(term)
        return None

    def _logic(self, term: App) -> Piece:
        if term.op == "finite":
            return Piece(self.at(term.args[0], Level.SETS) + r" \text{ finite}", Level.RELATION)
        if term.op == "not":
            if term.form.style == "event":
                return Piece(self.at(term.args[0], Level.ATOM) + "^c", Level.FACTOR)
            return self.piece(term.args[0]).at(Level.SETS).prefixed(r"\neg ", Level.NOT)
        a, b = term.args
        if term.form.style == "event" and term.op in ("and", "or"):
            sign = r" \cap " if term.op == "and" else r" \cup "
            return Piece(sign.join(self.at(arg, Level.SUM) for arg in term.args), Level.SETS)
        if term.form.style == "chain" and (last := self.sides(b)):
            first = self.piece(a)
            if first.level == Level.RELATION and first.text.endswith(" " + last[0]):
                return Piece(f"{first.text} {last[1]} {last[2]}", Level.RELATION)
        sign, level = _CONNECTIVES.get(term.op, (r"\iff", Level.IFF))
        tighter = Level(level + 1)
        left, right = (level, tighter) if term.op in ("and", "or") else (tighter, level if term.op == "implies" else tighter)
        return Piece(f"{self.at(a, left)} {sign} {self.at(b, right)}", level)

    def _styled(self, term: App) -> Piece | None:
        style = term.form.style
        match term:
            case App("exp", (x,)) if style == "e" or (not style and x.size < 8):
                return Piece("e") if x == ONE else Piece(f"e^{script(self.text(x))}", Level.FACTOR)
            case App("div", (App("log", (x,)), App("log", (base,)))) if style == "base":
                return self._function(rf"\log_{script(self.text(base))}", x)
            case App("pow", (x, App("div", (one, degree)))) if style == "root" and one == ONE:
                return Piece(rf"\sqrt[{self.text(degree)}]{{{self.text(x)}}}")
            case App("max", (x, zero)) if style == "positive" and zero == ZERO:
                return Piece(fenced(self.text(x)) + "_+", Level.FACTOR)
            case App("neg", (Bind("sup", _, App("neg")) as inner,)) if style in ("inf", "min"):
                return self.big(inner, style, negated=True)
            case App("sqrt", (inner,)) if style.startswith("norm") and (vector := self.squared_vector(inner)):
                return Piece(fenced(vector, r"\|", r"\|") + style[len("norm") :])
        argument = argument_of(term)
        return argument and self._function(r"\mathrm{sigmoid}" if style == "sigmoid" else "\\" + style, argument)

    def _function(self, name: str, argument: Term) -> Piece:
        inner = self.piece(argument)
        bracketed = name + fenced(inner.text)
        bare = isinstance(argument, Var | Num) or inner.text.startswith((r"\frac", "|")) and inner.level >= Level.FACTOR
        if bare and inner.level >= Level.FACTOR and "l" in name[:2] and not getattr(argument, "op", "") == "pow":
            return Piece(f"{name} {inner.text}", Level.FACTOR, bracketed)
        return Piece(bracketed, Level.FACTOR)

    def _operation(self, term: App) -> Piece:
        text, args = self.text, term.args
        match term.op, args:
            case "add" | "sub", (a, b):
                left = self.piece(a).at(Level.SUM).text
                return self.piece(b).at(Level.TERM).prefixed(f"{left} {'+' if term.op == 'add' else '-'} ", Level.SUM)
            case "neg", (a,):
                return self.piece(a).at(Level.TERM).prefixed("-", Level.SUM)
            case "mul", (a, b):
                return self._product(term, a, b)
            case "div", (a, b):
                top, bottom = self.piece(a), self.piece(b)
                if term.form.style == "slash" and not top.closed and not bottom.closed:
                    return Piece(f"{top.at(Level.TERM).text}/{bottom.at(Level.FACTOR).text}", Level.TERM)
                return Piece(rf"\frac{{{top.text}}}{{{bottom.text}}}", Level.FACTOR)
            case "pow", (a, b):
                base = self.piece(a)
                base = Piece(fenced(base.text)) if base.text == "e" or "^" in base.text[-6:-1] and "*" in base.text else base
                return Piece(f"{base.at(Level.ATOM).text}^{script(text(b))}", Level.FACTOR)
            case "exp" | "log", (a,):
                return self._function("\\" + term.op, a)
            case "sqrt", (a,):
                return Piece(rf"\sqrt{{{text(a)}}}")
            case "abs" | "floor" | "ceil", (a,):
                return Piece(fenced(text(a), *_FENCES[term.op]))
            case "min" | "max", _:
                return Piece("\\" + term.op + fenced(", ".join(map(text, args))), Level.FACTOR)
            case "binom", (n, k):
                return Piece(rf"\binom{{{text(n)}}}{{{text(k)}}}")
            case "factorial", (n,):
                return Piece(self.at(n, Level.ATOM) + "!", Level.FACTOR)
            case "ite", (p, a, b) if (a, b) == (ONE, ZERO) and term.form.style != "cases":
                return Piece(r"\mathbf{1}" + fenced(text(p), "[", "]"))
            case "ite", (p, a, b):
                rows = rf"{text(a)} & {text(p)} \\ {text(b)} & \text{{otherwise}}"
                return Piece(rf"\begin{{cases}} {rows} \end{{cases}}", Level.FACTOR)
            case "update", (v, k, z):
                return Piece(f"{self.at(v, Level.ATOM)}[{text(k)} := {text(z)}]")
        return self._collection(term)

    def _collection(self, term: App) -> Piece:
        text = self.text
        match term.op, term.args:
            case "range", (low, high) if low == ONE and term.form.style != "dots":
                return Piece(f"[{text(high)}]")
            case "range", (low, high):
                return Piece(fenced(rf"{text(low)}, \dots, {text(high)}", r"\{", r"\}"))
            case "power", (members, n):
                return Piece(f"{self.at(members, Level.ATOM)}^{script(text(n))}", Level.FACTOR)
            case "bernoulli", (p,):
                return Piece(r"\mathrm{Bernoulli}" + fenced(text(p)))
            case "product", (laws,):
                return self.product_law(laws)
        return Piece(fenced(", ".join(map(text, term.args)), r"\{", r"\}"))

    def _product(self, term: App, a: Term, b: Term) -> Piece:
        left, right = self.piece(a).at(Level.TERM).shut(), self.piece(b).at(Level.PRODUCT)
        last = _NAME_AT_END.search(left.text)
        called = right.text.startswith(("(", r"\left(")) and not (
            isinstance(b, App) and (last is None or self.is_number(last.group())) and self._is_sum(b)
        )
        apart = left.level < Level.PRODUCT or right.level < Level.FACTOR or right.text[0] in "0123456789[" or called
        if term.form.style in ("cdot", "times") or apart:
            return right.prefixed(left.text + (r" \times " if term.form.style == "times" else r" \cdot "), Level.TERM)
        return right.prefixed(left.text + " " * (not left.text.isdigit() or right.text[0] == "\\"), Level.PRODUCT)

    def _is_sum(self, term: App) -> bool:
        """Brackets round anything else would be taken for a call."""
        inner = term.args[0] if term.op == "pow" else term
        return isinstance(inner, App) and inner.op in ("add", "sub", "neg")

    def _applied(self, term: Term) -> Piece:
        function, arguments = spine(term)
        styles, inner = [], term
        while isinstance(inner, App) and inner.op == "apply":
            styles.insert(0, inner.form.style)
            inner = inner.args[0]
        pairs, indices = list(zip(arguments, styles, strict=True)), 0
        if isinstance(function, Var):
            start, hidden, indices = self._hidden(function, arguments)
            del pairs[start : start + hidden]
        if pairs and pairs[-1][0] in self.entries:
            pairs.pop()
        head = self.name(function) if isinstance(function, Var) else self.at(function, Level.ATOM)
        for place, (argument, style) in enumerate(pairs):
            lowered = style == "index" or (not style and place < indices)
            lowered = lowered and (indices > 0 or not isinstance(argument, Num))
            pairs[place] = argument, "index" if lowered and "_" not in head[-4:] else "call"
        return Piece(reduce(self._attach, _runs(pairs), head))

    def _attach(self, head: str, run: tuple[str, list[Term]]) -> str:
        listed = ", ".join(map(self.text, run[1]))
        return head + (f"_{script(listed)}" if run[0] == "index" else fenced(listed))

    def _hidden(self, function: Var, arguments: list[Term]) -> tuple[int, int, int]:
        """Where the outcomes that the notation leaves out begin, how many they are, and the number of subscripts."""
        entry = next((e for e in self.context.entries.get(function.name, ()) if e.variable == function), None)
        if entry is None:
            return 0, 0, 0
        meaning, visible = entry.meaning, 0
        while isinstance(meaning, Bind) and meaning.kind == "lambda":
            meaning, visible = opened(meaning)[1], visible + 1
        count = len(spine(meaning)[1])
        fits = count <= len(arguments) and call(entry.meaning, *arguments[:visible]) == call(function, *arguments[:count])
        return visible, (count - visible) * fits, entry.indices


def _runs(pairs: list[tuple[Term, str]]) -> list[tuple[str, list[Term]]]:
    runs: list[tuple[str, list[Term]]] = []
    for argument, style in pairs:
        if not runs or runs[-1][0] != style:
            runs.append((style, []))
        runs[-1][1].append(argument)
    return runs

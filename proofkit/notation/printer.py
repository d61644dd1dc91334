"""Terms to LaTeX that reads back as the same term. A style is followed only while the term has that style's shape."""

import re

from proofkit.notation import print_binders
from proofkit.notation.context import Context, Entry
from proofkit.notation.functions import BUILT_IN, argument_of
from proofkit.notation.layout import Level, Piece, bars, fenced, number, script
from proofkit.notation.naming import Names, guessed_indices, may_be_called
from proofkit.notation.tree import subscripted
from proofkit.notation.usage import looks_like_function
from proofkit.terms import BOOL, App, Bind, Num, Term, Type, Var, stem
from proofkit.terms.build import ONE, ZERO, call

_CONNECTIVES = {"and": (r"\land", Level.AND), "or": (r"\lor", Level.OR), "implies": (r"\implies", Level.IMPLIES)}
_SIGNS = {"le": (r"\le", r"\ge"), "lt": ("<", ">")}
_CONSTANTS = {"true": r"\top", "false": r"\bot", "rademacher": r"\mathrm{Rademacher}", "pi": r"\pi"}
_ROUNDING = {"floor": (r"\lfloor", r"\rfloor"), "ceil": (r"\lceil", r"\rceil")}


def _arity(type_: Type) -> int:
    return 1 + _arity(type_.args[1]) if type_.name == "function" else 0


class Printer:
    def __init__(self, context: Context, whole: Term) -> None:
        self.context = context
        self.names = Names(context, whole)
        self.subscripts: set[Var] = set()  # the variables printed in a subscript so far
        self.explicit_laws = 0  # how many `x \sim D` binders are open

    def text(self, term: Term, level: Level = Level.QUANTIFIER) -> str:
        return self.piece(term).at(level).text

    def piece(self, term: Term) -> Piece:
        if isinstance(term, Var):
            name = self.names.name(term)
            return Piece(name, Level.FACTOR if "^" in name else Level.ATOM)
        if isinstance(term, Num):
            return number(term.value)
        if term.type == BOOL and (sides := self.sides(term)):
            return Piece(" ".join(sides), Level.IFF if sides[1] == r"\iff" else Level.RELATION)
        if special := print_binders.special(self, term):
            return special
        if isinstance(term, Bind):
            return print_binders.binder(self, term)
        if not isinstance(term, App):
            return Piece(r"\square")  # a variable whose binder lies outside the term
        if term.op not in ("exp", "log", "sin") and (argument := argument_of(term)):
            return self.function(term.form.style, argument)
        return self.proposition(term) or self.arithmetic(term) or self.structure(term)

    def sides(self, term: Term) -> tuple[str, str, str] | None:
        match term:
            case App("le" | "lt" as op, (a, b)):
                turned = term.form.style == "reversed"
                return self.text(b if turned else a), _SIGNS[op][turned], self.text(a if turned else b)
            case App("eq", (a, b)) if a.type == BOOL:
                return self.text(a, Level.IMPLIES), r"\iff", self.text(b, Level.IMPLIES)
            case App("eq", (a, b)):
                entrywise = a.type.name == "function" and self.has_dimensions()
                return self.text(a, Level.SETS), r"\equiv" if entrywise else "=", self.text(b, Level.SETS)
            case App("in", (a, b)):
                return self.text(a, Level.SETS), r"\in", self.text(b, Level.SETS)
            case App("not", (App("eq" | "in") as inner,)):
                sides = self.sides(inner)
                sign = {"=": r"\ne", r"\in": r"\notin"}.get(sides[1]) if sides else None
                return (sides[0], sign, sides[2]) if sides and sign else None
        return print_binders.relation(self, term) if isinstance(term, Bind) else None

    def has_dimensions(self) -> bool:
        """Whether `=` between functions could be read as equality of the first d entries."""
        return any(entry.extent for entries in self.context.entries.values() for entry in entries)

    def proposition(self, term: App) -> Piece | None:
        args = term.args
        if term.op == "and" and (joined := self.joined(term)):
            return Piece(joined, Level.RELATION)
        if term.op in _CONNECTIVES:
            sign, level = _CONNECTIVES[term.op]
            tighter = Level(level + 1)
            left, right = (tighter, level) if term.op == "implies" else (level, tighter)
            return Piece(f"{self.text(args[0], left)} {sign} {self.text(args[1], right)}", level)
        if term.op == "not":
            return Piece(rf"\neg {self.text(args[0], Level.SETS)}", Level.NOT)
        if term.op in ("integer", "finite", "sampled", "possible"):
            tail = r"\in \mathbb{Z}" if term.op == "integer" else rf"\text{{ {term.op}}}"
            tail = rf"\in \mathrm{{supp}}{fenced(self.text(args[1]))}" if term.op == "possible" else tail
            return Piece(f"{self.text(args[0], Level.SETS)} {tail}", Level.RELATION)
        return None

    def joined(self, term: App) -> str | None:
        """A conjunction that was written as one relation."""
        match term.form.style, term.args:
            case "natural", (App("integer", (x,)), App("le", (Num(0), y))) if x == y:
                return rf"{self.text(x)} \in \mathbb{{N}}"
            case "interval", (App("le" | "lt" as below, (a, x)), App("le" | "lt" as above, (y, b))) if x == y:
                ends = "[" if below == "le" else "(", "]" if above == "le" else ")"
                return rf"{self.text(x)} \in " + fenced(f"{self.text(a)}, {self.text(b)}", *ends)
            case "chain", (App("le" | "lt" | "eq") as first, App("le" | "lt" | "eq") as second):
                left, right = self.sides(first), self.sides(second)
                if left and right and left[2] == right[0] and first.args[0].type == second.args[0].type != BOOL:
                    return " ".join((*left, *right[1:]))
        return None

    def arithmetic(self, term: App) -> Piece | None:
        style = term.form.style
        match term:
            case App("add" | "sub" as op, (a, b)):
                right = self.piece(b).at(Level.TERM)
                return Piece(f"{self.text(a, Level.SUM)} {'+' if op == 'add' else '-'} {right.text}", Level.SUM)
            case App("neg", (a,)):
                return Piece("-" + self.text(a, Level.TERM), Level.SUM)
            case App("mul", (a, b)):
                return self.product(a, b, style)
            case App("div", (App("log", (a,)), App("log", (base,)))) if style == "base":
                return self.function("log", a, "_" + script(self.text(base)))
            case App("div", (a, b)):
                return self.quotient(a, b, style)
            case App("pow", (a, App("div", (Num(1), degree)))) if style == "root":
                return Piece(rf"\sqrt[{{{self.text(degree)}}}]{{{self.text(a)}}}", Level.FACTOR)
            case App("pow" | "power", (a, b)):
                raised = self.piece(a)
                text = fenced("e") if raised.text == "e" and isinstance(a, App) else raised.closed(Level.ATOM)
                return Piece(f"{text}^{script(self.text(b))}", Level.FACTOR)
            case App("exp", (a,)) if style != "exp" and "e" not in self.context.entries and self.fits_exponent(term):
                return Piece("e") if a == ONE else Piece(f"e^{script(self.text(a))}", Level.FACTOR)
            case App("exp" | "log" | "sin" as op, (a,)):
                return self.function("ln" if op == "log" and style == "ln" else op, a)
            case App("sqrt", (a,)):
                return Piece(rf"\sqrt{{{self.text(a)}}}", Level.FACTOR)
            case App("abs", (a,)):
                return bars(self.text(a))
            case App("max", (a, Num(0))) if style == "positive":
                return Piece(fenced(self.text(a)) + "_+")
            case App("min" | "max" as op, (a, b)):
                return Piece(f"\\{op}" + fenced(f"{self.text(a)}, {self.text(b)}"))
            case App("floor" | "ceil" as op, (a,)):
                return Piece(fenced(self.text(a), *_ROUNDING[op]))
            case App("binom", (a, b)):
                return Piece(rf"\binom{{{self.text(a)}}}{{{self.text(b)}}}")
            case App("factorial", (a,)):
                return Piece(self.piece(a).closed(Level.ATOM) + "!", Level.FACTOR)
        return None

    def fits_exponent(self, term: App) -> bool:
        return "e" not in self.names.shown.values() and (term.form.style == "e" or term.size <= 12)

    def function(self, name: str, argument: Term, base: str = "") -> Piece:
        head = ("\\" + name if name in BUILT_IN else rf"\mathrm{{{name}}}") + base
        inner = self.piece(argument)
        lone = isinstance(argument, Var | Num) and inner.level == Level.ATOM
        is_fraction = isinstance(argument, App) and argument.op == "div" and inner.text.startswith(r"\frac")
        if name in ("log", "ln") and inner.level >= Level.FACTOR and (lone or is_fraction or inner.text[0] == "|"):
            return Piece(f"{head} {inner.text}", Level.FACTOR, open=True)
        return Piece(head + fenced(inner.text), Level.FACTOR)

    def product(self, a: Term, b: Term, style: str) -> Piece:
        first, second = self.piece(a), self.piece(b)
        left, right = first.closed(Level.TERM), second.at(Level.FACTOR)
        dotted = style in ("cdot", "times") or (first.level == Level.TERM and not first.open)
        if re.match(r"(\\left)?\(", right.text) and not left.endswith(")") and not isinstance(a, Num):
            around_sum = second.level == Level.SUM
            dotted = dotted or not (self.is_known_number(a) or (around_sum and not may_be_called(left)))
        if dotted or right.text[0].isdigit():
            sign = r"\times" if style == "times" else r"\cdot"
            return Piece(f"{left} {sign} {right.text}", Level.TERM, right.open)
        return Piece(f"{left} {right.text}", Level.PRODUCT, right.open)

    def is_known_number(self, term: Term) -> bool:
        """Whether the reader is sure that the last factor of `term` is not a function."""
        match term:
            case App("mul", (_, last)):
                return self.is_known_number(last)
            case App("pow", (base, _)):
                return not (isinstance(base, Var) and looks_like_function(self.names.name(base)))
            case App("apply", (head, _)):
                return isinstance(head, Var) and head not in self.names.local and self.names.entry(head) is not None
            case Var():
                name = self.names.name(term)
                known = term not in self.names.local and self.names.entry(term) is not None
                return known and not self.context.entry(name, True)
        return not isinstance(term, App) or term.op not in ("pi", "exp") or term.size > 2

    def quotient(self, a: Term, b: Term, style: str) -> Piece:
        top, bottom = self.piece(a), self.piece(b)
        if style == "slash" and not top.open and not bottom.open and top.level >= Level.SUM:
            return Piece(f"{top.at(Level.TERM).text}/{bottom.at(Level.FACTOR).text}", Level.TERM)
        differential = top.text.startswith("d") and bottom.text.startswith("d ") and bottom.level == Level.PRODUCT
        return Piece(rf"\frac{{{top.text}}}{{{fenced(bottom.text) if differential else bottom.text}}}", Level.FACTOR)

    def structure(self, term: App) -> Piece:
        match term:
            case App("apply"):
                return self.application(term)
            case App("ite", (condition, Num(1), Num(0))) if term.form.style != "cases":
                return Piece(r"\mathbf{1}" + fenced(self.text(condition), "[", "]"))
            case App("ite", (condition, a, b)):
                rows = rf"{self.text(a)} & \text{{if }} {self.text(condition)} \\ {self.text(b)} & \text{{otherwise}}"
                return Piece(rf"\begin{{cases}} {rows} \end{{cases}}", Level.FACTOR)
            case App("update", (v, k, z)):
                return Piece(f"{self.piece(v).closed(Level.ATOM)}[{self.text(k, Level.SETS)} := {self.text(z)}]")
            case App("range", (a, b)):
                return self.whole_range(a, b, term.form.style)
            case App("literal", members):
                if members[0].type == BOOL:  # braces around one proposition are an event
                    members = members * (2 if len(members) == 1 else 1)
                return Piece(fenced(", ".join(map(self.text, members)), r"\{", r"\}"))
            case App("bernoulli", (p,)):
                return Piece(r"\mathrm{Bernoulli}" + fenced(self.text(p)))
            case App("product", (laws,)):
                return print_binders.product_law(self, laws)
        return Piece(_CONSTANTS[term.op])

    def whole_range(self, a: Term, b: Term, style: str) -> Piece:
        low, high = self.text(a), self.text(b)
        if (a, b) == (ONE, ZERO) and style == r"\emptyset":
            return Piece(style)
        if a == ONE and style != "dots" and re.fullmatch(r"\\?[A-Za-z]+|\d+", high):
            return Piece(f"[{high}]")
        low = fenced(low) if "_" in low and "_" in high else low  # {x_1, …, x_n} would be the set of the x_i
        high = fenced(fenced(high)) if "_" in low and re.match(r"(\\left)?\(", high) else high
        return Piece(fenced(rf"{low}, \dots, {high}", r"\{", r"\}"))

    def application(self, term: App) -> Piece:
        uses = [term]
        while isinstance(head := uses[0].args[0], App) and head.op == "apply":
            uses.insert(0, head)
        arguments = [use.args[1] for use in uses]
        text, indices = self.piece(head).closed(Level.ATOM), len(arguments)
        if isinstance(head, Var):
            text, entry = self.names.name(head), self.names.entry(head)
            arguments = _visible_arguments(entry, arguments) if entry else arguments
            indices = self.index_count(head, entry, uses, arguments)
        if indices and arguments:
            text = fenced(text) if "_" in text and isinstance(head, Var) else text
            text += "_" + self.subscript(arguments[:indices])
        if arguments[indices:]:
            text += fenced(", ".join(map(self.text, arguments[indices:])))
        return Piece(text, Level.FACTOR if "^" in text.partition("_")[0] and text[-1] != ")" else Level.ATOM)

    def index_count(self, head: Var, entry: Entry | None, uses: list[App], arguments: list[Term]) -> int:
        name, first = self.names.name(head), next(iter(arguments), ONE)
        if isinstance(first, Num) and subscripted(name, str(first.value)) in self.context.entries:
            return 0
        if entry is None:
            return guessed_indices(name, uses[0])
        if entry.extent and (entry.indices or head in self.names.local):
            return len(arguments)
        if head in self.names.local and head not in self.names.ranged and not looks_like_function(name):
            is_product = isinstance(first, App) and first.op in ("add", "sub", "neg", "mul", "div")
            return max(entry.indices, is_product)
        return max(entry.indices, uses[0].form.style == "index" and not isinstance(first, Num))

    def subscript(self, indices: list[Term]) -> str:
        pieces = [self.piece(index).at(Level.SETS) for index in indices]
        self.subscripts.update(*[index.free for index in indices])
        if len(pieces) == 1 and (pieces[0].level == Level.PRODUCT or pieces[0].text.startswith(r"\mathrm")):
            return script(fenced(pieces[0].text))  # a_{i j} would have two indices
        return script(",".join(piece.text for piece in pieces))


def _visible_arguments(entry: Entry, arguments: list[Term]) -> list[Term]:
    """The arguments without the outcomes, where these are the ones that the notation implies."""
    hidden = _arity(entry.variable.type) - _arity(entry.meaning.type)
    shown, meaning = 0, entry.meaning
    while hidden and isinstance(meaning, Bind):
        shown, meaning = shown + 1, meaning.body
    if not hidden or len(arguments) < shown + hidden:
        return arguments
    implied, actual = call(entry.meaning, *arguments[:shown]), call(entry.variable, *arguments[: shown + hidden])
    same = implied.size == actual.size and set(map(stem, implied.free)) == set(map(stem, actual.free))
    return arguments[:shown] + arguments[shown + hidden :] if same else arguments

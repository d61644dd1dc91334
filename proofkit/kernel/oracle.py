"""Quantifier-free logic and arithmetic, decided by z3.

z3 is told no more than is true of the operators, and every binder term is an unknown to it. So
when it finds that the premises and the negated goal cannot all hold, the goal follows.
"""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

lazy from flint import fmpz  # Python refuses to print a very long integer

from proofkit.kernel import solver
from proofkit.kernel.facts import Fact, conclude, standalone
from proofkit.terms import BOOL, REAL, App, Num, Term, Type
from proofkit.terms.build import ONE, conjunction, disjunction, div, eq, le, negate
from proofkit.terms.constants import constant, degree

# linear: a product of unknowns is itself unknown. Quick, and decides what it is asked.
# mixed:  products, whole numbers and unknown functions together, by heuristics.
# real:   complete for polynomials, at the price of forgetting whole numbers and that equals give equals.
Theory = Literal["linear", "mixed", "real"]

_SAME = {"add": "+", "sub": "-", "neg": "-", "le": "<=", "lt": "<", "implies": "=>"}
_SAME |= {op: op for op in ("not", "and", "or", "true", "false")}
_UNLIMITED = "(set-option :reproducible-resource-limit 0)"
# z3's `qfnra-nlsat` less its factoring pass, which can corrupt memory if the work runs out inside it.
_SIMPLIFY = "(using-params simplify :elim_and true :blast_distinct true)"
_POLYNOMIALS = f"(then {_SIMPLIFY} propagate-values solve-eqs elim-term-ite {_SIMPLIFY} tseitin-cnf-core nlsat)"


def decide(goal: Term, facts: Sequence[Fact] = (), theory: Theory = "linear", work: int = 200_000) -> Fact | None:
    """The goal as a fact, or None if z3 does not derive it from `facts` within `work` of its units."""
    standalone(goal)
    problem = _Problem(theory)
    named = {f"p{number}": fact for number, fact in enumerate(facts)}
    counted = [fact for fact in named.values() if problem.learn_whole(fact.prop)]
    lines = [f"(assert {problem.write(negate(goal))})"]
    claims = {name: problem.write(fact.prop) for name, fact in named.items()}
    if theory == "real":  # this solver cannot say which facts it needed, so the result rests on all
        lines += [*(f"(assert {claim})" for claim in claims.values()), f"(check-sat-using {_POLYNOMIALS})"]
    else:
        lines += [f"(declare-const {name} Bool) (assert (=> {name} {claim}))" for name, claim in claims.items()]
        lines += [f"(check-sat-assuming ({' '.join(named)})) (get-unsat-core)"]
    start = "(reset-assertions)" if theory == "mixed" else ""  # or its heuristics would depend on earlier questions
    limit = f"(set-option :reproducible-resource-limit {int(work)})"
    script = [start, "(push)", *problem.lines, *lines[:-1], limit, lines[-1], _UNLIMITED, "(pop)"]
    answer = solver.ask("\n".join(script))
    if answer[:1] != ["unsat"] or any("error" in line for line in answer):
        return None
    core = named.keys() if theory == "real" else set(re.findall(r"p\d+", " ".join(answer)))
    return conclude(goal, *counted, *(fact for name, fact in named.items() if name in core))


class _Problem:
    """Writes terms in SMT-LIB. Every name is made up here, so no text of the user's reaches z3."""

    def __init__(self, theory: Theory) -> None:
        self.theory = theory
        self.lines: list[str] = []
        self._whole: set[Term] = set()
        self._written: dict[Term, str] = {}
        self._sorts = {REAL: "Real", BOOL: "Bool"}
        self._symbols: dict[object, str] = {}

    def learn_whole(self, prop: Term) -> bool:
        """Note a term that `prop` says is whole: z3 reasons far better about integer unknowns than about `is_int`."""
        match prop:
            case App("integer", (term,)) | App("in", (term, App("range"))) if self.theory != "real":
                self._whole.add(term)
                return True
        return False

    def write(self, term: Term) -> str:
        if term not in self._written:
            text = self._meaning(term) or self._unknown(term)
            if len(text) > 200:  # name it, so that shared subterms are written once
                name = f"t{len(self.lines)}"
                self.lines.append(f"(define-fun {name} () {self._sort(term.type)} {text})")
                text = name
            self._written[term] = text
        return self._written[term]

    def _meaning(self, term: Term) -> str | None:
        """The term in z3's own operators, if they have one for its head."""
        if (value := constant(term)) is not None:
            return _numeral(value)
        if not isinstance(term, App):
            return None
        write, products = self.write, self.theory != "linear"
        match term.op, term.args:
            case op, args if op in _SAME:
                return _call(_SAME[op], [write(arg) for arg in args])
            case "eq" | "ite", args if self.theory != "real" or args[1].type in (REAL, BOOL):
                return _call("=" if term.op == "eq" else "ite", [write(arg) for arg in args])
            case "mul", (a, b) if products or constant(a) is not None or constant(b) is not None:
                return f"(* {write(a)} {write(b)})"
            case "div", (a, b) if constant(b):
                return f"(/ {write(a)} {write(b)})"
            case "div", (a, b) if products:
                return self._described(term, f"(or (= {write(b)} 0.0) (= (* @ {write(b)}) {write(a)}))")
            case "pow", (a, b) if products and (power := degree(b)) is not None:
                if power >= 0:
                    return f"(* 1.0 1.0 {' '.join([write(a)] * power)})"
                inverse = write(div(ONE, App("pow", (a, Num(-power)))))
                return self._described(term, f"(or (= {write(a)} 0.0) (= @ {inverse}))")
            case "sqrt", (a,):
                square = f"(= (* @ @) {write(a)})" if products else "true"
                return self._described(term, f"(or (< {write(a)} 0.0) (and (>= @ 0.0) {square}))")
            case "abs", (a,):
                return f"(ite (<= 0.0 {write(a)}) {write(a)} (- {write(a)}))"
            case "min" | "max", (a, b):
                return f"(ite ({'<=' if term.op == 'min' else '>='} {write(a)} {write(b)}) {write(a)} {write(b)})"
            case "floor" | "ceil", (a,):
                if self.theory != "real":
                    self._whole.add(term)
                gap = f"(- {write(a)} @)" if term.op == "floor" else f"(- @ {write(a)})"
                return self._described(term, f"(and (<= 0.0 {gap}) (< {gap} 1.0))")
            case "integer", (a,) if self.theory != "real":
                return "true" if self._as_whole(a) else write(eq(a, App("floor", (a,))))
            case "in", (x, App("range", (low, high))) if self.theory == "real":
                return write(conjunction([App("integer", (x,)), le(low, x), le(x, high)]))
            case "in", (x, App("range", (low, high))):
                limits = [self._rounded("ceil", low), self._rounded("floor", x), self._rounded("floor", high)]
                return f"(and {write(App('integer', (x,)))} {_call('<=', limits)})"
            case "in", (x, App("literal", members)):
                return write(disjunction(eq(x, each) for each in members))
        return None

    def _as_whole(self, term: Term) -> str | None:
        """The term in z3's integers, if it is built by + − × from whole numbers."""
        if (value := constant(term)) is not None:
            return f"(to_int {_numeral(value)})" if value.denominator == 1 else None
        if isinstance(term, App) and term.op in ("add", "sub", "neg", "mul"):
            args = [text for arg in term.args if (text := self._as_whole(arg))]
            return _call(_SAME.get(term.op, "*"), args) if len(args) == len(term.args) else None
        self.write(term)
        return self._symbols.get(("whole", term))

    def _rounded(self, direction: str, term: Term) -> str:
        rounded = App(direction, (term,))
        return self._as_whole(term) or self._as_whole(rounded) or f"(to_int {self.write(rounded)})"

    def _described(self, term: App, description: str) -> str:
        """An unknown of which `description` holds, with `@` standing for it."""
        name = self._unknown(term)
        self.lines.append(f"(assert {description.replace('@', name)})")
        return name

    def _unknown(self, term: Term) -> str:
        """A constant, or a function of the arguments about which nothing is known."""
        args = term.args if isinstance(term, App) and self.theory != "real" else ()
        key = (term.op, tuple(arg.type for arg in args)) if isinstance(term, App) and args else term
        symbol = self._symbol(key, [self._sort(arg.type) for arg in args], self._sort(term.type))
        text = _call(symbol, [self.write(arg) for arg in args])
        if term not in self._whole:
            return text
        whole = f"(to_real {self._symbol(('whole', term), [], 'Int')})"
        if args:
            self.lines.append(f"(assert (= {text} {whole}))")
        return whole

    def _symbol(self, key: object, arguments: list[str], result: str) -> str:
        if key not in self._symbols:
            self._symbols[key] = f"u{len(self._symbols)}"
            self.lines.append(f"(declare-fun {self._symbols[key]} ({' '.join(arguments)}) {result})")
        return self._symbols[key]

    def _sort(self, type_: Type) -> str:
        if type_ not in self._sorts:
            self._sorts[type_] = f"S{len(self._sorts)}"
            self.lines.append(f"(declare-sort {self._sorts[type_]} 0)")
        return self._sorts[type_]


def _call(head: str, arguments: list[str]) -> str:
    return f"({head} {' '.join(arguments)})" if arguments else head


def _numeral(value: Fraction) -> str:

    size = f"{fmpz(abs(value.numerator))}.0"
    size = size if value.denominator == 1 else f"(/ {size} {fmpz(value.denominator)}.0)"
    return f"(- {size})" if value < 0 else size

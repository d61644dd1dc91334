"""SymPy expressions in and out. They come in as LaTeX, so one reader decides what every formula means."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from proofkit.errors import ReadError
from proofkit.notation.lexicon import LETTERS
from proofkit.notation.tree import subscripted
from proofkit.terms import App, Bind, Num, Term, Var, open_body, opened, stem
from proofkit.terms.build import spine

# LaTeX for each SymPy class, with every argument in brackets so that nothing depends on precedence.
_JOINED = {"Add": " + ", "Mul": r" \cdot ", "And": r" \land ", "Or": r" \lor ", "Implies": r" \implies "}
_JOINED |= {"Equality": " = ", "Unequality": r" \ne ", "LessThan": r" \le ", "GreaterThan": r" \ge "}
_JOINED |= {"StrictLessThan": " < ", "StrictGreaterThan": " > "}
_WRAPPED = {
    **{name: (f"\\{name}(", ")") for name in ("exp", "log", "cosh", "sinh", "tanh", "coth")},
    "Abs": (r"\lvert ", r" \rvert"),
    "floor": (r"\lfloor ", r" \rfloor"),
    "ceiling": (r"\lceil ", r" \rceil"),
    "factorial": ("(", ")!"),
    "Min": (r"\min(", ")"),
    "Max": (r"\max(", ")"),
    "Not": (r"\neg (", ")"),
}
_CONSTANTS = {"Exp1": r"\exp(1)", "Pi": r"\pi", "BooleanTrue": r"\top", "BooleanFalse": r"\bot"}
_SIGNS = {"positive": "> 0", "negative": "< 0", "nonnegative": r"\ge 0", "nonpositive": r"\le 0", "nonzero": r"\ne 0"}


def from_sympy(expression: object) -> str:
    """LaTeX that means the same. SymPy has already simplified what it was given, `x/x` to 1 for instance."""
    import sympy

    if isinstance(expression, bool):
        expression = sympy.true if expression else sympy.false
    if not isinstance(expression, sympy.Basic):
        raise ReadError(f"a formula is a string of LaTeX or a SymPy relation, not a {type(expression).__name__}")
    return _latex(expression)


def sympy_assumptions(expressions: Iterable[Any]) -> list[str]:
    """What the symbols were declared to be, as in `Symbol("n", integer=True, positive=True)`."""
    found = []
    for symbol in sorted({s for each in expressions for s in getattr(each, "free_symbols", ())}, key=str):
        if not symbol.is_Symbol:
            continue
        name = _name(symbol.name)
        if symbol.is_real is False:
            raise ReadError(f"`{symbol}` is declared not to be real; proofkit is about real numbers")
        found += [rf"{name} \in \mathbb{{Z}}"] * bool(symbol.is_integer)
        found += [rf"\frac{{{name} + {odd}}}{{2}} \in \mathbb{{Z}}" for odd in (0, 1) if symbol.is_odd is bool(odd) and symbol.is_integer]
        found += [f"{name} {sign}" for key, sign in _SIGNS.items() if getattr(symbol, f"is_{key}")][:1]
    return found


def _name(name: str) -> str:
    """One symbol of the reader's for each name, and never a constant such as e or π."""
    letter, _, label = name.lstrip("\\").partition("_")
    if not (letter + label).isascii() or not letter.isalnum() or not letter[0].isalpha() or label and not label.isalnum():
        raise ReadError(f"the name `{name}` is not read; use letters, digits and one `_`")
    if label and not label.isdigit():
        return rf"\mathit{{{letter}}}_{{\mathrm{{{label}{'0' * (len(label) == 1)}}}}}"
    if "\\" + letter in LETTERS and letter != "pi":
        letter = "\\" + letter
    elif len(letter) > 1 or letter in "eEPI":
        letter = rf"\mathit{{{letter}}}"
    return subscripted(letter, label) if label else letter


def _latex(node: Any) -> str:
    import sympy

    kind = type(node).__name__
    if kind in _CONSTANTS:
        return _CONSTANTS[kind]
    if node.is_Symbol and not isinstance(node, sympy.Indexed | sympy.Dummy):
        return _name(node.name)
    if node.is_Rational or node.is_Float:
        exact = sympy.Rational(str(node)) if node.is_Float else node  # the decimal that was written
        size = str(abs(exact.p)) if exact.q == 1 else rf"\frac{{{abs(exact.p)}}}{{{exact.q}}}"
        return "-" * (exact.p < 0) + size
    if kind in ("Sum", "Product"):
        text = _latex(node.function)
        for index, low, high in node.limits:
            text = _big(kind, index, low, high, text)
        return text
    if kind == "Indexed":
        return f"{_name(str(node.base))}_{{{', '.join(map(_latex, node.indices))}}}"
    args = [_latex(arg) for arg in node.args] if kind != "Piecewise" else []
    if isinstance(node, sympy.core.function.AppliedUndef):
        return f"{_name(kind)}({', '.join(args)})"
    if kind in _JOINED:
        return _JOINED[kind].join(f"({arg})" for arg in args)
    if kind in _WRAPPED and (len(args) == 1 or kind in ("Min", "Max")):
        return ", ".join(args).join(_WRAPPED[kind])
    if kind == "Pow":
        return rf"\sqrt{{{args[0]}}}" if node.exp == sympy.S.Half else f"({args[0]})^{{{args[1]}}}"
    if kind == "binomial":
        return rf"\binom{{{args[0]}}}{{{args[1]}}}"
    if kind == "Piecewise" and node.args[-1].cond == sympy.true:
        rows = [f"{_latex(value)} & {_latex(condition)}" for value, condition in node.args[:-1]]
        return r"\begin{cases} " + r" \\ ".join([*rows, _latex(node.args[-1].expr) + r" & \text{otherwise}"]) + r" \end{cases}"
    raise ReadError(f"SymPy's `{kind}` is not read; write it with the usual functions, or in LaTeX")


def _big(kind: str, index: Any, low: Any, high: Any, body: str) -> str:
    if (high - low + 1).is_negative:
        raise ReadError("SymPy and textbooks differ on a sum or product whose limits are reversed; swap them")
    operator = r"\sum" if kind == "Sum" else r"\prod"
    return f"{operator}_{{{_latex(index)} = {_latex(low)}}}^{{{_latex(high)}}} ({body})"


def to_sympy(term: Term) -> Any:
    """The term as a SymPy expression, which SymPy may simplify. Expectations, suprema and sets have none."""
    import sympy

    operators: dict[str, Callable[..., Any]] = {
        "add": sympy.Add, "mul": sympy.Mul, "pow": sympy.Pow, "exp": sympy.exp, "log": sympy.log, "sqrt": sympy.sqrt,
        "sub": lambda a, b: a - b, "div": lambda a, b: a / b, "neg": lambda a: -a, "abs": sympy.Abs,
        "min": sympy.Min, "max": sympy.Max, "floor": sympy.floor, "ceil": sympy.ceiling, "binom": sympy.binomial,
        "factorial": sympy.factorial, "pi": lambda: sympy.pi, "true": lambda: sympy.true, "false": lambda: sympy.false,
        "not": sympy.Not, "and": sympy.And, "or": sympy.Or, "implies": sympy.Implies, "eq": sympy.Eq, "le": sympy.Le,
        "lt": sympy.Lt, "ite": lambda p, a, b: sympy.Piecewise((a, p), (b, True)),
        "integer": lambda x: sympy.Contains(x, sympy.Integers),
    }  # fmt: skip
    match term:
        case Num(value):
            return sympy.Rational(value.numerator, value.denominator)
        case Var(name) if not term.type.args:
            return sympy.Symbol(name.lstrip("\\"), real=True)
        case App("apply") if isinstance(function := spine(term)[0], Var):
            return sympy.Function(function.name.lstrip("\\"), real=True)(*map(to_sympy, spine(term)[1]))
        case App(op, args) if op in operators:
            return operators[op](*map(to_sympy, args))
        case Bind("sum" | "prod", App("range", (low, high))):
            index = Var(stem(term.variable))
            index, body = opened(term) if index in term.free else (index, open_body(term, index))
            big = sympy.Sum if term.kind == "sum" else sympy.Product
            return big(to_sympy(body), (to_sympy(index), to_sympy(low), to_sympy(high)))
    raise ReadError("only scalar formulas, with sums and products over a range, can be given to SymPy")

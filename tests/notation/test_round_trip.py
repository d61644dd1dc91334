"""Random core terms with no style, as tactics build them, read back as themselves."""

import random

from proofkit.errors import ReadError
from proofkit.notation import Scope
from proofkit.terms import REAL, Num, Term, Var, app, bind, fresh

SCOPE = (
    Scope()
    .read(
        [r"S \subset \mathbb{R}", r"X \text{ random}", r"\epsilon_i \text{ Rademacher}", r"f \text{ convex}"],
        formulas=[r"x + y + i + d + h + x_0 + \hat{R} + w^* + a_i + X \le \mathbb{E}_{z \sim D}[z]"],
    )
    .scope
)
LETTERS = [SCOPE.symbol(name) for name in ("x", "y", "i", "d", "h", "x_0", r"\hat{R}", "w^*")]
NAMES = ("x", "i", "f", "a", "S", "e", "X", "x_0", "h")
UNARY = ("neg", "exp", "log", "sqrt", "abs", "floor", "factorial")
BINARY = ("add", "sub", "mul", "mul", "mul", "div", "pow", "min", "binom")


class Generator:
    def __init__(self, seed: int) -> None:
        self.rng = random.Random(seed)

    def bound(self, kind, domain, body, depth, letters) -> Term:
        variable = fresh(Var(self.rng.choice(NAMES), REAL))
        inner = body(depth - 1, [*letters, variable, variable])
        if domain is None:  # nothing else would give an unused variable its type
            inner = app("or", inner, app("le", variable, Num(0)))
        return bind(kind, variable, domain, inner)

    def number(self, depth, letters) -> Term:
        rng, roll = self.rng, self.rng.random()
        if depth <= 0 or roll < 0.1:
            return rng.choice([*letters, Num(rng.choice((0, 1, 2, 10)))])
        if roll < 0.5:
            return app(rng.choice(BINARY), self.number(depth - 1, letters), self.number(depth - 1, letters))
        if roll < 0.68:
            return app(rng.choice(UNARY), self.number(depth - 1, letters))
        if roll < 0.78:
            return app("apply", self.sequence(depth - 1, letters), self.number(depth - 1, letters))
        if roll < 0.82:
            return app("ite", self.prop(depth - 1, letters), *[self.number(depth - 2, letters) for _ in "ab"])
        if roll < 0.86:
            return self.bound("expect", SCOPE.symbol("D"), self.number, depth, letters)
        return self.bound(rng.choice(("sum", "prod", "sup")), self.set(depth - 1, letters), self.number, depth, letters)

    def sequence(self, depth, letters) -> Term:
        roll = self.rng.random()
        if depth <= 0 or roll < 0.7:
            return SCOPE.symbol(self.rng.choice(("f", "a")))
        if roll < 0.85:
            return app("update", self.sequence(depth - 1, letters), *[self.number(depth - 1, letters) for _ in "ab"])
        return self.bound("vector", self.set(depth - 1, letters), self.number, depth, letters)

    def set(self, depth, letters) -> Term:
        roll = self.rng.random()
        if depth <= 0 or roll < 0.3:
            return SCOPE.symbol("S")
        if roll < 0.8:
            return app(self.rng.choice(("range", "literal")), *[self.number(depth - 1, letters) for _ in "ab"])
        kind, body = ("filter", self.prop) if roll < 0.9 else ("image", self.number)
        return self.bound(kind, self.set(depth - 1, letters), body, depth, letters)

    def prop(self, depth, letters) -> Term:
        rng, roll = self.rng, self.rng.random()
        if depth <= 0 or roll < 0.55:
            return app(rng.choice(("le", "lt", "eq")), self.number(depth, letters), self.number(depth - 1, letters))
        if roll < 0.62:
            return app("in", self.number(depth - 1, letters), self.set(depth - 1, letters))
        if roll < 0.7:
            return app("not", self.prop(depth - 1, letters))
        if roll < 0.88:
            return app(rng.choice(("and", "or", "implies", "eq")), *[self.prop(depth - 1, letters) for _ in "ab"])
        domain = rng.choice((None, SCOPE.symbol("S"), SCOPE.symbol("D")))
        return self.bound(rng.choice(("forall", "exists")), domain, self.prop, depth, letters)


def test_random_terms():
    failures = []
    for seed in range(1000):
        term = Generator(seed).prop(4, LETTERS)
        text = SCOPE.latex(term)
        try:
            if SCOPE.term(text) != term:
                failures.append(f"misread: {text}")
        except ReadError as error:
            failures.append(str(error))
    assert not failures, "\n".join([str(len(failures)), *sorted(failures, key=len)[:12]])


def test_fresh_variables_are_told_apart():
    x = SCOPE.symbol("x")
    other = fresh(x)
    assert SCOPE.latex(app("sub", x, other)) == "x - y"
    assert SCOPE.knowing(other).term("x") == other


def test_damaged_formulas_raise_only_read_errors():
    rng, refused = random.Random(0), 0
    for seed in range(1500):
        text = SCOPE.latex(Generator(seed).prop(3, LETTERS))
        cut = rng.randrange(len(text))
        text = text[:cut] + rng.choice(["", *"{}()[]|_^,:'", r"\dots", r"\in"]) + text[cut + rng.randrange(4) :]
        try:
            SCOPE.read(**{rng.choice(("assume", "let", "formulas")): [text]})
        except ReadError:
            refused += 1
    assert refused > 500

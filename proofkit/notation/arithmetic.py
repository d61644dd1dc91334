"""Numbers, names, calls and products: surface trees to drafts of terms."""

import re
from fractions import Fraction
from functools import reduce

from proofkit.notation import chance, vectors
from proofkit.notation.environment import Environment, Read, close
from proofkit.notation.functions import expand
from proofkit.notation.inference import Draft, Extent, ready
from proofkit.notation.tree import Node
from proofkit.notation.usage import NUMBER_SETS, brackets, key, looks_like_function, usage_of
from proofkit.terms import BOOL, REAL, App, Form, Num, Term, Var, app, fresh
from proofkit.terms.build import ONE, ZERO

_ASYMPTOTIC = ("O", r"\mathcal{O}", r"\tilde{O}", r"\tilde{\mathcal{O}}", "o", r"\Theta", r"\Omega")
_EITHER = re.compile(r"[A-Z]|\\([A-Z][a-z]+|sigma|rho|zeta|chi|omega)")  # as often a function as a number
_CONSTANTS = {"e": App("exp", (ONE,), Form("e")), r"\pi": App("pi")}


def number(env: Environment, node: Node) -> Draft:
    return ready(Num(Fraction(node.text), Form("decimal")) if "." in node.text else Num(int(node.text)))


def is_constant(env: Environment, node: Node) -> bool:
    name = node.text
    return node.kind == "name" and name in _CONSTANTS and not env.bound_symbol(name) and not _is_variable(env, name)


def _is_variable(env: Environment, name: str) -> bool:
    family = env.find(name, True)
    return bool(env.find(name, False) or (family and family.meaning.size))


def name(env: Environment, node: Node) -> Draft:
    if is_constant(env, node):
        return ready(_CONSTANTS[node.text])
    if node.text in (*NUMBER_SETS, r"\mathbb{Q}", r"\mathbb{C}", r"\top") or node.text.endswith("|"):
        raise env.error(f"`{node.text}` cannot stand here; only ℝ, ℤ and ℕ are known, and only after `\\in`", node)
    return env.mention(node, False)


def plain(env: Environment, node: Node) -> Node:
    """`x_1` is a name of its own unless x is a sequence."""
    whole = node.numbered
    if not whole:
        return node
    if not env.exists(whole):
        letter = node.args[0].text
        if symbol := env.bound_symbol(letter):
            indexed = letter + "_" in usage_of(symbol.reach).families
            if indexed or (env.kind(symbol.meaning) == "function" and not usage_of(symbol.reach).is_called(letter)):
                return node
        elif letter + "_" in env.usage.families or ((symbol := env.find(letter, True)) and symbol.indices):
            return node
    return Node("name", node.offset, whole)


def applied(env: Environment, node: Node, head: Draft, argument: Draft, style: str) -> Draft:
    draft = env.op("apply", node, head, argument, form=Form(style))
    draft.extent = head.extent.inner if head.extent else None
    return draft


def index(env: Environment, node: Node) -> Draft:
    if (whole := plain(env, node)) is not node:
        return name(env, whole)
    base, *indices = node.args
    if base.text.endswith("|") and not env.exists(base.text):
        raise env.error("this restriction has no meaning yet; define it with `let`", node)
    draft = env.mention(base, True) if base.kind == "name" else env.read(base)
    if base.kind == "name" and not env.bound_symbol(base.text) and not (symbol := env.free(base.text, True)).declared:
        symbol.indices = max(symbol.indices, len(indices))
    for subscript in indices:
        argument = env.read(subscript)
        env.types.indices.append(argument.type)
        draft = applied(env, subscript, draft, argument, "index")
    return draft


def update(env: Environment, node: Node) -> Draft:
    base, place, value = node.args
    sequence = env.mention(base, True) if base.kind == "name" else env.read(base)
    position = env.read(place)
    env.types.indices.append(position.type)
    draft = env.op("update", node, sequence, position, env.read(value))
    draft.extent = sequence.extent
    return draft


def _name_is_called(env: Environment, node: Node) -> bool:
    name = node.text
    if symbol := env.bound_symbol(name):
        kind = env.kind(symbol.meaning)
        return usage_of(symbol.reach).is_called(name) if kind == "?" else kind == "function"
    single, family = env.find(name, False), env.find(name, True)
    if any(symbol and vectors.is_matrix(symbol.meaning) for symbol in (single, family)):
        return False
    if family and family.declared and not family.indices:
        return True
    if single and single.declared:
        return env.kind(single.meaning) == "function"
    return env.usage.is_called(name)


def _is_called(env: Environment, node: Node, head: Draft) -> bool:
    """Whether brackets after something that is not a bare name hold its argument."""
    if env.kind(head) != "?" or not (name := key(node)):
        return env.kind(head) == "function" and not head.size
    symbol = env.bound_symbol(name[:-1])
    family = None if symbol else env.find(name[:-1], True)
    return not (family and family.outcome) and (usage_of(symbol.reach) if symbol else env.usage).is_called(name)


def _callee(env: Environment, node: Node) -> Draft:
    if not env.exists(node.text) and node.text in _ASYMPTOTIC:
        raise env.error("asymptotic notation states nothing exact; give the constant", node)
    primed = node.text.endswith("'") and env.usage.is_called(node.text.rstrip("'"))
    if primed and not env.exists(node.text) and node.text not in env.usage.values:
        raise env.error("primes are not read as derivatives; if this is another function, give it another letter", node)
    return env.mention(node, True)


def _graft(factor: Node, group: Node, value: Draft) -> Node:
    """The factor `(x)^2`, with the call in place of its brackets."""
    if factor is group:
        return Read(group, value)
    return factor.replace(_graft(factor.args[0], group, value), *factor.args[1:])


def _call(env: Environment, head: Node, following: Node) -> Node | Draft:
    """The call, if `head` and the factor after it make one. If not, `head` as a factor."""
    group = brackets(following)
    if group is None:
        return env.read(head)
    if head.kind == "name":
        if special := chance.plain_call(env, head, group, following) or vectors.trace(env, head, group):
            return _graft(following, group, special)
        if len(group.args) == 1 and not _name_is_called(env, head):
            if _EITHER.fullmatch(head.text) and not (env.exists(head.text) or env.usage.is_seen_alone(head.text)):
                remedy = f"write `\\cdot` for a product, or use `{head.text}` on a single letter too"
                raise env.error(f"`{head.text}` may be a function or a factor; {remedy}", head)
            return env.read(head)
        draft = _callee(env, head)
    else:
        if head.kind == "power" and looks_like_function(key(head.args[0])) and key(group.args[0]):
            raise env.error("this may be a power, an inverse or an iterate; write `f(x)^2`, or use `\\cdot`", head)
        draft = env.read(head)
        if len(group.args) == 1 and not _is_called(env, head, draft):
            return draft
    for argument in group.args:
        draft = applied(env, argument, draft, env.read(argument), "call")
    return _graft(following, group, draft)


def product(env: Environment, node: Node) -> Draft:
    pending, factors = list(node.args), []
    while pending:
        head = plain(env, pending.pop(0))
        if pending and (row := vectors.transposed(env, head)):
            factors.append(vectors.dot(env, head, row, vectors.column(env, pending)))
        elif pending and pending[0].text == "[]" and head.kind == "name" and looks_like_function(head.text):
            raise env.error("square brackets after a function are ambiguous; use round ones, or `\\cdot`", pending[0])
        elif pending and not brackets(pending[0]) and chance.is_bare_mean(env, head, pending[0]):
            raise env.error("if this is an expectation, write `E[…]` or `\\mathbb{E}`", head)
        elif isinstance(found := _call(env, head, pending[0]) if pending else env.read(head), Node):
            pending[0] = found
        else:
            if node.text == "argument" and pending and brackets(pending[0]):
                raise env.error("it is unclear where the function's argument ends; put it in brackets", pending[0])
            factors.append(found)
    return reduce(lambda left, right: vectors.combine(env, "mul", node, [left, right]), factors)


def operation(env: Environment, node: Node) -> Draft:
    return vectors.combine(env, node.kind, node, [env.read(arg) for arg in node.args], node.text)


def scalar(env: Environment, node: Node) -> Draft:
    return env.op(node.kind, node, *[env.read(arg, REAL) for arg in node.args])


def power(env: Environment, node: Node) -> Draft:
    base, exponent = node.args
    if base.text == "e" and is_constant(env, base):
        return env.op("exp", node, env.read(exponent, REAL), form=Form("e"))
    draft = env.read(base)
    if env.kind(draft) == "bool" and exponent.text in ("c", "C", r"\mathrm{c}", r"\mathsf{c}"):
        return env.op("not", node, draft, form=Form("event"))
    if vectors.is_matrix(draft) and exponent.text in vectors.TRANSPOSES:
        return vectors.transpose(env, node, draft)
    if env.kind(draft) == "set":
        return tuples(env, node, draft)
    return env.op("pow", node, env.require(draft, REAL, base), env.read(exponent, REAL))


def tuples(env: Environment, node: Node, base: Draft) -> Draft:
    if node.args[1].text == "c" and not env.exists("c"):
        raise env.error("the complement of a set is not read; use `\\setminus`", node)
    length = env.read(node.args[1], REAL)
    draft = env.op("power", node, base, length)
    draft.extent = Extent("set", Extent("vector", size=length, padded=True))
    return draft


def function(env: Environment, node: Node) -> Draft:
    logs = [env.read(arg, REAL) for arg in node.args]
    if len(logs) == 2:
        return env.op("div", node, *[env.op("log", node, arg) for arg in logs], form=Form("base"))
    return Draft(REAL, lambda: expand(node.text, logs[0].term))


def root(env: Environment, node: Node) -> Draft:
    value, *degree = (env.read(arg, REAL) for arg in node.args)
    if not degree:
        return env.op("sqrt", node, value)
    return env.op("pow", node, value, env.op("div", node, ready(ONE), degree[0]), form=Form("root"))


def extremum(env: Environment, node: Node) -> Draft:
    return reduce(lambda a, b: env.op(node.text, node, a, b), [env.read(arg, REAL) for arg in node.args])


def positive(env: Environment, node: Node) -> Draft:
    return env.op("max", node, env.read(node.args[0], REAL), ready(ZERO), form=Form("positive"))


def bars(env: Environment, node: Node) -> Draft:
    """An absolute value or the size of a set, which later formulas may decide."""
    operand, text = env.read(node.args[0]), env.text

    def decide() -> None:
        env.text = text
        if env.kind(operand) == "?" and node.args[0].text.startswith(r"\mathcal"):
            env.require(operand, env.a_set(), node)
        elif env.kind(operand) != "set":
            env.require(operand, REAL, node.args[0])

    def build() -> Term:
        term = operand.term
        if term.type == REAL:
            return app("abs", term)
        return close("sum", fresh(Var("x", term.type.args[0])), term, ONE, "size")

    env.last.append(decide)
    return Draft(REAL, build)


def indicator(env: Environment, node: Node) -> Draft:
    return env.op(
        "ite", node, env.read(node.args[0], BOOL), ready(ONE), ready(ZERO), form=Form(node.text or "indicator")
    )


def cases(env: Environment, node: Node) -> Draft:
    condition, *values = node.args
    return env.op("ite", node, env.read(condition, BOOL), *map(env.read, values), form=Form("cases"))

"""One reading: assumptions, definitions and formulas, whose letters are inferred together."""

import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from typing import NamedTuple

from proofkit.errors import ReadError, SizeError, TermError
from proofkit.notation import analysis, chance, declarations, generality, lists, logic
from proofkit.notation.context import Context
from proofkit.notation.definitions import define, record
from proofkit.notation.environment import Environment, close
from proofkit.notation.inference import Draft, components
from proofkit.notation.macros import Macros
from proofkit.notation.parser import Parsed, parse
from proofkit.notation.tree import Node, pattern
from proofkit.notation.usage import key, usage_of
from proofkit.terms import BOOL, REAL, Bind, Num, Term, Type, Var, app, fresh
from proofkit.terms.build import TRUE, conjunction, implies, le, neg
from proofkit.terms.types import substitute_type

_DEFINITION = re.compile(r"[^\[=]*:=")  # an assumption that is a `let`
_TWINS = (r"\epsilon", r"\varepsilon")


class Assumption(NamedTuple):
    latex: str
    props: tuple[Term, ...]  # empty for a pure declaration


class Definition(NamedTuple):
    symbol: Var
    value: Term
    latex: str


class Contents(NamedTuple):
    assumptions: tuple[Assumption, ...]
    definitions: tuple[Definition, ...]
    formulas: tuple[tuple[Term, ...], ...]
    implicit: tuple[Term, ...]
    inhabited: tuple[Term, ...]


@contextmanager
def _refusing(text: str) -> Iterator[None]:
    """Turn what is found only while building terms into an error with a place."""
    try:
        yield
    except SizeError as error:
        raise ReadError(str(error), text) from None
    except TermError as error:
        raise ReadError(f"the parts do not fit: {error}; check how the letters are declared", text) from None
    except RecursionError:
        raise ReadError("this is nested too deeply, or defined in a circle; simplify it", text) from None


def parse_text(text: str, macros: Macros) -> Parsed:
    with _refusing(text):
        return parse(text, macros)


@lru_cache(maxsize=4096)
def _statements(parsed: Parsed) -> Parsed:
    """Share a predicate among the subjects listed before it: `a, b > 0` is `a > 0, b > 0`."""
    items: list[Node] = []
    subjects: list[Node] = []
    for item in parsed.items:
        if not item.is_proposition and item is not parsed.items[-1]:
            subjects.append(item)
            continue
        if not subjects and items and _runs_on(items[-1], item):
            raise ReadError(
                "this may be one condition on two letters, or two; state each alone", parsed.text, item.offset
            )
        if subjects and item.kind not in ("is", "relation"):
            raise ReadError(
                "a list needs one relation or property after it; state each alone", parsed.text, item.offset
            )
        if subjects and (general := pattern([*subjects, item.args[0]])):
            items.append(item.replace(general[2], *item.args[1:]))
        else:
            items += [*(item.replace(subject, *item.args[1:]) for subject in subjects), item]
        subjects = []
    return parsed._replace(items=tuple(items))


def _runs_on(first: Node, second: Node) -> bool:
    """As in `0 < a, b < 1`."""
    if not (first.kind == second.kind == "relation" and {first.text, second.text} <= {"<", r"\le"}):
        return False
    return bool(key(first.args[1]) and key(second.args[0]))


def _one_epsilon(context: Context, texts: list[Parsed]) -> list[Parsed]:
    """The two epsilons are one letter, unless some formula or the scope has both."""
    found = [{twin for twin in _TWINS if any(item.uses(twin) for item in parsed.items)} for parsed in texts]
    found.insert(0, {twin for twin in _TWINS if twin in context.entries})
    if len(set().union(*found)) < 2 or any(len(twins) == 2 for twins in found):
        return texts
    kept = next(twins for twins in found if twins).pop()

    def rename(node: Node) -> Node:
        if node.kind == "name" and node.text in _TWINS:
            return Node("name", node.offset, kept)
        return node.replace(*map(rename, node.args))

    if any(node.kind == "binder" and node.args[0].text in _TWINS for p in texts for i in p.items for node in i.walk()):
        return texts
    return [parsed._replace(items=tuple(map(rename, parsed.items))) for parsed in texts]


def _links(node: Node) -> tuple[Node, ...]:
    return node.args if node.kind == "chain" else (node,)


class _Premise(NamedTuple):
    links: list[Draft]
    universals: list[tuple[Draft, int | Draft | None]]
    text: str


def _premise(env: Environment, node: Node, universal: Sequence[str], others: Sequence[Node]) -> _Premise:
    universals: list[tuple[Draft, int | Draft | None]] = []
    with ExitStack() as stack:
        for letter in universal:
            variable, over = env.local(letter), generality.index_range(letter, node, others)
            members = logic.as_set(env, over) if isinstance(over, Node) else over
            if isinstance(members, Draft):
                env.require(members, Type("set", (variable.type,)), node)
            universals.append((variable, members))
            stack.enter_context(env.binding(letter, variable, "parameter", [node]))
        return _Premise([env.read(link, BOOL) for link in _links(node)], universals, env.text)


def _generalized(env: Environment, premise: _Premise) -> Iterator[Term]:
    for link in premise.links:
        prop = link.term
        if prop == TRUE or (isinstance(prop, Bind) and prop.form.style == "subset" and prop.body == TRUE):
            continue
        chance.check_sure(env, prop, premise.text, assumed=True)
        prop = chance.integrate("forall", chance.free_outcomes(env, prop), prop)
        for variable, over in reversed(premise.universals):
            index = variable.term
            if index not in prop.free:
                continue
            if isinstance(over, int) and index.type == REAL:
                low = Num(over) if over >= 0 else neg(Num(-over))
                guard = conjunction([app("integer", index), le(low, index)])
                prop = close("forall", index, None, implies(guard, prop), "index")
            else:
                prop = close("forall", index, over.term if isinstance(over, Draft) else None, prop)
        yield prop


def _environment(context: Context, texts: Sequence[Parsed]) -> Environment:
    return Environment(context, usage_of(item for parsed in texts for item in parsed.items), logic.RULES)


def read(
    context: Context, macros: Macros, assume: Sequence[str], let: Sequence[str], formulas: Sequence[str]
) -> tuple[Context, Contents]:
    let = [*filter(_DEFINITION.match, assume), *let]
    assume = [text for text in assume if not _DEFINITION.match(text)]
    written = _one_epsilon(context, [parse_text(text, macros) for text in (*assume, *let, *formulas)])
    texts = [_statements(parsed) for parsed in written]
    lists.check_entries(written[: len(assume)], texts)
    env = _environment(context, texts)
    first, second = len(assume), len(assume) + len(let)
    reader = _Reader(env, texts[:first], texts[first:second], texts[second:])
    try:
        with _refusing(""):
            contents = reader.read()
            return env.extended(), contents
    except ReadError as error:
        raise error if error.text else ReadError(error.reason, env.text) from None


class _Reader:
    def __init__(self, env: Environment, assume: list[Parsed], let: list[Parsed], formulas: list[Parsed]) -> None:
        self.env, self.assume, self.let, self.formulas = env, assume, let, formulas

    def items(self, texts: Sequence[Parsed]) -> Iterator[tuple[int, Node]]:
        for number, parsed in enumerate(texts):
            self.env.text = parsed.text
            for item in parsed.items:
                yield number, item

    def mentioned(self) -> frozenset[str]:
        """The letters that a claim or a definition speaks of in particular."""
        names = {name for _, item in self.items(self.formulas) for name in item.free}
        for _, item in self.items(self.let):
            names |= item.free - item.args[0].free if item.args else item.free
        return frozenset(names)

    def constrained(self) -> frozenset[str]:
        """The letters that an assumption is about, and not merely indexed by."""
        items = (item for _, item in self.items(self.assume))
        return frozenset(name for item in items for name in item.free.difference(generality.candidates(item)))

    def generalizations(
        self, node: Node, mentioned: frozenset[str], constrained: frozenset[str], others: Sequence[Node]
    ) -> list[list[str]]:
        """The assumption is read once for each list, with those letters universal."""
        env, universal = self.env, []
        subscripts = {subscript.letter for subscript in generality.subscripts(node)}
        for letter in generality.candidates(node):
            if env.context.entry(letter, False):
                continue
            if letter in constrained:
                if letter in ("i", "j") and letter not in mentioned:
                    raise env.error(
                        f"this may be for every `{letter}` or for one, since an assumption has `{letter}` outside a "
                        f"subscript; write `\\forall {letter} \\in …:` before each assumption that is for all",
                        node,
                    )
            elif letter in generality.INDICES and letter in subscripts:
                universal.append(letter)
            elif letter in mentioned:
                continue
            elif letter not in subscripts or letter in "klsr" or generality.is_bound(letter, others):
                universal.append(letter)
            elif letter in "nm":
                raise env.error(f"this may be for every `{letter}` or for one; write `\\forall`, or declare it", node)
        particular = [letter for letter in universal if letter not in mentioned]
        return [universal] if particular == universal else [universal, particular]

    def read(self) -> Contents:
        env = self.env
        declarations.declare_random(env, [(parsed.text, parsed.items) for parsed in self.assume])
        for declare in (declarations.declare_shape, declarations.inherit_extent):
            for _, item in self.items(self.assume):
                declare(env, item)
        defined, earlier = [], frozenset[str]()
        for number, item in self.items(self.let):
            defined.append((self.let[number], *define(env, item, earlier)))
            earlier |= item.args[1].free - item.args[0].free
        others = [item for _, item in self.items([*self.let, *self.formulas])]
        mentioned, constrained = self.mentioned(), self.constrained()
        premises = [
            (number, _premise(env, item, universal, others))
            for number, item in self.items(self.assume)
            if not declarations.declares_random(item)
            for universal in self.generalizations(item, mentioned, constrained, others)
        ]
        links = [(k, env.read(link, BOOL)) for k, item in self.items(self.formulas) for link in _links(item)]
        env.settle()
        definitions = tuple(
            Definition(record(env, symbol, value.term, parsed.text), value.term, parsed.latex)
            for parsed, symbol, value in defined
        )
        assumptions = tuple(
            Assumption(parsed.latex, tuple(p for k, each in premises if k == number for p in _generalized(env, each)))
            for number, parsed in enumerate(self.assume)
        )
        claims = tuple(tuple(link.term for k, link in links if k == number) for number in range(len(self.formulas)))
        for assumption, parsed in zip(assumptions, self.assume, strict=True):
            analysis.check_assumed(env, assumption.props, [link for links in claims for link in links], parsed.text)
        for parsed, links_of_one in zip(self.formulas, claims, strict=True):
            chance.check_sure(env, conjunction(links_of_one), parsed.text, assumed=False)
        return Contents(assumptions, definitions, claims, self.implicit(claims), self.inhabited())

    def implicit(self, claims: Sequence[Sequence[Term]]) -> tuple[Term, ...]:
        env = self.env
        if any(chance.free_outcomes(env, outcome.law.term) for outcome in env.outcomes):
            raise ReadError("a law depends on a random variable, which is not read yet; write the nested E out")
        free = {variable for links in claims for link in links for variable in link.free}
        return tuple(app("possible", o.variable.term, o.law.term) for o in env.outcomes if o.variable.term in free)

    def inhabited(self) -> tuple[Term, ...]:
        new = [s.meaning.term for s in self.env.symbols.values() if not s.known and s.needs is None]
        sets = [term for term in new if isinstance(term, Var) and term.type.name == "set"]
        return tuple(close("exists", fresh(Var("x", term.type.args[0])), term, TRUE, "nonempty") for term in sets)


def read_term(context: Context, macros: Macros, text: str, type_: Type | None) -> Term:
    (parsed,) = _one_epsilon(context, [parse_text(text, macros)])
    if len(parsed.items) > 1:
        raise ReadError("one expression is expected here, not a list", text, parsed.items[1].offset)
    env = _environment(context, [parsed])
    env.text = text
    if type_ is not None:
        terms = [*(e.variable for entries in context.entries.values() for e in entries), *context.laws]
        open_ = {part for part in components(type_) if part.is_variable}
        open_ -= {part for term in terms for part in components(term.type)} if open_ else set()
        type_ = substitute_type(type_, {variable: env.unknown() for variable in sorted(open_)})
    with _refusing(text):
        draft = env.read(parsed.items[0], type_)
        env.settle()
        return draft.term

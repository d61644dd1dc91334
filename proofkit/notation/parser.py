"""Words to a surface tree, by precedence. Nothing here depends on declarations, so a parse can be cached."""

import re
from functools import lru_cache
from typing import NamedTuple

from proofkit.notation import atoms
from proofkit.notation.binders import binder, summed
from proofkit.notation.cursor import MAX_DEPTH, Cursor
from proofkit.notation.lexicon import commands, tidy, words
from proofkit.notation.macros import Macros
from proofkit.notation.tokens import tokenize
from proofkit.notation.tree import Node, pattern, subscripted

_LOGIC = {r"\iff": 1, r"\implies": 2, r"\lor": 3, r"\land": 4}
_LOGIC_WORDS = {"iff": r"\iff", "implies": r"\implies", "or": r"\lor", "and": r"\land"}
_RELATIONS = commands("le ge ne in notin subset supset sim equiv") | {"<", ">", "=", ":="}
_SET_OPERATORS = commands("cup cap setminus")
_SECOND_READING = re.compile(r"(?<=\d)e[-+]\d|\\[dt]?frac\s*(\{\d+\}|\d)\s*(\{\d+\}|\d)")  # 1e-3 and 2½
_TIMES = (r"\cdot", r"\times", "*")
_PROPERTIES = {
    **{word: word for word in ("random", "independent", "iid", "events", "finite", "surely", "convex", "concave")},
    **{word: word for word in ("increasing", "decreasing", "nondecreasing", "nonincreasing")},
    "sampled": "sampled",
    **dict.fromkeys(("as", "almostsurely"), "surely"),
    **dict.fromkeys(("event", "anevent"), "events"),
    **dict.fromkeys(("randomvariable", "randomvariables", "arandomvariable"), "random"),
}


class Parsed(NamedTuple):
    text: str
    items: tuple[Node, ...]  # the parts between top-level commas
    latex: str


@lru_cache(maxsize=4096)
def parse(text: str, macros: Macros) -> Parsed:
    tokens = tokenize(text, macros)
    found = words(tokens, text)
    while found and found[-1].text in (".", ",", ";"):
        found.pop()
    parser = Parser(found, text)
    return Parsed(text, parser.statement(), tidy(tokens))


class Parser(Cursor):
    def statement(self) -> tuple[Node, ...]:
        items = [self.formula()]
        while self.accept(",") and self.sign != r"\forall":
            items.append(self.formula())
        if len(items) == 1 and self.sign == r"\forall":
            at = self.take().offset
            items = [binder(self, "forall", self.listed(), None, items[0], at)]
        if self.sign:
            raise self.unexpected("the end of the formula")
        return tuple(self.bounded(item) for item in items)

    def listed(self) -> list[Node]:
        items = [self.formula()]
        while self.accept(","):
            items.append(self.formula())
        return items

    def formula(self, above: int = 0) -> Node:
        left = self.negation()
        while True:
            sign = _LOGIC_WORDS.get(self.word.text, "") if self.word.kind == "text" else self.sign
            level = _LOGIC.get(sign, 0)
            if level <= above:
                return left
            at = self.take().offset
            right = self.nested(lambda: self.formula(level - (sign == r"\implies")))  # noqa: B023 (called at once)
            if sign == r"\iff" and left.kind == "logic" and left.text == sign:
                raise self.error("a chain of `\\iff` is ambiguous; add brackets or state each link", left)
            left = self.bounded(Node("logic", at, sign, [left, right]))

    def negation(self) -> Node:
        at = self.word.offset
        if self.accept(r"\neg"):
            return Node("not", at, args=[self.nested(self.negation)])
        if self.sign in (r"\forall", r"\exists"):
            kind = self.take().text[1:]
            items = self.nested(lambda: Node("items", at, args=self.quantified())).args
            return binder(self, kind, items, None, self.nested(self.formula), at)
        if self.word.kind == "name" and self.after_name(0) == r"\mapsto":
            variable = self.factor()
            self.take()
            return Node("binder", at, "lambda", [variable, Node("any", at), self.nested(self.formula)])
        return self.relation()

    def after_name(self, start: int) -> str:
        """What follows the letter `start` words ahead, and its primes or star."""
        at = start + 1
        while self.ahead(at) == "'" or (self.ahead(at), self.ahead(at + 1)) == ("^", "*"):
            at += 1 if self.ahead(at) == "'" else 2
        return self.ahead(at)

    def quantified(self) -> list[Node]:
        """The variables of a quantifier. They end at a colon, or at a comma that follows a domain if none comes."""
        items = [self.relation()]
        while self.sign == "," and (items[-1].kind == "name" or self.colon_follows()) and self.ahead() not in _QUANTIFY:
            self.take()
            items.append(self.relation())
        if self.word.kind == "text" and self.word.text in ("such that", "s.t."):
            self.take()
        elif not (self.accept(":") or self.accept(",") or self.sign in _QUANTIFY):
            raise self.unexpected("`:` after the quantifier's variable")
        return items

    def colon_follows(self) -> bool:
        depth = 0
        for word in self.words[self.at :]:
            depth += (word.text in ("(", "[", r"\{", "{")) - (word.text in (")", "]", r"\}", "}"))
            if depth < 0 or (depth == 0 and word.text in (":", *_QUANTIFY)):
                return word.text == ":"
        return False

    def relation(self) -> Node:
        left, links = self.sets(), []
        while self.sign in _RELATIONS:
            word = self.take()
            right = self.sets()
            links.append(Node("relation", word.offset, word.text, [left, right]))
            left = right
        if links:
            left = links[0] if len(links) == 1 else Node("chain", links[0].offset, args=links)
        if self.sign == r"\Rademacher":
            return Node("is", self.take().offset, "Rademacher", [left])
        if self.word.kind == "text":
            said = [word for word in self.word.text.lower().split() if word not in ("is", "are")]
            key = "".join(filter(str.isalpha, "".join(said)))
            if key in _PROPERTIES or key == "rademacher":
                return Node("is", self.take().offset, _PROPERTIES.get(key, "Rademacher"), [left])
        return left

    def sets(self) -> Node:
        left = self.sum()
        while self.sign in _SET_OPERATORS:
            if left.kind == "sets" and left.text != self.sign:
                raise self.error("mixed set operations are ambiguous; add brackets")
            word = self.take()
            left = self.bounded(Node("sets", word.offset, word.text, [left, self.sum()]))
        return left

    def sum(self) -> Node:
        terms = [(self.take().text if self.sign in ("+", "-") else "+", self.term())]
        while self.sign in ("+", "-"):
            terms.append((self.take().text, self.signed()))
            if len(terms) > MAX_DEPTH:
                raise self.error(f"a sum may have at most {MAX_DEPTH} terms; use `\\sum`")
        if len(terms) == 1 and terms[0][0] == "+":
            return terms[0][1]
        general = all(sign == "+" for sign, _ in terms) and pattern([term for _, term in terms])
        return Node("binder", general[0].offset, "sum", general) if general else summed(terms)

    def signed(self) -> Node:
        at = self.word.offset
        return Node("neg", at, args=[self.term()]) if self.accept("-") else self.term()

    def term(self) -> Node:
        left = self.product()
        while self.sign in _TIMES or self.sign in ("/", r"\div"):
            word = self.take()
            right = Node("neg", word.offset, args=[self.product()]) if self.accept("-") else self.product()
            if word.text in _TIMES:
                left = Node("mul", left.offset, word.text[1:] or "cdot", [left, right])
            else:
                self.check_divisor(left, right)
                left = Node("div", left.offset, "slash", [left, right])
            self.bounded(left)
        return left

    def check_divisor(self, left: Node, right: Node) -> None:
        """`a/bc` is a/(bc), but the authors of `1/n \\sum …` and `1/2 (a+b)` mean the opposite."""
        if right.kind != "product":
            return
        half = left.kind == right.args[0].kind == "number"
        for factor in right.args[1:]:
            core = factor.args[0] if factor.kind == "power" else factor
            if core.kind in ("binder", "expect", "function") or (half and core.kind in ("group", "norm", "bars")):
                raise self.error("it is unclear where the divisor ends; use `\\frac` or brackets", factor)

    def product(self, stop: str = "") -> Node:
        factors = [self.factor()]
        while self.starts_factor() and self.sign != stop:
            if self.word.kind == "number" and factors[-1].kind in ("number", "name") and self.ahead() != "^":
                raise self.error("a number follows with no sign; write `\\cdot`, or `_` for a subscript")
            if self.sign == "|" and self.ahead() in ("+", "-") and any(f.kind == "bars" for f in factors):
                raise self.error("these bars can be paired in two ways; use `\\lvert` and `\\rvert`")
            if factors[-1].kind == "number" and _SECOND_READING.match(self.source, self.word.offset):
                raise self.error("this may be one number or a product; write `\\cdot`, `+` or a power of 10")
            factors.append(self.factor())
        return factors[0] if len(factors) == 1 else self.bounded(Node("product", factors[0].offset, args=factors))

    def starts_factor(self) -> bool:
        if self.word.kind:
            return self.word.kind != "text" or (self.word.text.isalpha() and self.ahead() == "(" and self.is_label())
        return self.sign in atoms.OPENERS and self.sign != self.closer and self.sign != r"\Rademacher"

    def is_label(self) -> bool:
        return self.word.text not in (*_LOGIC_WORDS, "if", "for", "when", "where", "with", "by", "since", "not")

    def factor(self) -> Node:
        node = self.nested(lambda: atoms.atom(self))
        while True:
            at = self.word.offset
            if self.sign in ("'", "^") and (mark := self.decoration()):
                node = self.renamed(node, mark)
            elif self.accept("^"):
                if node.kind == "power":
                    raise self.error("a double superscript is ambiguous; add brackets", node)
                node = self.raised(node)
            elif self.accept("_"):
                node = self.lowered(node)
            elif self.accept("!"):
                if node.kind == "factorial":
                    raise self.error("double factorials are not read; write `(n!)!` or a product", node)
                node = Node("factorial", at, args=[node])
            elif self.sign == "[" and self.assigns():
                node = self.updated(node)
            elif self.sign == "|" and self.ahead() == "_" and node.kind == "name":
                self.take()
                node = Node("name", node.offset, node.text + "|")
            else:
                return node
            self.bounded(node)

    def decoration(self) -> str:
        """Consume a prime or star, which is part of a name."""
        if self.accept("'"):
            return "'"
        marks = {"*": "^*", r"\star": r"^\star", r"\prime": "'", r"\dagger": r"^\dagger"}
        braced = self.ahead() == "{" and self.ahead(3) == "}"
        mark = marks.get(self.ahead(2 if braced else 1), "")
        if mark:
            self.move(self.at + (4 if braced else 2))
        return mark

    def renamed(self, node: Node, mark: str) -> Node:
        if node.kind == "index":
            return node.replace(self.renamed(node.args[0], mark), *node.args[1:])
        if node.kind != "name":
            raise self.error("a prime or star is read only on a name; for derivatives write `\\frac{d}{dx}(…)`", node)
        return Node("name", node.offset, node.text + mark)

    def raised(self, base: Node) -> Node:
        if self.sign == r"\top" or (self.sign, self.ahead(), self.ahead(2)) == ("{", r"\top", "}"):
            self.move(self.at + (1 if self.sign == r"\top" else 3))
            return Node("power", base.offset, args=[base, Node("name", base.offset, r"\top")])
        exponent = self.script()
        lone = exponent.kind == "group" and len(exponent.args) == 1 and not exponent.args[0].args
        if lone and base.kind in ("name", "index") and base.text != "e":
            raise self.error(
                "a superscript in brackets is not read yet; use a subscript, or drop the brackets", exponent
            )
        return Node("power", base.offset, args=[base, exponent])

    def lowered(self, base: Node) -> Node:
        if base.kind == "power" and base.args[0].kind in ("name", "norm"):
            return base.replace(self.lowered(base.args[0]), base.args[1])
        if base.kind == "norm" and len(base.args) == 1:
            return base.replace(base.args[0], self.script())
        if base.kind == "name" and (label := self.label()):
            return Node("name", base.offset, subscripted(base.text, label))
        if base.kind in ("group", "literal") and self.sign == "{" and self.after_name(1) in ("=", r"\in"):
            items, upper = self.limits_after_underscore()
            kind = "vector" if base.kind == "group" else "image"
            if len(base.args) != 1 or len(items) != 1:
                raise self.error("a sequence has one general term and one index", base)
            return Node("binder", base.offset, kind, binder(self, kind, items, upper, base.args[0], base.offset).args)
        if self.sign in ("+", "-") or (self.sign == "{" and self.ahead() in ("+", "-") and self.ahead(2) == "}"):
            if self.ahead(self.sign == "{") != "+" or (base.kind != "group" and base.text != r"\mathbb{R}"):
                raise self.error("a sign as a subscript is read only in `(x)_+`; rename the symbol")
            self.move(self.at + (3 if self.sign == "{" else 1))
            return Node("positive", base.offset, args=[base])
        indices = self.subscripts()
        if len(indices) == 1 and indices[0].kind == "product" and all(i.kind == "name" for i in indices[0].args):
            indices = list(indices[0].args)  # a_{ij}
        return Node("index", base.offset, args=[base, *indices])

    def label(self) -> str:
        """Consume a subscript that is a word, as in `x_{\\max}`."""
        braced = self.sign == "{" and self.ahead(2) == "}"
        word = self.words[self.at + braced]
        if word.kind == "text" and word.text.isascii() and word.text.isalnum():
            label = rf"\mathrm{{{word.text}}}"
        elif word.text in (r"\max", r"\min") or (word.kind == "name" and word.text.startswith(r"\mathrm")):
            label = word.text
        else:
            return ""
        self.move(self.at + (3 if braced else 1))
        return label

    def assigns(self) -> bool:
        depth = 0
        for word in self.words[self.at :]:
            depth += (word.text == "[") - (word.text == "]")
            if depth == 0 or (depth == 1 and word.text == ":="):
                return depth == 1
        return False

    def updated(self, node: Node) -> Node:
        self.take()
        index = self.nested(self.sets, ":=")
        self.expect(":=")
        value = self.nested(self.formula, "]")
        self.expect("]")
        return Node("update", node.offset, args=[node, index, value])

    def argument(self) -> Node:
        """A group in braces, or else one word."""
        if self.sign == "{":
            return self.nested(lambda: atoms.braced(self), "}")
        self.split_digit()
        word = self.word
        if word.kind in ("name", "number"):
            return Node(word.kind, self.take().offset, word.text)
        if self.sign in (r"\frac", r"\sqrt", r"\infty"):
            return self.nested(lambda: atoms.atom(self))
        raise self.unexpected("an argument in braces")

    def script(self) -> Node:
        if self.word.kind == "number" and len(self.word.text) > 1:
            raise self.error(f"TeX raises or lowers only the first digit; write `{{{self.word.text}}}`")
        return self.argument()

    def subscripts(self) -> list[Node]:
        if not self.accept("{"):
            return [self.script()]
        items = list(self.nested(lambda: Node("items", self.word.offset, args=self.conditioned()), "}").args)
        self.expect("}")
        return items

    def conditioned(self) -> list[Node]:
        """A list, and after a colon its conditions."""
        items = self.listed()
        if self.accept(":") or self.accept(r"\mid"):
            items.append(Node("where", self.word.offset, args=[atoms.conjoined(self.listed())]))
        return items

    def limits_after_underscore(self) -> tuple[list[Node], Node | None]:
        items = self.subscripts()
        upper = self.script() if self.accept("^") else None
        if upper is None and len(items) == 3 and items[0].text == "=" and items[1].kind == "dots":
            return items[:1], items[2]
        return items, upper


_QUANTIFY = (r"\forall", r"\exists")

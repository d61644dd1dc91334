"""The constructs that can begin a factor: names, brackets, fractions, functions and big operators."""

from collections.abc import Callable, Mapping, Sequence
from functools import reduce

from proofkit.notation.binders import binder, release
from proofkit.notation.functions import FUNCTIONS
from proofkit.notation.lexicon import Word, commands
from proofkit.notation.tree import Node, consecutive, pattern
lazy from proofkit.notation.parser import Parser

_BRACKETS = ("(", "[", r"\{")
_FENCES = {
    r"\lvert": (r"\rvert", "bars"),
    r"\lVert": (r"\rVert", "norm"),
    r"\|": (r"\|", "norm"),
    r"\lfloor": (r"\rfloor", "floor"),
    r"\lceil": (r"\rceil", "ceil"),
    **{bar: (bar, "bars") for bar in ("|", r"\big|", r"\Big|", r"\bigg|", r"\Bigg|")},
}
_LOOSE = commands("le ge ne in") | {"", "{", "}", "(", ")", "[", "]", ",", "+", "=", "<", ">"}
_CONSTANTS = {
    r"\dots": "dots",
    r"\infty": "infinity",
    r"\emptyset": "empty",
    r"\Rademacher": "rademacher",
    **dict.fromkeys((r"\top", r"\bot", r"\true", r"\false"), "truth"),
}


def atom(p: Parser) -> Node:
    word = p.word
    if word.kind == "text" and word.text.isascii() and word.text.isalpha() and p.ahead() in ("(", "_"):
        return Node("name", p.take().offset, rf"\mathrm{{{word.text}}}")
    if word.kind in ("name", "number"):
        plain = word.text in ("E", "P", "I", "1") and p.ahead() in (*_BRACKETS, "_")
        return (plain and p.attempt(lambda: _plain_operator(p))) or Node(word.kind, p.take().offset, word.text)
    if p.sign == "{":
        return _invisible(p)
    if p.sign not in _ATOMS:
        raise p.unexpected("a number, a letter or a bracket")
    return _ATOMS[p.sign](p, p.take())


def conjoined(props: Sequence[Node]) -> Node:
    return reduce(lambda left, right: Node("logic", right.offset, r"\land", [left, right]), props)


def braced(p: Parser) -> Node:
    at = p.take().offset
    node = p.formula()
    if p.sign in (r"\choose", r"\over"):
        kind = "binom" if p.take().text == r"\choose" else "div"
        node = Node(kind, at, "frac", [node, p.formula()])
    p.expect("}")
    return node


def _invisible(p: Parser) -> Node:
    """Braces do not show on the page, so they may not change how a sum is grouped."""
    before = p.words[p.at - 1].text if p.at else ""
    node = p.nested(lambda: braced(p), "}")
    if node.kind in ("add", "sub", "neg") and not (before in _LOOSE - {")", "]", "}"} and p.sign in _AFTER_SUM):
        raise p.error("braces group this sum but do not show on the page; use round brackets", node)
    if node.kind in ("product", "mul") and p.sign in ("^", "!"):
        raise p.error("braces group this product but do not show on the page; use round brackets", node)
    return Node("group", node.offset, "{}", [node]) if node.kind == "power" else node


_AFTER_SUM = (_LOOSE - {"(", "[", "{"}) | {"-"}


def _plain_operator(p: Parser) -> Node | None:
    """`E[X]`, `P(X > t)` and `1[x > 0]`, where the letter is not a variable."""
    word = p.take()
    if word.text == "E":
        over = p.subscripts() if p.accept("_") else []
        return _expected(p, "mean", over, _operand(p), word) if p.sign == "[" and not p.assigns() else None
    node = _probability(p, word) if word.text == "P" else _indicator(p, word)
    inner = node
    while inner.kind in ("expect", "indicator") or (inner.kind == "binder" and inner.text == "expect"):
        inner = inner.args[-1]
    return node if inner.is_proposition else None


def _bracket(p: Parser, word: Word) -> Node:
    items = p.listed() if word.text != "(" or p.sign != ")" else []
    if p.sign not in (")", "]") or not items:
        raise p.unexpected(f"the bracket that closes `{word.text}`")
    shape = word.text + p.take().text
    if general := pattern(items):
        items = [Node("binder", word.offset, "vector", general, "dots")]
    if shape not in ("()", "[]") and len(items) != 2:
        raise p.error(f"`{shape[0]}` is closed by `{shape[1]}`; make them match", word)
    return Node("group", word.offset, shape, items)


def _set(p: Parser, word: Word) -> Node:
    at = word.offset
    if p.accept(r"\pm"):
        size = p.term()
        items = [Node("neg", at, args=[size]), size]
    else:
        items = p.conditioned()
        if p.accept("|"):
            items.append(Node("where", at, args=[conjoined(p.listed())]))
    p.expect(r"\}")
    if items[-1].kind == "where":
        return _builder(p, items, at)
    if general := pattern(items):
        return Node("binder", at, "image", general)
    if (
        len(items) > 2
        and items[-2].kind == "dots"
        and (len(items) == 3 or (len(items) == 4 and consecutive(*items[:2])))
    ):
        return Node("range", at, "dots", [items[0], items[-1]])
    return Node("literal", at, args=items)


def _builder(p: Parser, items: list[Node], at: int) -> Node:
    head, condition = items[0], items[-1].args[0]
    if len(items) == 2 and head.kind == "relation" and head.text == r"\in":
        return Node("binder", at, "filter", binder(p, "filter", [head], None, condition, at).args)
    rest: list[Node] = []
    while condition.kind == "logic" and condition.text == r"\land":
        rest.insert(0, condition.args[1])
        condition = condition.args[0]
    if len(items) != 2 or condition.kind != "relation" or condition.text != r"\in":
        raise p.error("a set is written `\\{x \\in S : condition\\}` or `\\{term : x \\in S\\}`", head)
    limits = [condition, Node("where", at, args=[conjoined(rest)])] if rest else [condition]
    return Node("binder", at, "image", binder(p, "image", limits, None, head, at).args)


def _inside(parse: Callable[[Parser, Word], Node], closer: str) -> Callable[[Parser, Word], Node]:
    def enclosed(p: Parser, word: Word) -> Node:
        p.closer = closer  # the caller's `nested` puts it back
        return parse(p, word)

    return enclosed


def _fence(p: Parser, word: Word) -> Node:
    if word.text == p.sign == "|" and (norm := p.attempt(lambda: _double_bars(p, word))):
        return norm
    p.closer, kind = _FENCES[word.text]
    inner = p.sets()
    if not p.accept(p.closer):
        raise p.error(f"`{word.text}` is never closed; close it (conditioning is not read yet)", word)
    return Node(kind, word.offset, args=[inner])


def _double_bars(p: Parser, word: Word) -> Node | None:
    p.take()
    inner = p.nested(p.sum, "|")
    return Node("norm", word.offset, args=[inner]) if p.accept("|") and p.accept("|") else None


def _inner(p: Parser, word: Word) -> Node:
    left = p.sum()
    p.expect(",")
    right = p.sum()
    p.expect(r"\rangle")
    return Node("inner", word.offset, args=[left, right])


def _fraction(p: Parser, word: Word) -> Node:
    top, bottom = p.argument(), p.argument()
    heads = [next(n for n in side.walk() if n.kind not in ("product", "power")).text for side in (top, bottom)]
    if word.text == r"\frac" and bottom.kind == "product" and set(heads) <= {"d", r"\mathrm{d}"}:
        after_d = bottom.args[1].args[0] if bottom.args[1].kind == "power" else bottom.args[1]
        if top.kind == bottom.args[1].kind == "name" and len(bottom.args) == 2 and p.sign in ("(", "["):
            return _derivative(p, bottom.args[1])
        if after_d.kind in ("name", "index"):
            remedy = "a derivative is written `\\frac{d}{dx}(…)`; if `d` is a number, write `d \\cdot x`"
            raise p.error(remedy, word)
    return Node("div" if word.text == r"\frac" else "binom", word.offset, "frac", [top, bottom])


def _derivative(p: Parser, letter: Node) -> Node:
    body = _operand(p)
    if p.starts_factor() or p.sign in ("^", "!", "/", "*", r"\cdot", r"\times", r"\div"):
        raise p.error("it is unclear where the derivative ends; put brackets round all that it applies to")
    if letter.text not in body.free:
        raise p.error(f"this does not mention `{letter.text}`; write out how it depends on it", body)
    function = Node("binder", letter.offset, "lambda", [letter, Node("any", letter.offset), body])
    return Node("derivative", letter.offset, args=[function, letter])


def _root(p: Parser, word: Word) -> Node:
    degree = []
    if p.accept("["):
        degree = [p.nested(p.sum, "]")]
        p.expect("]")
    return Node("sqrt", word.offset, args=[p.argument(), *degree])


def _operands(p: Parser) -> tuple[Node, ...]:
    """The contents of the next pair of brackets, of any shape."""
    node = p.nested(lambda: atom(p))
    if node.kind not in ("group", "literal") or node.text in ("(]", "[)"):
        raise p.error("expected a list in matching brackets", node)
    return node.args


def _operand(p: Parser) -> Node:
    first, *others = _operands(p)
    if others:
        raise p.error("only one argument is taken here", others[0])
    return first


def _function(p: Parser, word: Word) -> Node:
    base = [p.script()] if word.text == r"\log" and p.accept("_") else []
    power = p.script() if p.accept("^") else None
    if power is not None and power.kind != "number":
        raise p.error("this may be an inverse or a power; put the exponent after brackets round the whole", power)
    if p.sign in _BRACKETS:
        argument = _operand(p)
        if p.sign in ("^", "!") and word.text in (r"\log", r"\ln"):
            raise p.error("this may apply to the logarithm or to its argument; add brackets")
    else:
        argument = _unbracketed(p)
    node = Node("function", word.offset, word.text[1:], [argument, *base])
    return node if power is None else Node("power", word.offset, args=[node, power])


def _unbracketed(p: Parser) -> Node:
    """The argument in `\\log 2n`, `\\log p(x)` or `\\log 2/\\delta`."""
    braces = p.sign == "{"
    factors = [p.argument() if braces and p.ahead(3) != "^" and p.ahead(2) != "}" else p.factor()]
    if braces or factors[0].kind in ("div", "function", "binder", "binom"):
        return factors[0]
    while p.starts_factor() and not p.word.spaced and (p.word.kind == "name" or p.sign in ("(", r"\sqrt")):
        if p.sign == r"\sqrt" or factors[-1].kind in ("bars", "norm", "group", "expect"):
            raise p.error("it is unclear where the function's argument ends; put it in brackets")
        factors.append(p.factor())
    node = factors[0] if len(factors) == 1 else Node("product", factors[0].offset, "argument", factors)
    if p.sign != "/":
        return node
    p.take()
    divisor = p.product()
    if factors[0].kind != "number" or divisor.kind not in ("name", "index"):
        raise p.error("the division may be inside or outside the function; add brackets", divisor)
    return Node("div", node.offset, "slash", [node, divisor])


def _big(p: Parser, word: Word) -> Node:
    kind = word.text[1:]
    upper = p.script() if p.accept("^") else None
    if not p.accept("_"):
        if kind in ("max", "min", "sup", "inf") and p.sign in _BRACKETS and upper is None:
            return _extremum(p, word)
        raise p.error(f"`{word.text}` does not say what it ranges over; add a subscript", word)
    items, after = p.limits_after_underscore()
    node = binder(p, kind, items, upper or after, p.nested(p.signed), word.offset)
    return release(node)


def _extremum(p: Parser, word: Word) -> Node:
    node = p.nested(lambda: atom(p))
    if node.kind == "group" and len(node.args) == 1 and node.args[0].mark == "dots":
        node = node.args[0]
    if node.kind == "binder" and node.text in ("image", "vector"):
        return Node("binder", word.offset, word.text[1:], node.args)
    if node.kind not in ("group", "literal") or len(node.args) < 2:
        raise p.error(f"`{word.text}` needs two or more arguments, or a subscript", word)
    return Node("extremum", word.offset, "max" if word.text in (r"\max", r"\sup") else "min", node.args)


def _expected(p: Parser, kind: str, over: Sequence[Node], body: Node, word: Word, mark: str = "") -> Node:
    if not any(item.text == r"\sim" for item in over):
        return Node("expect", word.offset, kind, [*over, body], mark)
    if kind == "variance":
        raise p.error("declare the variable with `\\sim` in an assumption, and drop this subscript", word)
    return Node("binder", word.offset, "expect", binder(p, "expect", over, None, body, word.offset).args, mark)


def _expectation(p: Parser, word: Word) -> Node:
    kind = "mean" if word.text == r"\E" else "variance"
    over = p.subscripts() if p.accept("_") else []
    if p.sign in ("[", r"\{") or (p.sign == "(" and kind == "variance"):
        return _expected(p, kind, over, _operand(p), word)
    body = p.nested(lambda: p.product(stop=r"\E"))
    if body.kind == "power" and body.args[0].kind == "group" and body.args[0].args[0].kind in ("name", "index"):
        raise p.error("the power may be inside or outside the expectation; use square brackets", body)
    return _expected(p, kind, over, body, word, "open")


def _probability(p: Parser, word: Word) -> Node:
    over = p.subscripts() if p.accept("_") else []
    if p.sign not in _BRACKETS:
        raise p.unexpected("an event in brackets")
    return _expected(p, "mean", over, Node("indicator", word.offset, "P", [conjoined(_operands(p))]), word)


def _indicator(p: Parser, word: Word) -> Node:
    if not (p.sign in _BRACKETS or p.sign == "_"):
        raise p.unexpected("the indicator's condition in brackets")
    return Node("indicator", word.offset, args=[conjoined(p.subscripts() if p.accept("_") else _operands(p))])


def _cases(p: Parser, word: Word) -> Node:
    """Rows of value and condition. The last must be `otherwise`, since nothing shows that conditions cover all."""
    value = p.formula()
    p.accept(",")
    p.expect("&")
    if p.word.kind == "text" and p.word.text.rstrip(".,") in ("otherwise", "else", "o.w", "o/w"):
        p.take()
        _ = p.accept(".") or p.accept(",")
        p.accept("\\\\")
        p.expect(r"\end{cases}")
        return value
    if p.word.kind == "text" and p.word.text in ("if", "for", "when"):
        p.take()
    condition = p.formula()
    _ = p.accept(",") or p.accept(";")
    if not p.accept("\\\\") or p.sign == r"\end{cases}":
        raise p.error("the last case must be `\\text{otherwise}`")
    return Node("cases", word.offset, args=[condition, value, p.nested(lambda: _cases(p, word))])


def _named(p: Parser, word: Word) -> Node:
    if p.sign not in _BRACKETS:
        raise p.unexpected("an argument in brackets")
    return Node(word.text[1:].lower(), word.offset, args=[_operand(p)])


_ATOMS: Mapping[str, Callable[[Parser, Word], Node]] = {
    **dict.fromkeys(("(", "["), _inside(_bracket, ")")),
    **dict.fromkeys(_FENCES, _fence),
    **dict.fromkeys((r"\frac", r"\binom"), _fraction),
    **dict.fromkeys(("\\" + name for name in FUNCTIONS), _function),
    **dict.fromkeys(commands("sum prod sup inf max min bigcup bigcap bigotimes"), _big),
    **dict.fromkeys((r"\E", r"\Var"), _expectation),
    **dict.fromkeys((r"\Bernoulli", r"\supp", r"\Law"), _named),
    **dict.fromkeys(_CONSTANTS, lambda _, word: Node(_CONSTANTS[word.text], word.offset, word.text)),
    r"\{": _inside(_set, r"\}"),
    r"\langle": _inside(_inner, r"\rangle"),
    r"\sqrt": _root,
    r"\Pr": _probability,
    r"\Ind": _indicator,
    r"\begin{cases}": _inside(_cases, "&"),
}
OPENERS = frozenset(_ATOMS) | {"{"}

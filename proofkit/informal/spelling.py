"""A tree as LaTeX that leaves no doubt how it was read: products have dots, and binders have brackets."""

from proofkit.informal.tree import QUANTIFIERS, Expr

_LEVELS = {
    "logic": 0,
    "not": 1,
    "relation": 1,
    "operation": 2,
    "add": 3,
    "neg": 3,
    "mul": 4,
    "power": 5,
    "transpose": 5,
}
_FACTOR, _ATOM = 5, 6
_FORMATS = {
    "div": r"\frac{%s}{%s}",
    "binom": r"\binom{%s}{%s}",
    "bars": r"\lvert %s \rvert",
    "floor": r"\lfloor %s \rfloor",
    "ceil": r"\lceil %s \rceil",
    "inner": r"\langle %s, %s \rangle",
    "indicator": r"\mathbb{1}[%s]",
    "group": "(%s)",
    "derivative": r"\frac{\partial}{\partial %s}[%s]",
    "dots": r"\dots",
}
_SEPARATORS = {",": ", ", ";": "; ", "|": r" \mid ", "‖": r" \parallel "}


def spell(tree: Expr, level: int = 0) -> str:
    text = _spelled(tree)
    own = 0 if tree.kind == "bind" and tree.text in QUANTIFIERS else 4 if tree.kind == "bind" else _ATOM
    return f"({text})" if _LEVELS.get(tree.kind, own) < level else text


def _listed(parts: tuple[Expr, ...]) -> str:
    return ", ".join(map(spell, parts))


def _spelled(tree: Expr) -> str:
    kind, text, args = tree.kind, tree.text, tree.args
    match kind:
        case "number":
            return text
        case "symbol":
            return _symbol(tree)
        case "add":
            rest = (f" - {spell(t.args[0], 4)}" if t.kind == "neg" else f" + {spell(t, 4)}" for t in args[1:])
            return spell(args[0], 3 + (args[0].kind == "add")) + "".join(rest)
        case "neg":
            return "-" + spell(args[0], 4)
        case "mul":
            return r" \cdot ".join(spell(part, _FACTOR - (part is args[-1] and part.kind == "bind")) for part in args)
        case "power" | "transpose":
            base = spell(args[0], _ATOM)
            base = f"({base})" if args[0].kind == "div" or ("^" in base and args[0].kind == "symbol") else base
            return base + (r"^\top" if kind == "transpose" else f"^{{{spell(args[1])}}}")
        case "factorial":
            return spell(args[0], _ATOM) + "!"
        case "root":
            return r"\sqrt" + "".join(f"[{spell(degree)}]" for degree in args[1:]) + f"{{{spell(args[0])}}}"
        case "norm":
            return rf"\lVert {spell(args[0])} \rVert" + "".join(f"_{{{spell(order)}}}" for order in args[1:])
        case "function":
            name = rf"\{text}" if text.endswith(("exp", "log", "ln", "h")) else rf"\mathrm{{{text}}}"
            return name + "".join(f"_{{{spell(base)}}}" for base in args[1:]) + f"({spell(args[0])})"
        case "extremum":
            return rf"\{text}({_listed(args)})"
        case "tuple":
            return text[: len(text) // 2] + _listed(args) + text[len(text) // 2 :]
        case "relation" | "logic" | "operation":
            return f" {text} ".join(spell(part, _LEVELS[kind] + 1) for part in args)
        case "not":
            return rf"\neg {spell(args[0], 2)}"
        case "cases":
            return rf"\begin{{cases}} {_rows(tree)} \end{{cases}}"
        case "bind":
            return _binder(tree)
        case "mean" | "variance":
            return _moment(tree)
    return _FORMATS[kind] % tuple(map(spell, args))


def _rows(tree: Expr) -> str:
    if tree.kind != "cases":
        return "" if tree.is_opaque else rf"{spell(tree)} & \text{{otherwise}}"
    return rf"{spell(tree.args[1])} & {spell(tree.args[0])} \\ {_rows(tree.args[2])}"


def _symbol(tree: Expr) -> str:
    text = tree.text
    for slot in tree.args:
        if slot.kind == "call":
            ends = [*(_SEPARATORS[sign] for sign in slot.text), ""]
            text += "(" + "".join(spell(part) + end for part, end in zip(slot.args, ends, strict=True)) + ")"
        elif slot.kind != "hidden":
            sign = "_" if slot.kind == "sub" else "^"
            text = f"{{{text}}}" if sign in tree.text else text
            text += f"_{{{_listed(slot.args)}}}" if sign == "_" else f"^{{({_listed(slot.args)})}}"
    return text


def _binder(tree: Expr) -> str:
    variable, domain, body = tree.args
    name, kind = spell(variable), tree.text.split()[0]
    limits = [spell(part) for part in domain.args]
    if kind == "int":
        ends = "".join(f"{sign}{{{limit}}}" for sign, limit in zip("_^", limits, strict=False))
        return rf"\int{ends} {spell(body, 4)} \, d{name}"
    over = {"any": "", "range": r" \in \{%s, \dots, %s\}", "in": r" \in %s", "where": " : %s"}[domain.kind]
    below = name + (over.replace(r"\in", r"\to") if kind.startswith("lim") else over) % tuple(limits)
    if kind in QUANTIFIERS:
        return rf"\{kind} {below}: {spell(body)}"
    scripts = f"_{{{name} = {limits[0]}}}^{{{limits[1]}}}" if domain.kind == "range" else f"_{{{below}}}"
    return "\\" + kind.replace("arg", "arg\\") + scripts + f" ({spell(body)})"


def _moment(tree: Expr) -> str:
    over, law, given, body = tree.args
    is_event = tree.kind == "mean" and body.kind == "indicator"
    name = r"\mathbb{P}" if is_event else r"\mathbb{E}" if tree.kind == "mean" else r"\mathrm{Var}"
    below = _listed(over.args) + (rf" \sim {_listed(law.args)}" if law.args else "")
    inside = spell(body.args[0] if is_event else body) + (rf" \mid {_listed(given.args)}" if given.args else "")
    return name + (f"_{{{below}}}" if below else "") + f"[{inside}]"

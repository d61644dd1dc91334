"""The commands of common packages, as macros in the notation that is read."""

import re
from collections.abc import Mapping
from functools import cache

from proofkit.notation import Macros
from proofkit.notation.macros import Table

MARKDOWN = "<markdown>"

# Each entry is the names, their arguments as xparse writes them, and the body.
_Commands = list[tuple[str, str, str]]


def _fences(types: str, table: Mapping[str, str]) -> _Commands:
    return [
        (names, f"{types} m", rf"\left{pair.replace(' ', ' #2 ' + chr(92) + 'right')} ")
        for names, pair in table.items()
    ]


def _derivative(sign: str, order: str, top: str, bottom: str) -> str:
    power = rf"\IfValueT{{{order}}}{{^{{{order}}}}}"
    return rf"\frac{{{sign}{power} {top}}}{{{sign} {bottom}{power}}}"


def _flexible(sign: str) -> str:
    """With one argument it is an operator, and with three a mixed derivative."""
    plain = rf"\IfValueTF{{#4}}{{{_derivative(sign, '#2', '#3', '#4')}}}{{{_derivative(sign, '#2', '', '#3')}}}"
    return rf"\IfValueTF{{#5}}{{\frac{{{sign}^2 #3}}{{{sign} #4 {sign} #5}}}}{{{plain}}}"


def _operators(names: str) -> _Commands:
    return [(name, "", rf"\operatorname{{{name}}}") for name in names.split()]


_STANDARD = re.compile(
    r"ams(math|opn|text|symb?|fonts|thm|bsy)|bm|nicefrac|dsfont|bbm|natbib|hyperref|cleveref|glyphtounicode|epsf|psfig|xy"
    r"|.*\.(def|cfg|clo|ldf|fd|code\.tex)"
)
_D = r"\mathrm{d}"
_WORDS = ("if", "then", "else", "otherwise", "and", "or", "for", "all", "since", "using", "given")
_BRAKET = r"\left\langle #2 \IfValueTF{#3}{, #3}{, #2} \right\rangle "
_PACKAGES: Mapping[str, _Commands] = {
    "physics": [
        *_fences("s", {"abs absolutevalue vqty": "| |", "norm": r"\| \|", "pqty": "( )", "bqty": "[ ]"}),
        *_fences("s", {"Bqty": r"\{ \}"}),
        ("qty quantity", "g", r"\IfValueT{#1}{\left\{ #1 \right\}}"),
        ("dv derivative", "s o m g g", _flexible(_D)),
        ("pdv partialderivative", "s o m g g", _flexible(r"\partial ")),
        ("dd differential", "o g", rf"\,{_D}\IfValueT{{#1}}{{^{{#1}}}}\IfValueT{{#2}}{{#2}}"),
        ("ip innerproduct braket", "s m g", _BRAKET),
        ("eval evaluated", "s m", r"\left. #2 \right|"),
        ("order", "s m", r"\mathcal{O}\left(#2\right)"),
        ("vb vectorbold", "s m", r"\mathbf{#2}"),
        ("va vectorarrow", "s m", r"\vec{#2}"),
        ("grad gradient", "", r"\nabla "),
        ("laplacian", "", r"\nabla^2"),
        ("vdot dotproduct", "", r"\cdot "),
        ("flatfrac", "m m", "{#1}/{#2}"),
        ("qq qqtext", "s m", r"\quad\text{#2}\quad "),
        ("qc qcomma", "", r",\quad "),
        *((f"q{word}", "s", rf"\quad\text{{{word}}}\quad ") for word in _WORDS),
        *_operators("tr Tr rank erf"),
    ],
    "commath": [
        *_fences("o", {"abs envert": "| |", "norm enVert": r"\| \|", "del intoo": "( )", "sbr intcc": "[ ]"}),
        *_fences("o", {"cbr set": r"\{ \}", "intoc": "( ]", "intco": "[ )"}),
        ("dif", "", rf"\,{_D}"),
        ("od tod dod", "o m m", _derivative(_D, "#1", "#2", "#3")),
        ("pd tpd dpd", "o m m", _derivative(r"\partial ", "#1", "#2", "#3")),
    ],
    "braket": [
        ("set Set", "m", r"\left\{ #1 \right\}"),
        ("braket Braket", "m", r"\left\langle #1 \right\rangle "),
    ],
    "derivative": [
        ("odv", "o m m", _derivative(_D, "#1", "#2", "#3")),
        ("pdv", "o m m", _derivative(r"\partial ", "#1", "#2", "#3")),
        ("odif", "m", rf"\,{_D}#1"),
    ],
    "esdiff": [
        ("diff", "o m m", _derivative(_D, "#1", "#2", "#3")),
        ("diffp", "o m m", _derivative(r"\partial ", "#1", "#2", "#3")),
    ],
    "mathtools": [
        ("splitfrac splitdfrac", "m m", "#1 #2"),
        ("cramped", "o m", "#2"),
        ("adjustlimits", "", ""),
        ("crampedsubstack", "", r"\substack"),
        ("Coloneqq", "", r"\coloneqq "),
    ],
    "mleftright": [("mleft", "", r"\left"), ("mright", "", r"\right")],
    "siunitx": [("num", "o m", "{#2}")],
    "upgreek": [(f"up{name}", "", f"\\{name} ") for name in ("alpha", "beta", "gamma", "delta", "epsilon", "mu", "pi")],
    "unicode-math": [(f"sym{font}", "", rf"\math{font}") for font in ("bf", "bb", "cal", "rm", "sf")],
    # What KaTeX or MathJax know beyond LaTeX.
    MARKDOWN: [
        *((letter, "", rf"\mathbb{{{letter}}}") for letter in "RNZ"),
        ("Reals reals", "", r"\mathbb{R}"),
        ("require", "m", ""),
        *_operators("argmax argmin"),
        *(
            (alias, "", f"\\{name} ")
            for alias, name in {
                "infin": "infty", "isin": "in", "sub": "subset", "sube": "subseteq", "empty": "emptyset",
                "exist": "exists", "lang": "langle", "rang": "rangle", "rarr": "to", "Rarr rArr": "Rightarrow",
                "Harr hArr Lrarr lrArr": "iff", "sdot": "cdot", "bold": "mathbf", "plusmn": "pm",
            }.items()
        ),
    ],
}  # fmt: skip


@cache
def _macros(package: str) -> Macros:
    entries = ((name, types, body) for names, types, body in _PACKAGES[package] for name in names.split())
    return Macros().define(
        "".join(rf"\NewDocumentCommand\{name}{{{types}}}{{{body}}}" for name, types, body in entries)
    )


def is_standard(name: str) -> bool:
    """Whether TeX itself brings this file. A copy in a project defines, by its internals, only what is read anyway."""
    return name in _PACKAGES or _STANDARD.fullmatch(name) is not None


def load(package: str, table: Table) -> None:
    """The document's own definitions prevail. A package that is not known here defines nothing."""
    for name, macro in _macros(package).table.items() if package in _PACKAGES else ():
        if table.get(name) is None:
            table.set(name, macro)

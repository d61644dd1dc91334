"""Formulas as MathML, which browsers draw with no script and no network."""

import base64
import re
import unicodedata
from html import unescape
from itertools import pairwise
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element
from markupsafe import Markup

from proofkit.render.commands import FUNCTIONS, LIMITS
from proofkit.render.escaping import latex_math
from proofkit.resources import folder

# Phones have no font with which to stretch a bracket or a root, so a part of Latin Modern Math goes with the pages.
FONT = folder("templates") / "html" / "math.woff2"
FONT_LICENCE = FONT.with_name("math-licence.txt")
_BRACKETS = set("()[]{}|‖⟨⟩⌊⌋⌈⌉")
_STACKED = {*"∑∏⋃⋂⨂⨁", *(command[1:] for command in LIMITS)}
_UNDER = {"msub": "munder", "msubsup": "munderover"}
_SPACING = {  # in em, on the left and on the right
    **{command[1:]: (0.1, 0.17) for command in FUNCTIONS | LIMITS},
    **dict.fromkeys((*_BRACKETS, "/", "."), (0, 0)),
    **dict.fromkeys("⟹⟸⟺", (0.5, 0.5)),
    ":": (0.1, 0.28),
}
_FUNCTIONS = {command[1:] for command in FUNCTIONS}
_SCRIPTED = {"msub", "msup", "msubsup", "munder", "munderover"}
_BEFORE_A_SIGN = set("([{⟨,=<>≤≥≠≔∈")
_RELATIONS = {"~": "∼", "≔": "≔"}  # which the converter takes for letters
_TIGHT = {"lspace": "0", "rspace": "0"}
_ALPHABETS = {"double-struck": "DOUBLE-STRUCK", "script": "SCRIPT", "bold": "BOLD", "fraktur": "FRAKTUR"}


def font_address() -> str:
    """For a page that must hold all that it needs."""
    return "data:font/woff2;base64," + base64.b64encode(FONT.read_bytes()).decode("ascii")


def mathml(latex: str, display: bool = False) -> Markup:
    source = latex_math(latex.replace(r"\operatorname{", r"\mathrm{")).replace(":=", "≔")
    root = convert_to_element(source, display="block" if display else "inline")
    root.attrib = {"displaystyle": "true"} if display else {}
    for parent in root.iter():
        parent.text = parent.text and unescape(parent.text)
    for parent in root.iter():
        for k, element in enumerate(parent):
            _mend(element, parent, k)
    for parent in root.iter():
        _tighten(parent)
    root.set("aria-label", latex)
    return Markup(tostring(root, encoding="unicode", short_empty_elements=False))


def _mend(element: Element, parent: Element, position: int) -> None:
    """Bring the converter's output nearer to TeX's, within the MathML Core that all browsers draw."""
    content = element.text or ""
    if element.tag not in ("mi", "mo", "mn"):
        return
    if content in _RELATIONS:
        element.tag, element.text = "mo", _RELATIONS[content]
    if content in _SPACING:
        element.tag = "mo"
        element.attrib["lspace"], element.attrib["rspace"] = (f"{space}em" for space in _SPACING[content])
    if content in _BRACKETS:
        is_sized = "minsize" in element.attrib or (element.get("fence") == element.get("stretchy") == "true")
        element.set("stretchy", str(is_sized).lower())
    elif content in _STACKED and position == 0 and parent.tag in _UNDER:
        parent.tag = _UNDER[parent.tag]
        element.set("movablelimits", "true")
    elif (alphabet := _ALPHABETS.get(element.get("mathvariant", ""))) and re.fullmatch(r"[A-Za-z0-9]+", content):
        element.text = "".join(_styled(character, alphabet) for character in content)
        del element.attrib["mathvariant"]


def _tighten(parent: Element) -> None:
    """TeX puts no space around a sign, nor between a function and its bracket, nor around any operator in a script."""
    for before, element in pairwise(parent):
        if before.tag == "mo" and before.text in _BEFORE_A_SIGN and element.text in ("−", "+", "±"):
            element.attrib |= _TIGHT
        elif before.text in _FUNCTIONS and element.text == "(":
            before.set("rspace", "0")
        elif before.text in ("(", "[") and element.text in _FUNCTIONS:
            element.set("lspace", "0")
    for script in parent[1:] if parent.tag in _SCRIPTED else ():
        for operator in script.iter("mo"):
            operator.attrib |= {} if operator.text in _STACKED or operator.text in _FUNCTIONS else _TIGHT


def _styled(character: str, alphabet: str) -> str:
    name = unicodedata.name(character).replace("LATIN ", "").replace("LETTER ", "")
    for candidate in (f"MATHEMATICAL {alphabet} {name}", f"{alphabet} {name}"):
        try:
            return unicodedata.lookup(candidate)
        except KeyError:
            continue
    return character

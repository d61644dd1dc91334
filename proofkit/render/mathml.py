"""Formulas as MathML, which browsers draw with no script and no network."""

from __future__ import annotations

import re
import unicodedata
from html import unescape
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element
from markupsafe import Markup

from proofkit.render.commands import FUNCTIONS, LIMITS

_BRACKETS = set("()[]{}|‖⟨⟩⌊⌋⌈⌉")
_STACKED = {*"∑∏⋃⋂⨂⨁", *(command[1:] for command in LIMITS)}
_UNDER = {"msub": "munder", "msubsup": "munderover"}
_SPACING = {  # in em, on the left and on the right
    **{command[1:]: (0.1, 0.17) for command in FUNCTIONS | LIMITS},
    **dict.fromkeys((*_BRACKETS, "/", "."), (0, 0)),
    **dict.fromkeys("⟹⟸⟺", (0.5, 0.5)),
    ":": (0.1, 0.28),
}
_ALPHABETS = {"double-struck": "DOUBLE-STRUCK", "script": "SCRIPT", "bold": "BOLD", "fraktur": "FRAKTUR"}


def mathml(latex: str, display: bool = False) -> Markup:
    latex = latex.replace(r"\operatorname{", r"\mathrm{").replace(":=", "≔")
    root = convert_to_element(latex, display="block" if display else "inline")
    root.attrib = {"displaystyle": "true"} if display else {}
    for parent in root.iter():
        parent.text = parent.text and unescape(parent.text)
    for parent in root.iter():
        for k, element in enumerate(parent):
            _mend(element, parent, k)
    root.set("aria-label", latex)
    return Markup(tostring(root, encoding="unicode", short_empty_elements=False))


def _mend(element: Element, parent: Element, position: int) -> None:
    """Bring the converter's output nearer to TeX's, within the MathML Core that all browsers draw."""
    content = element.text or ""
    if element.tag not in ("mi", "mo", "mn"):
        return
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


def _styled(character: str, alphabet: str) -> str:
    name = unicodedata.name(character).replace("LATIN ", "").replace("LETTER ", "")
    for candidate in (f"MATHEMATICAL {alphabet} {name}", f"{alphabet} {name}"):
        try:
            return unicodedata.lookup(candidate)
        except KeyError:
            continue
    return character

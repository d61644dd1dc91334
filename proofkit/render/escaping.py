"""Keeping text as text, and formulas as formulas, in each format."""

import re
import unicodedata

from proofkit.render.commands import GREEK

# What stands for a character in mathematics, both in LaTeX and on GitHub.
_IN_MATH = {
    **{c: "\\" + c for c in "_%&#${}"},
    "\\": r"\backslash",
    "~": r"\sim",
    "^": r"\hat{\ }",
    "<": r"\lt",
    ">": r"\gt",
    "`": r"\grave{\ }",
}
_SYMBOLS = {
    "≤": r"\le", "≥": r"\ge", "≠": r"\ne", "≈": r"\approx", "−": "-", "∞": r"\infty", "√": r"\surd",
    "∈": r"\in", "∉": r"\notin", "⊂": r"\subset", "⊆": r"\subseteq", "∪": r"\cup", "∩": r"\cap", "∅": r"\emptyset",
    "∑": r"\sum", "∏": r"\prod", "∀": r"\forall", "∃": r"\exists", "→": r"\to", "↦": r"\mapsto", "⇒": r"\Rightarrow",
    "ℝ": r"\mathbb{R}", "ℕ": r"\mathbb{N}", "ℤ": r"\mathbb{Z}", "ℓ": r"\ell", "‖": r"\|", "ϵ": r"\epsilon",
}  # fmt: skip
_IN_LATEX = {
    **{c: "\\" + c for c in "%&#${}"},
    "_": r"\_\allowbreak{}",
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\textquotedbl{}",
    "`": r"\textasciigrave{}",
    "[": "{[}",  # so that they neither open nor close an optional argument
    "]": "{]}",
    "\xa0": "~",
    **{c: c + r"\allowbreak{}" for c in "，：；"},
}
_SCRIPTS = {"chinese": re.compile("[\u3000-\u9fff\uff00-\uffef]"), "vietnamese": re.compile("[ơưƠƯ\u1ea0-\u1ef9]")}
_LONG_WORD = re.compile(r"(\S{24})(?=\S)")


def latex_text(words: str) -> str:
    parts = _LONG_WORD.sub("\\1\0", unicodedata.normalize("NFC", words)).split("\0")
    return r"\allowbreak{}".join("".join(map(_latex_character, part)) for part in parts)


def _latex_character(character: str) -> str:
    if character.isascii() or character in _IN_LATEX:
        return _IN_LATEX.get(character, character)
    return rf"\ensuremath{{{command}}}" if (command := symbol(character)) else character


def symbol(character: str) -> str:
    """The LaTeX for a Greek letter or a mathematical sign, or nothing."""
    if character in _SYMBOLS:
        return _SYMBOLS[character]
    name = unicodedata.name(character, "") if len(character) == 1 else ""
    if not (found := re.fullmatch(r"GREEK (SMALL|CAPITAL) LETTER (\w+)", name)):
        return ""
    letter = found[2].lower().replace("lamda", "lambda")
    command = "\\" + (letter if found[1] == "SMALL" else letter.capitalize())
    return command if command in GREEK else ""


def scripts(source: str) -> set[str]:
    """The writing systems in it for which pdfLaTeX needs more than its usual fonts."""
    return {name for name, letters in _SCRIPTS.items() if letters.search(source)}


def within_chinese_font(source: str) -> str:
    """With a box for each character that the font lacks, since the CJK package would stop at it."""
    foreign = "[^\0-\u017f\u01a0-\u01b0\u1ea0-\u1ef9\u2010-\u2026]"
    return re.sub(foreign, lambda found: found[0] if found[0].encode("gb2312", "ignore") else r"$\square$", source)


def latex_math(latex: str) -> str:
    """The blackboard font of amssymb has no digits, and a word needs space around it."""
    latex = re.sub(r"((?:[\d})]|(?<![\\A-Za-z])[A-Za-z]) )(?=\\mathrm\{[A-Za-z]{2,}\})", r"\1\\,", latex)
    return latex.replace(r"\mathbb{1}", r"\mathbf{1}")


def markdown_text(words: str) -> str:
    escaped = re.sub(r"[\\`*_\[\]<>#&~|]", r"\\\g<0>", words)
    escaped = re.sub(r"^(\s*\d+)([.)])(?=\s)|^(\s*)([-+=])", lambda m: f"{m[1] or m[3]}\\{m[2] or m[4]}", escaped)
    return escaped.replace("$", "<span>$</span>")  # GitHub looks for formulas after it has undone backslashes


def markdown_math(latex: str) -> str:
    """GitHub refuses `\\operatorname`, and may take `<` for the start of a tag."""
    latex = re.sub(r"\\operatorname\*?\s*\{([^{}]*)\}", r"\\mathop{\\mathrm{\1}}", latex_math(latex))
    return re.sub(r"(\\text\w*\{[^{}]*\})|([<>])", lambda found: found[1] or _IN_MATH[found[2]] + " ", latex)


def markdown_math_text(words: str) -> str:
    """Words inside a formula. Renderers differ on escapes within `\\text`, so special characters stand outside it."""
    parts = re.split("([" + re.escape("".join(_IN_MATH)) + "])", words.replace("\xa0", " "))
    return "".join(f"{{{_IN_MATH[part]}}}" if k % 2 else rf"\text{{{part}}}" for k, part in enumerate(parts) if part)

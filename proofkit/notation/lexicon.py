"""The many spellings of each sign, reduced to one: tokens in, the parser's words out."""

import re
from typing import NamedTuple

from proofkit.errors import ReadError
from proofkit.notation.functions import BUILT_IN, FUNCTIONS
from proofkit.notation.pending import Token
from proofkit.notation.pending import commands as commands

MAX_DIGITS = 200


def spellings(table: dict[str, str]) -> dict[str, str]:
    return {variant: standard for standard, variants in table.items() for variant in variants.split()}


_LOWER = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi"
_LOWER += " chi psi omega"
_UPPER = "Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega ell"
LETTERS = commands(f"{_LOWER} {_UPPER} varepsilon vartheta varphi varrho varsigma varpi Upsilon")
_NAMES = ["\\" + name for name in f"{_LOWER} {_UPPER}".split()]
_UNICODE_LETTERS = dict(zip("αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩℓ", _NAMES, strict=True))
ACCENTS = commands("hat bar tilde check dot ddot vec underline breve")
FONTS = commands("mathcal mathbb mathbf mathrm mathsf mathfrak mathit mathtt boldsymbol operatorname")

# Variants that amsmath lacks or GitHub refuses. `tidy` replaces these too.
_PORTABLE = spellings(
    {
        r"\le": "≤ ⩽", r"\ge": "≥ ⩾", r"\ne": "≠", "<": r"\lt", ">": r"\gt", "-": "− –", r"\cdot": "· ⋅",
        r"\times": "×", r"\in": "∈", r"\notin": "∉", r"\subset": "⊂ ⊆", r"\infty": "∞", r"\forall": "∀",
        r"\exists": "∃", r"\sum": "∑", r"\prod": "∏", r"\dots": "…", r"\|": "‖", "'": "′ ’", r"\langle": "⟨",
        r"\rangle": "⟩", r"\cup": "∪", r"\cap": "∩", r"\land": "∧", r"\lor": "∨", r"\neg": "¬",
        r"\mathbb": r"\mathbbm \mathds \Bbb", r"\boldsymbol": r"\bm \pmb", r"\mathcal": r"\mathscr",
        r"\frac": r"\nicefrac \sfrac", ":=": r"\coloneqq \coloneq", "(": r"\lparen （", ")": r"\rparen ）",
    }
) | _UNICODE_LETTERS  # fmt: skip
STANDARD = _PORTABLE | spellings(
    {
        r"\le": r"\leq \leqslant \leqq", r"\ge": r"\geq \geqslant \geqq", r"\ne": r"\neq", r"\cdot": r"\cdotp",
        r"\frac": r"\dfrac \tfrac \cfrac", r"\binom": r"\dbinom \tbinom", r"\subset": r"\subseteq",
        r"\supset": r"\supseteq", r"\dots": r"\ldots \cdots \dotsc \dotsb", r"\land": r"\wedge", r"\lor": r"\vee",
        r"\neg": r"\lnot", r"\implies": r"\Rightarrow \Longrightarrow", r"\emptyset": r"\varnothing",
        r"\iff": r"\Leftrightarrow \Longleftrightarrow", r"\setminus": r"\backslash \smallsetminus",
        "|": r"\vert", r"\|": r"\Vert", r"\{": r"\lbrace", r"\}": r"\rbrace", "[": r"\lbrack", "]": r"\rbrack",
        ":": r"\colon", "*": r"\ast", r"\hat": r"\widehat", r"\tilde": r"\widetilde", r"\bar": r"\overline",
        r"\top": r"\intercal", ":=": r"\triangleq", r"\mapsto": r"\longmapsto",
        r"\text": r"\textrm \textnormal \textit \textup \mbox \textbf \textsf \textsc \texttt \emph \hbox",
    }
)  # fmt: skip


def variants(*standard: str) -> frozenset[str]:
    """Every spelling of these signs."""
    return frozenset({*standard, *(variant for variant, sign in STANDARD.items() if sign in standard)})


TEXTS, FRACTIONS = variants(r"\text"), variants(r"\frac")
BRACKETS = {"(": ")", "[": "]", r"\{": r"\}"} | {rf"\l{name}": rf"\r{name}" for name in ("angle", "floor", "ceil")}
SIDED_BARS = {r"\lvert": r"\rvert", r"\lVert": r"\rVert"}
SPACES = commands(", ; : > quad qquad enspace thinspace") | {"\\ ", "\\\n", "~"}
_SILENT = commands("! displaystyle textstyle scriptstyle limits nolimits nonumber notag mathop ensuremath xspace") | {
    " "
}
_SILENT_WITH_ARGUMENT = commands("label tag hspace phantom vphantom hphantom color")
LEFTS, RIGHTS = commands("left mleft"), commands("right mright")
SIZES = (
    LEFTS
    | RIGHTS
    | {r"\middle"}
    | {f"\\{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m")}
)
SIDED = {"|": (r"\lvert", r"\rvert"), r"\|": (r"\lVert", r"\rVert"), "<": (r"\langle", "<"), ">": (">", r"\rangle")}
_OPERATORS = {name: "\\" + name for name in (*FUNCTIONS, "max", "min", "sup", "inf", "Pr", "Var")} | spellings(
    {r"\Var": "var", r"\Pr": "Prob", r"\supp": "supp", r"\Law": "Law", r"\Rademacher": "Rademacher",
     r"\Bernoulli": "Bernoulli Bern Ber", r"\true": "true", r"\false": "false"}
)  # fmt: skip
_STYLED = spellings(
    {
        r"\E": r"\mathbb{E} \mathbf{E} \mathrm{E} \mathsf{E}",
        r"\Pr": r"\mathbb{P} \mathbf{P} \mathrm{P} \mathsf{P} \mathbf{Pr}",
        r"\Var": r"\mathbb{V} \mathbf{Var}",
        r"\Ind": r"\mathbb{1} \mathbf{1} \mathbb{I} \boldsymbol{1}",
        "e": r"\mathrm{e}",
    }
)
# No commands of LaTeX's.
_PRIVATE = commands("E Var Ind supp Law Rademacher Bernoulli true false") | commands(
    " ".join(FUNCTIONS.keys() - BUILT_IN)
)
_WORDS = ("Cov", "Corr", "erf")  # names, however they are set
_BARE = re.compile(rf"(?<![A-Za-z\\])(exp|log|ln|max|min|sup|inf|tanh|cosh|sinh|Var|Pr|{'|'.join(_WORDS)})(?![A-Za-z])")


def _operator(word: str) -> tuple[str, str]:
    return (_OPERATORS[word], "") if word in _OPERATORS else (rf"\mathrm{{{word}}}", "name")


class Word(NamedTuple):
    text: str
    offset: int
    kind: str = ""  # "name", "number" or "text"; empty for a sign
    spaced: bool = False  # whether visible space, such as `\,`, comes before it


def tidy(tokens: list[Token]) -> str:
    """The author's own LaTeX, in commands that need only amsmath and amssymb."""
    pieces = [r"\mathrm" if t.text == r"\operatorname" else _PORTABLE.get(t.text, t.text) for t in tokens]
    joined = "\0".join(piece for piece in pieces if piece not in (r"\ensuremath", r"\xspace"))
    joined = re.sub(r"(\\[A-Za-z]+)\0(?=[A-Za-z])", r"\1 ", joined).replace("\0", "").replace(r"\mathrm*", r"\mathrm")
    joined = re.sub(r"\\mathrm\{(\\math[a-z]+\{\w+\})\}", r"\1", joined)
    return joined.replace(r"\mathbb{1}", r"\mathbf{1}").strip()


def words(tokens: list[Token], text: str) -> list[Word]:
    return _Scanner(tokens, text).scan()


class _Scanner:
    def __init__(self, tokens: list[Token], text: str) -> None:
        self.source = text
        self.texts = [STANDARD.get(token.text, token.text) for token in tokens] + [""]
        self.offsets = [token.offset for token in tokens] + [len(text)]
        self.at = self.start = 0

    def error(self, reason: str) -> ReadError:
        return ReadError(reason, self.source, self.offsets[self.start])

    def scan(self) -> list[Word]:
        found, spaced = [], False
        while self.texts[self.at]:
            self.start = self.at
            text = self.take()
            if text in SPACES:
                spaced = True
            elif text in _SILENT_WITH_ARGUMENT:
                self.argument()
            elif text not in _SILENT:
                text, kind = self.word(text)
                if text:
                    found.append(Word(text, self.offsets[self.start], kind, spaced))
                    spaced = False
        return found

    def take(self) -> str:
        text = self.texts[self.at]
        if not text:
            raise self.error("the formula ends too early; complete it")
        self.at += 1
        return text

    def skip(self, text: str) -> bool:
        found = self.texts[self.at] == text
        self.at += found
        return found

    def visible(self) -> str:
        while self.skip(" "):
            pass
        return self.take()

    def argument(self) -> list[str]:
        first = self.visible()
        if first != "{":
            return [first, *self.argument_of_font(first)]
        pieces, depth = list[str](), 1
        while self.texts[self.at]:
            piece = self.take()
            depth += (piece == "{") - (piece == "}")
            if not depth:
                return pieces
            pieces.append(piece)
        raise self.error("this `{` is never closed; add `}`")

    def argument_of_font(self, command: str) -> list[str]:
        if command not in FONTS:
            return []
        if self.at - self.start > 12:
            raise self.error("too many fonts and accents are stacked here; simplify the name")
        return ["{", *self.argument(), "}"]

    def word(self, text: str) -> tuple[str, str]:
        if text.isascii() and text.isalpha():
            return self.letter(text)
        if text in LETTERS:
            return text, "name"
        if _is_digit(text) or (text == "." and _is_digit(self.texts[self.at])):
            return self.number(text), "number"
        if text in FONTS or text in ACCENTS:
            return self.decorated(text)
        if text in SIZES:
            return self.sized(text), ""
        if text in (r"\text", r"\begin", r"\end"):
            content = " ".join("".join(self.argument()).split())
            if text != r"\text":
                return f"{text}{{{content}}}", ""
            return _operator(content) if content in (*_OPERATORS, *_WORDS) else (content, "text")
        if text in _PRIVATE:
            raise self.error(f"`{text}` is not defined; define it with `\\newcommand`")
        return self.sign(text), ""

    def sign(self, text: str) -> str:
        if text in (":", "<", ">") and self.skip("="):
            return {":": ":=", "<": r"\le", ">": r"\ge"}[text]
        if text == "!" and self.texts[self.at] == "=" and self.texts[self.at - 2] == " ":
            raise self.error("`!=` would be a factorial; write `\\ne`")
        if text == "." and self.texts[self.at : self.at + 2] == [".", "."]:
            self.at += 2
            return r"\dots"
        if text == r"\not":
            return {"=": r"\ne", r"\in": r"\notin"}.get(self.visible(), text)
        return text

    def letter(self, text: str) -> tuple[str, str]:
        """A letter, or a function whose backslash was forgotten: as a product, `log` would be a silent misread."""
        if self.texts[self.at].isalpha() and not self.texts[self.start - 1].isalpha():
            match = _BARE.match("".join(self.texts[self.start : self.start + 5]))
            if match:
                self.at = self.start + len(match.group())
                return _operator(match.group())
        return text, "name"

    def number(self, digits: str) -> str:
        while True:
            ahead = self.texts[self.at : self.at + 2]
            if _is_digit(ahead[0]) or (ahead[0] == "." and "." not in digits and _is_digit(ahead[1])):
                digits += self.take()
            elif match := re.match(r"(\\,|\{,\})\d{3}(?![\d^])", "".join(self.texts[self.at : self.at + 7]), re.ASCII):
                self.at += 3 if match.group(1) == "{,}" else 1
            else:
                return digits
            if len(digits) > MAX_DIGITS:
                raise self.error(f"a number may have at most {MAX_DIGITS} digits; write it with a power")

    def decorated(self, command: str) -> tuple[str, str]:
        if command == r"\operatorname":
            self.skip("*")
            command = r"\mathrm"
        inner = [piece for piece in self.argument() if piece not in _SILENT and piece not in SPACES]
        suffix = inner.index("_") if "_" in inner and command in ACCENTS else len(inner)
        if suffix < len(inner):  # `\hat{y_i}` is `\hat{y}_i`
            self.texts[self.at : self.at] = inner[suffix:]
            self.offsets[self.at : self.at] = [self.offsets[self.start]] * (len(inner) - suffix)
        *wrappers, core = self.spelling([command, *(piece for piece in inner[:suffix] if piece not in ("{", "}"))])
        if wrappers[0] == r"\mathrm" and len(wrappers) > 1:
            del wrappers[0]
        name = "".join(wrapper + "{" for wrapper in wrappers) + core + "}" * len(wrappers)
        if wrappers in ([r"\mathrm"], [r"\mathsf"]) and core in _OPERATORS:
            return _OPERATORS[core], ""
        if name in _STYLED:
            return _STYLED[name], "name" if _STYLED[name] == "e" else ""
        if not core[-1].isalpha():
            raise self.error(f"`{name}` has no meaning here; use a letter")
        return name, "name"

    def spelling(self, pieces: list[str]) -> list[str]:
        """The fonts and accents, and then what they are put on."""
        count = next((k for k, piece in enumerate(pieces) if piece not in FONTS and piece not in ACCENTS), len(pieces))
        wrappers, core = pieces[:count], "".join(pieces[count:])
        is_word = core.isascii() and core.isalnum() and (len(core) == 1 or wrappers[-1] in FONTS)
        if not (is_word or core in LETTERS):
            raise self.error(f"`{pieces[0]}` is read only on a letter or a word; move the rest outside it")
        return [*wrappers, core]

    def sized(self, size: str) -> str:
        delimiter = self.visible()
        if delimiter == ".":
            return ""
        if size.endswith(("left", "l")):
            return SIDED.get(delimiter, (delimiter, delimiter))[0]
        if size.endswith(("right", "r")):
            return SIDED.get(delimiter, (delimiter, delimiter))[1]
        if delimiter == "|":  # bars of one size pair with each other
            return r"\mid" if size.endswith(("middle", "m")) else size + delimiter
        return delimiter


def _is_digit(text: str) -> bool:
    return len(text) == 1 and "0" <= text <= "9"

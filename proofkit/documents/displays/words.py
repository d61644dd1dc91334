"""What the words in a display say about its formulas, in the languages in which notes are commonly written."""

import re
from enum import Enum, auto

from proofkit.documents.texts import REFERENCES


class Sense(Enum):
    AND = auto()
    OR = auto()
    THEN = auto()
    CONSTRAINT = auto()
    CONDITION = auto()
    REASON = auto()


def _start(spaced: str, unspaced: str) -> re.Pattern[str]:
    """Chinese and Japanese put no space after a word."""
    return re.compile(rf"(?:{spaced})(?![^\W\d_])|{unspaced}", re.IGNORECASE)


_SENSES = {
    Sense.THEN: _start(
        r"(and )?(so|thus|hence|then|therefore|whence)|i\. ?e|that is|or equivalently|equivalently"
        r"|we (have|get)|also|somit|dann|donc|alors|entonces",
        "即|则|所以|因此|故|从而|于是|得",
    ),
    Sense.AND: _start(r"(and|but|while|whereas|und|et|и)$", "(且|并且|和|以及|及|かつ)$"),
    Sense.OR: _start(r"(or|vs\.?|versus|oder|ou|или|bzw\.)$", "(或|或者|または)$"),
    Sense.CONSTRAINT: _start(r"s\. ?t|subject to|subj|such that|u\. ?d\. ?n", "使得|满足|约束"),
    Sense.REASON: _start(
        r"by|since|because|using|from|due|via|cf|see|weil|da|wegen|nach|car|par|d'après|por|так как",
        "由|因为|根据|利用",
    ),
    Sense.CONDITION: _start(
        r"if|for|forall|all|every|when|whenever|where|with|provided|unless|assuming|otherwise|else|as|on|in|or|at|given|under"
        r"|almost|w\. ?[ph]|a\. ?[se]|falls|wenn|für|mit|wobei|sonst"
        r"|si|pour|avec|où|para|con|donde|per|если|для|при|где",
        "当|若|如果|其中|对|在|否则|ただし",
    ),
}
_EQUIVALENCES = ("iff", "if and only if", "genau dann wenn", "gdw", "ssi", "si et seulement si", "当且仅当")
BARE = re.compile(
    r"(s\. ?t\.?|i\.e\.|w\.p\.|a\.s\.|w\.h\.p\.|subject to|such that"
    r"|for ?all|for|all|every|where|when|with|and|if)(?![A-Za-z_^(])"
)
_MARKUP = re.compile(
    r"\\(?:text[a-z]*|math(?:rm|it|sf|bf)|operatorname|[mh]box|emph|rm|it|left|right|[bB]ig+[lr]?|q?quad)(?![A-Za-z])"
    r"|[{}]"
)
_CITATION = re.compile(
    rf"\\(?:{'|'.join(name[1:] for name in sorted(REFERENCES))})\*?\{{([^{{}}]*)\}}|\\hyperref\[([^\]]*)\]"
)
_NUMBER = r"[A-Z]?\.?\d+(?:[.-]\d+)*[a-z']?|[a-z]|[ivx]{2,4}|[IVX]{1,4}|\*+|(?:\\(?:star|ast|dagger) ?)+"


def plain(latex: str) -> str:
    """The words of a remark, without the commands that set them."""
    return " ".join(re.sub(r"~|\\[ ,;:!]", " ", _MARKUP.sub("", latex)).split())


def sense(latex: str) -> Sense | None:
    text = plain(latex).lstrip("([,;:. ").rstrip(",: ")
    if text.startswith((r"\because", "∵")):
        return Sense.REASON
    return next((found for found, pattern in _SENSES.items() if pattern.match(text)), None)


def connective(latex: str) -> str:
    """The sign that these words stand for, if they are a connective."""
    text = plain(latex).strip(",. ").lower()
    return r"\implies" if text == "implies" else r"\iff" if text in _EQUIVALENCES else ""


def is_name(latex: str) -> bool:
    """Whether this text may be the name of a function or a quantity, as `\\text{Var}` is."""
    return re.fullmatch(r"[A-Za-z][A-Za-z0-9-]*", plain(latex)) is not None and sense(latex) is None


def number(latex: str) -> str:
    """The `3.2` of a remark that is just `(3.2)`."""
    latex = re.sub(
        r"\\textcircled ?\{(\w+)\}|([①-⑳])", lambda ring: f"({ring[1] or ord(ring[2]) - ord('①') + 1})", latex
    )
    found = re.fullmatch(rf"\( ?({_NUMBER}) ?\)", plain(latex).replace("$", ""))
    return found[1].strip() if found else ""


def citations(latex: str) -> tuple[str, ...]:
    labels = [label.strip() for found in _CITATION.finditer(latex) for label in (found[1] or found[2] or "").split(",")]
    numbers = re.findall(rf"(?<![A-Za-z_^}}])\( ?({_NUMBER}) ?\)", plain(_CITATION.sub("", latex)).replace("$", ""))
    return tuple(dict.fromkeys(filter(None, labels + numbers)))

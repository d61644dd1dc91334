"""Whether the words before a formula grant it, claim it or announce it. In other languages every formula is a claim."""

import re
from enum import Enum, auto
from functools import lru_cache


class Mood(Enum):
    NONE = auto()
    GIVEN = auto()  # a definition or a range
    ASSUMED = auto()  # any hypothesis
    SUPPOSED = auto()  # one case among several, unless it is a theorem's hypothesis
    CLAIMED = auto()
    DOUBTED = auto()  # still to be shown, or said to be false

    @property
    def grants(self) -> bool:
        return self in (Mood.GIVEN, Mood.ASSUMED, Mood.SUPPOSED)


def _cues(words: str, signs: str) -> str:
    return rf"\b(?:{'|'.join(words.split()).replace('_', ' ')})\b|{'|'.join(signs.split())}"


_CUES = {
    Mood.DOUBTED: _cues(
        "show prove proving claim want wish goal aim need suffices remains whether not cannot false fails? "
        "contradiction zeigen montrer montrons demostrar probar chứng_minh докажем",
        "要证 需证 欲证 求证 只需 希望 是否 不成立 示す",
    ),
    Mood.CLAIMED: _cues(
        "then thus hence therefore so have get obtain yields? gives? implies follows means find conclude since because "
        "dann also folgt alors donc entonces luego thì suy_ra тогда",
        "则 得 因此 所以 于是 那么 从而 可知 (?<![所具含没只])有 由于 因为 よって",
    ),
    Mood.SUPPOSED: _cues("if when whenever case falls wenn si lorsque se nếu khi если", "若 如果 当 ならば"),
    Mood.ASSUMED: _cues(
        "let letting set setting suppose assume assuming sei seien angenommen soit soient supposons sea sean "
        "supongamos sia seja giả_sử пусть",
        "令 设 とする",
    ),
    Mood.GIVEN: _cues(
        "put define[ds]? defining definition denote[ds]? denoting write writing where choose choosing take taking pick "
        "fix given for with consider setze wobei für posons où pour donde para dove onde đặt gọi với где положим",
        "记 定义 其中 取 对于 给定 とおく",
    ),
}
_CUE = re.compile("|".join(f"(?P<{mood.name}>{cues})" for mood, cues in _CUES.items()), re.IGNORECASE)
_STOP = re.compile(r"(?<!\.[a-z])[.?!](?:\s|$)|[。？！；]")
_REMARK = re.compile(
    r"\W*(where|with|for|here|since|because|using|as|wobei|mit|où|avec|donde|con|dove|onde|với|trong đó|где)\b"
    r"|\W*(其中|这里|此处|ここで)",
    re.IGNORECASE,
)
_PROOF = re.compile(
    r"^\W*(proof|beweis|preuve|démonstration|demostración|chứng minh|доказательство|证明|証明)(\W|$)|证明如下",
    re.IGNORECASE,
)


@lru_cache(maxsize=1 << 14)
def mood_after(prose: str, before: Mood) -> Mood:
    """The mood of the sentence at the end of `prose`, which had the mood `before` at its start."""
    *finished, sentence = _STOP.split(prose.rstrip(" .") if prose.rstrip().endswith("s.t.") else prose)
    mood = Mood.NONE if finished else before
    rest = sentence
    for found in _CUE.finditer(sentence):
        is_weak = found[0].lower() in ("for", "with", "对于")  # "then for all x we have" stays a claim
        if mood is not Mood.DOUBTED and not (is_weak and mood is not Mood.NONE):
            mood, rest = Mood[found.lastgroup or ""], sentence[found.end() :]
    # In "if A, B" the comma ends the hypothesis.
    is_over = mood in (Mood.ASSUMED, Mood.SUPPOSED) and re.search(r"[,，:：](?!\s*(and|und|et|y|且|并且)\b)", rest)
    return Mood.GIVEN if is_over and rest == sentence else mood


def is_range_cue(prose: str) -> bool:
    """Whether the prose ends in a word that introduces a range, whatever the mood of its sentence."""
    return bool(re.search(r"\b(for|with|all|any|every|some|when|whenever)\W*$|(对于|任意|任意的|当)\W*$", prose, re.I))


def is_universal_cue(prose: str) -> bool:
    return bool(re.search(r"\bfor (all|any|every)( real| real numbers?| reals)?\W*$|任意(的|实数)?\W*$", prose, re.I))


def explains(prose: str, has_begun: bool) -> bool:
    """Whether the prose after a display is, or goes on with, a remark such as "where … and …"."""
    if _STOP.search(prose.lstrip(" .。")):
        return False
    return has_begun or bool(_REMARK.match(prose))


def opens_proof(prose: str) -> bool:
    return bool(_PROOF.search(prose))

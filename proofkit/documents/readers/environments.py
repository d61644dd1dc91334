"""What the name of an environment says about it."""

import re

DISPLAYS = re.compile(
    r"(equation|displaymath|align|x{0,2}alignat|flalign|gather|multline|eqnarray|IEEEeqnarray|dmath|empheq)\*?"
)
FRAMES = re.compile(r"(v|b|vb)?frame[iv2]?|slide")

_NAMES = {
    "statement": "theorem thm theo lemma lem lemm proposition prop prp corollary cor coro corol claim clm fact"
    " conjecture conj cnj observation obs property criterion satz korollar behauptung théorème theoreme lemme"
    " corollaire teorema lema proposición corolario proposizione corollario"
    " теорема лемма 定理 引理 命题 推论 補題 命題",
    "definition": "definition defn def defi dfn notation assumption assum asm axiom condition hypothesis définition"
    " definición definizione определение 定义 定義 假设",
    "proof": "proof pf proofof proofsketch solution sol soln answer beweis lösung preuve démonstration demostración"
    " dimostrazione доказательство 证明 証明",
    "other": "example ex exm exmp remark rem rmk exercise exr problem question beispiel bemerkung aufgabe exemple",
}
_KINDS = {name: kind for kind, names in _NAMES.items() for name in names.split()}


def kind_of(name: str) -> str | None:
    """The kind of a theorem-like environment, from its name or its title, such as `mylemma` or `Main Theorem`."""
    words = re.findall(r"[^\W\d_]+", name.lower())
    words += [re.sub(r"^(my|inner|custom|named|boxed|re[ps])|(box|env)$", "", word) for word in words]
    return next((_KINDS[word] for word in words if word in _KINDS), None)

"""The LaTeX commands that may stand in a rendered formula, by the room they take.

Nothing else reaches TeX as mathematics, so a formula cannot read a file or redefine anything. All
of them exist in LaTeX with amsmath and amssymb.
"""

from proofkit.notation.pending import commands

GREEK = commands(
    "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa varkappa lambda mu nu xi pi varpi "
    "rho varrho sigma varsigma tau upsilon phi varphi chi psi omega "
    "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
)
SYMBOLS = GREEK | commands(
    "ell hbar imath jmath partial nabla infty emptyset varnothing forall exists nexists neg lnot top bot prime "
    "dagger aleph angle triangle square Box sharp flat natural not % & # $ _"
)
RELATIONS = frozenset("=<>:") | commands(
    "le leq ge geq ne neq leqslant geqslant nleq ngeq ll gg in notin ni subset subseteq subsetneq supset supseteq "
    "sim simeq approx cong equiv propto asymp lesssim gtrsim prec preceq succ succeq mid nmid parallel perp triangleq "
    "to gets mapsto rightarrow leftarrow leftrightarrow Rightarrow Leftarrow Leftrightarrow uparrow downarrow"
)
CONNECTIVES = commands("implies impliedby iff Longrightarrow Longleftarrow Longleftrightarrow longrightarrow")
OPERATIONS = frozenset("+-*") | commands(
    "pm mp cdot times div ast star circ bullet cap cup setminus land lor wedge vee oplus otimes odot bmod"
)
OPENING = frozenset("([") | commands("{ langle lfloor lceil lvert lVert lbrace lbrack")
CLOSING = frozenset(")]") | commands("} rangle rfloor rceil rvert rVert rbrace rbrack")
DELIMITERS = OPENING | CLOSING | frozenset("|./") | commands("| vert Vert backslash")
LARGE = commands("sum prod bigcup bigcap bigotimes bigoplus bigvee bigwedge int iint oint")
LIMITS = commands("sup inf max min lim limsup liminf Pr det gcd")
FUNCTIONS = commands("exp log ln lg sin cos tan cot sinh cosh tanh coth arcsin arccos arctan arg dim ker deg")
DOTS = commands("dots ldots cdots dotsc dotsb vdots ddots")
FRACTIONS = commands("frac dfrac tfrac binom dbinom tbinom overset underset")
ACCENTS = commands(
    "hat widehat bar overline underline tilde widetilde vec dot ddot check breve acute grave underbrace overbrace"
)
FONTS = commands("mathbb mathcal mathbf mathrm mathsf mathit mathtt mathfrak boldsymbol operatorname")
CLASSES = commands("mathop mathrel mathbin mathord")
TEXTS = commands("text textrm textit textbf textup mbox")

TABLES = frozenset({"cases", "pmatrix", "bmatrix"})  # the environments

# In em.
SIZES = {
    f"\\{name}{side}": height
    for name, height in {"big": 1.2, "Big": 1.8, "bigg": 2.4, "Bigg": 3.0}.items()
    for side in ("", "l", "r", "m")
}
SPACES = {
    **dict.fromkeys(commands("limits nolimits displaystyle textstyle"), 0.0),
    r"\!": -0.17,
    r"\,": 0.17,
    r"\:": 0.22,
    r"\;": 0.28,
    "\\ ": 0.33,
    "~": 0.33,
    r"\colon": 0.72,
    r"\quad": 1.0,
    r"\qquad": 2.0,
}

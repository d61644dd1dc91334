"""The signs by which a display is cut."""

from proofkit.notation.lexicon import commands

DEFINING = frozenset({":=", "=:", "≔", "≜"}) | commands("coloneqq coloneq eqqcolon triangleq defeq doteq")
ARROWS = frozenset("→←↦") | commands(
    "to rightarrow longrightarrow leftarrow longleftarrow gets mapsto longmapsto leftrightarrow rightsquigarrow leadsto"
)
INFORMAL = (
    frozenset("≈∼≃≅≍≲≳≪≫∝≡")
    | commands("approx sim simeq cong asymp lesssim gtrsim ll gg propto equiv approxeq lessapprox gtrapprox eqsim")
    | commands("thickapprox thicksim varpropto")
    | ARROWS
)
RELATIONS = (
    frozenset("=<>≤≥≠∈∉⊂⊆⊃⊇⩽⩾≺≻⪯⪰")
    | commands("le leq ge geq ne neq lt gt leqslant geqslant leqq geqq nleq ngeq nless ngtr lneq gneq")
    | commands("prec preceq succ succeq preccurlyeq succcurlyeq")
    | commands("in notin ni subset subseteq subsetneq supset supseteq supsetneq nsubseteq")
    | DEFINING
    | INFORMAL
)
CONNECTIVES = frozenset("⇒⇔⇐⟹⟺") | commands(
    "implies impliedby iff Rightarrow Leftarrow Leftrightarrow Longrightarrow Longleftarrow Longleftrightarrow"
)
LINKS = RELATIONS | CONNECTIVES
OPERATORS = frozenset("+-−/*·×") | commands("cdot times pm mp div cup cap setminus circ otimes odot oplus")
MINUS = ("-", "−")
# These need what follows them, however far away it stands.
PREFIXES = commands("sum prod int min max sup inf lim limsup liminf arg log ln exp mathop bigcup bigcap")
UNIVERSAL = frozenset({r"\forall", "∀"})
QUANTIFIERS = UNIVERSAL | {r"\exists", "∃"}
LATTICE = commands("wedge vee")  # these may also be a minimum and a maximum
LOGIC = frozenset("∧∨") | commands("land lor") | LATTICE
COLONS = (":", r"\colon")
DOTS = frozenset({*"…⋯", "..."}) | commands("dots ldots cdots dotsc dotsb vdots")
STACKING = commands("overset stackrel underset")
ROW_ENDS = frozenset({"\\\\", r"\cr", r"\newline"})
GAP = 4  # the width from which space parts two formulas
WIDTHS = {
    **dict.fromkeys((" ", r"\!"), 0),
    **dict.fromkeys((r"\,", r"\:", r"\>", r"\thinspace"), 1),
    **dict.fromkeys((r"\;", "~", "\\ ", "\\\n", "\\\t", r"\enspace", r"\space"), 2),
    **dict.fromkeys((r"\quad", r"\hfill"), GAP),
    r"\qquad": 2 * GAP,
}

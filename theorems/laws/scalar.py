"""The basic laws of exp, log and powers, on which the scalar tactics rest. Each is proved from those above it."""

from proofkit import conclude, have, induction, law, use

law(
    "exp_zero",
    "",
    "e^0 = 1",
    have(r"1 \le e^0", by=use("exp_tangent", x="0")),
    have(r"e^{0 + 0} = e^0 e^0", by=use("exp_add", x="0", y="0")),
)
law(
    "exp_positive",
    "",
    "e^x > 0",
    have(r"e^{x/2 + x/2} = e^{x/2} e^{x/2}", by=use("exp_add", x="x/2", y="x/2")),
    have(r"e^{x + (0 - x)} = e^x e^{0 - x}", by=use("exp_add", x="x", y="0 - x")),
    have("e^0 = 1", by="exp_zero"),
    role="fact",
)
law(
    "exp_above_tangent",
    "",
    r"e^y \cdot (1 + x - y) \le e^x",
    have(r"e^{y + (x - y)} = e^y e^{x - y}", by=use("exp_add", x="y", y="x - y")),
    have(r"1 + (x - y) \le e^{x - y}", by=use("exp_tangent", x="x - y")),
)
law(
    "exp_increasing",
    "x < y",
    "e^x < e^y",
    have(r"e^x \cdot (1 + y - x) \le e^y", by=use("exp_above_tangent", x="y", y="x")),
)
law("exp_monotone", r"x \le y", r"e^x \le e^y", conclude(by=use("exp_increasing", x="x", y="y")), role="backward")
law(
    "log_exp",
    "",
    r"\log e^x = x",
    have(r"e^{\log e^x} = e^x", by=use("exp_log", x="e^x")),
    conclude(by=[use("exp_increasing", x="x", y=r"\log e^x"), use("exp_increasing", x=r"\log e^x", y="x")]),
    role="simplify",
)
_UNDO = [use("exp_log", x="x"), use("exp_log", x="y")]
law(
    "log_increasing",
    ["0 < x", "x < y"],
    r"\log x < \log y",
    conclude(by=[*_UNDO, use("exp_monotone", x=r"\log y", y=r"\log x")]),
)
law(
    "log_monotone",
    ["0 < x", r"x \le y"],
    r"\log x \le \log y",
    conclude(by=use("log_increasing", x="x", y="y")),
    role="backward",
)
law("log_one", "", r"\log 1 = 0", conclude(by=[use("log_exp", x="0"), "exp_zero"]))
law(
    "log_product",
    ["x > 0", "y > 0"],
    r"\log(x \cdot y) = \log x + \log y",
    have(r"e^{\log x + \log y} = x \cdot y", by=[use("exp_add", x=r"\log x", y=r"\log y"), *_UNDO]),
    conclude(by=use("log_exp", x=r"\log x + \log y")),
)
law("log_tangent", "x > 0", r"\log x \le x - 1", conclude(by=[use("exp_tangent", x=r"\log x"), use("exp_log", x="x")]))
law(
    "log_power",
    "x > 0",
    r"\log(x^y) = y \cdot \log x",
    conclude(by=[use("power_real", x="x", y="y"), use("log_exp", x=r"y \cdot \log x")]),
)
law(
    "exp_power",
    "",
    r"(e^x)^y = e^{y \cdot x}",
    conclude(by=[use("power_real", x="e^x", y="y"), use("log_exp", x="x"), use("exp_positive", x="x")]),
)
law(
    "log_root",
    "x > 0",
    r"\log\sqrt{x} = \frac{\log x}{2}",
    have(r"\sqrt{x} > 0"),
    have(r"\sqrt{x} \cdot \sqrt{x} = x"),
    conclude(by=use("log_product", x=r"\sqrt{x}", y=r"\sqrt{x}")),
)
law(
    "exp_half_log",
    "x > 0",
    r"e^{\frac{\log x}{2}} = \sqrt{x}",
    have(r"\sqrt{x} > 0"),
    conclude(by=[use("log_root", x="x"), use("exp_log", x=r"\sqrt{x}")]),
)
law("power_positive", "x > 0", "x^y > 0", role="backward")
law("power_nonnegative", [r"x \ge 0", r"y \ge 0"], r"x^y \ge 0", role="backward")
law("power_monotone", [r"0 \le x", r"x \le z", r"y \ge 0"], r"x^y \le z^y", role="backward")
law(
    "power_reflected",
    [r"n \in \mathbb{Z}", r"n \ge 0"],
    r"x^n = \begin{cases} (-x)^n & n = 2 \lfloor n/2 \rfloor \\ -(-x)^n & \text{otherwise} \end{cases}",
    induction(
        "n",
        step=[
            have(r"x^{n + 1} = x^n \cdot x", by=use("power_step", x="x", n="n")),
            have(r"(-x)^{n + 1} = (-x)^n \cdot (-x)", by=use("power_step", x="-x", n="n")),
            have(r"n + 1 = 2 \lfloor (n + 1)/2 \rfloor \iff n \ne 2 \lfloor n/2 \rfloor"),
        ],
    ),
)

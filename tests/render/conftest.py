"""Made-up results of a realistic size, so that rendering is tested without the prover."""

import os
import re
import shutil
import subprocess
from dataclasses import replace

import pytest

from proofkit.results import Counterexample, Display, Line, Passage, Prose, Result, TheoremResult, Verdict

PROVED = Result(Verdict.PROVED, models=40)
FALSE = Result(Verdict.REFUTED, "a counterexample", counterexample=Counterexample({"x": "1/2"}, "1/2", "1/4"))
INNER = r"\sum_{i=1}^{n} \epsilon_i a_i"


def make(name, **fields):
    blank = TheoremResult(
        name, name.title(), "theorem", Verdict.PROVED, "", "mine.py:3", "", ("x > 0",), (), r"x \le 2x",
        (chain("x", (r"\le", "2x", "algebra")),), 1, 40, (), ("sum_linear", "sup_least"), (), (),
    )  # fmt: skip
    return replace(blank, **fields)


def chain(left, *steps):
    return Display(left, tuple(Line(*(*step, PROVED)[:4], place="mine.py:7") for step in steps))


def mean(body):
    return rf"\mathbb{{E}}_{{\epsilon}}\left[{body}\right]"


def massart():
    cites = replace(PROVED, uses=("cosh_bound",))
    steps = chain(
        "e^{s M}",
        (r"\le", mean(rf"\exp\left(\sup_{{a \in A}} s {INNER}\right)"), "Jensen's inequality"),
        ("=", mean(rf"\sup_{{a \in A}} \exp\left(s {INNER}\right)"), "exp is increasing"),
        (r"\le", mean(rf"\sum_{{a \in A}} \exp\left(s {INNER}\right)"), "a maximum of positives is at most their sum"),
        ("=", r"\sum_{a \in A} " + mean(rf"\exp\left(s {INNER}\right)"), "linearity"),
        ("=", r"\sum_{a \in A} \prod_{i=1}^{n} \mathbb{E}_{\epsilon_i}\left[e^{s \epsilon_i a_i}\right]", "product"),
        ("=", r"\sum_{a \in A} \prod_{i=1}^{n} \frac{e^{s a_i} + e^{-s a_i}}{2}", ""),
        (r"\le", r"\sum_{a \in A} \prod_{i=1}^{n} e^{s^2 a_i^2/2}", "cosh_bound", cites),
        ("=", r"\sum_{a \in A} e^{s^2 \|a\|^2/2}", "algebra"),
        (r"\le", r"|A| e^{s^2 r^2/2}", r"since $\|a\| \le r$"),
    )  # fmt: skip
    bound = r"M \le \frac{\log |A|}{s} + \frac{s r^2}{2}"
    return make(
        "massart",
        title="Massart's lemma",
        about=r"A finite set of vectors correlates with random signs only as much as $\sqrt{\log |A|}$ allows.",
        hypotheses=(
            r"n \in \mathbb{Z}", r"n \ge 1", r"\epsilon_i \text{ Rademacher}", r"A \subset \mathbb{R}^n",
            r"A \text{ finite}", r"\forall a \in A: \|a\| \le r",
        ),
        definitions=("M = " + mean(rf"\sup_{{a \in A}} {INNER}"),),
        statement=r"\frac{M}{n} \le \frac{r \sqrt{2 \log |A|}}{n}",
        proof=(
            Passage("suppose", ("s > 0",), (steps, Passage("conclude", (bound,), (), PROVED, "take logarithms"))),
            Prose("It remains to choose $s$."),
            Passage("witness", (r"s = \sqrt{2 \log |A|}/r",)),
        ),
        steps=11, uses=("cosh_bound", "sum_swap"), regularity=("Every expectation exists.",),
    )  # fmt: skip


def induction():
    def count(what):
        return rf"\sum_{{u \in \{{0,1\}}^n}} \mathbf{{1}}\left[\operatorname{{Sh}}({what})\right]"

    either, both = (count(rf"v \mapsto A(v[n := 0]) {op} A(v[n := 1]), u") for op in (r"\lor", r"\land"))
    split = chain(
        r"\sum_{v \in \{0,1\}^{n+1}} \mathbf{1}[A(v)]",
        (r"\le", f"{either} + {both}", "the induction hypothesis, twice"),
        (r"\le", count("A, u[n := 0]") + " + " + count("A, u[n := 1]"), "by the claim"),
        ("=", count("A, u"), "peel the last coordinate"),
    )  # fmt: skip
    obtain = Passage("obtain", ("w", "A(w)", "w_n = 0"), (), PROVED)
    cases = (
        Passage("case", ("u_n = 0",), (obtain, Passage("case", ("w_1 < 1",), (chain("w_1", ("<", "1", "")),)))),
        Passage("case", (r"u_n \ne 0",), (Passage("let", ("z = u[n := 0]",)), Passage("conclude", ("A(z)",)))),
    )  # fmt: skip
    claim = Passage("claim", (r"\operatorname{Sh}(A_0, u) \implies \operatorname{Sh}(A, u)",), cases, PROVED)
    base = Passage("base", ("n = 0",), (chain("|A|", (r"\le", "1", "there is one vector")),))
    return make(
        "pajor",
        title="Sauer–Shelah, in Pajor's form",
        definitions=(
            r"\operatorname{Sh}(A, u) \iff \forall v \in \{0,1\}^n: \exists w \in \{0,1\}^n: A(w) \land "
            r"\left(\forall i \in [n]: u_i = 1 \implies w_i = v_i\right) \land \left(\forall i: w_i \le 1\right)",
        ),
        statement=r"|A| \le " + count("A, u"),
        proof=(Passage("induct", ("n",), (base, Passage("step", ("n", "n + 1"), (claim, split)))),),
        uses=("massart",),
    )


def oversized():
    terms = " + ".join(rf"\frac{{a_{{{k}}}^2}}{{b_{{{k}}}}}" for k in range(30))
    steps = [("=", mean(terms), "inside brackets"), ("=", rf"\sqrt{{{terms}}}", "no place to break " * 12)]
    steps += [("=", f"{INNER} + {INNER}", rf"since $\sqrt{{{' + '.join('x' * size)}}} > 0$") for size in (9, 40)]
    return make("oversized", statement=f"{terms} = 0", proof=(chain(terms, *steps, *[(r"\le", INNER, "again")] * 20),))


@pytest.fixture
def theorem():
    """Makes a proved result, with the given fields changed."""
    return make


@pytest.fixture
def course():
    law = make("sum_swap", kind="law", title="Swapping sums")
    cosh = make("cosh_bound", kind="lemma", title="A bound on cosh", hypotheses=(), statement=r"\cosh x \le e^{x^2/2}")
    return [law, cosh, massart(), induction(), oversized()]


@pytest.fixture
def flawed():
    unread = Result(Verdict.UNREAD, "a brace is not closed")
    proof = (chain("x", (r"\le", "x^2", "squaring", FALSE)), chain("x", ("=", r"\frac{x \input{a}", "", unread)))
    return make(
        "flawed", verdict=Verdict.REFUTED, reason="a step is false", proof=proof, counterexample=FALSE.counterexample
    )


@pytest.fixture
def leaning():
    admit = Passage("admit", (r"x \le 1",), (), Result(Verdict.CONDITIONAL), "from the lecture")
    return make("leaning", verdict=Verdict.CONDITIONAL, proof=(admit,), admitted=("small_x",), conditions=("x < 7",))


@pytest.fixture
def awkward():
    words = r"a_b 5% R&D #1 <b>x</b> \input{a} {c} ~d ^e [f] *g* ε ≤ é 中 ữ 🙂 한 costs $5 and $6"
    about = words + r", $\input{secret}$, $^^5cinput x$, $\frac{1}$ but $x_1^2$."
    return make("awk%ward}", title=words, about=about, proof=(Prose(about), chain("x", (r"\le", "2x", words))))


def needed(program):
    """Its path. Without it a test is skipped, but never in CI."""
    if not (path := shutil.which(program)):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{program} is needed")
    return path


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    quiet = "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update"
    path = needed("chromium")
    with sync_playwright() as driver:
        chromium = driver.chromium.launch(executable_path=path, args=[*quiet.split(), "--disable-sync"])
        yield chromium
        chromium.close()


@pytest.fixture
def typeset(tmp_path):
    """Compiles a document, fails on any flaw in the log, and gives the text of the PDF."""
    needed("pdflatex")
    needed("pdftotext")

    def run(source):
        for old in tmp_path.glob("out.*"):
            old.unlink()
        (tmp_path / "out.tex").write_text(source, "utf-8")
        for options in (["-draftmode"], []):  # the first pass collects the labels
            command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", *options, "out.tex"]
            done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace", check=False)
            if missing := re.search(r"File `(CJKutf8.sty|t5enc.def)' not found|t5enc.def' not found", done.stdout):
                needed(missing[0])
            assert done.returncode == 0, done.stdout[-2000:]
        log = (tmp_path / "out.log").read_text("utf-8", "replace")
        assert re.findall(r"Overfull.*|.*undefined.*|.*multiply.defined.*|Missing character.*", log) == []
        return subprocess.check_output(["pdftotext", "-layout", "out.pdf", "-"], cwd=tmp_path, text=True)

    return run

import re
import tomllib

import pytest

from proofkit.errors import UsageError
from proofkit.render.clauses import asserted, clauses
from proofkit.render.document import Options, render
from proofkit.render.formats import Format, Language
from proofkit.render.pieces import plain
from proofkit.render.words import Words
from proofkit.resources import folder

IID = "independent and identically distributed"
TRANSLATED = [Language.CHINESE, Language.VIETNAMESE]


@pytest.mark.parametrize(
    ("hypotheses", "said"),
    [
        ([r"n \in \mathbb{Z}", r"n \ge 1", "t > 0"], r"n \ge 1 is an integer and t > 0"),
        ([r"A \subset \mathbb{R}^n", r"A \text{ finite}"], r"A \subset \mathbb{R}^n is finite"),
        ([r"n \in \mathbb{Z}", r"d \in \mathbb{Z}"], "n, d are integers"),
        ([r"n \in \mathbb{Z}", r"n \ge 0 \lor x \ne 0"], r"n is an integer and n \ge 0 \lor x \ne 0"),
        ([r"X_i \text{ independent}"], "the X_i are independent"),
        ([r"\forall a \in \{x : x > 0\}: f(a) \le r"], r"f(a) \le r for all a \in \{x : x > 0\}"),
        ([r"\forall a: \exists b: a < b"], "for all a, a < b for some b"),
        ([r"\exists b: \forall a: a < b"], "there is b such that a < b for all a"),
        ([r"\forall x: p(x) \implies q(x)", "p(y)"], "q(x) for all x such that p(x); and p(y)"),
        (["t > 0", r"u, v \in V", "s > 0"], r"t > 0; u, v \in V; and s > 0"),
        ([r"\forall i: p(i)", "t > 0"], "p(i) for all i; and t > 0"),
        ([r"\forall x: (\forall i: p(i)) \land r \implies q"], r"q for all x such that (\forall i: p(i)) \land r"),
        ([r"\exists b: p(b) \implies q(b)"], r"p(b) \implies q(b) for some b"),
        ([r"\forall t: (p(t) \land q(t))", "s > 0"], "for all t, p(t) and q(t); and s > 0"),
        ([r"\forall k: k \in K \implies \forall h: p(k, h)"], r"p(k, h) for all k \in K and h"),
        ([r"\forall x: (\exists y: p(y)) \implies q(x)"], "q(x) for all x such that p(y) for some y"),
        ([r"\forall x: \exists y: p(y) \implies q(x)"], r"for all x, p(y) \implies q(x) for some y"),
        ([r"a > 0 \land (b > 0 \lor c > 0)"], r"a > 0 and b > 0 \lor c > 0"),
        ([r"a > 0 \land b > 0 \implies c > 0"], r"a > 0 \land b > 0 \implies c > 0"),
        ([r"\forall i: x_i \in \mathbb{Z}"], r"x_i \in \mathbb{Z} for all i"),
        ([r"\forall x: (x > 0 \implies f(x) > 0)"], "f(x) > 0 for all x such that x > 0"),
        ([r"\forall x: a(x) \implies b(x) \iff c(x)"], r"a(x) \implies b(x) \iff c(x) for all x"),
        ([r"Z, Z_i \text{ iid}", "t > 0", r"\top", "s > 0"], f"Z and the Z_i are {IID}; t > 0; and s > 0"),
    ],
)
def test_hypotheses_in_words(hypotheses, said):
    assert plain(clauses(hypotheses, Words.load())) == said


@pytest.mark.parametrize(
    ("claim", "said"),
    [
        (r"\mathbb{P}(X \le t) \ge 1 - 2 \delta", r"Then with probability at least 1 - 2 \delta, X \le t."),
        (
            r"\mathbb{P}\left(\forall h \in H: F(h) \implies R(h) < t\right) \ge 1 - \delta",
            r"Then with probability at least 1 - \delta, for all h \in H such that F(h), R(h) < t.",
        ),
        (r"\mathbb{P}(A \mid B) \ge 1 - \delta", None),
        (r"\mathbb{P}_Z(A) \ge 1 - \delta", None),
        (r"\mathbb{P}(A) \ge 1 - \delta \lor t < 0", None),
        (r"\mathbb{P}(A) \ge 1 - \delta \ge 0", None),
        (r"\mathbb{P}(A) \le 1 - \delta", None),
    ],
)
def test_a_claim_in_words(claim, said):
    assert plain(asserted(claim, Words.load(), "then")) == (said or f"Then {claim}.")


def catalogue(language):
    return tomllib.loads((folder("templates") / f"words.{language}.toml").read_text("utf-8"))


@pytest.mark.parametrize("language", TRANSLATED)
def test_no_fixed_word_is_left_in_english(language):
    worded = {key for key, value in Words.load().table.items() if re.search("[a-z]", re.sub(r"\{\w+\}", "", value))}
    assert worded - catalogue(language).keys() == set()


def test_both_catalogues_have_the_same_phrases_with_every_formula():
    chinese, vietnamese = (catalogue(language)["phrases"] for language in TRANSLATED)
    assert chinese.keys() == vietnamese.keys()
    for key, value in (*chinese.items(), *vietnamese.items()):
        assert key.count("{") == value.count("{"), key


@pytest.mark.parametrize(
    ("language", "expected"),
    [(Language.CHINESE, ["定理", "线性性", "M 的定义"]), (Language.VIETNAMESE, ["tính tuyến tính"])],
)
def test_reasons_are_translated(language, expected, course):
    output = render(course, Format.HTML, Options(language=language))
    output += plain(Words.load(language).phrase("definition of $M$"))
    assert [word for word in expected if word not in output] == []
    assert "linearity" not in output


def test_a_chinese_title_stays_on_its_line(theorem, typeset):
    title = "Hoeffding 不等式"
    assert title in typeset(render([theorem("t")], Format.BEAMER, Options(title=title, language=Language.CHINESE)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("proof = Beweis", "not valid TOML"),
        ("proof = 3", "must be text"),
        ('prof = "Beweis"', "no fixed word is called `prof`"),
        ('assume = "Sei {formula}."', "has no {formula}"),
        ('[phrases]\nlinearity = "{1}"', "has no formula {1}"),
    ],
)
def test_a_slip_in_the_user_s_words(text, message, tmp_path):
    (tmp_path / "words.toml").write_text(text)
    with pytest.raises(UsageError, match=r"words\.toml") as caught:
        Words.load(own=tmp_path)
    assert message in str(caught.value)

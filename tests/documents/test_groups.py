"""A macro defined in a group or an environment ends with it, as in TeX."""

import pytest

from proofkit.documents import check_paths


@pytest.mark.parametrize(
    ("middle", "value"),
    [
        (r"{\renewcommand{\c}{2}}", "1"),
        (r"Words {\def\c{2} and {more}}", "1"),
        (r"\begingroup \def\c{2} \endgroup", "1"),
        (r"\begin{proof} \renewcommand{\c}{2} \end{proof}", "1"),
        (r"{\gdef\c{2}}", "2"),
        (r"\begin{center} {\global\def\c{2}} \end{center}", "2"),
        (r"\AtBeginDocument{\renewcommand{\c}{2}}", "2"),
        (r"} \end{center} \def\c{2}", "2"),
    ],
)
def test_the_definition_in_force(tmp_path, middle, value):
    (tmp_path / "a.tex").write_text("\n".join([r"\newcommand{\c}{1}", middle, r"\[ \c \le 1 \]"]))
    (step,) = check_paths([tmp_path / "a.tex"]).steps
    assert step.text.startswith(value)
    assert str(step.result.verdict) == {"1": "proved", "2": "refuted"}[value]

"""The real library, built and typeset."""

import re

import pytest

from proofkit.cli import main


def test_the_built_course_compiles(tmp_path, typeset):
    with pytest.raises(SystemExit, match=r"^0$"):
        main(["build", "-o", str(tmp_path / "course")])
    for name in ("notes.tex", "slides.tex"):
        source = (tmp_path / "course" / name).read_text("utf-8")
        assert (
            re.findall(r"\\texttt\{.*|.*\\\$.*|.*\\pkmark\{.*", source) == []
        )  # every formula is set, and none is marked
        text = typeset(source)
        assert [word for word in ("Markov", "Hoeffding", "Massart", "Sauer") if word not in text] == []

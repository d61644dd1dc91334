"""Which files are read, in which order, and with whose macros."""

import pytest

DEFINE = r"\newcommand{\x}{a}"
USE = r"\[ \x = b \]"


def main(preamble, body=""):
    return f"\\documentclass{{book}}\n{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"


@pytest.mark.parametrize(
    ("command", "name"),
    [
        (r"\input{defs}", "defs.tex"),
        (r"\input defs ", "defs.tex"),
        (r"\input{ sub/defs.tex }", "sub/defs.tex"),
        (r"\input{v1.2}", "v1.2.tex"),
        (r"\include{defs}", "defs.tex"),
        (r"\import{sub/}{defs}", "sub/defs.tex"),
        (r"\usepackage[draft]{amsmath, defs}", "defs.sty"),
        (r"\documentclass{course}", "course.cls"),
        (r"\def\home{sub}\input{\home/defs}", "sub/defs.tex"),
        (r"\newcommand\load[1]{\input{sub/#1}}\load{defs}", "sub/defs.tex"),
        (r"\IfFileExists{gone.tex}{\input{gone}}{\input{defs}}", "defs.tex"),
    ],
)
def test_macros_arrive(read, command, name):
    done = read({"a.tex": command + USE, name: DEFINE})
    assert (done.steps, done.problems) == (["a = b"], [])


def test_a_copy_of_a_standard_package_is_left_alone(read):
    done = read({"a.tex": r"\usepackage{bm}\input{glyphtounicode} $$\bm{a} = b$$", "bm.sty": r"\def\bm{\bm@general}"})
    assert (done.steps, done.problems) == ([r"\bm{a} = b"], [])


def test_names_start_at_the_main_file_or_at_the_including_one(read):
    files = {"a.tex": r"\input{ch/one}", "ch/one.tex": r"\input{ch/two}\input{three}", "ch/two.tex": DEFINE}
    assert read({**files, "ch/three.tex": "\n" + USE}).places == ["ch/three.tex:2"]


BOOK = {
    "book.tex": main(DEFINE, "\\input{ch/one} \\[ 1 = 1 \\]\n\\include{ch/two}\n% \\include{ch/old}"),
    "ch/one.tex": USE + r"\renewcommand{\x}{c}",
    "ch/two.tex": USE,
    "ch/old.tex": r"\[ \x = 0 \]",
}


def test_a_folder_shows_each_file_once_with_the_macros_in_force(read):
    assert read(BOOK, ".").steps == ["a = b", "1 = 1", "c = b", "c = 0"]


@pytest.mark.parametrize(("cwd", "name"), [(".", "ch/two.tex"), ("ch", "two.tex")])
def test_a_chapter_gets_the_macros_of_a_main_file_that_it_never_names(read, cwd, name):
    done = read(BOOK, name, cwd=cwd)
    assert (done.steps, done.places) == (["c = b"], [f"{name}:1"])


@pytest.mark.parametrize("line", ["% !TEX root = ../book.tex", r"\documentclass[../book]{subfiles}"])
def test_a_chapter_may_name_its_main_file(read, line):
    assert read({"ch/a.tex": f"{line}\n{USE}", "book.tex": main(DEFINE, "$$1 = 2$$")}).steps == ["a = b"]


def test_a_part_is_read_inside_the_part_that_includes_it(read):
    assert read({"a.tex": USE, "b.tex": DEFINE + r"\input{a}"}, ".").steps == ["a = b"]


def test_a_file_that_two_documents_share_is_shown_once(read):
    files = {"a.tex": main("", r"\input{c}"), "b.tex": main("", r"\input{c}"), "c.tex": r"$$1 = 1$$\input{gone}"}
    done = read(files, ".")
    assert (len(done.steps), len(done.problems)) == (1, 1)


def test_loops_and_missing_files_get_a_warning_and_the_rest_is_read(read):
    done = read({"a.tex": "\\input{b}\n\\input{gone}\n$$1 = 1$$", "b.tex": "$$2 = 2$$\n\\input{a}"})
    assert done.steps == ["2 = 2", "1 = 1"]
    assert "b.tex:2: `a` is not read, since that would go round in a circle" in done.problems[0]
    assert "a.tex:2: `gone` is not read, since there is no such file" in done.problems[1]


def test_includes_that_double_are_cut_short(read):
    done = read({f"f{k}.tex": rf"\input{{f{k + 1}}}" * 3 for k in range(18)} | {"f18.tex": ""})
    assert "too many times" in done.problems[0]


def test_a_file_that_cannot_be_read_stops_no_other(read):
    done = read({"a.tex": r"\input{b} $$1 = 1$$", "b.tex": b"\xe9", "c.ipynb": "{", "d.md": "$$2 = 2$$"}, ".")
    assert done.steps == ["1 = 1", "2 = 2"]
    assert sorted(problem.split(":")[0] for problem in done.problems) == ["b.tex", "c.ipynb"]


SLIDES = {"top/talks/a.tex": r"\input{../style/defs}" + USE, "top/style/defs.tex": DEFINE}


@pytest.mark.parametrize("mark", ["top/.git/HEAD", "top/proofkit.toml"])
def test_a_checkout_or_settings_mark_the_project(read, mark):
    assert read({**SLIDES, mark: ""}, "a.tex", cwd="top/talks").steps == ["a = b"]


def test_the_current_folder_gives_macros_and_shows_nothing(read):
    done = read({**SLIDES, "top/style/defs.tex": DEFINE + "$$7 = 7$$"}, "talks/a.tex", cwd="top")
    assert done.steps == ["a = b"]
    assert "outside the project" in done.problems[0]


@pytest.mark.parametrize("name", ["../private", "{tmp}/private", "link", ".hidden/private"])
def test_nothing_outside_the_project_is_read(read, tmp_path, name):
    (tmp_path / "p").mkdir()
    (tmp_path / "p/link.tex").symlink_to(tmp_path / "private.tex")
    secret = DEFINE + "$$7 = 7$$"
    text = rf"\input{{{name.format(tmp=tmp_path)}}}" + USE
    done = read({"p/a.tex": text, "private.tex": secret, "p/.hidden/private.tex": secret}, ".", cwd="p")
    assert done.steps == [r"\x = b"]
    assert "outside the project" in done.problems[0]

from pathlib import Path

import pytest

from proofkit.documents.settings import Settings
from proofkit.errors import UsageError


def test_settings_apply_from_a_parent_folder(read):
    settings = (
        "\ufeff# réglages\r\npreamble = 'defs.tex' \r\nexclude\u00a0= ['old', 'ch/*.draft.md']\r\nstrict = true\r\n"
        "assume = ['n \\ge 1']\r\nbaseline = 'known.json'\r\n[macros]\r\n'\\y' = '#1+1'\r\n"
    )
    files = {"proofkit.toml": settings, "defs.tex": r"\def\x{a}", "ch/a.md": r"$$\x = \y{b}$$"}
    done = read({**files, "ch/old/b.tex": "$$1 = 2$$", "ch/c.draft.md": "$$1 = 2$$"}, ".", cwd="ch")
    assert done.steps == ["a = b+1"]
    found = Settings.find([Path()])
    assert (found.strict, found.assume, found.baseline) == (True, (r"n \ge 1",), Path("../known.json"))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("exlude = []", "did you mean `exclude`"),
        ("[tool.proofkit]", "under no heading"),
        ("strict = 'yes'", "true or false"),
        ("assume = [1]", "a list of strings"),
        ("baseline = ['a']", "the name of a file"),
        (r'assume = ["x \le 1"]', "single quotes"),
        (r'assume = ["x < \frac12"]', "single quotes"),
        (r'assume = ["x \ne 0"]', "single quotes"),
        (r'macros = { t = "\theta" }', "single quotes"),
        ("exclude = [“a”]", "straight quotes"),
        ("macros = 'defs.tex'", "under `preamble`"),
        (r"macros = '\newcommand{\x}{'", "lacks a closing"),
        ("preamble = 'gone.tex'", "there is no file"),
        ("baseline = '../b.json'", "outside the folder"),
    ],
)
def test_a_bad_setting_is_refused_with_its_line(tmp_path, line, message):
    (tmp_path / "proofkit.toml").write_text(f"# notes\n{line}\n", "utf-8")
    with pytest.raises(UsageError, match=f"proofkit.toml:2: .*{message}"):
        Settings.find([tmp_path])

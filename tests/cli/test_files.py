import os

import pytest

from proofkit.errors import UsageError
from proofkit.files import MAX_BYTES, read_text, write_texts


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"one\n\xe9", r"a\.tex:2: .*UTF-8"), ("x".encode("utf-16-le"), "UTF-8"), (b" " * (MAX_BYTES + 1), "larger than")],
    ids=["latin-1", "utf-16", "large"],
)
def test_unreadable_content(tmp_path, content, message):
    (tmp_path / "a.tex").write_bytes(content)
    with pytest.raises(UsageError, match=message):
        read_text(tmp_path / "a.tex")


def test_nothing_is_replaced_unless_all_can_be(tmp_path):
    (tmp_path / "a").write_text("old")
    (tmp_path / "site").write_text("in the way")
    with pytest.raises(UsageError, match="part of the path is a file"):
        write_texts({tmp_path / "a": "new", tmp_path / "site/b": "new"})
    assert (tmp_path / "a").read_text() == "old"
    assert sorted(os.listdir(tmp_path)) == ["a", "site"]


def test_an_interrupted_write_leaves_the_old_file(tmp_path, monkeypatch):
    def interrupt(descriptor):
        raise KeyboardInterrupt

    (tmp_path / "a").write_text("old")
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_texts({tmp_path / "a": "new"})
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"a": "old"}


def test_links_and_permissions_are_kept(tmp_path):
    (tmp_path / "a").write_text("old")
    (tmp_path / "a").chmod(0o640)
    (tmp_path / "link").symlink_to("a")
    write_texts({tmp_path / "link": "new"})
    assert (tmp_path / "a").read_text() == "new"
    assert (tmp_path / "a").stat().st_mode & 0o777 == 0o640

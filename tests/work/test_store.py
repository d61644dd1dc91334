import os
import random
import sqlite3

import pytest

from proofkit.results import Counterexample, Display, Line, Passage, Prose, Result, Verdict
from proofkit.work import codec, store
from proofkit.work.edition import Edition, edition_of
from proofkit.work.store import Store

EDITION = Edition("one", {})
ENTRIES = {f"key {k}": f"text {k} " * 20 for k in range(200)}


def filled(folder, entries=ENTRIES, edition=EDITION):
    kept = Store(folder, edition)
    for key, text in entries.items():
        kept.put(key, text)
    kept.close()
    return folder / f"verdicts-{edition.name}.sqlite"


def test_a_result_comes_back_equal():
    found = Counterexample({"x": "1", r"\epsilon": "½"}, "1", "2")
    result = Result(Verdict.REFUTED, counterexample=found, workings=(Result(Verdict.PROVED, uses=("a",)),))
    value = (Prose("a"), Passage("case", ("x",), (Display("a", (Line("=", "b", "", result),)),)), frozenset("ab"))
    back = codec.decode(codec.encode(value))
    assert back == value
    assert back[1].body[0].lines[0].result.verdict is Verdict.REFUTED


def test_only_listed_records_are_built():
    with pytest.raises(KeyError):
        codec.decode('{"Popen":[["true"]]}')


def test_damage_never_gives_a_wrong_text_or_an_error(tmp_path):
    whole, chance = filled(tmp_path).read_bytes(), random.Random(1)
    for _ in range(60):
        damaged = bytearray(whole[: chance.choice([len(whole), chance.randrange(1, len(whole))])])
        for _ in range(chance.choice([1, 20, 500])):
            damaged[chance.randrange(len(damaged))] = chance.randrange(256)
        (tmp_path / "verdicts-one.sqlite").write_bytes(damaged)
        kept = Store(tmp_path, EDITION)
        assert all(kept.get(key) in (text, None) for key, text in ENTRIES.items())
        kept.put("new", "text")
        kept.close()


def test_a_file_of_rubbish_is_replaced(tmp_path):
    filled(tmp_path).write_bytes(b"rubbish" * 1000)
    filled(tmp_path, {"a": "b"})
    assert Store(tmp_path, EDITION).get("a") == "b"


def test_a_verdict_cannot_be_moved_to_another_key(tmp_path):
    with sqlite3.connect(filled(tmp_path, {"true": "proved"})) as connection:
        connection.execute("UPDATE answers SET key = 'false'")
    assert Store(tmp_path, EDITION).get("false") is None


def test_two_runs_share_it(tmp_path):
    first, second = Store(tmp_path, EDITION), Store(tmp_path, EDITION)
    for kept, key in ((first, "a"), (second, "b")):
        kept.put(key, key)
        kept.flush()
    assert (first.get("b"), second.get("a")) == ("b", "a")


def test_a_folder_that_cannot_be_made_is_done_without(tmp_path):
    (tmp_path / "file").touch()
    filled(tmp_path / "file" / "cache")
    assert Store(tmp_path / "file" / "cache", EDITION).get("key 1") is None


def test_old_editions_are_removed(tmp_path):
    for number in range(6):
        os.utime(filled(tmp_path, {"a": "b"}, Edition(str(number), {})), (number, number))
    assert sorted(file.stem[-1] for file in tmp_path.iterdir()) == ["3", "4", "5"]


def test_an_edit_of_the_code_makes_a_new_edition_and_stops_the_old_one_writing(tmp_path):
    (code := tmp_path / "laws.py").write_text("x = 1")
    before = edition_of(tmp_path)
    code.write_text("x = 2")
    os.utime(code, (0, 0))
    assert edition_of(tmp_path).name != before.name
    filled(tmp_path / "cache", edition=before)
    assert Store(tmp_path / "cache", before).get("key 1") is None


def test_the_folder_is_never_relative_to_the_project(monkeypatch):
    monkeypatch.setenv("PROOFKIT_CACHE_DIR", ".cache")
    monkeypatch.setenv("XDG_CACHE_HOME", ".cache")
    assert store.cache_folder().is_absolute()

"""Only counted work may limit a search here, so that a busy machine cannot fail a test."""

import gc
import os

import pytest

from proofkit.checking import judge
from proofkit.models import hunt
from proofkit.tactics import budget

budget.STOP_SECONDS = 600
gc.set_threshold(5000, 20, 100)  # as in a worker

# A process verifies each theorem of the library once. So with `--dist loadgroup` one process takes all of these.
_NEED_THE_LIBRARY = (
    "tests/theory/test_library.py",
    "tests/theory/test_proofs.py",
    "tests/tactics/test_scalar.py::test_the_laws_are_proved",
    "tests/test_docs.py::test_the_examples_do_what_they_show[theorems]",
    "tests/render/test_course.py",
    "tests/cli/test_numbers.py",
    "tests/cli/test_publishing.py",
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(_NEED_THE_LIBRARY):
            item.add_marker(pytest.mark.xdist_group("library"))


@pytest.fixture(autouse=True, scope="session")
def _own_cache(tmp_path_factory):
    """No test touches the user's cache. Verdicts are reached in this process, unless a test asks for workers."""
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own  # so that the library is verified once
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PROOFKIT_CACHE_DIR", str(shared / "cache"))
        patch.setenv("PROOFKIT_WORKERS", "0")
        patch.setenv("PROOFKIT_DEBUG", "1")
        yield


@pytest.fixture
def short_hunt(monkeypatch):
    """For a claim that is not expected to be refuted."""
    monkeypatch.setattr(hunt, "BUDGETS", (*hunt.BUDGETS[:2], 200_000))


@pytest.fixture
def short_search(monkeypatch, short_hunt):
    """For a claim that is not expected to be decided."""
    monkeypatch.setattr(judge, "WORK", 300)

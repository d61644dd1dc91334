"""Only counted work may limit a search here, so that a busy machine cannot fail a test."""

import os

import pytest

from proofkit.tactics import budget

budget.STOP_SECONDS = 600


@pytest.fixture(autouse=True, scope="session")
def _own_cache(tmp_path_factory):
    """No test touches the user's cache. Verdicts are reached in this process, unless a test asks for workers."""
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own  # so that the library is verified once
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PROOFKIT_CACHE_DIR", str(shared / "cache"))
        patch.setenv("PROOFKIT_WORKERS", "0")
        yield

"""Only counted work may limit a search here, so that a busy machine cannot fail a test."""

import pytest

from proofkit.tactics import budget

budget.STOP_SECONDS = 600


@pytest.fixture(autouse=True, scope="session")
def _own_cache(tmp_path_factory):
    """No test touches the user's cache. Verdicts are reached in this process, unless a test asks for workers."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PROOFKIT_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("PROOFKIT_WORKERS", "0")
        yield

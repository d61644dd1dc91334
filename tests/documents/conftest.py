from pathlib import Path
from types import SimpleNamespace

import pytest

from proofkit.documents import chains
from proofkit.documents.events import Formulas, Problem
from proofkit.documents.project import documents
from proofkit.documents.settings import Settings
from proofkit.documents.texts import expand


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Writes files, and reads the named ones (by default the first) from the folder `cwd`, without checking a step."""

    def run(files, *named, cwd=".", preambles=()):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        monkeypatch.chdir(tmp_path / cwd)
        paths = [Path(name) for name in named or list(files)[:1]]
        events = [e for each in documents(paths, list(map(Path, preambles)), Settings.find(paths)) for e in each]
        displays = [event for event in events if isinstance(event, Formulas)]
        steps = [(e.source, s) for e in displays for s in chains.steps(expand(e.tokens, e.macros), e.environment)]
        return SimpleNamespace(
            events=events,
            steps=[" ".join(step.text.split()) for _, step in steps],
            places=[f"{source.name}:{source.line(step.offset)}" for source, step in steps],
            written=[source.text[step.start : step.end] for source, step in steps],
            problems=[f"{e.file}:{e.line}: {e.message}" for e in events if isinstance(e, Problem)],
        )

    return run

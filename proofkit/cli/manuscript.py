"""From the targets of `build` and `render`, which may be theorems or documents, to what is written up."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from proofkit.axioms import AXIOMS, DEFINITIONS
from proofkit.cli.diagnostics import problem_line
from proofkit.cli.selection import select
from proofkit.cli.terminal import progress, warn
from proofkit.documents import check_paths
from proofkit.documents.folders import MARKDOWN
from proofkit.documents.project import documents
from proofkit.documents.settings import Settings
from proofkit.errors import UsageError
from proofkit.render.derivations import derivations, headings
from proofkit.render.document import Options, shown_of
from proofkit.render.gaps import assertions
from proofkit.render.pieces import formula
from proofkit.render.renaming import Renaming, renamed
from proofkit.render.templating import check_folder
from proofkit.render.words import Words
from proofkit.results import TheoremResult, Verdict
from proofkit.work import Desk

_DOCUMENT = re.compile(rf"(.+(?:{'|'.join(map(re.escape, ('.tex', *MARKDOWN)))}))(?::(\d+))?", re.IGNORECASE)


@dataclass(frozen=True)
class Manuscript:
    results: Sequence[TheoremResult]  # in dependency order, with the chains of documents last
    options: Options
    sources: frozenset[Path]

    @staticmethod
    def checked(
        targets: Sequence[str], options: Options, rename: Sequence[str], preambles: Sequence[Path], no_cache: bool
    ) -> Manuscript:
        wishes = [Renaming.read(each) for each in rename]
        if options.templates:  # a slip here is told before the long work
            check_folder(options.templates)
            Words.load(options.language, options.templates)
        written = [found for target in targets if (found := _DOCUMENT.fullmatch(target))]
        theorems = [target for target in targets if not _DOCUMENT.fullmatch(target)]
        results: list[TheoremResult] = []
        named: list[str] = []
        sources = set(preambles)
        if theorems or not written:
            chosen = select(theorems).verify(no_cache)
            results, named = list(chosen.results.values()), list(chosen.named)
            sources |= set(chosen.files)
        for found in written:
            chains, files = _chains(Path(found[1]), int(found[2] or 0), preambles, no_cache)
            results += [each for each in chains if each.name not in named]
            named += [each.name for each in chains]
            sources |= files
        options = replace(options, named=tuple(named), axioms={**AXIOMS, **DEFINITIONS})
        shown = renamed(shown_of(results, options), wishes, lambda note: warn(f"proofkit: note: {note}"))
        changed = {each.name: each for each in shown}
        return Manuscript([changed.get(each.name, each) for each in results], options, frozenset(sources))

    @property
    def is_refuted(self) -> bool:
        return any(each.verdict is Verdict.REFUTED for each in self.results)

    def protect(self, outputs: Iterable[Path]) -> None:
        for output in outputs:
            if output.exists() and any(source.exists() and output.samefile(source) for source in self.sources):
                raise UsageError(f"{output}: this would overwrite a file that is read; choose another place with -o")


def _chains(path: Path, line: int, preambles: Sequence[Path], no_cache: bool) -> tuple[list[TheoremResult], set[Path]]:
    """The checked chains of a document, and the files that they stand in."""
    with Desk.opened(no_cache) as desk, progress("checking") as show:
        report = check_paths([path], preambles, show, desk)
        events = [event for each in documents([path], preambles, Settings.find([path])) for event in each]
        chains = derivations(report, headings(events), desk, line)
    for problem in report.problems:
        if problem.is_fatal:
            raise UsageError(problem.message)
        warn(problem_line(problem))
    if not chains:
        where = f"{path}:{line}: no displayed step stands on this line" if line else f"{path}: it has no displayed step"
        raise UsageError(f"{where}; `proofkit check --verbose {path}` lists those that are found")
    steps = (step for chain in chains for step in assertions(chain.proof))
    if unset := [step.place for step in steps if formula(step.statement).kind == "code"]:
        where = unset[0] + f" and {len(unset) - 1} more" * (len(unset) > 1)
        warn(f"{where}: this is shown as its source, as it has an unknown command; name your macros with --preamble")
    return chains, {path, *(Path(event.source.name) for event in events if hasattr(event, "source"))}

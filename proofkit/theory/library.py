"""The theorems that ship with proofkit, together with a user's own."""

import pickle
import runpy
import traceback
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType

from proofkit.axioms import AXIOMS, DEFINITIONS, Statement
from proofkit.errors import ProofkitError, ReadError, UsageError
from proofkit.resources import folder
from proofkit.results import TheoremResult, Verdict, Verified
from proofkit.tactics.rules import Laws
from proofkit.theory.declare import Theorem, collected
from proofkit.theory.definitions import with_definitions
from proofkit.theory.graph import settle
from proofkit.theory.hints import unknown_name
from proofkit.theory.keys import keys
from proofkit.theory.verify import heading, verify_alone
from proofkit.work import Desk

SECONDS = 900.0  # for a whole theorem


class Library:
    """Theorems in order. A proof may use those before it unasked, and any other that it names."""

    def __init__(self, theorems: Iterable[Theorem]) -> None:
        self.theorems: dict[str, Theorem] = {}
        for theorem in theorems:
            if (other := self.theorems.get(theorem.name)) or theorem.name in AXIOMS or theorem.name in DEFINITIONS:
                where = f"by a {other.kind} at {other.place}" if other else "by an axiom"
                raise UsageError(f"{theorem.place}: the name `{theorem.name}` is taken {where}; choose another")
            self.theorems[theorem.name] = with_definitions(theorem, self.theorems)
        claims = {name: each for name, each in self.theorems.items() if each.kind != "definition"}
        self.statements: Mapping[str, Statement] = {**DEFINITIONS, **AXIOMS, **claims}
        self._alone: dict[str, TheoremResult] = {}

    @staticmethod
    def load(files: Sequence[Path | str] = ()) -> Library:
        """The built-in theorems, then those of each file. The files are Python programs, and are run."""
        own = {path.resolve() for path in _shipped_files()}
        paths = {Path(file).resolve(): Path(file) for file in files}
        extra = [theorem for resolved, path in paths.items() if resolved not in own for theorem in _read(path)]
        return Library([*shipped().theorems.values(), *extra]) if extra else shipped()

    def declared_in(self, path: Path | str) -> list[str]:
        wanted = Path(path).resolve()
        return [name for name, each in self.theorems.items() if Path(each.place.rpartition(":")[0]).resolve() == wanted]

    def verify(
        self,
        names: Iterable[str] | None = None,
        progress: Callable[[str], None] | None = None,
        desk: Desk | None = None,
    ) -> Verified:
        """Check the named theorems, all by default, and everything that their proofs use."""
        pending = list(self.theorems if names is None else names)
        for name in pending:
            if name not in self.theorems:
                raise unknown_name(name, self.theorems)
        reached: dict[str, TheoremResult] = {}
        key, desk = dict(keys(self.theorems)), desk or Desk()

        def alone(name: str) -> TheoremResult:
            if progress:
                progress(f"[{len(reached)}/{len(known)}] {name}")
            return desk.ask(Verification(self, name), key[name], SECONDS)

        while wave := [name for name in dict.fromkeys(pending) if name not in reached]:
            known = [*reached, *wave]
            reached.update((result.name, result) for result in desk.map(alone, wave))
            pending = [used for name in wave for used in reached[name].uses]
        return Verified(settle(reached, list(self.theorems)))

    def verify_alone(self, name: str) -> TheoremResult:
        if self is not shipped() and shipped().theorems.get(name) is self.theorems[name] and self._extends_shipped():
            return shipped().verify_alone(name)
        if name not in self._alone:
            earlier = list(self.theorems.values())[: list(self.theorems).index(name)]
            self._alone[name] = verify_alone(
                self.theorems[name], Laws(each for each in earlier if _is_readable(each)), self.statements
            )
        return self._alone[name]

    def __reduce__(self) -> tuple[object, ...]:
        """For a worker, which builds it once and does not run the user's files again."""
        return (shipped, ()) if self is shipped() else (_rebuilt, (self._packed,))

    @cached_property
    def _packed(self) -> bytes:
        own = shipped().theorems
        return pickle.dumps([name if own.get(name) is each else replace(each) for name, each in self.theorems.items()])

    def _extends_shipped(self) -> bool:
        return all(
            ours is theirs for ours, theirs in zip(self.theorems.values(), shipped().theorems.values(), strict=False)
        )


@dataclass(frozen=True)
class Verification:
    """The verdict on one theorem, as a question for `work`."""

    library: Library
    name: str

    def answer(self) -> TheoremResult:
        return self.library.verify_alone(self.name)

    def unanswered(self, reason: str) -> TheoremResult:
        theorem = self.library.theorems[self.name]
        return replace(heading(theorem), verdict=Verdict.OPEN, reason=f"{theorem.place}: {reason}")


@lru_cache(maxsize=1)
def _rebuilt(packed: bytes) -> Library:
    return Library(shipped().theorems[each] if isinstance(each, str) else each for each in pickle.loads(packed))


def _is_readable(theorem: Theorem) -> bool:
    try:
        return theorem.reading is not None
    except ReadError:
        return False


@cache
def shipped() -> Library:
    return Library(theorem for path in _shipped_files() for theorem in _read(path, is_shipped=True))


def _shipped_files() -> list[Path]:
    root = folder("theorems")
    return [root / line for line in (root / "contents.txt").read_text("utf-8").split()]


def _read(path: Path, is_shipped: bool = False) -> list[Theorem]:
    if not path.is_file():
        raise UsageError(f"{path}: there is no such file; check the path")
    token = collected.set(theorems := list[Theorem]())
    try:
        if is_shipped:  # a loader keeps the bytecode, which saves every command from compiling the library
            SourceFileLoader("theorems", str(path)).exec_module(ModuleType("theorems"))
        else:
            runpy.run_path(str(path), run_name="theorems")
    except ProofkitError:
        raise
    except SyntaxError as error:
        raise UsageError(f"{error.filename}:{error.lineno or 1}: this is not valid Python: {error.msg}") from error
    except (Exception, SystemExit) as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
        raise UsageError(f"{path}:{lines[-1] if lines else 1}: {type(error).__name__}: {error}") from error
    finally:
        collected.reset(token)
    return theorems

"""Remove the kernel's guards one at a time, and see whether the tests notice: `python benchmarks/mutations.py`.

A guard is a condition for refusing, a condition on a `case`, a call of `standalone`, the hypotheses that a rule
records, or a condition that a derivative or a value needs. The exit status is 1 if the tests pass without one.
"""

import argparse
import ast
import importlib.machinery
import multiprocessing
import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from types import CodeType
from typing import NamedTuple

import pytest

ROOT = Path(__file__).resolve().parents[1]
KERNEL = ROOT / "proofkit" / "kernel"
_LISTS_OF_CONDITIONS = ("_partials", "_of_operator", "_of_power", "_of_binder", "_of_series", "mean_value", "induction")
_PROPOSITIONS = ("ne", "le", "lt", "_whole", "closure")
_ENCODINGS = ("self.theory", "products")  # these choose between ways to ask z3, all of which are sound


class Mutant(NamedTuple):
    file: Path
    line: int
    change: str
    source: str


type Change = tuple[ast.AST, Callable[[], object]]  # what is removed, and the action that removes it


def _without(test: ast.expr, op: type[ast.boolop], remove: Callable[[], object]) -> Iterator[Change]:
    if isinstance(test, ast.BoolOp) and isinstance(test.op, op):
        for k, part in enumerate(test.values):
            if not isinstance(part, ast.NamedExpr):
                yield part, partial(test.values.__setitem__, k, ast.Constant(op is ast.And))
    else:
        yield test, remove


def _changes(tree: ast.Module) -> Iterator[Change]:
    for node in ast.walk(tree):
        match node:
            case ast.If(test=test, body=[ast.Raise() | ast.Return(value=ast.Constant(value=None))]):
                yield from _without(test, ast.Or, partial(setattr, node, "test", ast.Constant(False)))
            case ast.match_case(guard=ast.expr() as guard):
                yield from _without(guard, ast.And, partial(setattr, node, "guard", None))
            case ast.Expr(value=ast.Call(func=ast.Name(id="standalone"))):
                yield node, partial(setattr, node, "value", ast.Constant(None))
            case ast.keyword(arg="hyps" | "sources"):
                yield node, partial(setattr, node, "value", ast.Tuple([], ast.Load()))
            case ast.FunctionDef(name=name) if name in _LISTS_OF_CONDITIONS:
                for row in (each for each in ast.walk(node) if isinstance(each, ast.List)):
                    yield from ((each, partial(row.elts.remove, each)) for each in row.elts if _is_condition(each))


def _is_condition(node: ast.expr) -> bool:
    text = ast.unparse(node).lstrip("*")
    return text.partition("(")[0] in _PROPOSITIONS or text.startswith(
        ("app('integer'", "app('finite'", "bind('exists'")
    )


def mutants() -> Iterator[Mutant]:
    for file in sorted(KERNEL.glob("*.py")):
        source = file.read_text("utf-8")
        for number in range(0 if file.stem == "solver" else len(list(_changes(ast.parse(source))))):
            removed, remove = list(_changes(tree := ast.parse(source)))[number]
            change = ast.unparse(removed)
            remove()
            if not any(word in change for word in _ENCODINGS):
                yield Mutant(file, getattr(removed, "lineno", 0), change, ast.unparse(tree))


def _run_tests(mutant: Mutant) -> None:
    """In a process of its own, which imports the mutant in place of the file."""
    usual = importlib.machinery.SourceFileLoader.get_code

    def get_code(loader: importlib.machinery.SourceFileLoader, name: str) -> CodeType | None:
        return compile(mutant.source, mutant.file, "exec") if Path(loader.path) == mutant.file else usual(loader, name)

    with pytest.MonkeyPatch.context() as patch, open(os.devnull, "w") as nowhere:
        os.dup2(nowhere.fileno(), 1)
        os.dup2(nowhere.fileno(), 2)
        patch.setattr(importlib.machinery.SourceFileLoader, "get_code", get_code)
        tests = ROOT / "tests" / "kernel"
        first = [str(file) for file in tests.glob(f"test_{mutant.file.stem}.py")]
        options = ["-x", "--tb=no", "--noconftest", "--disable-plugin-autoload", "-p", "no:cacheprovider"]
        os._exit(pytest.main([*options, *first, str(tests)]))


def is_noticed(mutant: Mutant) -> bool:
    process = multiprocessing.get_context("fork").Process(target=_run_tests, args=(mutant,))
    process.start()
    process.join()
    return process.exitcode != 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("places", nargs="*", help="only these, as FILE:LINE or FILE")
    places = set(parser.parse_args().places)
    if is_noticed(Mutant(KERNEL / "none.py", 0, "", "")):
        parser.error("the kernel's tests fail as it is")
    chosen = [each for each in mutants() if not places or places & {each.file.name, f"{each.file.name}:{each.line}"}]
    unnoticed = 0
    for mutant in chosen:
        if not is_noticed(mutant):
            unnoticed += 1
            print(f"{mutant.file.name}:{mutant.line}: the tests pass without `{mutant.change}`", flush=True)
    print(f"{len(chosen) - unnoticed} of {len(chosen)} removals were noticed")
    return int(unnoticed > 0)


if __name__ == "__main__":
    raise SystemExit(main())

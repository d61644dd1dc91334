"""A project's settings, from `proofkit.toml`."""

import os
import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from fnmatch import fnmatchcase
from pathlib import Path

from proofkit.documents.readers.headers import definition
from proofkit.errors import ReadError, UsageError
from proofkit.files import read_text
from proofkit.notation import Macros

NAME = "proofkit.toml"
_EXAMPLES = {
    "preamble": 'preamble = ["macros.tex"]',
    "exclude": 'exclude = ["drafts", "*.old.tex"]',
    "macros": r"macros = { R = '\mathbb{R}' }",
    "assume": r"assume = ['n \ge 1']",
    "strict": "strict = true",
    "baseline": 'baseline = "proofkit-baseline.json"',
}
_BACKSLASHES = "write LaTeX in 'single quotes', where a backslash is itself"


@dataclass(frozen=True)
class Settings:
    """Paths are as they can be opened from the current folder."""

    file: Path | None = None
    preamble: tuple[Path, ...] = ()
    exclude: tuple[str, ...] = ()
    macros: str = ""  # definitions in LaTeX
    assume: tuple[str, ...] = ()
    strict: bool = False
    baseline: Path | None = None

    @classmethod
    def find(cls, paths: Sequence[Path]) -> Settings:
        """From the nearest file at or above the first of these paths that has one. Raises UsageError."""
        for path in paths or [Path()]:
            start = Path(os.path.abspath(path))
            for folder in (start, *start.parents):
                if os.path.isfile(folder / NAME):
                    return _Loader(folder / NAME if path.is_absolute() else Path(os.path.relpath(folder / NAME))).load()
                if os.path.exists(folder / ".git"):
                    break
        return cls()

    def excludes(self, path: Path) -> bool:
        """A pattern with a slash starts at the project's folder. One without matches any name on the way."""
        if self.file is None or not self.exclude:
            return False
        parts = Path(os.path.relpath(path, self.file.parent)).parts
        leading = ["/".join(parts[: k + 1]) for k in range(len(parts))]
        patterns = [pattern.removeprefix("./").removeprefix("**/").rstrip("/") for pattern in self.exclude]
        return any(
            fnmatchcase(name, each.lstrip("/")) for each in patterns for name in (leading if "/" in each else parts)
        )


class _Loader:
    def __init__(self, file: Path) -> None:
        self.file = file
        folder = file.parent.resolve()
        top = next((each for each in (folder, *folder.parents) if os.path.exists(each / ".git")), folder)
        if not file.resolve().is_relative_to(top):
            raise UsageError(f"{file}: this link leads out of its project; put a copy of the file in its place")
        self.text = read_text(file)
        try:
            self.values = tomllib.loads(re.sub("[\u00a0\u202f\u3000]", " ", self.text))
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            line = "".join(f":{number}" for number in re.findall(r"at line (\d+)", str(error)))
            hint = (
                "use straight quotes"
                if re.search("[“”‘’]", self.text)
                else _BACKSLASHES
                if "\\" in str(error) or "hex" in str(error)
                else ""
            )
            raise UsageError(f"{file}{line}: this is not valid TOML: {error}" + (hint and f"; {hint}")) from None

    def error(self, key: str, message: str) -> UsageError:
        found = re.search(rf"(^|[{{,])[ \t\[\"']*{re.escape(key)}\b", self.text, re.MULTILINE)
        line = self.text.count("\n", 0, found.start()) + 1 if found else 1
        return UsageError(f"{self.file}:{line}: {message}")

    def mistyped(self, key: str, wanted: str) -> UsageError:
        return self.error(key, f"`{key}` must be {wanted}, as in `{_EXAMPLES[key]}`")

    def load(self) -> Settings:
        for key, value in self.values.items():
            if key not in _EXAMPLES:
                near = [f"did you mean `{each}`?" for each in get_close_matches(key.lower(), _EXAMPLES, 1)]
                near += ["write the settings at the top, under no heading"] if isinstance(value, dict) else []
                raise self.error(key, f"`{key}` is no setting; {near[0] if near else 'use ' + ', '.join(_EXAMPLES)}")
        strict = self.values.get("strict", False)
        if not isinstance(strict, bool):
            raise self.mistyped("strict", "true or false, without quotes")
        if not isinstance(self.values.get("baseline", ""), str):
            raise self.mistyped("baseline", "the name of a file")
        exclude = tuple(pattern.replace("\\", "/") for pattern in self.strings("exclude"))
        baseline = next(iter(self.paths("baseline")), None)
        return Settings(
            self.file, self.paths("preamble"), exclude, self.macros(), self.strings("assume"), strict, baseline
        )

    def strings(self, key: str) -> tuple[str, ...]:
        value = self.values.get(key, [])
        items = [value] if isinstance(value, str) else value
        if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
            raise self.mistyped(key, "a list of strings")
        return tuple(self.plain(key, item).strip() for item in items if item.strip())

    def plain(self, key: str, text: str) -> str:
        """Between double quotes TOML takes the `\\f` of `\\frac` for a form feed."""
        if re.search(r"[\x00-\x08\x0b-\x1f]|\t(?=[a-z])|\n(?=(e|eq|u|abla|ot|otin)\b)", text):
            raise self.error(key, f"`{key}` holds a backslash that TOML took for an escape; {_BACKSLASHES}")
        return text

    def paths(self, key: str) -> tuple[Path, ...]:
        paths = tuple(self.file.parent / name.replace("\\", "/") for name in self.strings(key))
        for path in paths:
            if not path.resolve().is_relative_to(self.file.parent.resolve()):
                raise self.error(key, f"`{path}` is outside the folder of {NAME}; pass it as --{key} instead")
            if key == "preamble" and not os.path.isfile(path):
                raise self.error(key, f"there is no file `{path}`; names start at the folder of {NAME}")
        return paths

    def macros(self) -> str:
        value = self.values.get("macros", [])
        if isinstance(value, dict):
            for name, body in value.items():
                if not definition(name, body):
                    hint = (
                        "move it above `[macros]`" if name in _EXAMPLES else f"write it as in `{_EXAMPLES['macros']}`"
                    )
                    raise self.error(name, f"`{name}` is no macro; {hint}")
            text = "".join(self.plain(name, definition(name, body)) for name, body in value.items())
        else:
            text = "\n".join(self.strings("macros"))
        try:
            if text and not Macros().define(text).table:
                raise self.error("macros", "`macros` defines nothing; name a file of macros under `preamble`")
        except ReadError as error:
            raise self.error("macros", f"a macro is not read: {error.reason}") from None
        return text

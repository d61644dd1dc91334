"""The verdict on one theorem as a question for `work`, with a key that covers all that the proof can see."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from proofkit.results import TheoremResult, Verdict
from proofkit.theory.declare import Theorem
from proofkit.theory.verify import heading
from proofkit.work import digest
from proofkit.work.codec import encode
lazy from proofkit.theory.library import Library

SECONDS = 900.0  # for a whole theorem


@dataclass(frozen=True)
class Verification:
    library: Library
    name: str

    def answer(self) -> TheoremResult:
        return self.library.verify_alone(self.name)

    def unanswered(self, reason: str) -> TheoremResult:
        theorem = self.library.theorems[self.name]
        return replace(heading(theorem), verdict=Verdict.OPEN, reason=f"{theorem.place}: {reason}")


def keys(theorems: Mapping[str, Theorem]) -> Iterator[tuple[str, str]]:
    """A proof sees the statements before it, and those that it names, but no other proof."""
    stated = {name: digest(replace(each, proof=(), place="")) for name, each in theorems.items()}
    earlier = ""
    for name, theorem in theorems.items():
        text = encode(theorem)
        hinted = re.findall(r'\{"Use":\["(\w*)"', text)
        # The message for a name that is not there suggests others.
        yield name, digest(text, earlier, [stated.get(each) or list(theorems) for each in hinted])
        earlier = digest(earlier, stated[name])

"""For the verdict on each theorem, a key that covers all that its proof can see."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from proofkit.theory.declare import Theorem
from proofkit.work import digest
from proofkit.work.codec import encode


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

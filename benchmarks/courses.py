"""Seeded generators of true chains, and of courses and theorem files made of them."""

from collections.abc import Callable, Iterator
from itertools import count
from random import Random

LINKS = 5  # in every chain
_CHAINS_IN_A_SECTION = 2
_PREAMBLE = r"""\documentclass{article}
\usepackage{amsmath,amssymb}
\newcommand{\half}[1]{\frac{#1}{2}}
\begin{document}
"""


def chain(random: Random) -> tuple[list[str], list[str]]:
    """Assumptions, and a first side followed by its links. Letters and numbers vary, so no step repeats."""
    x, y = random.sample("abcstuvwxyz", 2)
    j, k, m = random.sample(range(2, 400), 3)
    mean = r"\frac{1}{n} \sum_{i=1}^{n}"
    kinds = [
        (
            [f"{x} > 0", f"{y} > 0"],
            [
                f"({j}{x} + {k}{y})^2",
                f"= {j * j}{x}^2 + {2 * j * k}{x}{y} + {k * k}{y}^2",
                rf"\le {2 * j * j}{x}^2 + {2 * k * k}{y}^2",
                f"= 2({j * j}{x}^2 + {k * k}{y}^2)",
                rf"\le 2({j * j}{x}^2 + {k * k}{y}^2) + {m}{x}",
                rf"\le 2({j}{x} + {k}{y})^2 + {m}{x}",
            ],
        ),
        (
            [f"0 < {x} < 1", rf"{y} \ge 1"],
            [
                rf"{j} (1 - {x}) e^{{-{k}{x}}}",
                rf"\le {j} e^{{-{x}}} e^{{-{k}{x}}}",
                rf"= {j} e^{{-{k + 1}{x}}}",
                rf"\le {j} {y} e^{{-{k + 1}{x}}}",
                rf"\le {j + m} {y} e^{{-{k + 1}{x}}}",
                rf"\le {j + m} {y}",
            ],
        ),
        (
            [f"{x} > 0", f"{y} > 0"],
            [
                rf"\log({j}{x} + {j * k}{x}{y})",
                rf"= \log({j}{x}) + \log(1 + {k}{y})",
                rf"\le \log({j}{x}) + {k}{y}",
                rf"\le {j}{x} - 1 + {k}{y}",
                rf"= \frac{{{j * m}{x} + {k * m}{y}}}{{{m}}} - 1",
                rf"< {j + m}{x} + {k}{y}",
            ],
        ),
        (
            [r"n \in \mathbb{Z}", r"n \ge 1", rf"0 \le {x}_i \le 1"],
            [
                rf"{mean} ({j}{x}_i^2 + {k})",
                rf"= \frac{{{j}}}{{n}} \sum_{{i=1}}^{{n}} {x}_i^2 + {k}",
                rf"\le \frac{{{j}}}{{n}} \sum_{{i=1}}^{{n}} {x}_i + {k}",
                rf"\le \frac{{{j}}}{{n}} \sum_{{i=1}}^{{n}} 1 + {k}",
                f"= {j + k}",
                rf"\le {j + k} + \frac{{{m}}}{{n}}",
            ],
        ),
    ]
    return random.choice(kinds)


def easy_chain(random: Random) -> tuple[list[str], list[str]]:
    """Linear steps, for sizes at which the reading and the book-keeping are what is measured."""
    x, (j, k) = random.choice("abcstuvwxyz"), random.sample(range(2, 4000), 2)
    return [f"{x} > 0"], [f"{j}{x}", *(rf"\le {j + step}{x} + {k + step}" for step in range(1, LINKS + 1))]


Chains = Callable[[Random], tuple[list[str], list[str]]]


def _sections(random: Random, is_directed: bool, chain: Chains) -> Iterator[str]:
    for number in count(1):
        for place in range(_CHAINS_IN_A_SECTION):
            assume, (first, *links) = chain(random)
            heading = "\\subsection{A bound}\n" if place else f"\\section{{Lecture {number}}}\n"
            stated = " and ".join(f"${each}$" for each in assume)
            directive = f"% proofkit: assume {'; '.join(assume)}\n" * is_directed
            rows = " \\\\\n".join(f"  &{link}" for link in links)
            yield (
                f"{heading}{directive}Let {stated}. The next estimate is used later on, so we give it in full:\n"
                f"\\begin{{align*}}\n{first}\n{rows}\n\\end{{align*}}\n\n"
            )


def course(steps: int, seed: int, is_directed: bool = True, chains: Chains = chain) -> str:
    """One LaTeX file. Without directives, the assumptions stand in the prose alone."""
    sections = _sections(Random(seed), is_directed, chains)
    return _PREAMBLE + "".join(next(sections) for _ in range(steps // LINKS)) + "\\end{document}\n"


def edited(text: str, random: Random) -> str:
    """With one link of some chain rewritten, as a true one that has not been seen before."""
    lines = text.split("\n")
    at = random.choice([k for k, line in enumerate(lines) if line.startswith("  &") and line.endswith(r" \\")])
    number = random.randrange(2, 10**6)
    lines[at] = lines[at].removesuffix(r" \\") + rf" + {number} - {number} \\"
    return "\n".join(lines)


def theorem_file(theorems: int, seed: int) -> str:
    random, lines = Random(seed), ["from proofkit import chain, theorem"]
    for number in range(theorems):
        assume, (first, *links) = easy_chain(random)
        proof = ", ".join(map(repr, [f"{first} {links[0]}", *links[1:]]))
        claim = f"{first} {links[-1]}"
        lines.append(f"theorem('bound_{number}', assume={assume!r}, claim={claim!r}, proof=[chain({proof})])")
    return "\n".join(lines) + "\n"


def long_claim(terms: int, seed: int) -> str:
    """A polynomial identity: a sum of squares, and the same multiplied out."""
    random = Random(seed)
    pairs = [(random.choice("abcxyz"), random.randrange(1, 99)) for _ in range(terms)]
    return (
        " + ".join(f"({x} + {k})^2" for x, k in pairs)
        + " = "
        + " + ".join(f"{x}^2 + {2 * k}{x} + {k * k}" for x, k in pairs)
    )

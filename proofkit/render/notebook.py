"""Results as Markdown with `$` formulas, which every Jupyter front end typesets."""

import re
from collections.abc import Iterator, Mapping

from proofkit.axioms import Statement
from proofkit.errors import ReadError
from proofkit.render.document import Options, render
from proofkit.render.escaping import markdown_math, markdown_math_text, markdown_text
from proofkit.render.formats import Format
from proofkit.render.pieces import prose
from proofkit.results import Display, Result, TheoremResult, Verdict


def markdown(value: Result | Display | Statement | TheoremResult | Mapping[str, TheoremResult]) -> str:
    if isinstance(value, Statement):
        return _declared(value)
    if isinstance(value, Result):
        return "\n".join(_result(value))
    if isinstance(value, Display):
        rows = (f"&{line.relation} {line.right} && {markdown_math_text(line.result.verdict)}" for line in value.lines)
        return "$$" + markdown_math(r"\begin{aligned} " + value.left + r" \\ ".join(rows) + r" \end{aligned}") + "$$"
    theorems = [value] if isinstance(value, TheoremResult) else list(value.values())
    named = [each.name for each in theorems if each.kind != "law"] or [each.name for each in theorems]
    page = render(theorems, Format.MARKDOWN, Options(draft=True, fragment=True, named=named))
    # The templates write formulas as GitHub wants them. A backtick in the user's own words has been escaped.
    return re.sub(r"\$`([^`]*)`\$", r"$\1$", re.sub(r"(?m)^```(math)?$", "$$", page))


def _declared(statement: Statement) -> str:
    heading = f"**{_words(statement.title or statement.name)}** (not verified here)."
    try:
        given = [*statement.hypotheses, *(each.latex for each in statement.reading.definitions)]
    except ReadError as error:
        return f"{heading} It is not read: {markdown_text(str(error))}"
    assumed = f" If {', '.join(map(_math, given))}, then" if given else ""
    return f"{heading}{assumed}\n\n$${markdown_math(statement.statement)}$$"


def _result(result: Result) -> Iterator[str]:
    yield _headline(result)
    yield ""
    if len(result.steps) > 1:
        for number, step in enumerate(result.steps, 1):
            yield f"{number}. {_headline(step)}"
            yield from (f"   - {note}" for note in _notes(step))
    else:
        yield from (f"- {note}" for note in _notes(result))
    yield from (f"- {_words(sentence)}" for sentence in result.regularity)


def _headline(result: Result) -> str:
    shown = markdown_text(result.statement) if result.verdict is Verdict.UNREAD else _math(result.statement)
    return f"**{result.verdict}**" + (f": {shown}" if result.statement else "")


def _notes(result: Result) -> Iterator[str]:
    if result.reason:
        yield _words(result.reason)
    if result.conditions:
        yield "holds if " + " and ".join(map(_math, result.conditions))
    if found := result.counterexample:
        values = ", ".join(f"{_math(name)} = {markdown_text(value)}" for name, value in found.values.items())
        sides = markdown_text(f"the left side is {found.left} and the right side is {found.right}") * bool(found.left)
        yield "counterexample: " + "; ".join(filter(None, [values, sides]))
    for repair in result.repairs:
        yield f"repair: {_math(repair.claim)}" + "".join(f", where {_math(each)}" for each in repair.assume)


def _math(latex: str) -> str:
    return rf"$\displaystyle {markdown_math(' '.join(latex.replace('$', ' ').split()))}$"


def _words(text: str) -> str:
    return "".join(_math(span.text) if span.kind == "math" else markdown_text(span.text) for span in prose(text))

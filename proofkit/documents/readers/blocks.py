"""The block structure of Markdown: headings, paragraphs, code, quotes, and the fences and divs that hold theorems."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

lazy from markdown_it import MarkdownIt
lazy from markdown_it.token import Token
lazy from mdit_py_plugins.admon import admon_plugin
lazy from mdit_py_plugins.front_matter import front_matter_plugin

from proofkit.documents.events import Enter, Event, Heading, Label, Leave, Paragraph
from proofkit.documents.readers.environments import kind_of
from proofkit.documents.readers.masking import blanked

_MAX_NESTING = 8
_DIV = re.compile(r"^[^\S\n]*:{3,}[^\S\n]*([^\n]*)$", re.MULTILINE)
_OPTIONS = re.compile(r"(?:[^\S\n]*:[\w-]+:[^\n]*\n)*")
_MATH = re.compile(r"math\b|katex\b|\{math\}")
_CODE = re.compile(r"\{(code|literal|eval-rst|raw|mermaid|tikz|graphviz)")
_PROSE = re.compile(
    r"\{(=(la)?tex|=html|prf:\w+|admonition|note|tip|hint|important|warning|attention|caution|danger|seealso|dropdown|toggle|margin"
    r"|sidebar|topic|card|grid[\w-]*|tab[\w-]*|div|container|exercise[\w-]*|solution[\w-]*|theorem|lemma|proof"
    r"|corollary|proposition|definition|example|remark)\b"
)


class Block(NamedTuple):
    """From `start` to `end` the text is no prose. `kind` is "math", "include", "settings", "code" or empty."""

    start: int
    end: int
    events: tuple[Event, ...] = ()
    kind: str = ""
    name: str = ""  # the label of a formula, or the file to include


@cache
def _parser() -> MarkdownIt:

    parser = MarkdownIt("commonmark").use(front_matter_plugin).use(admon_plugin)
    return parser.disable(["inline", "text_join", "reference"])


class Blocks:
    """`text` is the Markdown with the signs of its block quotes blanked, and `found` is in the order of the text."""

    def __init__(self, text: str) -> None:
        self._starts = [0, *(line.end() for line in re.finditer("\n", text)), len(text)]
        tokens = list(self._tokens(text, 0, 0))
        self.text = blanked(text, self._quote_signs(text, tokens))
        found = [block for token in tokens for block in self._blocks(token)]
        self.found = sorted([*found, *self._divs(found)], key=lambda block: block.start)

    def _tokens(self, text: str, line: int, nesting: int) -> Iterator[Token]:
        """With the lines of each counted in the whole text, also inside a directive of MyST."""
        for token in _parser().parse(text):
            if token.map is not None:
                token.map = [line + token.map[0], line + token.map[1]]
                yield token
                if token.type == "fence" and _PROSE.match(token.info.strip()) and nesting < _MAX_NESTING:
                    yield from self._tokens(token.content, token.map[0] + 1, nesting + 1)

    def _at(self, line: int) -> int:
        return self._starts[min(line, len(self._starts) - 1)]

    def _quote_signs(self, text: str, tokens: list[Token]) -> Iterator[tuple[int, int]]:
        """A quote that opens inside a formula is the formula's own `>`, as where a row starts with that relation."""
        depths: dict[int, int] = {}
        done, dollars = 0, 0
        for token in tokens:
            if token.type == "blockquote_open" and token.map:
                start = self._at(token.map[0])
                dollars += text.count("$$", done, start)
                done = max(done, start)
                is_quote = dollars % 2 == 0 or not text[self._at(max(token.map[0] - 1, 0)) : start].strip()
                for line in range(*token.map) if is_quote else ():
                    depths[line] = depths.get(line, 0) + 1
        for line, depth in depths.items():
            if signs := re.compile(rf"(?:[ \t*+\d.-]*>){{1,{depth}}}").match(text, self._at(line)):
                yield signs.span()

    def _blocks(self, token: Token) -> Iterator[Block]:
        first, last = token.map or (0, 0)
        start, end = self._at(first), self._at(last)
        if token.type == "heading_open":
            at = self._at(last - 1)  # an underline may turn out to be the `=` of a formula
            yield Block(at, at if token.markup[0] == "#" else end, (Heading(int(token.tag[1])),))
            yield Block(end, end, (Paragraph(),))
        elif token.type in ("paragraph_open", "html_block"):
            yield Block(start, start, (Paragraph(),))
        elif token.type == "front_matter":
            yield Block(self._at(1), self._at(last - 1), kind="settings")
        elif token.type == "code_block":
            yield Block(start, end)
        elif token.type == "admonition_open" and (kind := kind_of(token.info)):
            yield from (Block(start, self._at(first + 1), (Enter(kind),)), Block(end, end, (Leave(),)))
        elif token.type == "fence":
            inside = self._at(first + 1), self._at(first + 1 + token.content.count("\n"))
            yield from self._fenced(token.info.strip(), start, *inside, end)

    def _fenced(self, info: str, start: int, opened: int, closed: int, end: int, is_div: bool = False) -> list[Block]:
        options = _OPTIONS.match(self.text, opened, closed)
        body = options.end() if options else opened
        labels = re.findall(r"(?::label:|:name:|#|label ?=)\s*[\"']?([\w:.-]+)", f"{info} {self.text[opened:body]}")
        if _MATH.match(info):
            body = body if info == "{math}" or not info.startswith("{math}") else self.text.index("}", start) + 1
            return [Block(start, body), Block(body, closed, (), "math", "".join(labels[:1])), Block(closed, end)]
        if info.startswith("{include}"):
            return [Block(start, end, (), "include", info.removeprefix("{include}").strip())]
        if _CODE.match(info) or not (is_div or _PROSE.match(info)):
            return [Block(start, end, (Paragraph(),), "code")]
        kind = kind_of(re.sub(r"=\s*\"[^\"]*\"|(?<=\}).*", "", info) if "admonition" not in info else info)
        opening: tuple[Event, ...] = (Enter(kind), *map(Label, labels[:1])) if kind else (Paragraph(),)
        return [Block(start, body, opening), Block(closed, end, (Leave() if kind else Paragraph(),))]

    def _divs(self, others: list[Block]) -> Iterator[Block]:
        """Quarto closes the innermost div with any row of colons, so a block rule that counts them would not do."""
        code = sorted((block for block in others if block.kind == "code"), reverse=True, key=lambda block: block.start)
        opened: list[re.Match[str]] = []
        for line in _DIV.finditer(self.text):
            while code and code[-1].end <= line.start():
                code.pop()
            if code and code[-1].start <= line.start():
                continue
            if line[1].strip():
                opened.append(line)
            elif opened:
                first = opened.pop()
                yield from self._fenced(first[1].strip(), first.start(), first.end() + 1, *line.span(), is_div=True)

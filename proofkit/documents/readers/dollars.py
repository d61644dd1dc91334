"""Where a formula ends in Markdown, in which a dollar may be money and a bracket may only be escaped."""

import re

from proofkit.notation.pending import Token
from proofkit.notation.tokens import MAX_CHARACTERS

_MAX_INLINE = 3000
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_BREAK = re.compile(r"\n[^\S\n]*(?:\n|```|#{1,6} )")
_WORDS = re.compile(r"\\(?:text\w*|mbox|mathrm|operatorname|tag)\s*\{(?:[^{}]|\{[^{}]*\})*\}|%[^\n]*|<!--.*?-->")
_PROSE = re.compile(r"(?<![\\\w{])[^\W\d_]{3,},? [^\W\d_]{2,},? [^\W\d_]{2,}|[\u3040-\u9fff]{4}")
_MATH = re.compile(r"[=<>^_≤≥]|\\[A-Za-z]")
_TIGHT = re.compile(r"\$\$(?:(?!\n\s*\n)[^$`]){1,3000}\$\$")
_SIGNS = re.compile(r"\\.|[{}$]", re.DOTALL)
_ENTITIES = {"&lt;": "<", "&gt;": ">", "&amp;": "&", "&nbsp;": " ", "&#124;": "|", "<br>": " "}


def paragraph_end(text: str, start: int) -> int:
    found = _BREAK.search(text, start, start + _MAX_INLINE)
    return found.start() if found else min(len(text), start + _MAX_INLINE)


def closer(text: str, start: int, opener: str) -> tuple[int, int] | None:
    """The span of the delimiter that ends the formula whose first character is at `start`."""
    if opener == "$":
        return _single(text, start)
    is_bracket = opener[-1] in "[("
    ending = opener.replace("begin", "end").replace("[", "]").replace("(", ")")
    end = text.find(ending, start, paragraph_end(text, start) if is_bracket else start + 2 * MAX_CHARACTERS)
    if end < 0:
        return None
    end += opener == "$$" and text[end - 1 : end + 3] == r"\$$$"
    body = text[start:end]
    if is_bracket:
        is_formula = "$" not in _WORDS.sub("", body) and (_MATH.search(body) or (opener[-1] == "(" and len(body) < 9))
    else:  # with one delimiter missing, the prose between two displays would be taken for the next
        is_formula = opener != "$$" or not (_is_prose(body) or _opens_another(text, end))
    return (end, end + len(ending)) if is_formula else None


def _is_prose(body: str) -> bool:
    bare = _WORDS.sub("", body)
    for _ in range(4 * ("$" in bare)):
        bare = re.sub(r"\\\$|\{[^{}]*\}", "", bare)
    is_long = _BLANK_LINE.search(body) and ("```" in bare or "\n#" in bare or _PROSE.search(bare))
    return bool("$" in bare or is_long)


def _opens_another(text: str, at: int) -> bool:
    """Whether the `$$` here has an empty line before it, and a whole display right after it."""
    following = _TIGHT.match(text, at)
    is_formula = following is not None and bool(_MATH.search(following[0])) and not _PROSE.search(following[0])
    return is_formula and bool(re.search(r"\n\s*\n[ \t]*$", text[max(0, at - 20) : at]))


def _single(text: str, start: int) -> tuple[int, int] | None:
    depth, ends = 0, []
    for sign in _SIGNS.finditer(text, start, paragraph_end(text, start)):
        depth += (sign[0] == "{") - (sign[0] == "}")
        if sign[0] == "$":
            ends.append(sign.start())
            if depth <= 0 or len(ends) > 8:
                break
    if not ends:
        return None
    end = ends[-1] if depth <= 0 else ends[0]
    body, after = text[start:end], text[end + 1 : end + 2]
    is_loose = body[:1].isspace() or body[-1:].isspace()
    is_money = body[:1].isdigit() and (after.isdigit() or is_loose) and not _MATH.search(body)
    if is_money or "`" in body or (is_loose and (after == "$" or _PROSE.search(_WORDS.sub("", body)))):
        return None
    return end, end + 1


def definition_end(text: str, start: int) -> int:
    """The end of the first line at which every brace is closed."""
    depth = 0
    for sign in re.compile(r"\\.|%.*|[{}]|\n(?!\s*\{)").finditer(text, start, start + _MAX_INLINE):
        depth += (sign[0] == "{") - (sign[0] == "}")
        if sign[0] == "\n" and depth <= 0:
            return sign.start()
    return max(paragraph_end(text, start), start + 1)


def is_in_line(text: str, start: int, end: int) -> bool:
    """Whether words share the lines of this formula."""
    before = text[max(0, start - 200) : start].rpartition("\n")[2]
    after = re.sub(r"<!--.*|\{[#%].*", "", text[end : end + 200].partition("\n")[0])
    is_block = "\n" in text[start:end].strip("$")[:2] or r"\begin" in text[start : start + 20]
    return not is_block and any(character.isalpha() or character == "$" for character in before + after)


def doubles_are_inline(text: str, name: str) -> bool:
    """Whether this is Jekyll's dialect, in which `$$` inside a line of prose is no display."""
    inside = [found[1] for found in re.finditer(r"\$\$([^$]*)\$\$", text) if is_in_line(text, *found.span())]
    singles = len(re.findall(r"(?<![$\\])\$(?![$\d])", text)) // 2
    has_symbols = any(len(formula.strip()) < 12 and not re.search(r"[=<>]|\\[lg]e", formula) for formula in inside)
    is_page = name.lower().endswith((".md", ".markdown")) and text.startswith("---") and "kernelspec" not in text[:999]
    return len(inside) > singles and (is_page or has_symbols)


def unescaped(tokens: list[Token], text: str) -> list[Token]:
    """Without the escapes that authors add to keep a Markdown renderer away from a formula."""
    spellings = {r"\*": "*", **_ENTITIES} | ({r"\_": "_"} if r"\_" in _WORDS.sub("", text) else {})
    if r"\\}" in text:
        spellings |= {rf"\\{sign}": rf"\{sign}" for sign in "{}|,;!"}
    pattern = "|".join(map(re.escape, spellings))
    escapes = {found.start(): found for found in re.finditer(pattern, text)}
    kept, done = [], 0
    for token in tokens if escapes else ():
        if token.offset >= done:
            found = escapes.get(token.offset)
            kept.append(Token(spellings[found[0]], token.offset, 0, found.end()) if found else token)
            done = kept[-1].end
    return kept if escapes else tokens

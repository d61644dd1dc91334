"""A formula without what only serves its looks: colours, boxes, overlays, phantoms and layout environments."""

import re
from collections.abc import Sequence

from proofkit.documents.displays import overlays
from proofkit.documents.displays.groups import Groups
from proofkit.documents.displays.signs import COLONS, LINKS, OPERATORS, ROW_ENDS, STACKING, WIDTHS
from proofkit.documents.readers.environments import DISPLAYS
from proofkit.notation import Token
from proofkit.notation.lexicon import LETTERS, TEXTS, commands
from proofkit.notation.tokens import ARITIES

_PLAIN = dict(zip("，、。．；：（）［］＝＜＞＋－≦≧", ",,..;:()[]=<>+-≤≥", strict=True))
_PLAIN |= dict.fromkeys("\u200b\u200c\u200d\u2060\ufeff\u00ad", " ")
_DROPPED = commands(
    "nonumber notag qedhere qed displaybreak allowbreak nobreak displaystyle textstyle MoveEqLeft pause hline strut"
    " mathstrut tiny scriptsize footnotesize small normalsize large Large boldmath unboldmath centering noindent"
    " IEEEnonumber IEEEyesnumber IEEEyessubnumber allowdisplaybreaks medskip smallskip bigskip normalcolor par"
)
_DROPPED_WITH = dict.fromkeys(commands("vphantom vspace noalign color footnote marginnote marginpar tikzmark index"), 1)
_DROPPED_WITH |= {r"\setlength": 2, r"\addtocounter": 2, r"\stepcounter": 1, r"\rule": 2, r"\pagecolor": 1}
# What these are put on looks the same without them. Each has this many arguments before that one.
_CLEAR = dict.fromkeys(commands("lefteqn shoveleft shoveright mathrel mathbin smash mathclap mathllap mathrlap"), 0)
_CLEAR |= dict.fromkeys(commands("mathopen mathclose mathord mathpunct mathinner Aboxed smashoperator bbox"), 0)
_CLEAR |= dict.fromkeys(commands("eqalign displaylines"), 0)
_CLEAR |= dict.fromkeys(commands("textcolor mathcolor scalebox raisebox class style cssId htmlClass href"), 1)
_CLEAR |= {r"\resizebox": 2, r"\multicolumn": 2, r"\IEEEeqnarraymulticol": 2}
# A frame, unlike a colour, shows what belongs together.
_FRAMES = {r"\boxed": 0, r"\fbox": 0, r"\framebox": 0, r"\tcbhighmath": 0, r"\colorbox": 1, r"\fcolorbox": 2}
_LAYOUTS = re.compile(rf"aligned(at)?|split|[lr]?gathered|multlined|subequations|{DISPLAYS.pattern}")
_SYSTEMS = re.compile(r"array|[dr]?cases\*?|matrix")
_EDGES = ROW_ENDS | {"", "&", ".", ",", ";", r"\label", r"\tag", r"\end", r"\quad", r"\qquad"} | _DROPPED
_NO_ARGUMENTS = LINKS | OPERATORS | LETTERS | ROW_ENDS | set(WIDTHS)
_SCOPED = commands("choose over atop rm bf cal it")  # these reach to the end of their group
_EMS = {"em": 1.0, "ex": 0.5, "pt": 0.1, "px": 0.1, "mm": 0.28, "cm": 2.8, "in": 7.2, "mu": 0.05}


def undressed(tokens: Sequence[Token]) -> list[Token]:
    plain = [token._replace(text=_PLAIN[token.text]) if token.text in _PLAIN else token for token in tokens]
    return _Undresser(plain).run()


class _Undresser(Groups):
    def __init__(self, tokens: Sequence[Token]) -> None:
        super().__init__(tokens)
        self.kept: list[Token] = []
        self.seen: list[str] = ["", ""]  # what has been kept, without spaces and labels
        self.jumps: dict[int, int] = {}  # from the closer of what was unwrapped, to the place after it
        self.slide = overlays.last_slide(self) if "<" in self.texts else 1
        self.depth = 0  # of the groups and environments that are kept

    def run(self) -> list[Token]:
        at = 0
        while at < len(self.tokens):
            text = self.texts[at]
            if at in self.jumps:
                at = self.jumps[at]
            elif text in _DROPPED:
                at = self.option(at + 1)[1] if text in (r"\MoveEqLeft", r"\displaybreak") else at + 1
            elif (text[0] == "\\" or text == "{") and (after := self.special(text, at)) is not None:
                at = after
            else:
                self.depth += (text in ("{", r"\begin")) - (text in ("}", r"\end") and self.depth > 0)
                self.keep(self.tokens[at])
                at += 1
        return self.kept

    def special(self, text: str, at: int) -> int | None:
        """The place at which to go on, if what stands here is not simply kept."""
        rest = at + 1 + (self.text(at + 1) == "*")
        if text == "{":
            return self.group(at)
        if text in (r"\label", r"\tag") and not self.depth:
            self.kept += self.tokens[at : self.after(rest)]
            return self.after(rest)
        if (text in _DROPPED_WITH or _CLEAR.get(text)) and self.text(self.next(rest)) not in ("{", "[", "<"):
            return None  # it may be the author's own macro of that name, whose definition is missing
        if text in _DROPPED_WITH:
            return self.after(self.option(overlays.specification(self, rest)[1])[1], _DROPPED_WITH[text])
        if text in (r"\phantom", r"\hphantom", r"\hspace", r"\mspace", r"\kern", r"\mkern", r"\hskip"):
            return self.space(text, at, rest)
        if text in _CLEAR:
            return self.unwrap(self.after(self.option(overlays.specification(self, rest)[1])[1], _CLEAR[text]))
        if text in _FRAMES:
            return self.unwrap(self.after(self.option(rest)[1], _FRAMES[text]), is_framed=True)
        if text in overlays.OVERLAYS:
            return self.overlay(text, *overlays.specification(self, rest))
        if text in TEXTS and re.fullmatch(r"\$[^$]*\$|[=<>+,.;:()，。 -]*", self.content(rest)):
            if not self.content(rest):
                self.keep(self.tokens[at]._replace(text=r"\;"))
            return self.unwrap(rest)
        if text == r"\left" and self.text(self.next(at + 1)) in (r"\{", r"\lbrace", "."):
            return self.system(at)
        return self.environment(at, at) if text == r"\begin" else None

    def keep(self, token: Token) -> None:
        self.kept.append(token)
        if token.text not in WIDTHS:
            self.seen.append(token.text)

    def is_argument(self) -> bool:
        """Whether a group that came next would be the argument of something."""
        last = self.seen[-1]
        if last not in ("}", "]"):
            binary = ARITIES.get(self.seen[-2]) == 2
            return (
                binary or last in ("^", "_") or (last[:1] == "\\" and last[1:].isalpha() and last not in _NO_ARGUMENTS)
            )
        depth, before = 0, self.seen[-400:]
        while before and (depth := depth + (before[-1] == last) - (before.pop() == {"}": "{", "]": "["}[last])):
            pass
        return depth > 0 or (bool(before) and (ARITIES.get(before[-1]) == 2 or before[-1] + last == r"\sqrt]"))

    def has_link(self, start: int, end: int) -> bool:
        while start < end and self.texts[start] not in LINKS:
            start = max(start, self.partner.get(start, start)) + 1
        return start < end

    def stands_alone(self, after: int) -> bool:
        return {self.seen[-1], self.text(self.next(after))} <= _EDGES | LINKS or (
            self.seen[-1] in _EDGES and self.next(after) in self.jumps
        )

    def unwrap(self, at: int, is_framed: bool = False) -> int:
        """Go on inside the argument at `at`, which keeps its braces only if they mean something."""
        start, end, after = self.argument(at)
        first, last = self.next(start), self.previous(end)
        if first < last and self.texts[first] == "$" == self.texts[last]:
            self.jumps[first], self.jumps[last] = first + 1, last + 1
        is_grouped = is_framed and not self.stands_alone(after) and not self.has_link(start, end)
        if is_grouped or self.seen[-1] in ("^", "_") or self.seen[-1] in ARITIES:
            return self.keep_group(start) if after > end else start
        if after > end:
            self.jumps[end] = after
        return start

    def keep_group(self, start: int) -> int:
        self.keep(self.tokens[start - 1])
        self.depth += 1
        return start

    def group(self, at: int) -> int | None:
        start, end, after = self.argument(at)
        is_coloured = self.text(self.next(start)) == r"\color"
        if at not in self.partner or (self.depth and not is_coloured) or self.text(self.next(after)) in ("^", "_", "'"):
            return None
        first = self.next(start)
        is_stacked = self.text(first) in STACKING and self.content(self.after(first + 1)) in LINKS
        is_idle = is_coloured or first == end or self.stands_alone(after) or self.has_link(start, end)
        if not is_stacked and not (is_idle and _SCOPED.isdisjoint(self.texts[start:end])):
            return None
        return None if self.is_argument() else self.unwrap(at)

    def space(self, text: str, at: int, rest: int) -> int:
        size = self.content(rest)
        after = self.after(rest)
        if text in (r"\kern", r"\mkern", r"\hskip"):
            found = re.match(r"[ \d.+-]*(?:[a-z]{2})?", "".join(self.texts[rest : rest + 16]))
            size, after = (found[0], rest + len(found[0])) if found else ("", rest)
        length = re.fullmatch(r" ?(-?\d*\.?\d+) ?([a-z]{2})", size)
        is_wide = float(length[1]) * _EMS.get(length[2], 1) >= 0.8 if length else "phantom" not in text
        is_indent = self.seen[-1] in ROW_ENDS | {"&"} and not size.startswith("-")
        self.keep(self.tokens[at]._replace(text=r"\quad" if is_wide or is_indent else " "))
        return after

    def overlay(self, text: str, slides: str, at: int) -> int:
        is_shown = overlays.is_shown(slides, self.slide)
        if self.text(self.next(at)) != "{":
            return at
        if text == r"\temporal":
            return self.choose(at, 1 if is_shown else 2, 3)
        if text == r"\alt":
            return self.choose(at, 0 if is_shown else 1, 2)
        is_hidden = is_shown if text == r"\invisible" else text == r"\only" and not is_shown
        return self.after(at) if is_hidden else self.unwrap(at)

    def choose(self, at: int, chosen: int, count: int) -> int:
        if (after := self.after(at, chosen + 1)) < (end := self.after(at, count)):
            self.jumps[after] = end
        return self.unwrap(self.after(at, chosen))

    def system(self, at: int) -> int | None:
        """Relations that a large brace gathers."""
        begin = self.next(self.next(at + 1) + 1)
        if self.text(begin) != r"\begin" or begin not in self.partner:
            return None
        right = self.next(self.after(self.partner[begin] + 1))
        if self.text(right) != r"\right" or self.seen[-1] not in {"", *COLONS}:
            return None
        if (after := self.environment(begin, at)) is not None:
            self.jumps[right] = self.next(right + 1) + 1
        return after

    def environment(self, at: int, start: int) -> int | None:
        name, end = self.content(at + 1), self.partner.get(at)
        if end is None or self.depth:
            return None
        before = self.seen[-2:]
        if _LAYOUTS.fullmatch(name):
            is_layout = before[0] != r"\left"
        else:
            is_layout = bool(_SYSTEMS.fullmatch(name)) and before[1] in {"", *COLONS, *ROW_ENDS, ","}
            is_layout = (
                is_layout
                and not LINKS.isdisjoint(self.texts[at:end])
                and self.text(self.next(self.after(end + 1))) not in LINKS
            )
        if not is_layout:
            return None
        self.jumps[end] = self.after(end + 1)
        if self.has_link(at + 1, end) and before[1] not in LINKS | OPERATORS | ROW_ENDS | {""}:
            self.keep(self.tokens[start]._replace(text="\\\\"))
        position, after = self.option(self.after(at + 1))
        after = after if re.fullmatch(r"[tbc|]+", position) else self.after(at + 1)
        return self.after(after) if re.search(r"(at|^array|^IEEEeqnarray)\*?$", name) else after

"""From places in the text of a step to places in its file."""

from bisect import bisect_right
from collections.abc import Sequence

from proofkit.notation import Token
from proofkit.results import Edit


class Spelling:
    """A text, with the tokens that it was spelled from. It has none if they do not spell it."""

    def __init__(self, text: str, tokens: Sequence[Token]) -> None:
        self._tokens = [token for token in tokens if not token.text.isspace()]
        self._starts: list[int] = []
        at = 0
        for token in self._tokens:
            while text[at : at + 1].isspace():
                at += 1
            if not text.startswith(token.text, at):
                self._tokens, self._starts = [], []
                return
            self._starts.append(at)
            at += len(token.text)

    def token(self, at: int) -> Token | None:
        return self._tokens[bisect_right(self._starts, at) - 1] if self._tokens else None

    def in_file(self, edit: Edit) -> list[Edit]:
        """The edits of the file that may amount to this edit of the text."""
        first, stop = bisect_right(self._starts, edit.start - 1), bisect_right(self._starts, edit.end - 1)
        before, covered, after = self._tokens[:first][-1:], self._tokens[first:stop], self._tokens[stop:][:1]
        if not covered:
            anchors = [token.offset for token in after] + [token.end for token in before]
            touches_next = bool(after) and self._starts[stop] == edit.start
            return [Edit(at, at, edit.text) for at in (anchors if touches_next else anchors[::-1])]
        start, end = min(token.offset for token in covered), max(token.end for token in covered)
        # The spaces that the edit takes in go too, where they are no more than spaces.
        wide_start = before[0].end if before and edit.start < self._starts[first] else start
        wide_end = after[0].offset if after and edit.end > self._starts[stop - 1] + len(covered[-1].text) else end
        return [Edit(min(start, wide_start), max(end, wide_end), edit.text), Edit(start, end, edit.text)]

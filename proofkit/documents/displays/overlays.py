"""Beamer's overlays. A display is read as its last slide shows it, since two alternatives never stand side by side."""

import re

from proofkit.documents.displays.groups import Groups
from proofkit.notation.lexicon import commands

OVERLAYS = commands("only uncover visible invisible onslide alt temporal alert")


def specification(groups: Groups, at: int) -> tuple[str, int]:
    """The `<2->` at `at`, if there is one, and the place after it."""
    text, after = groups.option(at, "<>")
    return (text, after) if re.fullmatch(r"[\d\s,+.()|:@a-z-]*[\d+.-][\d\s,+.()|:@a-z-]*", text) else ("", at)


def last_slide(groups: Groups) -> int:
    found = (specification(groups, at + 1)[0] for at, text in enumerate(groups.texts) if text in OVERLAYS)
    return max((int(number) for text in found for number in re.findall(r"\d{1,4}", text)), default=1)


def is_shown(slides: str, slide: int) -> bool:
    slides = next((each for each in slides.split("|") if "handout" not in each), "").rpartition(":")[2]
    if not re.fullmatch(r"[\d\s,-]+", slides):
        return True
    ranges = [re.findall(r"(\d{0,4})\s*(-?)\s*(\d{0,4})", each.strip())[0] for each in slides.split(",")]
    return any(int(low or 0) <= slide <= int(high or (slide if dash else low or 0)) for low, dash, high in ranges)

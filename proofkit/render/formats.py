"""The choices that the command line offers."""

from enum import StrEnum


class Format(StrEnum):
    """Each value is also the folder of its templates."""

    LATEX = "latex"
    BEAMER = "beamer"
    MARKDOWN = "markdown"
    HTML = "html"


class Detail(StrEnum):
    STATEMENT = "statement"
    STEPS = "steps"  # as the author wrote them
    FULL = "full"  # with the facts that the prover found on the way


class Language(StrEnum):
    ENGLISH = "en"
    CHINESE = "zh"
    VIETNAMESE = "vi"

"""The output formats."""

from enum import StrEnum


class Format(StrEnum):
    """Each value is also the folder of its templates."""

    LATEX = "latex"
    BEAMER = "beamer"
    MARKDOWN = "markdown"
    HTML = "html"

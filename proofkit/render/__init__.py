"""Checked theorems as LaTeX notes, Beamer slides, Markdown and HTML.

The entry point is `document.render`. It is not imported here, since the command line needs `formats` at start-up.
"""

- id: proofkit
  name: proofkit
  description: Check the displayed steps of LaTeX, Markdown and notebook files.
  entry: proofkit check
  language: python
  files: (?i)\.(tex|ltx|latex|md|markdown|qmd|rmd|ipynb)$
  require_serial: true  # the files of one project share their macros, and must not be fixed twice at once

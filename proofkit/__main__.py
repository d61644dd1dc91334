"""`python -m proofkit`."""

import sys

lazy from proofkit.cli import main

if __name__ == "__main__":
    # `-m` puts the current folder first on the path, where a stranger's `yaml.py` would be run in the library's place.
    runs_python = sys.argv[1:2] != ["check"] and any(argument.endswith(".py") for argument in sys.argv[1:])
    if not (sys.flags.safe_path or runs_python):
        del sys.path[0]
    main()
